"""What Farmageddon's cards do, for the rules in use."""

from gourdian.errors import counted
from gourdian.games.farmageddon import Card, FarmRules
from gourdian.model import Data

GOAL = "End with the most money. Plant crops, feed them compost, and harvest them before a rival spoils them."

CARDS = {card.word: card for card in Card}
_EFFECTS = {
    Card.THRESHER: "Destroys a crop; its owner gets 1 loose compost, or 2 if the crop had any.",
    Card.MANURE: "Nothing can touch a space for the rest of this turn and {manure_turns} more.",
    Card.DUST_BOWL: "Destroys every crop that is not under Foul Manure.",
    Card.SUBSIDIZER: "Buys another player's crop, with all that is on it. You pay them its subsidy.",
    Card.WORMS: "Halves a crop's need, rounded up; a need of 1 becomes 0.",
    Card.BUMPER: "Adds ${bumper_bonus} to a crop's harvest.",
    Card.ROTATION: "Reverses the order of play.",
    Card.FUTURES: "Look at another player's hand, then take a card from it.",
}


def effect(rules: FarmRules, card: Card) -> str:
    if crop := rules.crops.get(card):
        return f"Needs {crop.compost} compost, and then pays ${crop.pays}. Its subsidy is ${crop.subsidy}."
    return _EFFECTS[card].format_map(rules.numbers)


def about_card(rules: FarmRules, card: Card) -> str:
    use = " Plant it on an empty space, or put it on a crop as 1 compost." * (card in rules.crops)
    return f"{card.called}. {effect(rules, card)}{use}"


def about_space(rules: FarmRules, space: Data, viewer: int) -> str:
    """`viewer` is a seat."""
    if space["crop"] is None:
        told = [f"Space {space['space']} is empty. Anyone may plant a crop card on it."]
    else:
        whose = "Your" if space["owner"] == viewer else f"Seat {space['owner']}'s"
        told = [
            f"{whose} {CARDS[space['crop']].called} has {space['compost']} of its {space['needs']} compost, "
            f"and pays ${space['pays']}. Its owner can harvest it once it has all its compost, but not "
            "in the turn that it was planted."
        ]
    if turns := space["manure"]:
        more = f" and {counted(turns - 1, 'more turn')}" * (turns > 1)
        told.append(f"It is under Foul Manure, so nothing can touch it for this turn{more}.")
    lying = {Card.WORMS: space["worms"], Card.BUMPER: space["bumpers"]}
    return " ".join(told + [about_card(rules, card) for card, is_there in lying.items() if is_there])


def tip(rules: FarmRules, table: Data) -> str:
    limit = rules.numbers["hand_limit"]
    if table["offer"]:
        return "If you accept, the trade is made at once. Declining costs nothing."
    return {
        "play": "Plant a crop card on an empty space, or put it on a crop as compost. Play as many cards as "
        "you like. Buying a Farmer card comes last, since you can play nothing after it.",
        "take": "Farm Futures shows you this hand, and you keep one card of it.",
        "close": f"You can play nothing more in this turn, and may keep {limit} cards.",
    }.get(table["phase"], "")
