"""What Farmageddon's cards do, for the rules in use."""

from gourdian.games.farmageddon import Card, FarmRules

_EFFECTS = {
    Card.THRESHER: "Destroys a crop; its owner gets 1 loose compost, or 2 if the crop had any.",
    Card.MANURE: "Nothing can touch a space for the rest of this turn and {manure_turns} more.",
    Card.DUST_BOWL: "Destroys every crop that is not under Foul Manure.",
    Card.SUBSIDIZER: "Buys another player's crop, with all that is on it, at its subsidy.",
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
