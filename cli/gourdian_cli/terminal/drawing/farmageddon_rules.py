"""The Farmageddon cards and numbers."""

from gourdian.errors import counted
from gourdian.games.farmageddon import FarmRules
from gourdian.model import Rules
from gourdian_app.games.farmageddon.wording import effect
from gourdian_cli.terminal.output import columns, wrapped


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
