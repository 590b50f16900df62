"""Making a hint's turns out of the lines that an analysis advises, with their reasons."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from gourdian.engine.explanations import Explanations
from gourdian.engine.hints import Turn
from gourdian.engine.offers import offer_in, offer_reasons
from gourdian.engine.turns import after, first_turn
from gourdian.model.explainer import Comparison, Figure, Reason
from gourdian.model.ranking import CLOSE_CHANCE, CLOSE_SCORE, Line, Ranking
from gourdian.model.state import as_moves
from gourdian.runtime.limits import Limits
from gourdian.runtime.slices import Slices
from gourdian_ext.core import Timeline

DECIDED_CHANCE = 0.05  # this close to 0 or 1, such turns are told apart by the score
_CLEARLY_WORSE = 12  # times the gap of close turns
_MOST_TURNS_PLAYED_OUT = 5  # of the ranked ones

_Turns = tuple[Turn, ...]


class Advice(NamedTuple):
    lines: list[Line]  # best first
    asked: list[Line]
    alternatives: list[Line]
    ranking: Ranking  # from which they were made
    shift: float  # by which its estimates were moved, to keep them within proven bounds


def turns_of(
    advice: Advice, view: Timeline, explanations: Explanations, play_outs: Limits | None
) -> Slices[tuple[_Turns, _Turns, _Turns]]:
    """The ranked turns, those asked about, and the alternatives. Without `play_outs`, none has reasons."""
    adviser = _Adviser(advice, view, explanations)
    if play_outs is not None:
        yield from adviser.play_out(play_outs)
    groups: list[_Turns] = []
    for lines in (adviser.ranked, advice.asked, advice.alternatives):
        turns = []
        for line in lines:
            turns.append(adviser.turn(line) if play_outs is None else adviser.explained(line))
            yield None
        groups.append(tuple(turns))
    return groups[0], groups[1], groups[2]


def _without_repeats(reasons: Iterable[Reason]) -> Iterator[Reason]:
    """Leaves out any that rests only on figures that an earlier one has given."""
    told = set[Figure]()
    for reason in reasons:
        figures = {difference.figure for difference in reason.evidence}
        if not (figures and figures <= told):
            yield reason
        told |= figures


class _Adviser:
    """Each turn is compared with the best, and the best with the next best that leaves another table."""

    def __init__(self, advice: Advice, view: Timeline, explanations: Explanations) -> None:
        self._advice, self._view, self._explanations = advice, view, explanations
        self._variant, self._best = explanations.default_policy.variant, advice.lines[0]
        self.ranked = advice.lines
        self._second = self._next_best()
        self._is_an_answer = any(map(self._variant.is_acceptance, view.legal_moves()))
        self._is_decided = self._variant.seats > 1 and abs(self._best.value - 0.5) > 0.5 - DECIDED_CHANCE
        self._without_odd_move: list[int] | None = None
        self._close = CLOSE_SCORE if self._variant.seats == 1 else CLOSE_CHANCE
        self._foil = self._clearly_worse()

    def play_out(self, limits: Limits) -> Slices[None]:
        advice, best = self._advice, self._best.codes
        chief = [line.codes for line in (self._second, *advice.asked) if line and not self._is_as_best(line)]
        lesser = [line.codes for line in (*advice.lines[1:_MOST_TURNS_PLAYED_OUT], *advice.alternatives)]
        self._without_odd_move = self._explanations.without_odd_move(best)
        chief += filter(None, [self._without_odd_move, self._foil])
        yield from self._explanations.play_out([best, *chief] if chief else [], lesser, limits)
        if self._is_decided:
            self.ranked = self._ranked_by_lead()
            self._second = self._next_best()

    def _ranked_by_lead(self) -> list[Line]:
        """Only the turns that are close to the best change places."""
        best, *others = self._advice.lines
        played_out = others[: _MOST_TURNS_PLAYED_OUT - 1]
        close = list(takewhile(lambda line: self._is_close(line) and line.offer is None, played_out))
        close.sort(key=lambda line: -self._explanations.lead(line.codes, best.codes))
        return [best, *close, *others[len(close) :]]

    def _next_best(self) -> Line | None:
        """An offer that is never taken changes nothing, so it does not count."""
        lines = (*self.ranked, *self._advice.asked, *self._advice.alternatives)
        others = (line for line in lines if line.offer is None or line.offer.chance)
        return next((line for line in others if not self._is_as_best(line)), None)

    def _clearly_worse(self) -> list[int] | None:
        """A turn to show the best one's point by, where the next best shows none."""
        lines = [line for line in self._advice.ranking.lines if line.offer is None]
        gaps = [(lines[0].value - line.value, line.codes) for line in lines]
        worse = [codes for gap, codes in gaps if gap >= _CLEARLY_WORSE * self._close]
        worse += [codes for gap, codes in reversed(gaps) if gap >= self._close]
        return next((codes for codes in worse if codes[0] != self._best.codes[0]), None)

    def turn(self, line: Line) -> Turn:
        gap, policy = self._best.value - line.value, self._explanations.default_policy
        return Turn(
            tuple(as_moves(self._variant, first_turn(self._variant, line.codes))),
            line.value,
            gap,
            line.stderr,
            exact=line.exact,
            is_close=self._is_close(line),
            caution=line.caution if gap < 0 else None,
            offer=offer_in(line, self._advice.ranking.without_offer, self._view, policy),
        )

    def explained(self, line: Line) -> Turn:
        turn, comparison = self.turn(line), self._comparison(line)
        reasons = list(_without_repeats(self._reasons(line, turn, comparison)))
        return replace(
            turn,
            why=tuple(reason.text for reason in reasons),
            places=tuple(reason.places for reason in reasons),
            breakdown=self._explanations.breakdown(comparison) if comparison else (),
        )

    def _is_as_best(self, line: Line) -> bool:
        return self._explanations.table_after(line.codes) == self._explanations.table_after(self._best.codes)

    def _is_best(self, line: Line) -> bool:
        return first_turn(self._variant, line.codes) == first_turn(self._variant, self._best.codes)

    def _is_close(self, line: Line) -> bool:
        other = self._second if self._is_best(line) else line
        return other is not None and abs(self._best.value - other.value) < self._close

    def _comparison(self, line: Line) -> Comparison | None:
        if not self._is_as_best(line):
            return self._explanations.compared(line.codes, self._best.codes, self._name(self._best), -1)
        if self._second is None or not self._is_best(line):
            return None
        return self._explanations.compared(line.codes, self._second.codes, self._name(self._second), 1)

    def _name(self, line: Line) -> str:
        if self._is_an_answer:
            return "accepting" if self._variant.is_acceptance(line.codes[0]) else "declining"
        return "the best turn" if line is self._best else "the next best turn"

    def _reasons(self, line: Line, turn: Turn, comparison: Comparison | None) -> Iterator[Reason]:
        is_best = self._is_best(line)
        if self._is_as_best(line) and not is_best:
            yield Reason("This comes to the same as the best turn, by another way.")
        if turn.caution:
            yield Reason(turn.caution)
        # A turn that is held back by a caution is not worse by the figures, so they cannot say why.
        is_held_back = (self._second or line).value > self._best.value if is_best else turn.gap < 0
        if turn.offer:
            yield from offer_reasons(turn.offer, after(self._view, line.codes).mover)
        elif comparison and turn.is_close:
            yield from self._point_of_best() if is_best else ()
            yield self._between_close_turns(comparison)
        elif comparison and not is_held_back:
            yield from self._explanations.reasons(comparison) or (self._point_of_best() if is_best else ())
        if is_best:
            yield from self._remarks_on_best()
        if (is_best or line in self._advice.asked) and (following := line.codes[len(turn.moves) :]):
            position = after(self._view, line.codes[: len(turn.moves)])
            [step, *_] = self._variant.presenter.sentences(position, following[:1])
            yield Reason(f"No card is drawn, and the next turn is planned too: {step[0].lower()}{step[1:]}")

    def _point_of_best(self) -> list[Reason]:
        if self._foil is None:
            return []
        name = f"choosing to {self._explanations.explainer.move_words(self._view, self._foil[0])}"
        return self._explanations.reasons(self._explanations.compared(self._best.codes, self._foil, name, 1))[
            :1
        ]

    def _between_close_turns(self, comparison: Comparison) -> Reason:
        explainer = self._explanations.explainer
        reason = explainer.ending(comparison) or explainer.plainer(comparison)
        if reason is None and self._is_decided:
            reason = explainer.by_lead(comparison)
        return reason or Reason(f"This and {comparison.other_name} are too close to matter.")

    def _remarks_on_best(self) -> Iterator[Reason]:
        explanations, best = self._explanations, self._best.codes
        if without := self._without_odd_move:
            yield from explanations.explainer.point_of_odd_move(
                explanations.compared(best, without, "the same turn without it", 1)
            )
        yield from explanations.explainer.remarks(explanations.prospect(best))
