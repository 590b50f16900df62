"""The Pumpkin Patch cards and powers, and where each fact comes from."""

from gourdian.errors import counted
from gourdian.games.pumpkin import CARD_KEYS, GOURDS, PumpkinRules, describe_card, describe_recycling
from gourdian.model import Rules
from gourdian_cli.terminal.output import wrapped

_ABOUT_ASSUMED = (
    "[assumed] marks a stand-in for a count or a face that we could not find. To correct one, run "
    "`gourdian rules edit`, or pass a rules file with --rules FILE."
)


def fields(rules: Rules) -> dict[str, object]:
    assert isinstance(rules, PumpkinRules)
    cards = [
        {
            "card": CARD_KEYS[number],
            "name": card.name,
            "copies": card.copies,
            **card.ability.as_keys(),
            **({"recycles": card.recycles} if number in GOURDS else {}),
            "description": describe_card(rules, number),
            "sources": {fact: rules.source(number, fact) for fact in _facts(number)},
        }
        for number, card in rules.cards.items()
    ]
    return {"cards": cards, "powers": rules.powers(), **rules.options()}


def draw(rules: Rules) -> list[str]:
    assert isinstance(rules, PumpkinRules)
    lines = [f"Pumpkin Patch: Bad Seeds, rules {rules.hash}", ""]
    for number, card in rules.cards.items():
        if not card.copies and number in GOURDS:
            continue
        copies = f"{card.copies} {'copy' if card.copies == 1 else 'copies'}"
        lines.append(f"{CARD_KEYS[number]} {card.name}, {copies} [{rules.source(number, 'copies')}]")
        if number in GOURDS:
            lines += wrapped(
                f"{describe_recycling(rules, number)} [{rules.source(number, 'recycles')}]", "    "
            )
        lines += wrapped(f"{describe_card(rules, number)} [{rules.source(number, 'ability')}]", "    ")
    hungry = (
        "the highest open plot above its own"
        if rules.hungry_highest
        else "any higher open plot that you choose"
    )
    return [
        *lines,
        "",
        f"Complete Refresh  {_price(rules.refresh)} [{_source(rules, 'refresh', 'rulebook')}]",
        f"Extra discard     {_price(rules.extra_discard)} [{_source(rules, 'extra_discard', 'rulebook')}]",
        f"Scarecrow         {'the number of its plot' if rules.scarecrow else 'forbidden'}"
        f" [{_source(rules, 'scarecrow', 'rulebook')}]",
        f"Hungry moves to   {hungry} [{_source(rules, 'hungry_crow', 'ruling')}]",
        *_gourds(rules),
        *(["", *wrapped(_ABOUT_ASSUMED)] if rules.assumed else []),
    ]


def _gourds(rules: PumpkinRules) -> list[str]:
    if rules.gourds_note is None:
        return ["Gourd Attack!     off; a rules file adds it with [cards.crook] and [cards.ghost]"]
    spent = "leave the game in solitaire" if rules.gourds_leave else "are discarded"
    return [
        f"Spent gourds      {spent} [{_source(rules, 'spent_gourds', 'ruling')}]",
        f"Turn limit        {rules.turn_limit} if they return [{_source(rules, 'turn_limit', 'ruling')}]",
        "",
        *wrapped(rules.gourds_note),
    ]


def _facts(number: int) -> tuple[str, ...]:
    return ("copies", "ability", "recycles") if number in GOURDS else ("copies", "ability")


def _source(rules: PumpkinRules, key: str, shipped_source: str) -> str:
    shipped = rules.shipped or rules
    changed = (rules.powers() | rules.options())[key] != (shipped.powers() | shipped.options())[key]
    return "rules file" if changed else shipped_source


def _price(price: int | None) -> str:
    return "forbidden" if price is None else counted(price, "seed")
