"""Why a turn of Farmageddon is better or worse than another, in words for the mover."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from gourdian.games.farmageddon.accountant import FarmAccountant
from gourdian.games.farmageddon.notation import Action, Kind
from gourdian.games.farmageddon.offers import Goods
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import CROPS, SPACES, Card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.slips import slip
from gourdian.games.farmageddon.table import Farm, Space
from gourdian.model.explainer import (
    POINTS,
    RIVALS,
    Comparison,
    Difference,
    Explainer,
    Figure,
    PlayOut,
    Reason,
    Slip,
    Step,
    more_or_fewer,
    rounded,
)
from gourdian_ext.core import Timeline

_HELPFUL = (Card.WORMS, Card.BUMPER)
_ROUNDABOUT = (Card.MANURE, Card.ROTATION, Card.DUST_BOWL, Card.THRESHER)
_CROPS = {crop.word: crop for crop in CROPS}
_GOOD, _BAD = "good fate", "bad fate"  # topics: what befalls a crop, for the mover
# What a move can bring about without touching the mover's own crops. Each is a topic of its own.
_SIDE_EFFECTS = {
    "bought": "frees room in your hand for more Farmer cards",
    "fed": "makes rivals who must compost feed your crops more",
}

_action = lru_cache(maxsize=4096)(Action.of)


class FarmExplainer(Explainer):
    horizon = 1

    def __init__(self, view: Timeline, rules: FarmRules) -> None:
        super().__init__(view)
        self._rules, accountant = rules, FarmAccountant(rules, view.game.seats)
        self.sources = {**accountant.cards, **accountant.others, "trade": "Trades", RIVALS: "The other seats"}

    def table_key(self, end: Timeline) -> Hashable:
        """The spaces are all alike, so they are known by what is on them."""
        table = unpack(end)

        def named(goods: Goods) -> tuple[object, ...]:
            return goods.cards, goods.money, sorted(repr(table.spaces[space]) for space in goods.spaces)

        offer = table.offer and (table.offer.to, named(table.offer.gives), named(table.offer.asks))
        return repr((offer, replace(table, offer=None, spaces=tuple(sorted(table.spaces, key=repr)))))

    def without_idle_cards(self, codes: list[int]) -> list[int]:
        """A Farmer card is idle if the turn leaves the same table without it, and has no need of the room
        that it makes in the hand."""
        for index in reversed(range(len(codes) - 1)):
            if (card := _action(codes[index]).card) and _action(codes[index]).kind == Kind.FARM:
                without = codes[:index] + codes[index + 1 :]
                kept, played = self._table_after(without), self._table_after(codes)
                makes_room = (
                    card == Card.ROTATION and _action(codes[-1]).kind == Kind.BUY
                )  # it is never of use
                if (
                    kept
                    and played
                    and self._apart_from_cards(kept) == self._apart_from_cards(played)
                    and not makes_room
                ):
                    codes = without
        return codes

    def observe(self, steps: Sequence[Step]) -> PlayOut:
        """Where the mover's money comes from, and what befalls the crops."""
        figures, fates = Counter[Figure](), dict[Figure, int]()
        for before, code, gains, own_turn in steps:
            action, mover, gain = _action(code), before.mover, gains[self._seat]
            figures[Figure(POINTS, RIVALS)] += sum(gains) - gain
            if mover == self._seat:
                figures[Figure("bought", "cards")] += action.kind == Kind.BUY and own_turn == 0
            elif action.kind == Kind.COMPOST:
                figures[Figure("fed", "cards")] += unpack(before).spaces[action.target].owner == self._seat
            if action.kind == Kind.HARVEST or action.plays(Card.THRESHER, Card.SUBSIDIZER, Card.DUST_BOWL):
                spaces = unpack(before).spaces
                fates |= dict.fromkeys(self._fates(mover, action, spaces), 1)
            if gain and action.kind == Kind.HARVEST and (crop := spaces[action.target].crop):
                figures[Figure(POINTS, crop.word)] += self._rules.crops[crop].pays
                figures[Figure(POINTS, Card.BUMPER.word)] += gain - self._rules.crops[crop].pays
            elif gain:
                figures[Figure(POINTS, _source_of_payment(action, gain))] += gain
        return Counter({figure: count for figure, count in figures.items() if count} | fates)

    def reasons(self, comparison: Comparison) -> Iterator[Reason]:
        """Money spent on cards or crops is left out, since a short play-out does not see what it buys."""
        fates = comparison.causes([_GOOD], [_BAD])
        money = [
            one for one in comparison.causes([POINTS]) if one.figure.subject in (*_CROPS, RIVALS, "trade")
        ]
        yield from (self._money(comparison, cause) for cause in money[:1])
        yield from map(
            comparison.event,
            sorted(fates[:3], key=lambda fate: fate.figure.topic != _BAD)[: 2 - len(money[:1])],
        )

    def odd_move(self, codes: Sequence[int]) -> list[int] | None:
        if (index := self._odd_index(codes)) is None:
            return None
        without = self._view.snapshot()
        for code in [*codes[:index], *codes[index + 1 :]]:
            without.push(code)  # one that is no longer legal is left out too
        return without.history()

    def point_of_odd_move(self, comparison: Comparison) -> Iterator[Reason]:
        codes = comparison.turn.codes
        action = _action(codes[self._odd_index(codes) or 0])
        places = _places(action.target) if action.uses_space else ()
        what = "compost" if action.kind == Kind.COMPOST or action.card is None else action.card.called
        move = f"the {what}{f' on space {SPACES[action.target]}' * action.uses_space}"
        for fate in comparison.causes([_GOOD], [_BAD])[:1]:
            shares = f"{fate.own:.0%} of the time with {move}, and {fate.other:.0%} without it"
            clause = str(fate.figure.subject)
            yield Reason(f"{clause[0].upper()}{clause[1:]} {shares}.", places, (fate,))
            return
        for effect in comparison.causes(list(_SIDE_EFFECTS))[:1]:
            yield Reason(f"T{move[1:]} {_SIDE_EFFECTS[effect.figure.topic]}.", places, (effect,))

    def slip(self, position: Timeline, made: int, better: int) -> Slip:
        return slip(unpack(position), _action(made), _action(better))

    def _table_after(self, codes: list[int]) -> Farm | None:
        """None if the moves are not legal."""
        position = self._view.snapshot()
        return unpack(position) if all(map(position.push, codes)) else None

    def _apart_from_cards(self, table: Farm) -> object:
        """Worms mean nothing on a crop that has all its compost anyway, nor does the order of two players."""
        spaces = [
            space._replace(
                worms=space.worms and space.compost < space._replace(worms=False).need(self._rules)
            )
            for space in table.spaces
        ]
        players = [(player.money, player.loose_compost) for player in table.players]
        return spaces, players, table.reversed and len(players) > 2, table.phase

    def _odd_index(self, codes: Sequence[int]) -> int | None:
        """Help for a rival's crop comes first, then the cards that bring no money."""
        position, gifts, others = self._view.snapshot(), [], []
        for index, code in enumerate(codes):
            action = _action(code)
            if action.kind == Kind.COMPOST or action.plays(*_HELPFUL):
                space = unpack(position).spaces[action.target]
                if space.owner != self._seat or (
                    action.plays(Card.WORMS) and space.compost >= space.need(self._rules)
                ):
                    gifts.append(index)
            elif action.plays(*_ROUNDABOUT):
                others.append(index)
            position.push(code)
        return next(iter(gifts or others), None)

    def _money(self, comparison: Comparison, cause: Difference) -> Reason:
        source, amount = (
            cause.figure.subject,
            f"about ${rounded(cause.mean)} {more_or_fewer(cause.mean, 'less')}",
        )
        places: tuple[str, ...] = ()
        if source == RIVALS:
            clause = "the other seat gains" if self._view.game.seats == 2 else "the other seats gain"
        elif source == "trade":
            clause = "trading brings you"
        else:
            crop, better = _CROPS[str(source)], comparison.turn if comparison.sign > 0 else comparison.other
            clause, spaces = f"harvests of {crop.called} bring you", enumerate(unpack(better.end).spaces)
            places = _places(*(at for at, space in spaces if (space.crop, space.owner) == (crop, self._seat)))
        text = f"By the end of your next turn, {clause} {amount} than after {comparison.other_name}."
        return Reason(text, places, (cause,))

    def _fates(self, mover: int, action: Action, spaces: Sequence[Space]) -> Iterator[Figure]:
        """A crop goes by its kind alone, since it is the same whichever space a turn puts it on."""
        if action.plays(Card.DUST_BOWL):
            lost = [
                space for space in spaces if space.crop and not space.manure and space.owner == self._seat
            ]
            if lost and mover != self._seat:
                yield Figure(_BAD, f"seat {mover + 1} hits your crops with {Card.DUST_BOWL.called}")
            return
        space = spaces[action.target]
        assert space.crop is not None
        is_own, is_by_mover = space.owner == self._seat, mover == self._seat
        verb = "harvest" if action.card is None else "destroy" if action.card == Card.THRESHER else "buy"
        does = f"you {verb}" if is_by_mover else f"seat {mover + 1} {verb}s"
        whose = "your" if is_own else "its" if space.owner == mover else f"seat {space.owner + 1}'s"
        means = f" with {action.card.called}" if action.card else ""
        if action.card is None or is_own != is_by_mover:
            yield Figure(_GOOD if is_by_mover else _BAD, f"{does} {whose} {space.crop.called}{means}")


def _source_of_payment(action: Action, gain: int) -> str:
    if action.plays(Card.SUBSIDIZER):
        return Card.SUBSIDIZER.word if gain < 0 else "subsidy"
    return "buy" if action.kind == Kind.BUY else "trade"


def _places(*spaces: int) -> tuple[str, ...]:
    return tuple(f"space:{SPACES[space]}" for space in spaces)
