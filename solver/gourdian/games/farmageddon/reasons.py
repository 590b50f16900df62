"""Why a turn of Farmageddon is good or bad, in words for the mover."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from gourdian.games.farmageddon.notation import Action, Kind, move_text
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import Card
from gourdian.games.farmageddon.table import Space
from gourdian.model.explainer import (
    Case,
    Event,
    Explainer,
    PlayOut,
    Prospect,
    Rival,
    Step,
    contrast,
    edge_in_chance,
    sentence,
)
from gourdian.model.presenter import listed
from gourdian_ext.core import Timeline

_HELPFUL = (Card.WORMS, Card.BUMPER)
_ROUNDABOUT = (Card.MANURE, Card.ROTATION, Card.DUST_BOWL, Card.THRESHER)
_TOPICS = ("threat", "harvest", "other crop")

# The figures that a move can change without touching the mover's own crops: the words for more, and for less.
_EFFECTS = {
    "bought": ("frees room in your hand for more Farmer cards", "leaves you buying fewer Farmer cards"),
    "composted": ("makes rivals who must compost feed your crops more", "gets your crops less rival compost"),
}

_action = lru_cache(maxsize=4096)(Action.of)


class FarmExplainer(Explainer):
    horizon = 1

    def table_key(self, end: Timeline) -> Hashable:
        """The spaces are all alike, unless an offer names one."""
        table = unpack(end)
        return repr(table if table.offer else replace(table, spaces=tuple(sorted(table.spaces, key=repr))))

    def observe(self, end: Timeline, steps: Sequence[Step]) -> PlayOut:
        """What first befalls each crop that the turn leaves on the table, and what the mover gets."""
        crops = {place: space for place, space in enumerate(unpack(end).spaces) if space.crop is not None}
        events, figures = set[Event](), dict.fromkeys(("harvested", *_EFFECTS), 0)
        for step in steps:
            action, mover = _action(step.code), step.before.mover
            if mover == self._seat:
                figures["harvested"] += step.gain if action.kind == Kind.HARVEST else 0
                figures["bought"] += action.kind == Kind.DRAW and step.own_turn == 0
            elif action.kind == Kind.COMPOST and action.target in crops:
                figures["composted"] += crops[action.target].owner == self._seat
            lost = [crops.pop(place) for place in _places_taken(action, step.before) if place in crops]
            if not action.plays(Card.DUST_BOWL):
                events.update(self._fate(mover, action, space) for space in lost)
            elif mover != self._seat and any(space.owner == self._seat for space in lost):
                events.add(Event("threat", f"seat {mover + 1} hits your crops with {Card.DUST_BOWL.called}"))
        return PlayOut(events, figures)

    def omission(self, codes: Sequence[int]) -> tuple[str, list[int]] | None:
        """Help for a rival's crop comes first, then the cards that bring no money."""
        position, gifts, others = self._view.snapshot(), [], []
        for index, code in enumerate(codes):
            action = _action(code)
            if action.kind == Kind.COMPOST or action.plays(*_HELPFUL):
                if unpack(position).spaces[action.target].owner != self._seat:
                    gifts.append(index)
            elif action.plays(*_ROUNDABOUT):
                others.append(index)
            position.push(code)
        if not (gifts or others):
            return None
        index, without = (gifts or others)[0], self._view.snapshot()
        for code in [*codes[:index], *codes[index + 1 :]]:
            without.push(code)  # one that is no longer legal is left out too
        return f"'{move_text(codes[index])}'", without.history()

    def reasons(self, case: Case) -> Iterator[str]:
        turn, rival = case.turn, case.rival
        yield f"{self._money(turn)}; {edge_in_chance(case)}."
        if turn.play_outs:
            yield from self._what_follows(case)
        if not case.is_best and rival is not None:
            yield from self._crops_left(turn, rival)
        if turn.samples("harvested").total:
            harvests = f"${turn.mean('harvested')} on average{turn.beside(rival, 'harvested', '$')}"
            yield f"By the end of your next turn you harvest {harvests}, over {turn.play_outs} play-outs."

    def _what_follows(self, case: Case) -> Iterator[str]:
        """What the turn avoids, what its odd move is for, and what is likely or special about its sequel."""
        turn, rival = case.turn, case.rival
        if case.is_best and rival is not None:
            for event in rival.turn.commoner_than(turn, ["threat"])[:1]:
                never = (
                    "" if rival.turn.samples("harvested").total else "; you harvest nothing in any of them"
                )
                yield sentence(contrast(f"after {rival.name}", event, rival.turn, turn) + never)
        if case.omission is not None and case.omission.turn.play_outs:
            yield from self._point_of_move(turn, case.omission)
        telling = turn.commoner_than(rival and rival.turn, _TOPICS)
        likely = turn.common("threat") or turn.common(*_TOPICS)
        for event in (telling or (likely if case.is_best else []))[:1]:
            beside = f" ({rival.turn.share(event):.0%} after {rival.name})" if rival and telling else ""
            yield sentence(f"{event.clause} {turn.how_often(event)}{beside}")

    def _money(self, turn: Prospect) -> str:
        before, money = self._view.scores()[self._seat], turn.end.scores()
        own = money.pop(self._seat)
        change = f"Leaves you on ${own}" if own == before else f"Takes you from ${before} to ${own}"
        ending = ", and ends the game" if turn.end.is_over else ""
        return f"{change}, against {listed(f'${other}' for other in money)}{ending}"

    def _crops_left(self, turn: Prospect, rival: Rival) -> Iterator[str]:
        """Only those in which the two turns differ."""
        own, other = self._growing(turn), self._growing(rival.turn)
        extra, missing = (listed((a - b).elements()) for a, b in ((own, other), (other, own)))
        if extra:
            yield f"Leaves you {extra}{missing and f', not {missing} as {rival.name} does'}."
        elif missing:
            yield f"Gives up {missing}, which {rival.name} leaves you."

    def _growing(self, turn: Prospect) -> Counter[str]:
        return Counter(
            f"{space.crop.called} ({space.compost} compost{', worms' if space.worms else ''})"
            for space in unpack(turn.end).spaces
            if space.crop is not None and space.owner == self._seat
        )

    def _point_of_move(self, turn: Prospect, omission: Rival) -> Iterator[str]:
        without, count = omission.turn, min(turn.play_outs, omission.turn.play_outs)
        effects = [
            f"{more if turn.samples(figure).mean > without.samples(figure).mean else less} "
            f"({turn.mean(figure)}, against {without.mean(figure)})"
            for figure, (more, less) in _EFFECTS.items()
            if turn.differs(without, figure)
        ]
        events = [
            sentence(contrast(f"{word} {omission.name}", event, one, other))
            for word, one, other in (("without", without, turn), ("with", turn, without))
            for event in one.commoner_than(other, _TOPICS)[:1]
        ]
        yield from events[:1]
        if effects:
            yield f"Playing {omission.name} {', and '.join(effects)}, over {count} play-outs."
        elif not events:
            yield f"Leaving out {omission.name} shows no clear effect in {count} play-outs."

    def _fate(self, mover: int, action: Action, space: Space) -> Event:
        assert space.crop is not None
        verb = "harvest" if action.card is None else "destroy" if action.card == Card.THRESHER else "buy"
        does = f"you {verb}" if mover == self._seat else f"seat {mover + 1} {verb}s"
        is_own = space.owner == self._seat
        whose = "your" if is_own else "its" if space.owner == mover else f"seat {space.owner + 1}'s"
        means = f" with {action.card.called}" if action.card else ""
        topic = "other crop" if not is_own else "harvest" if mover == self._seat else "threat"
        return Event(topic, f"{does} {whose} {space.crop.called}{means}")


def _places_taken(action: Action, before: Timeline) -> list[int]:
    """The spaces whose crop the move harvests, destroys or buys."""
    if action.plays(Card.DUST_BOWL):
        return [place for place, space in enumerate(unpack(before).spaces) if not space.manure]
    takes_one = action.kind == Kind.HARVEST or action.plays(Card.THRESHER, Card.SUBSIDIZER)
    return [action.target] if takes_one else []
