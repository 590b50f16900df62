"""Whether a table could arise in a game. The engine trusts whatever passes here."""

from collections import Counter

from gourdian.errors import counted
from gourdian.formats.document import Section
from gourdian.games.pumpkin.pieces import (
    BABY_BOO,
    CINDERELLA,
    GOURDS,
    HAND_SIZE,
    UNKNOWN,
    Crow,
    CrowPair,
    card_value,
    cell_name,
    cell_places,
)
from gourdian.games.pumpkin.reading import IDLE_LIMIT
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import OPENING_NUMBERS, OPENING_PLOTS, Holding, Phase, Table

MAX_HOLDINGS = 20


def check_table(position: Section, table: Table, rules: PumpkinRules, crows: CrowPair) -> None:
    _check_patch(position, table, rules)
    _check_cards(position, table, rules)
    _check_crows(position, table, crows)
    _check_turn(position, table, rules)
    _check_ending(position, table, rules)
    _check_hands(position, table, rules)
    _check_memory(position, table)


def _check_patch(position: Section, table: Table, rules: PumpkinRules) -> None:
    plots = table.plots.values()
    if len(plots) < len(OPENING_PLOTS):
        position.fail(
            "patch", f"it has {counted(len(plots), 'plot')}, but a game starts with 5 and loses none"
        )
    if not rules.has_gourds and all(plot.number < BABY_BOO for plot in plots):
        position.fail("patch", "no plot shows 3 or more, but the game starts with a Baby Boo")
    firsts = [cell for cell, plot in table.plots.items() if plot.bottom == BABY_BOO]
    if table.set_aside and all(plot.bottom not in GOURDS for plot in plots):
        position.fail("set_aside", "a gourd takes the place of one that is set aside, but `bottoms` has none")
    if len(firsts) > 1:
        position.fail("bottoms", "only one plot starts from a Baby Boo", places=cell_places(firsts))


def _check_cards(position: Section, table: Table, rules: PumpkinRules) -> None:
    for card, count in sorted(table.known_cards(rules).items()):
        if count > rules.cards[card].copies:
            piles = {
                "in hands": sum(hand.count(card) for hand in table.hands),
                "in the compost pile": table.compost.count(card),
                "discarded": table.discard.count(card),
                "set aside": table.set_aside.count(card),
            }
            places = {"in the patch (covered cards too)": count - sum(piles.values())} | piles
            listing = ", ".join(f"{copies} {place}" for place, copies in places.items() if copies)
            position.fail(
                None,
                f"too many of the {rules.called(card)}: the game has {rules.cards[card].copies}, "
                f"but there are {count}: {listing}",
                places=_places_of(card, table),
            )
    if table.deck_size < 0:
        unknown = len(table.unseen) - table.deck_size
        position.fail(
            None, f"{unknown} cards in hands and discards are unknown, but only {len(table.unseen)} are left"
        )


def _places_of(card: int, table: Table) -> list[str]:
    piles = {
        f"hand:{card_value(card)}": table.hands[table.seat],
        "compost": table.compost,
        "discard": table.discard,
    }
    cells = cell_places(cell for cell, plot in table.plots.items() if card in plot.cards())
    return [*cells, *(place for place, cards in piles.items() if card in cards)]


def _check_crows(position: Section, table: Table, crows: CrowPair) -> None:
    choosing = table.phase == Phase.CROW
    if len(table.hands) == 1:
        if choosing and crows[table.flying_crow] not in (Crow.GREEDY, Crow.HUNGRY):
            position.fail("crow_to_move", 'phase "crow" needs a crow whose plot is chosen: greedy or hungry')
        if not choosing:
            position.refuse(["crow_to_move"], 'this key is only for phase "crow"')
        if table.phase == Phase.SCARECROW and table.scarecrow is not None:
            position.fail("patch", 'in phase "scarecrow" the old scarecrow has been taken away')
        return
    position.refuse(["crow_to_move"], "this key is only for solitaire")
    for crow, perch in zip(crows, table.perches, strict=True):
        if perch is None:
            position.fail("patch", f"no plot is marked {crow.letter}, but both crows are always on the patch")
    if table.scarecrow is not None or table.phase == Phase.SCARECROW:
        places = cell_places(cell for cell in table.plots if cell == table.scarecrow)
        position.fail("patch", "the scarecrow is only for solitaire", places=places)
    if table.refresh_used:
        position.fail("refresh_used", "Complete Refresh is only for solitaire")


