"""What Pumpkin Patch's cards, crows and piles do, for the rules in use."""

from gourdian.errors import counted
from gourdian.games.pumpkin import GOURDS, PumpkinRules, describe_card, describe_recycling

ASSUMED_FACES = (6, 7, *GOURDS)
SHARED_CROW = "blocks the plot that it stands on. Each turn, the player must move a crow to a plot with none."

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
    recycling = f"{describe_recycling(rules, card)} " if card in GOURDS else ""
    return recycling + describe_card(rules, card)


def colour(card: int) -> str:
    return "no colour" if card == 1 or card in GOURDS else "white" if card % 2 else "orange"


def where_it_goes(card: int) -> str:
    if card in GOURDS:
        return "Takes the place of a plot, and then counts as a 1."
    return "Starts a plot on an empty cell next to the patch." if card == 1 else f"Goes on a {card - 1}."


def about_card(rules: PumpkinRules, card: int) -> str:
    assumed = " (This face is assumed.)" * (rules.source(card, "ability") == "assumed")
    return (
        f"The {rules.called(card)}, {colour(card)}. {where_it_goes(card)} {read_back(rules, card)}{assumed}"
    )


def crow_habit(rules: PumpkinRules, crow: str) -> str:
    """It follows the crow's name."""
    where = "the highest plot above its own" if rules.hungry_highest else "a higher number, which you choose"
    return _CROWS.get(crow, SHARED_CROW).format(where=where, fine=counted(_HUNGRY_FINE, "seed"))
