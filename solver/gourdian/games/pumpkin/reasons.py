"""Why a turn of Pumpkin Patch is good or bad, in words for the mover."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from gourdian.errors import counted
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import CARD_KEYS, SEEDLING, CrowPair, cell_name
from gourdian.games.pumpkin.table import Table
from gourdian.model.explainer import (
    Case,
    Event,
    Explainer,
    PlayOut,
    Prospect,
    Step,
    contrast,
    edge_in_chance,
    sentence,
)
from gourdian_ext.core import Timeline

_PLAYS = (Kind.PLAY, Kind.COMPOST)
_NO_PLAYS = (Kind.REFRESH, Kind.STOP, Kind.PASS)
_SOLITAIRE_HORIZON = 3
_WORTH_A_WARNING = 0.05  # of the play-outs, in which the mover is stuck
_LIKELY = 0.4  # of the play-outs, for a play to be called the likely one
_STUCK = Event("stuck", "you are stuck with no card to play")

_action = cache(Action.of)


class PumpkinExplainer(Explainer):
    def __init__(self, view: Timeline, crows: CrowPair) -> None:
        super().__init__(view)
        self._crows, self._is_solitaire = crows, view.game.seats == 1
        self.horizon = _SOLITAIRE_HORIZON if self._is_solitaire else 1
        self._stuck_chances: dict[tuple[int, ...], float] = {}

    def table_key(self, end: Timeline) -> Hashable:
        table = Table.of(end)
        return repr(replace(table, plots=dict(sorted(table.plots.items()))))

    def observe(self, end: Timeline, steps: Sequence[Step]) -> PlayOut:
        events, seeds = set[Event](), {"soon": 0, "replies": 0}
        for step in steps:
            is_own = step.before.mover == self._seat
            events.update(self._own_events(step) if is_own else _reply_events(step))
            seeds["soon" if is_own else "replies"] += step.gain
        return PlayOut(events, seeds)

    def omission(self, codes: Sequence[int]) -> tuple[str, list[int]] | None:
        position = self._view.snapshot()
        for code in codes:
            if _action(code).kind == Kind.SCARECROW:
                free = [move for move in position.legal_moves() if _action(move).kind == Kind.NO_SCARECROW]
                return "the scarecrow", position.history() + free
            position.push(code)
        return None

    def reasons(self, case: Case) -> Iterator[str]:
        yield self._now_and_later(case) if self._is_solitaire else self._standing(case)
        if case.turn.end.is_over:
            return
        risk = self._risk_of_no_play(case)
        yield from [risk] if risk else []
        yield from self._scarecrow(case)
        if case.turn.play_outs:
            yield from [] if self._is_solitaire else self._threats(case)
            yield from self._next_turn(case)
            yield from self._cards_kept(case)
        if case.is_best and not risk and self._stuck_chance(case.turn) == 0:
            yield "Whatever is drawn, there is a card to play next turn."

    def _own_events(self, step: Step) -> Iterator[Event]:
        action = _action(step.code)
        if action.kind in _NO_PLAYS:
            yield _STUCK
        if action.kind == Kind.PLAY:
            yield Event("card", CARD_KEYS[action.subject])
        if action.kind in _PLAYS and step.own_turn == 1:
            yield from (Event("next", f"your next card is {play}") for play in _telling_play(action))
            yield Event("cell", cell_name(action.target))

    def _gain(self, turn: Prospect) -> int:
        return turn.end.scores()[self._seat] - self._view.scores()[self._seat]

    def _now_and_later(self, case: Case) -> str:
        now, later = self._gain(case.turn), case.value - case.turn.end.scores()[0]
        if case.turn.end.is_over:
            text = f"{_gains(now)} and ends the game on {case.turn.end.scores()[0]}"
        else:
            text = f"{_gains(now)} now, with {'' if case.exact else 'about '}{later:.1f} to come"
        if case.rival is None or case.rival.value is None:
            return f"{text}."
        more_now = now - self._gain(case.rival.turn)
        more_later = round(case.value - case.rival.value - more_now, 1)
        if not (more_now or more_later):
            return f"{text}, the same as {case.rival.name}."
        return (
            f"{text}: {_more(more_now)} now and {_more(more_later)} later, compared with {case.rival.name}."
        )

    def _standing(self, case: Case) -> str:
        scores = case.turn.end.scores()
        own = scores.pop(self._seat)
        ending = ", and ends the game" if case.turn.end.is_over else ""
        standing = f"for {own} against {' and '.join(map(str, scores))}{ending}"
        return f"{_gains(self._gain(case.turn))}, {standing}; {edge_in_chance(case)}."

    def _scarecrow(self, case: Case) -> Iterator[str]:
        table, clauses = Table.of(case.turn.end), []
        if table.scarecrow is None or all(_action(c).kind != Kind.SCARECROW for c in case.turn.codes):
            return
        if case.omission is not None:
            perches = zip(self._crows, Table.of(case.omission.turn.end).perches, table.perches, strict=True)
            moved = [f"{crow.called} would {_end_up(cell)}" for crow, cell, own in perches if cell != own]
            if moved:
                clauses.append(f"without the scarecrow, {' and '.join(moved)}")
        if (use := Event("cell", cell_name(table.scarecrow))) in case.turn.common("cell"):
            clauses.append(
                f"the scarecrow keeps {use.clause} free for your next card {case.turn.how_often(use)}"
            )
        yield from [sentence("; ".join(clauses))] if clauses else []

    def _threats(self, case: Case) -> Iterator[str]:
        turn, rival = case.turn, case.rival
        if case.is_best and rival is not None:
            for event in rival.turn.commoner_than(turn, ["reply"])[:1]:
                yield sentence(contrast(f"after {rival.name}", event, rival.turn, turn))
        others = "The other seat answers" if self._view.game.seats == 2 else "The other seats answer"
        answer = f"{others} with {turn.mean('replies')} seeds on average{turn.beside(rival, 'replies')}"
        threats = [
            f"; {event.clause} {turn.how_often(event)}" for event in turn.common("reply", least=_LIKELY)
        ]
        yield f"{answer}{threats[0] if threats else f', over {turn.play_outs} play-outs'}."

    def _next_turn(self, case: Case) -> Iterator[str]:
        """What the turn sets up that its rival does not, or else gives up, or else is likely to lead to."""
        turn, rival = case.turn, case.rival
        if rival and not case.is_best and (lost := rival.turn.commoner_than(turn, ["next"])):
            yield sentence(contrast(f"after {rival.name}", lost[0], rival.turn, turn))
        elif rival and (won := turn.commoner_than(rival.turn, ["next"])):
            otherwise = f"{rival.turn.share(won[0]):.0%} after {rival.name}"
            yield f"Sets up a play: {won[0].clause} {turn.how_often(won[0])} ({otherwise})."
        elif likely := turn.common("next", least=_LIKELY):
            yield sentence(f"{likely[0].clause} {turn.how_often(likely[0])}")
        elif self._is_solitaire and (case.is_best or turn.beside(rival, "soon")):
            soon = f"{turn.mean('soon')} seeds{turn.beside(rival, 'soon')}"
            yield f"The next {self.horizon} turns bring {soon}, over {turn.play_outs} play-outs."

    def _risk_of_no_play(self, case: Case) -> str | None:
        """Counted over every draw where that is possible, and otherwise from the play-outs."""
        turn, rival = case.turn, case.rival
        own, other = self._stuck_chance(turn), rival and self._stuck_chance(rival.turn)
        if own is not None and (own or other):
            beside = f" ({_chance(other)} after {rival.name})" if rival and other is not None else ""
            return f"The chance of being stuck next turn, with no card to play, is {_chance(own)}{beside}."
        if _STUCK in turn.common("stuck", least=_WORTH_A_WARNING):
            when = f"Within {self.horizon} turns" if self._is_solitaire else "Next turn"
            return f"{when} {_STUCK.clause} {turn.how_often(_STUCK)}."
        return None

    def _stuck_chance(self, turn: Prospect) -> float | None:
        if not self._is_solitaire or self._view.has_unknown_cards or turn.end.is_over:
            return None
        if (key := tuple(turn.codes)) not in self._stuck_chances:
            self._stuck_chances[key] = _chance_of_no_play(turn.end.snapshot(), (), {})
        return self._stuck_chances[key]

    def _cards_kept(self, case: Case) -> Iterator[str]:
        """How soon the cards are played that this turn keeps in place of another: one that it discards, or
        one that its rival keeps."""
        turn, kept = case.turn, set(Table.of(case.turn.end).hands[self._seat])
        if not case.is_best and case.rival is not None:
            kept -= set(Table.of(case.rival.turn.end).hands[self._seat])
        elif _action(turn.codes[-1]).kind != Kind.DISCARD:
            return
        when = f"within {self.horizon} turns" if self._is_solitaire else "next turn"
        uses = [Event("card", CARD_KEYS[card]) for card in sorted(kept)]
        use = max(uses, key=turn.share, default=None)
        if use is not None and (turn.share(use) >= _LIKELY or not case.is_best):
            yield f"Keeps the {use.clause}, which is played {when} {turn.how_often(use)}."


def _reply_events(step: Step) -> Iterator[Event]:
    for play in _telling_play(_action(step.code)):
        yield Event("reply", f"seat {step.before.mover + 1} plays {play}")


def _telling_play(action: Action) -> list[str]:
    """A card from the hand, unless it is a Seedling, which can always go somewhere."""
    if action.kind != Kind.PLAY or action.subject == SEEDLING:
        return []
    return [f"the {CARD_KEYS[action.subject]} on {cell_name(action.target)}"]


def _chance_of_no_play(
    position: Timeline, drawn: tuple[int, ...], known: dict[tuple[int, ...], float]
) -> float:
    """Over all the draws that are due. `known` has the answers for other orders of the cards `drawn`."""
    if not position.is_chance:
        return float(any(_action(code).kind in _NO_PLAYS for code in position.legal_moves()))
    total = 0.0
    for code, odds in position.outcomes():
        if (key := tuple(sorted((*drawn, code)))) not in known:
            position.push(code)
            known[key] = _chance_of_no_play(position, key, known)
            position.pop()
        total += odds * known[key]
    return total


def _gains(seeds: int) -> str:
    return f"{'Loses' if seeds < 0 else 'Gains'} {counted(abs(seeds), 'seed')}"


def _more(seeds: float) -> str:
    return f"{abs(seeds)} {'more' if seeds > 0 else 'fewer'}" if seeds else "the same"


def _end_up(cell: int | None) -> str:
    return "be off the table" if cell is None else f"be on {cell_name(cell)}"


def _chance(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"