def _check_turn(position: Section, table: Table, rules: PumpkinRules) -> None:
    mid_turn = Phase.MOVE <= table.phase <= Phase.DISCARD
    if not mid_turn:
        position.refuse(["played"], "this key is only for the middle of a turn; give its `phase`")
    elif table.played is None and (
        len(table.hands) == 1 or table.phase == Phase.MOVE or table.hands[table.seat]
    ):
        position.fail("played", "in the middle of a turn, give the cell that was played on")
    for key, cells in (("played", [table.played]), ("activated", table.activated)):
        for cell in cells:
            if cell is not None and cell not in table.plots:
                position.fail(key, f"there is no plot on {cell_name(cell)}")
    if table.phase != Phase.MOVE:
        position.refuse(["activated"], 'this key is only for phase "move"')
    elif table.played not in table.activated:
        position.fail("activated", "list the Gooligans that have activated, starting with the one played")
    for cell in table.activated:
        if rules.cards[table.plots[cell].top_card].ability.kind != "move":
            position.fail("activated", f"the card on {cell_name(cell)} does not move plots")
    if len(table.hands) == 1 and table.idle_turns:
        position.fail("idle_turns", "every solitaire turn plays a card")


def _check_ending(position: Section, table: Table, rules: PumpkinRules) -> None:
    eights = [cell for cell, plot in table.plots.items() if plot.number == CINDERELLA]
    if len(eights) > 1:
        position.fail(
            "patch", "two plots show an 8, but the first one ends the game", places=cell_places(eights)
        )
    last_turn = rules.has_turn_limit and table.turn >= rules.turn_limit
    if table.phase == Phase.OVER:
        if len(table.hands) > 1 and not (eights or last_turn or table.idle_turns == IDLE_LIMIT):
            position.fail("phase", "nothing has ended this game: no 8 is on the patch")
    elif eights and (table.phase != Phase.MOVE or table.played not in eights):
        position.fail(
            "phase", f"the 8 on {cell_name(eights[0])} has ended the game", places=cell_places(eights)
        )
    elif last_turn:
        position.fail("turn", f"a game whose gourds return is over after {rules.turn_limit} turns")
    elif table.idle_turns == IDLE_LIMIT:
        position.fail("idle_turns", f"the game is over after {IDLE_LIMIT} turns with no card played")


def _check_hands(position: Section, table: Table, rules: PumpkinRules) -> None:
    key = "hand" if "hand" in position else "hands"
    own, spare = table.hands[table.seat], table.deck_size + len(table.discard)
    solitaire = len(table.hands) == 1
    if solitaire and UNKNOWN in own:
        position.fail(key, "a solitaire hand has no unknown cards")
    if table.phase in (Phase.DRAW, Phase.DEAL):
        if len(own) == HAND_SIZE:
            position.fail(key, "the hand is full, so no draw is due")
        if spare < (HAND_SIZE - len(own) if solitaire else 1):
            position.fail("phase", "too few cards are left to draw")
    if table.phase == Phase.DEAL:
        sizes = [len(hand) for seat, hand in enumerate(table.hands) if seat != table.seat]
        if sizes != [HAND_SIZE] * table.seat + [0] * (len(sizes) - table.seat):
            position.fail(key, "hands are dealt whole, in the order of the seats")
        if table.discard or sorted(plot.number for plot in table.plots.values()) != OPENING_NUMBERS:
            position.fail("phase", "the hands are dealt before any card is played or discarded")
    if solitaire and table.phase < Phase.DRAW and len(own) < HAND_SIZE - (table.phase != Phase.PLAY):
        position.fail(
            key,
            f"a solitaire turn starts with {HAND_SIZE} cards in hand and plays one, but it has {len(own)}",
        )
    # A hand stays short only when the deck and the discards ran out; since then only hands can have fed them.
    drawn_up = [
        hand for seat, hand in enumerate(table.hands) if seat != table.seat or table.phase == Phase.PLAY
    ]
    short = table.phase < Phase.DEAL and any(len(hand) < HAND_SIZE for hand in drawn_up)
    if (
        short
        and not rules.has_gourds
        and spare + len(own) * (table.phase != Phase.PLAY) > HAND_SIZE * (len(table.hands) - 1)
    ):
        position.fail(key, f"a hand has fewer than {HAND_SIZE} cards, though {spare} are left to draw")


def _check_memory(position: Section, table: Table) -> None:
    for seat, holdings in enumerate(table.holdings):
        if len(holdings) > MAX_HOLDINGS:
            position.fail("memory", f"seat {seat + 1} has more than {MAX_HOLDINGS} entries")
        others = [hand for other, hand in enumerate(table.hands) if other != seat]
        unseen = Counter(table.unseen) + Counter(card for hand in others for card in hand if card != UNKNOWN)
        for holding in holdings:
            too_long = any(len(cards) > len(hand) for cards, hand in zip(holding, table.hands, strict=True))
            if holding[seat] or too_long or Counter(card for cards in holding for card in cards) - unseen:
                position.fail("memory", f"seat {seat + 1} remembers cards that the other hands cannot hold")
        if holdings and not any(_could_be_true(holding, table) for holding in holdings):
            position.fail("memory", f"nothing that seat {seat + 1} remembers fits the hands")


def _could_be_true(holding: Holding, table: Table) -> bool:
    return all(
        (Counter(cards) - Counter(hand)).total() <= hand.count(UNKNOWN)
        for cards, hand in zip(holding, table.hands, strict=True)
    )
