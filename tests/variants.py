"""The variants that the conformance suite runs on. A new game adds its entries here, and nothing there."""

import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import gourdian
from tests.farmageddon import oracle as farm_oracle
from tests.farmageddon import samples as farm_samples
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


def farmageddon(name, players, rules=None):
    cards = farm_oracle.Oracle(players, rules).cards

    def census(state):
        """A deck holds what is left over if its size is right; at a draw, it holds what the odds say."""
        position = farm_samples.position_of(state)
        found = farm_samples.cards_outside_the_decks(position)
        odds = {str(move).split()[1]: p for move, p in state.chance_outcomes()}
        for kinds, size in zip((farm_oracle.CROPS, farm_oracle.FARMERS), position["decks"], strict=True):
            deck = Counter({card: count for card, count in (cards - found).items() if card in kinds})
            if odds.keys() & kinds:
                deck = Counter({card: round(p * size) for card, p in odds.items()})
            assert deck.total() == size
            found += deck
        return found

    return Variant(
        name=f"farmageddon-{name}",
        new=lambda: gourdian.new("farmageddon", players=players, rules=rules),
        choose=farm_samples.farming_move,
        cards=cards,
        census=census,
        hides_cards=True,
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
    farmageddon("2-players-short", 2, farm_samples.SHORT),
    farmageddon("3-players-nosy", 3, farm_samples.NOSY),
    farmageddon("4-players", 4),
]
