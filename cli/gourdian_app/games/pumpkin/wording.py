"""What Pumpkin Patch's cards, crows and piles do, for the rules in use."""

from collections import Counter
from collections.abc import Sequence

from gourdian.errors import counted
from gourdian.games.pumpkin import GOURDS, PumpkinRules, describe_card, describe_recycling
from gourdian.model import Data

ASSUMED_FACES = (6, 7, *GOURDS)
_SHARED_CROW = "blocks the plot that it stands on. Each turn, the player must move a crow to another plot."

_FINER_POINTS = {
    "move": " You move any other plot that has no crow to an empty cell, leaving the patch in one piece. Its "
    "top card scores as if it had just been played there.",
    "sequence": " A run, such as 2-3-4-5, may turn corners.",
}
_HUNGRY_FINE = 2
_CROWS = {
    "aggressive": "lands on the plot that you have just played on.",
    "greedy": "lands on the largest group of equal numbers, and blocks the whole group.",
    "hungry": "flies to {where}. With none to fly to, it leaves and fines you {fine}, and next turn it comes "
    "back to the lowest plot.",
    "shy": "lands on the plot that the other crow has just left.",
}


def read_back(rules: PumpkinRules, card: int) -> str:
    """All that the card does, for its owner to check."""
    return _recycling(rules, card) + describe_card(rules, card)


def _recycling(rules: PumpkinRules, card: int) -> str:
    return f"{describe_recycling(rules, card)} " if card in GOURDS else ""


def the(card: str) -> str:
    """From the word for it in a move."""
    return "a card" if card == "?" else f"the {card if card.isdecimal() else card.title()}"


def about_card(rules: PumpkinRules, card: int) -> str:
    if card in GOURDS:
        use = "takes the place of a plot, and then counts as a 1"
    elif card == 1:
        use = "starts a plot on an empty cell next to the patch"
    else:
        use = f"is {'white' if card % 2 else 'orange'}, and goes on a {card - 1}"
    face = describe_card(rules, card)
    face = f"It scores {face}" if face[0].isdecimal() else face
    face += _FINER_POINTS.get(rules.cards[card].ability.kind, "")
    is_assumed = rules.source(card, "ability") == "assumed"
    assumed = " (The rulebook does not show this card, so its score is assumed.)" * is_assumed
    return f"The {rules.called(card)} {use}. {_recycling(rules, card)}{face}{assumed}"


def not_seen(cards: Sequence[int | str | None]) -> str:
    return f"Cards that you have not seen: {tally(cards)}." if cards else ""


def discards(table: Data) -> str:
    return f"The discard pile holds {tally(table['discard']) or 'nothing'}."


def tally(cards: Sequence[int | str | None]) -> str:
    """None is a card that has been forgotten."""
    counts = Counter(str(card or "forgotten").title() for card in cards)
    return ", ".join(card + f" (\N{MULTIPLICATION SIGN}{n})" * (n > 1) for card, n in counts.items())


def goal(seats: int) -> str:
    aim = "Score as many seeds as you can" if seats == 1 else "Score the most seeds"
    return f"{aim}, by growing the patch a card each turn. Playing the 8 ends the game."


def tip(rules: PumpkinRules, table: Data) -> str:
    is_alone = len(table["hands"]) == 1
    match table["phase"]:
        case "play":
            compost = " You may play the top of the compost pile too." * bool(table["compost"])
            return f"A 1 goes on an empty cell, and any other card on the number just below it.{compost}"
        case "move":
            return "The plot that you move scores again in its new place. The patch must stay in one piece."
        case "scarecrow":
            return "The crows move next. A scarecrow keeps them off one plot, at its price."
        case "crow" if table["crow_to_move"] == "hungry" and all(
            plot["crow"] != "hungry" for plot in table["plots"]
        ):
            return "Hungry is off the table, so it comes back to the lowest plot. You choose among equals."
        case "crow" if is_alone:
            return f"{table['crow_to_move'].title()} {crow_habit(rules, table['crow_to_move'])}"
        case "crow":
            return "No card can be played on a plot with a crow, so put it in a rival's way."
        case "discard":
            free = "The first discard is free" if is_alone else "Discards are free"
            return f"{free}, and you then draw until you hold three. Discarded cards come round again."
    return ""


def crow_habit(rules: PumpkinRules, crow: str) -> str:
    """It follows the crow's name."""
    where = "the highest plot above its own" if rules.hungry_highest else "a higher number, which you choose"
    return _CROWS.get(crow, _SHARED_CROW).format(where=where, fine=counted(_HUNGRY_FINE, "seed"))
