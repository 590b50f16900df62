"""The plainest form of a turn: with no idle card, and with a look at a hand as early as it can be."""

from gourdian.games.farmageddon.notation import CLOSING, Action, Kind
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import Card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.games.farmageddon.table import Farm
from gourdian_ext.core import Timeline


def with_look_first(view: Timeline, codes: list[int]) -> list[int]:
    """A turn that ends in Farm Futures, cut to its shortest start after which that can be played. It loses
    nothing, since the moves left out can all be made after the look."""
    if not Action.of(codes[-1]).plays(Card.FUTURES):
        return codes
    position = view.snapshot()
    for code in codes:
        if position.is_legal(codes[-1]):
            break
        position.push(code)
    return [*position.history(), codes[-1]]


def without_idle_cards(rules: FarmRules, view: Timeline, codes: list[int]) -> list[int]:
    """A Farmer card is idle if it has no effect, and the turn is legal without the room that it makes in the
    hand. Crop Rotation is worth less than any card that can be bought, so it stays before a purchase."""
    ends_in_purchase = Action.of(codes[-1]).kind == Kind.BUY
    for index in reversed(range(len(codes) - 1)):
        action, without = Action.of(codes[index]), codes[:index] + codes[index + 1 :]
        if action.kind != Kind.FARM or (action.card == Card.ROTATION and ends_in_purchase):
            continue
        if _table_after(view, without) and has_no_effect(rules, view, codes, index):
            codes = without
    return codes


def has_no_effect(rules: FarmRules, view: Timeline, codes: list[int], index: int) -> bool:
    """Whether the mover is left no better off by that move of the turn, apart from the cards in the hand."""
    plays = [code for code in codes if Action.of(code).kind not in CLOSING]
    played, kept = _table_after(view, plays), _table_after(view, plays[:index] + plays[index + 1 :])
    if played is None or kept is None or _lasting(rules, played) != _lasting(rules, kept):
        return False
    pairs = enumerate(zip(played.players, kept.players, strict=True))
    gains = {seat: one.loose_compost - other.loose_compost for seat, (one, other) in pairs}
    return gains.pop(view.mover) <= 0 <= min(gains.values())


def _table_after(view: Timeline, codes: list[int]) -> Farm | None:
    """None if the moves are not legal."""
    position = view.snapshot()
    return unpack(position) if all(map(position.push, codes)) else None


def _lasting(rules: FarmRules, table: Farm) -> object:
    """Worms mean nothing on a crop that has all its compost anyway, nor does the order of two players."""
    spaces = [
        space._replace(worms=space.worms and space.compost < space._replace(worms=False).need(rules))
        for space in table.spaces
    ]
    return spaces, [player.money for player in table.players], table.reversed and len(table.players) > 2
