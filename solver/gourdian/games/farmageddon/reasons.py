"""Why a turn of Farmageddon is better or worse than another, in words for the mover."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from gourdian.errors import capitalised
from gourdian.games.farmageddon.accountant import FarmAccountant
from gourdian.games.farmageddon.causes import Causes, space_places
from gourdian.games.farmageddon.figures import CROP_LOST, OWN_HARVEST, RIVAL_HARVEST, count_figures
from gourdian.games.farmageddon.notation import Action, Kind
from gourdian.games.farmageddon.offers import Goods
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import SPACES, Card
from gourdian.games.farmageddon.plain import has_no_effect, with_look_first, without_idle_cards
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.slips import slip, to_do
from gourdian.games.farmageddon.table import Farm
from gourdian.model.explainer import (
    RIVALS,
    Comparison,
    Explainer,
    PlayOut,
    Prospect,
    Reason,
    Slip,
    Step,
    rounded,
)
from gourdian.model.presenter import listed
from gourdian_ext.core import Timeline

_ROUNDABOUT = (Card.MANURE, Card.ROTATION, Card.DUST_BOWL, Card.THRESHER)  # they bring no money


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
        return without_idle_cards(self._rules, self._view, codes)

    def with_look_first(self, codes: list[int]) -> list[int]:
        return with_look_first(self._view, codes)

    def amount(self, points: float) -> str:
        return f"${rounded(points)}"

    def observe(self, steps: Sequence[Step]) -> PlayOut:
        return count_figures(self._rules, self._seat, steps)

    def plainer(self, comparison: Comparison) -> Reason | None:
        better, worse = comparison.better.codes, comparison.worse.codes
        if better == self.with_look_first(worse):
            if comparison.sign > 0:
                return Reason(
                    "Farm Futures comes first, since all else can wait until you have seen the hand."
                )
            return Reason("The moves before Farm Futures can wait until you have seen the hand.")
        return self._idle_cards(comparison)

    def reasons(self, comparison: Comparison) -> Iterator[Reason]:
        yield from Causes(self._view, comparison).reasons()
        if reason := self._idle_cards(comparison):
            yield reason

    def odd_move(self, codes: Sequence[int]) -> list[int] | None:
        if (index := self._odd_index(list(codes))) is None:
            return None
        without = self._view.snapshot()
        for code in [*codes[:index], *codes[index + 1 :]]:
            without.push(code)  # one that is no longer legal is left out too
        return without.history()

    def point_of_odd_move(self, comparison: Comparison) -> Iterator[Reason]:
        codes = comparison.turn.codes
        action = Action.of(codes[self._odd_index(codes) or 0])
        saved = [CROP_LOST] * action.plays(Card.MANURE, Card.ROTATION)  # the others may destroy it themselves
        for event in comparison.causes([OWN_HARVEST], [*saved, RIVAL_HARVEST])[:1]:
            text = f"With {_called(action)}, {event.figure.subject} {event.shares}."
            yield Reason(text, _places([action]), (event,))

    def remarks(self, turn: Prospect) -> Iterator[Reason]:
        """The point of the moves that do nothing for the mover's crops."""
        codes, actions = turn.codes, list(map(Action.of, turn.codes))
        spare = [actions[index] for index in self._spare_moves(codes, unpack(turn.end))]
        yield from self._own_crops_threshed(codes)
        composts = [action for action in actions if action.kind == Kind.COMPOST]
        if len(composts) == 1 and composts[0] in spare and self._must_compost(codes):
            spare.remove(composts[0])
            text = f"You have to compost in this turn, which is the reason for {_called(composts[0])}."
            yield Reason(text, _places(composts))
        if (spare := [action for action in spare if action.card]) and actions[-1].kind == Kind.BUY:
            room = "room in your hand to buy Farmer cards"
            yield _about(spare, f"makes {room}", f"make {room}")

    def move_words(self, position: Timeline, code: int) -> str:
        return to_do(unpack(position), Action.of(code))

    def slip(self, position: Timeline, made: int, better: int, is_advised: bool) -> Slip:
        return slip(unpack(position), Action.of(made), Action.of(better), is_advised)

    def _idle_cards(self, comparison: Comparison) -> Reason | None:
        codes = comparison.turn.codes
        idle = Counter(codes) - Counter(self.without_idle_cards(codes))
        return _about(list(map(Action.of, idle)), "changes nothing", "change nothing") if idle else None

    def _own_crops_threshed(self, codes: list[int]) -> Iterator[Reason]:
        position = self._view.snapshot()
        for code in codes:
            before = unpack(position) if (action := Action.of(code)).plays(Card.THRESHER) else None
            position.push(code)
            if before and before.spaces[action.target].owner == self._seat:
                had, has = (table.players[self._seat].loose_compost for table in (before, unpack(position)))
                gain = f"{has - had} loose compost, which can feed any crop and takes no room in your hand"
                yield Reason(
                    f"{capitalised(_called(action))} turns your own crop into {gain}.", _places([action])
                )
                return

    def _spare_moves(self, codes: list[int], end: Farm) -> Iterator[int]:
        """The indices of those that have no effect, or help a crop that a rival still has at the `end`."""
        for index, action in enumerate(map(Action.of, codes)):
            if action.kind not in (Kind.PLANT, Kind.COMPOST, Kind.FARM) or action.plays(Card.FUTURES):
                continue
            is_help = action.kind == Kind.COMPOST or action.plays(Card.WORMS, Card.BUMPER)
            space = end.spaces[action.target]
            is_gift = is_help and space.crop is not None and space.owner != self._seat
            if is_gift or has_no_effect(self._rules, self._view, codes, index):
                yield index

    def _must_compost(self, codes: list[int]) -> bool:
        position = self._view.snapshot()
        return not all(position.push(code) for code in codes if Action.of(code).kind != Kind.COMPOST)

    def _odd_index(self, codes: list[int]) -> int | None:
        """Of the first card that has an effect but brings no money."""
        odd = (index for index, code in enumerate(codes) if Action.of(code).plays(*_ROUNDABOUT))
        return next(
            (index for index in odd if not has_no_effect(self._rules, self._view, codes, index)), None
        )


def _about(actions: Sequence[Action], one_does: str, several_do: str) -> Reason:
    names = list(dict.fromkeys(map(_called, actions)))
    does = one_does if len(names) == 1 else several_do
    return Reason(f"{capitalised(listed(names))} {does}.", _places(actions))


def _called(action: Action) -> str:
    what = "compost" if action.kind == Kind.COMPOST or action.card is None else action.card.called
    return f"the {what}{f' on space {SPACES[action.target]}' * action.uses_space}"


def _places(actions: Sequence[Action]) -> tuple[str, ...]:
    return space_places(*(action.target for action in actions if action.uses_space))
