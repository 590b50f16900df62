"""Why a turn of Pumpkin Patch is good or bad, in words for the mover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from gourdian.errors import counted
from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import CARD_KEYS, SEEDLING, CrowPair, cell_name
from gourdian.games.pumpkin.table import Table
from gourdian.model.explainer import Case, Event, Explainer, Prospect, Step, edge_in_chance, sentence
from gourdian_ext.core import Timeline

_PLAYS = (Kind.PLAY, Kind.COMPOST)
_NO_PLAYS = (Kind.REFRESH, Kind.STOP, Kind.PASS)
_SOLITAIRE_HORIZON = 3
_STUCK = Event("stuck", "you are stuck with no card to play")

_action = cache(Action.of)


class PumpkinExplainer(Explainer):
    def __init__(self, view: Timeline, crows: CrowPair) -> None:
        super().__init__(view)
        self._crows, self._is_solitaire = crows, view.game.seats == 1
        self.horizon = _SOLITAIRE_HORIZON if self._is_solitaire else 1
        self._stuck_chances: dict[tuple[int, ...], float] = {}

    def observe(self, end: Timeline, steps: Sequence[Step]) -> tuple[set[Event], Mapping[str, float]]:
        events, seeds = set[Event](), dict.fromkeys(("next", "soon", "replies"), 0)
        for step in steps:
            is_own = step.before.mover == self._seat
            events.update(self._own_events(step) if is_own else _reply_events(step))
            seeds["soon" if is_own else "replies"] += step.gain
            seeds["next"] += step.gain if is_own and step.own_turn == 1 else 0
        return events, seeds

    def omissions(self, codes: Sequence[int]) -> Iterable[tuple[str, list[int]]]:
        position = self._view.snapshot()
        for code in codes:
            if _action(code).kind == Kind.SCARECROW:
                free = [move for move in position.legal_moves() if _action(move).kind == Kind.NO_SCARECROW]
                yield "the scarecrow", position.history() + free
            position.push(code)

    def reasons(self, case: Case) -> Iterator[str]:
        yield self._now_and_later(case) if self._is_solitaire else self._standing(case)
        if case.turn.end.is_over:
            return
        yield from self._scarecrow(case)
        if not self._is_solitaire:
            yield from self._threats(case)
        yield from self._next_turn(case)
        yield from self._stuck(case)
        yield from self._cards_kept(case.turn)

    def _own_events(self, step: Step) -> Iterator[Event]:
        action = _action(step.code)
        if action.kind in _NO_PLAYS:
            yield _STUCK
        if action.kind == Kind.PLAY:
            yield Event("card", CARD_KEYS[action.subject])
        if action.kind in _PLAYS and step.own_turn == 1:
            yield Event("next", f"you play {_play(action)}")
            yield Event("cell", cell_name(action.target))

    def _gain(self, turn: Prospect) -> int:
        return turn.end.scores()[self._seat] - self._view.scores()[self._seat]

    def _now_and_later(self, case: Case) -> str:
        now, later = self._gain(case.turn), case.value - case.turn.end.scores()[0]
        if case.turn.end.is_over:
            text = f"{_scores(now)} and ends the game on {case.turn.end.scores()[0]}"
        else:
            text = f"{_scores(now)} now, with {'' if case.exact else 'about '}{later:.1f} to come"
        if case.rival is None or case.rival.value is None:
            return f"{text}."
        more_now = now - self._gain(case.rival.turn)
        more_later = round(case.value - case.rival.value - more_now, 1)
        return f"{text}: {_more(more_now)} now and {_more(more_later)} later, beside {case.rival.name}."

    def _standing(self, case: Case) -> str:
        scores = case.turn.end.scores()
        own = scores.pop(self._seat)
        ending = ", and ends the game" if case.turn.end.is_over else ""
        standing = f"for {own} against {' and '.join(map(str, scores))}{ending}"
        return f"{_scores(self._gain(case.turn))}, {standing}; {edge_in_chance(case)}."

    def _scarecrow(self, case: Case) -> Iterator[str]:
        table = Table.of(case.turn.end)
        if table.scarecrow is None or all(_action(c).kind != Kind.SCARECROW for c in case.turn.codes):
            return
        for omission in case.omissions:
            perches = zip(self._crows, Table.of(omission.turn.end).perches, table.perches, strict=True)
            if moved := [
                f"{crow.called} would {_end_up(cell)}" for crow, cell, own in perches if cell != own
            ]:
                yield f"Without the scarecrow, {' and '.join(moved)}."
        if (use := Event("cell", cell_name(table.scarecrow))) in case.turn.common("cell"):
            yield f"The scarecrow keeps {use.clause} free: you play there next {case.turn.how_often(use)}."

    def _threats(self, case: Case) -> Iterator[str]:
        turn, rival = case.turn, case.rival
        if not turn.play_outs:
            return
        others = "The other seat answers" if self._view.game.seats == 2 else "The other seats answer"
        beside = (
            f" ({rival.turn.mean('replies')} after {rival.name})" if rival and rival.turn.play_outs else ""
        )
        yield f"{others} with {turn.mean('replies')} seeds over {turn.play_outs} play-outs{beside}."
        for event in turn.common("reply")[:1]:
            yield sentence(f"{event.clause} {turn.how_often(event)}")
        if case.is_best and rival is not None:
            for event in rival.turn.commoner_than(turn, ["reply"])[:1]:
                often = f"{rival.turn.how_often(event)}, not {turn.share(event):.0%}"
                yield f"After {rival.name}, {event.clause} {often}."

    def _next_turn(self, case: Case) -> Iterator[str]:
        turn, rival = case.turn, case.rival
        if not turn.play_outs:
            return
        plays = turn.commoner_than(rival and rival.turn, ["next"])
        if plays and rival is not None:
            share = f"{rival.turn.share(plays[0]):.0%} after {rival.name}"
            yield f"Sets up the next turn: {plays[0].clause} {turn.how_often(plays[0])} ({share})."
        for event in [] if plays else turn.common("next")[:1]:
            yield f"Next turn {event.clause} {turn.how_often(event)}."
        if self._is_solitaire and case.is_best:
            soon = f"and the next {self.horizon} bring {turn.mean('soon')}"
            yield f"In play-outs the next turn brings {turn.mean('next')} seeds, {soon}."

    def _stuck(self, case: Case) -> Iterator[str]:
        """Counted over every draw where that is possible, and otherwise from the play-outs."""
        turn, rival = case.turn, case.rival
        if self._is_solitaire and not self._view.has_unknown_cards:
            own = self._stuck_chance(turn)
            other = own if rival is None else self._stuck_chance(rival.turn)
            beside = f" ({_chance(other)} after {rival.name})" if rival and other != own else ""
            if own:
                yield f"The chance of having no card to play next turn is {_chance(own)}{beside}."
            elif beside or case.is_best:
                yield f"Every draw leaves a card to play next turn{beside and f' (stuck {beside[2:]}'}."
            if own:
                return
        if turn.events[_STUCK]:
            when = f"Within {self.horizon} turns" if self._is_solitaire else "Next turn"
            yield f"{when} {_STUCK.clause} {turn.how_often(_STUCK)}."

    def _stuck_chance(self, turn: Prospect) -> float:
        if (key := tuple(turn.codes)) not in self._stuck_chances:
            self._stuck_chances[key] = _chance_of_no_play(turn.end.snapshot(), (), {})
        return self._stuck_chances[key]

    def _cards_kept(self, turn: Prospect) -> Iterator[str]:
        kept = Counter(Table.of(turn.end).hands[self._seat])
        if not (turn.play_outs and kept):
            return
        used = (f"the {CARD_KEYS[card]} in {turn.share(Event('card', CARD_KEYS[card])):.0%}" for card in kept)
        when = f"within {self.horizon} turns" if self._is_solitaire else "next turn"
        yield f"Of the cards kept, {when} you play {' and '.join(used)} of the play-outs."


def _reply_events(step: Step) -> Iterator[Event]:
    if (action := _action(step.code)).kind in _PLAYS:
        yield Event("reply", f"seat {step.before.mover + 1} plays {_play(action)}")


def _play(action: Action) -> str:
    """Where a Seedling goes is one choice among many alike, so it is left out."""
    if action.kind == Kind.COMPOST:
        return "from the compost pile"
    return (
        "a 1"
        if action.subject == SEEDLING
        else f"the {CARD_KEYS[action.subject]} on {cell_name(action.target)}"
    )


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


def _scores(seeds: int) -> str:
    return f"{'Loses' if seeds < 0 else 'Scores'} {counted(abs(seeds), 'seed')}"


def _more(seeds: float) -> str:
    return f"{abs(seeds)} {'more' if seeds > 0 else 'fewer'}" if seeds else "the same"


def _end_up(cell: int | None) -> str:
    return "be off the table" if cell is None else f"be on {cell_name(cell)}"


def _chance(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"
