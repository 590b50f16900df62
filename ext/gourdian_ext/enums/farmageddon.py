"""Farmageddon's phases, moves and cards."""

from enum import IntEnum


class Phase(IntEnum):
    PLAY = 0  # the free part of a turn
    TAKE = 1  # looking at a hand, by Farm Futures
    CLOSE = 2  # buying or discarding has begun
    ANSWER = 3  # an offer is open
    DRAW = 4  # crop cards, at the start of a turn
    BUY = 5  # a Farmer card has been paid for
    DEAL = 6
    OVER = 7


class Kind(IntEnum):
    """Of move. The comments say what a move's `card` and `target` are."""

    HARVEST = 0  # `target` is a space
    PLANT = 1  # `card`, and a space
    COMPOST = 2  # `card`, or none for loose compost, and a space
    FARM = 3  # a Farmer `card`, whose name is the move's first word, and its space, its seat, or 0
    TAKE = 4  # `card`
    BUY = 5
    DISCARD = 6  # `card`
    END = 7
    ACCEPT = 8
    DECLINE = 9
    DRAW = 10  # `card`
    OFFER = 11


class Back(IntEnum):
    """The two decks have different backs, so how many of each a hand holds is public."""

    CROP = 0
    FARMER = 1

    @property
    def noun(self) -> str:
        return "crop card" if self == Back.CROP else "Farmer card"


class Card(IntEnum):
    WHEAT = 1
    CORN = 2
    MELONS = 3
    SQUASH = 4
    THRESHER = 5
    MANURE = 6
    DUST_BOWL = 7
    SUBSIDIZER = 8
    WORMS = 9
    BUMPER = 10
    ROTATION = 11
    FUTURES = 12

    @property
    def back(self) -> Back:
        return Back(self >= Card.THRESHER)

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def word(self) -> str:
        """As in a move or a position."""
        return self.key.replace("_", "-")

    @property
    def called(self) -> str:
        return _TITLES.get(self, self.name.title())


_TITLES = {
    Card.WHEAT: "Hyper Wheat",
    Card.CORN: "Sluggo Corn",
    Card.MELONS: "Jumbo Melons",
    Card.SQUASH: "Uber Squash",
    Card.MANURE: "Foul Manure",
    Card.DUST_BOWL: "Dust Bowl",
    Card.WORMS: "Genetic Super Worms",
    Card.BUMPER: "Bumper Crop",
    Card.ROTATION: "Crop Rotation",
    Card.FUTURES: "Farm Futures",
}
