"""Pumpkin Patch's phases, moves, crows and abilities, and the savings of its exact solver."""

from enum import IntEnum, IntFlag


class Phase(IntEnum):
    PLAY = 0
    MOVE = 1  # a Gooligan has yet to move a plot
    SCARECROW = 2
    CROW = 3  # a crow's landing is to be chosen
    DISCARD = 4
    DRAW = 5
    DEAL = 6  # the opening hands
    OVER = 7


class Kind(IntEnum):
    """Of move. The comments say which of a move's three fields it uses."""

    PLAY = 0  # `subject` is the card, `target` its cell
    COMPOST = 1  # `target`
    MOVE = 2  # from `source` to `target`
    NO_SCARECROW = 3
    SCARECROW = 4  # `target`
    CROW = 5  # `subject` is the Crow, `target` its cell
    KEEP = 6
    DISCARD = 7  # the three fields are the cards, in order, then 0s
    REFRESH = 8
    STOP = 9
    PASS = 10
    DRAW = 11  # `subject` is the card

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", "-")


class Crow(IntEnum):
    """In the order in which they move."""

    AGGRESSIVE = 0
    GREEDY = 1
    HUNGRY = 2
    SHY = 3
    X = 4
    Y = 5

    @property
    def letter(self) -> str:
        return self.name[0]

    @property
    def called(self) -> str:
        return f"Crow {self.name}" if self >= Crow.X else self.name.title()


class Ability(IntEnum):
    """What a card does when it is activated. A rules file gives the name in lower case."""

    COUNT = 0
    SEQUENCE = 1
    MOVE = 2
    COPY = 3


class Region(IntEnum):
    """Where a card counts plots. A rules file gives the name in lower case."""

    ADJACENT = 0
    SURROUNDING = 1
    LINES = 2
    GROUP = 3
    PATCH = 4
    DIAGONAL = 5
    APART = 6
    ROW = 7
    COLUMN = 8


class Measure(IntEnum):
    """What a card measures of the plots that it counts. A rules file gives the name in lower case."""

    PLOTS = 0
    NUMBERS = 1
    SUM = 2
    HIGHEST = 3
    LOWEST = 4
    COMMONEST = 5
    GROUPS = 6
    LARGEST_GROUP = 7


class Detail(IntEnum):
    """How much of the patch's shape something can depend on. Each takes in those before it."""

    NO_SHAPE = 0
    LINKS = 1  # which plots are adjacent
    CELLS = 2


class Sketching(IntEnum):
    """What a sketch of the patch records. Each level takes in those before it, and is tighter."""

    COLOURS = 0  # of each plot on a checkerboard
    LINKS = 1  # the adjacencies that cards have scored by
    GHOSTS = 2  # the cells that moved plots have left


class Pruning(IntFlag):
    """The exact solver's savings. Each can be switched off, to check that the values stay the same."""

    BOUNDS = 1  # skip a move or a draw whose upper bound cannot beat what is already in hand (Star1)
    TABLE = 2
    SYMMETRY = 4  # turned, mirrored, shifted and renumbered patches share a key
    MERGING = 8  # keys leave out what can no longer matter
    SCARECROWS = 16  # only the cheapest scarecrow for each end of the crow phase
    RELAXATION = 32  # upper bounds from the count relaxation
    HANDS = 64  # and from its real hands and draws
    SCORE_CAPS = 128
    CHAINS = 256
    ORDERING = 512  # the evaluator orders the moves
