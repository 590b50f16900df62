"""The rules that the agent `guide` plays by, in order. Each game's strategy.py has their words."""

from enum import IntEnum


class PumpkinRule(IntEnum):
    CINDERELLA_LAST = 0
    ORANGE_FIRST = 1
    HAND_FIRST = 2
    MOST_SEEDS = 3
    STAY_COMPACT = 4
    CROWS_LOW = 5
    SAVE_SEEDS = 6
    FREE_DISCARD = 7
    DIG_FOR_SEEDS = 8


class FarmRule(IntEnum):
    ROB = 0
    HARVEST = 1
    BUY_OUT = 2
    FINISH = 3
    DESTROY = 4
    PLANT = 5
    BLOCK = 6
    REFILL = 7
    HOLD_BACK = 8
