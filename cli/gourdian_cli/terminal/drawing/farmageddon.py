"""A Farmageddon table."""

from collections import Counter
from collections.abc import Sequence

from gourdian import Move, State
from gourdian.errors import counted
from gourdian.games.farmageddon import (
    SPACES,
    Back,
    Cards,
    FarmRules,
    Phase,
    Pile,
    Space,
    Table,
    goods_in_words,
    listing,
    unpack,
)
from gourdian_cli.terminal.output import labelled, wrapped

_NEXT = {
    Phase.TAKE: "Farm Futures has yet to take a card.",
    Phase.CLOSE: "The free part of the turn is over: only buying, discarding and ending are left.",
    Phase.DRAW: "A crop card is to be drawn.",
    Phase.BUY: "A Farmer card has been paid for, and is to be drawn.",
    Phase.DEAL: "The hands are being dealt.",
}


def draw(state: State, turn: Sequence[Move]) -> list[str]:
    rules, table = state._variant.rules, unpack(state._timeline)
    assert isinstance(rules, FarmRules)
    title = f"Farmageddon, {len(table.players)} players"
    if not state.is_over:
        title += f", seat {table.mover + 1} to {'answer' if table.offer else 'move'}"
        title += f", playing {'anticlockwise' if table.reversed else 'clockwise'}" * (len(table.players) > 2)
    decks = " and ".join(counted(table.deck_size(rules, back), back.noun) for back in Back)
    gone = [*listing(table.gone), *[f"{table.face_down.total} face down"] * bool(table.face_down.total)]
    return [
        title,
        "",
        *labelled(
            {
                f"Space {letter}": _space(space, rules)
                for letter, space in zip(SPACES, table.spaces, strict=True)
            }
        ),
        "",
        *labelled({f"Seat {seat + 1}": _player(table, seat) for seat in range(len(table.players))}),
        *labelled({"Decks": decks, "Gone": ", ".join(gone) or "nothing"}),
        *wrapped(_NEXT.get(table.phase) or _offer(table)),
    ]


def listed_moves(state: State, moves: Sequence[str]) -> list[str]:
    """Offers are too many to list, so their form stands for them."""
    rules, table = state._variant.rules, unpack(state._timeline)
    assert isinstance(rules, FarmRules)
    may_offer = table.phase == Phase.PLAY and table.offers_made < rules.numbers["offers_per_turn"]
    return [move for move in moves if not move.startswith("offer")] + [
        "offer SEAT GOODS for GOODS"
    ] * may_offer


def _space(space: Space, rules: FarmRules) -> str:
    parts = ["empty"]
    if space.crop is not None:
        parts = [
            f"seat {space.owner + 1}'s {space.crop.called}",
            f"compost {space.compost} of {space.need(rules)}",
        ]
        parts += [f"pays ${space.value(rules)}"] + ["worms"] * space.worms
        parts += [counted(space.bumpers, "Bumper Crop")] * bool(space.bumpers) + [
            "just planted"
        ] * space.fresh
    if space.manure:
        parts.append("Foul Manure for this turn" + f" and {space.manure - 1} more" * (space.manure > 1))
    return ", ".join(parts)


def _player(table: Table, seat: int) -> str:
    player = table.players[seat]
    # In the view of a seat that is not to move, the only memory is that seat's.
    memories = (table.knowledge[table.mover], *table.knowledge)
    remembered = next((memory.hands for memory in memories if memory.hands), {}).get(seat)
    loose = f", {player.loose_compost} loose compost" * bool(player.loose_compost)
    return f"${player.money}{loose}; {_hand(player.hand, remembered.holds if remembered else ())}"


def _hand(hand: Pile, remembered: Cards) -> str:
    known = sorted((Counter(hand.known) | Counter(remembered)).elements())
    unseen = {back: hand.size(back) - sum(card.back == back for card in known) for back in Back}
    parts = listing(known) + [
        counted(count, f"unseen {back.noun}") for back, count in unseen.items() if count
    ]
    return ", ".join(parts) or "no cards"


def _offer(table: Table) -> str:
    if table.offer is None:
        return ""
    gives, asks = goods_in_words(table.offer.gives, table), goods_in_words(table.offer.asks, table)
    return f"Seat {table.seat + 1} offers {gives}, and asks for {asks}."
