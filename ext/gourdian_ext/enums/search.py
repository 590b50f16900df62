"""What the searches of every game share."""

from enum import IntEnum


class Aim(IntEnum):
    """What a sweep of an exact solver is for."""

    VALUE = 0  # both bounds
    LOWER_BOUND = 1  # only the likeliest move is tried at each decision
    UPPER_BOUND = 2  # a move is tried only if it could raise the upper bound
