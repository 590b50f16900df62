"""What the suite measures on, and for how long."""

from dataclasses import dataclass
from typing import Self

from benchmarks.strength import MAIN_PAIR
from gourdian.games.catalogue import choose_variant
from gourdian.model.variant import Variant

SOLITAIRE = choose_variant("pumpkin", crows=MAIN_PAIR)
PUMPKIN_FOR_TWO = choose_variant("pumpkin", players=2)
FARM_FOR_TWO = choose_variant("farmageddon", players=2)

TIMED_VARIANTS = (SOLITAIRE, FARM_FOR_TWO)
VARIANTS = (SOLITAIRE, PUMPKIN_FOR_TWO, FARM_FOR_TWO)


@dataclass(frozen=True)
class Plan:
    quick: bool
    repeats: int  # of each timing; repeat n has the seed n
    seconds: float  # for one short timing; the longer ones take a multiple of it
    deals: float  # multiplies the number of deals in each match
    jobs: int  # for the matches, as is the scheduler
    scheduler: str | None

    @classmethod
    def scaled(cls, quick: bool, scale: float, jobs: int, scheduler: str | None) -> Self:
        repeats, seconds, deals = (3, 0.15, 1) if quick else (8, 0.5, 10)
        return cls(quick, repeats, seconds * scale, deals * scale, jobs, scheduler)


def subject(variant: Variant) -> str:
    return f"{variant.game} {variant.label}"


def crows_of(variant: Variant) -> str | None:
    return variant.label.replace("-", ",") if variant.seats == 1 else None
