"""Whether a table could arise in a game. The engine trusts whatever passes here."""

from collections import Counter

from gourdian.errors import counted
from gourdian.formats.document import Section
from gourdian.games.farmageddon.pieces import SPACES, Back, Card, with_back
from gourdian.games.farmageddon.reading import DECK_KEYS
from gourdian.games.farmageddon.refusals import fault_in_offer
from gourdian.games.farmageddon.rules import RULEBOOK, FarmRules
from gourdian.games.farmageddon.table import Farm, Knowledge, Phase, Pile, Recollection, Space


def check_table(position: Section, table: Farm, rules: FarmRules) -> None:
    _check_cards(position, table, rules)
    _check_turn(position, table, rules)
    _check_draws(position, table, rules)
    for viewer, knowledge in enumerate(table.knowledge):
        if not could_be_known(table.with_cards_on_show(viewer, knowledge), viewer, table, rules):
            position.fail(
                "memory", f"what seat {viewer + 1} remembers does not fit the hands and the compost"
            )


def _check_cards(position: Section, table: Farm, rules: FarmRules) -> None:
    for card, count in sorted(table.known_cards().items()):
        if count > rules.copies(card):
            position.fail(
                None,
                f"too many of {card.called}: the game has {rules.copies(card)}, but there are {count}",
                places=_places_of(card, table),
            )
    in_use = {
        Card.WORMS: sum(space.worms for space in table.spaces),
        Card.BUMPER: sum(space.bumpers for space in table.spaces),
        Card.MANURE: sum(space.manure > 0 for space in table.spaces),
    }
    for card, count in in_use.items():
        if count > table.gone.count(card):
            position.fail(
                "gone",
                f"it lists every Farmer card played, so it needs {count} of {card.word!r} for the spaces",
            )
    for back, key in zip(Back, DECK_KEYS, strict=True):
        left = table.deck_size(rules, back)
        if left < 0:
            position.fail(None, f"the position has {counted(-left, back.noun)} more than the game does")
        if position.integer(key, 0, 10**6, left) != left:
            position.fail(
                key,
                f"the rest of the table leaves {counted(left, back.noun)} in the deck; "
                "check the hands and the cards that are gone",
            )


def _places_of(card: Card, table: Farm) -> list[str]:
    holders = {
        **{f"space:{letter}": (space.crop,) for letter, space in zip(SPACES, table.spaces, strict=True)},
        **{f"seat:{seat}": player.hand.known for seat, player in enumerate(table.players, 1)},
        "gone": table.gone,
    }
    return [place for place, cards in holders.items() if card in cards]


def _check_turn(position: Section, table: Farm, rules: FarmRules) -> None:
    if (table.phase == Phase.ANSWER) != (table.offer is not None):
        position.fail("phase", 'phase "answer" and an `offer` go together')
    if table.offer is not None and (fault := fault_in_offer(table, table.offer)):
        position.fail("offer", fault)
    if table.phase != Phase.TAKE:
        position.refuse(["looking_at"], 'this key is only for phase "take"')
    elif (
        "looking_at" not in position
        or table.looking_at == table.seat
        or not table.players[table.looking_at].hand.total
    ):
        position.fail("looking_at", "give another seat, one that holds a card")
    fresh = [letter for letter, space in zip(SPACES, table.spaces, strict=True) if space.fresh]
    if not table.busy and (table.composted or fresh):
        position.fail("busy", "something has been planted or composted in this turn, so it is true")
    if table.busy and table.quiet:
        position.fail(
            "quiet", "something has been planted, composted or harvested in this turn, so it is empty"
        )
    if table.phase in (Phase.DRAW, Phase.DEAL, Phase.OVER) and (table.busy or table.offers_made):
        position.fail("phase", "no turn is under way, so nothing can have been done in it")
    if table.phase == Phase.OVER and not table.ends_game(rules):
        test = "nobody can plant or compost, or " * (rules.ending == RULEBOOK) + "`quiet` lists every seat"
        position.fail("phase", f"the game ends only when the crop deck is empty and {test}")


def _check_draws(position: Section, table: Farm, rules: FarmRules) -> None:
    if table.phase != Phase.DRAW:
        position.refuse(["draws_due"], 'this key is only for phase "draw"')
    elif not 0 < table.draws_due <= table.deck_size(rules, Back.CROP):
        position.fail("draws_due", "give the crop cards still to draw, no more than the deck holds")
    if table.phase == Phase.BUY and not table.deck_size(rules, Back.FARMER):
        position.fail("phase", "the Farmer deck is empty, so no card can have been bought")
    if table.phase != Phase.DEAL:
        return
    whole = rules.numbers["starting_crops"], rules.numbers["starting_farmers"]
    sizes = [(player.hand.size(Back.CROP), player.hand.size(Back.FARMER)) for player in table.players]
    crops, farmers = sizes.pop(table.seat)
    part_dealt = (crops < whole[0] and not farmers) or (crops == whole[0] and farmers < whole[1])
    untouched = not table.gone and not table.face_down.total and set(table.spaces) == {Space()}
    if not (
        part_dealt and untouched and sizes == [whole] * table.seat + [(0, 0)] * (len(sizes) - table.seat)
    ):
        position.fail("phase", "hands are dealt before play, in the order of the seats, crop cards first")


def could_be_known(knowledge: Knowledge, viewer: int, table: Farm, rules: FarmRules) -> bool:
    others = [table.face_down, *(player.hand for seat, player in enumerate(table.players) if seat != viewer)]
    unseen = table.unseen_cards(rules) + Counter(card for pile in others for card in pile.known)
    hands = knowledge.hands.values()
    remembered = Counter(knowledge.composted) + Counter(
        card for hand in hands for card in hand.holds + hand.held
    )
    buried = len(knowledge.composted) + sum(
        hand.lost[Back.CROP] for hand in hands if not hand.robbed[Back.CROP]
    )
    return (
        not remembered - unseen
        and buried <= table.face_down.size(Back.CROP)
        and fits(Recollection(knowledge.composted), table.face_down)
        and all(fits(hand, table.players[seat].hand) for seat, hand in knowledge.hands.items())
    )


def fits(known: Recollection, pile: Pile) -> bool:
    """Whether the pile's unknown cards can make up for the remembered ones that it does not show."""
    absent, doubtful = (
        Counter(cards) - Counter(pile.known) for cards in (known.holds, known.holds + known.held)
    )
    return all(
        len(with_back(absent.elements(), back)) <= pile.unknown[back]
        and len(with_back(doubtful.elements(), back)) <= pile.unknown[back] + known.lost[back]
        for back in Back
    )
