"""The Farmageddon cards and numbers."""

from gourdian.errors import counted
from gourdian.games.farmageddon import Card, FarmRules
from gourdian.model import Rules
from gourdian_cli.terminal.output import columns, wrapped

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
    return _EFFECTS[card].format_map(rules.numbers)


def fields(rules: Rules) -> dict[str, object]:
    assert isinstance(rules, FarmRules)
    return {"edition": "2011 print-and-play", **rules.as_keys()}


def draw(rules: Rules) -> list[str]:
    assert isinstance(rules, FarmRules)
    crops = [
        (card.word, card.called, str(crop.copies), str(crop.compost), f"${crop.pays}", f"${crop.subsidy}")
        for card, crop in rules.crops.items()
    ]
    lines = [
        f"Farmageddon, rules {rules.hash}",
        "",
        *columns([("Crop", "", "Copies", "Compost", "Pays", "Subsidy"), *crops]),
        "",
    ]
    for card, copies in rules.farmers.items():
        lines.append(f"{card.word}: {card.called}, {counted(copies, 'card')}")
        lines += wrapped(effect(rules, card), "    ")
    numbers = [(key, str(number)) for key, number in rules.numbers.items()]
    numbers += [("reshuffle_farmers", str(rules.reshuffle_farmers).lower()), ("ending", rules.ending)]
    sources = "Every number is the rulebook's, but offers_per_turn and reshuffle_farmers are our rulings."
    return [*lines, "", *columns(numbers), "", *([] if rules.overlay() else wrapped(sources)), rules.caveat]
