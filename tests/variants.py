"""The variants that the conformance suite runs on. A new game adds its entries here, and nothing there."""

import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import gourdian
from tests.pumpkin import oracle, samples


@dataclass(frozen=True)
class Variant:
    name: str
    new: Callable  # () -> the opening, before any draw
    choose: Callable  # (state, random.Random) -> a legal move, such that games reach every phase
    cards: Counter  # every card in the game
    census: Callable  # (a state with nothing unknown) -> the cards that it accounts for
    hides_cards: bool


def pumpkin(name, company, rules=None):
    reader = oracle.Oracle(**company, rules=rules)

    def census(state):
        """A position lists no deck, so at a draw the deck is taken from the engine's own odds."""
        text = state.dumps()
        table = reader.read(text)
        deck = list(table.deck)
        if state.is_chance and deck:
            odds = [(str(move).split()[1], p) for move, p in state.chance_outcomes()]
            deck = [oracle.CARDS[card] for card, p in odds for _ in range(round(p * len(table.deck)))]
        hands = [[oracle.CARDS[str(card)] for card in hand] for hand in tomllib.loads(text)["hands"]]
        piles = [*(stack for _, stack in table.stacks), *hands, table.compost, table.discard, deck]
        return Counter(card for pile in piles for card in pile)

    return Variant(
        name=f"pumpkin-{name}",
        new=lambda: gourdian.new("pumpkin", **company, rules=rules),
        choose=samples.thrifty_move,
        cards=+Counter(reader.copies),
        census=census,
        hides_cards="players" in company,
    )


SHORT_GOURDS = samples.GOURDS | {"turn_limit": 20}

VARIANTS = [
    pumpkin("aggressive-hungry", {"crows": ("aggressive", "hungry")}),
    pumpkin("greedy-shy", {"crows": ("greedy", "shy")}),
    pumpkin("greedy-hungry-gourds", {"crows": ("greedy", "hungry")}, SHORT_GOURDS),
    pumpkin("2-players", {"players": 2}),
    pumpkin("3-players", {"players": 3}),
    pumpkin(
        "3-players-gourds", {"players": 3}, samples.deck_of(8, 5, 4, 2, 2, 1, 1, 1, 1, 1) | {"turn_limit": 25}
    ),
]
