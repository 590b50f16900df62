"""Why a turn of Farmageddon is good or bad, in words for the mover."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from gourdian.games.farmageddon.notation import Action, Kind, move_text
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import SPACES, Card
from gourdian.games.farmageddon.table import Space
from gourdian.model.explainer import Case, Event, Explainer, Prospect, Rival, Step, edge_in_chance, sentence
from gourdian_ext.core import Timeline

_HELPFUL = (Card.WORMS, Card.BUMPER)
_ROUNDABOUT = (Card.MANURE, Card.ROTATION, Card.DUST_BOWL, Card.THRESHER)
_TOPICS = ("own crop", "other crop", "dust")

_action = lru_cache(maxsize=4096)(Action.of)


class FarmExplainer(Explainer):
    horizon = 1

    def observe(self, end: Timeline, steps: Sequence[Step]) -> tuple[set[Event], Mapping[str, float]]:
        """What first befalls each crop that the turn leaves on the table, and what the harvests bring."""
        crops = {place: space for place, space in enumerate(unpack(end).spaces) if space.crop is not None}
        events, harvests = set[Event](), {"own": 0, "others": 0}
        for step in steps:
            action, mover = _action(step.code), step.before.mover
            if action.kind == Kind.HARVEST:
                harvests["own" if mover == self._seat else "others"] += step.gain
            if _plays(action, Card.DUST_BOWL):
                events.add(Event("dust", f"{self._does(mover, 'play')} {Card.DUST_BOWL.called}"))
            for place, verb in _fates(action, step.before):
                if (space := crops.pop(place, None)) is not None:
                    events.add(self._fate(mover, verb, place, space, action.card))
        return events, harvests

    def omissions(self, codes: Sequence[int]) -> Iterable[tuple[str, list[int]]]:
        """Help for a rival's crop comes first, then the cards that bring no money."""
        position, gifts, others = self._view.snapshot(), [], []
        for index, code in enumerate(codes):
            action = _action(code)
            if action.kind == Kind.COMPOST or _plays(action, *_HELPFUL):
                if unpack(position).spaces[action.target].owner != self._seat:
                    gifts.append(index)
            elif _plays(action, *_ROUNDABOUT):
                others.append(index)
            position.push(code)
        for index in gifts + others:
            without = self._view.snapshot()
            for code in [*codes[:index], *codes[index + 1 :]]:
                without.push(code)  # one that is no longer legal is left out too
            yield f"'{move_text(codes[index])}'", without.history()

    def reasons(self, case: Case) -> Iterator[str]:
        turn, rival = case.turn, case.rival
        yield f"{self._money(turn)}; {edge_in_chance(case)}."
        if not turn.play_outs:
            return
        if case.is_best and rival is not None:
            yield from _instead(f"after {rival.name}", rival.turn, turn, 2)
        for omission in case.omissions:
            yield from self._omission(turn, omission)
        worse = [] if case.is_best or rival is None else turn.commoner_than(rival.turn, _TOPICS)[:2]
        for event in worse:
            assert rival is not None
            yield sentence(
                f"{event.clause} {turn.how_often(event)} ({rival.turn.share(event):.0%} after {rival.name})"
            )
        likely = turn.common("own crop")[:2] or turn.common("other crop")[:1]
        yield from (sentence(f"{e.clause} {turn.how_often(e)}") for e in likely if e not in worse)
        yield f"To the end of your next turn, {_harvests(turn)}."

    def _money(self, turn: Prospect) -> str:
        before, money = self._view.scores()[self._seat], turn.end.scores()
        own = money.pop(self._seat)
        change = f"Leaves you on ${own}" if own == before else f"Takes you from ${before} to ${own}"
        ending = ", and ends the game" if turn.end.is_over else ""
        return f"{change}, against {' and '.join(f'${other}' for other in money)}{ending}"

    def _omission(self, turn: Prospect, omission: Rival) -> Iterator[str]:
        if not omission.turn.play_outs:
            return
        changes = [
            *_instead(f"without {omission.name}", omission.turn, turn, 1),
            *_instead(f"with {omission.name}", turn, omission.turn, 1),
        ]
        count = min(turn.play_outs, omission.turn.play_outs)
        yield from changes or [f"Leaving out {omission.name} makes no clear difference in {count} play-outs."]

    def _does(self, seat: int, verb: str) -> str:
        return f"you {verb}" if seat == self._seat else f"seat {seat + 1} {verb}s"

    def _fate(self, mover: int, verb: str, place: int, space: Space, card: Card | None) -> Event:
        assert space.crop is not None
        is_own = space.owner == self._seat
        whose = "your" if is_own else "its" if space.owner == mover else f"seat {space.owner + 1}'s"
        means = f" with {card.called}" if card else ""
        clause = f"{self._does(mover, verb)} {whose} {space.crop.called} on {SPACES[place]}{means}"
        return Event("own crop" if is_own else "other crop", clause)


def _plays(action: Action, *cards: Card) -> bool:
    return action.kind == Kind.FARM and action.card in cards


def _fates(action: Action, before: Timeline) -> Iterator[tuple[int, str]]:
    """The spaces whose crop the move takes from its owner, each with a verb for that."""
    if action.kind == Kind.HARVEST:
        yield action.target, "harvest"
    elif _plays(action, Card.THRESHER, Card.SUBSIDIZER):
        yield action.target, "destroy" if action.card == Card.THRESHER else "buy"
    elif _plays(action, Card.DUST_BOWL):
        yield from (
            (place, "destroy") for place, space in enumerate(unpack(before).spaces) if not space.manure
        )


def _instead(condition: str, case: Prospect, other: Prospect, most: int) -> Iterator[str]:
    """What happens more often in `case`, which the `condition` names, than in the `other`."""
    for event in case.commoner_than(other, _TOPICS)[:most]:
        otherwise = f", not {other.share(event):.0%}" if other.events[event] else ""
        yield sentence(f"{condition}, {event.clause} {case.how_often(event)}{otherwise}")


def _harvests(turn: Prospect) -> str:
    own, others = turn.mean("own"), turn.mean("others")
    return f"you harvest ${own} and the others ${others}, over {turn.play_outs} play-outs"
