"""What the suite measures on, and for how long."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from benchmarks.strength import MAIN_PAIR
from gourdian.errors import GourdianError, RulesError
from gourdian.games.catalogue import GAMES, choose_variant, game_named, load_rules
from gourdian.model.variant import Variant

_OPTIONS: dict[str, list[dict[str, Any]]] = {  # by game; the first is the one that is timed
    "pumpkin": [{"crows": MAIN_PAIR}, {"players": 2}],
    "farmageddon": [{"players": 2}],
}


@dataclass(frozen=True)
class Workload:
    variants: tuple[Variant, ...]
    agent: str | None  # that plays the matches in place of `auto`
    quick: bool
    repeats: int  # of each timing; repeat n has the seed n
    seconds: float  # for one short timing; the longer ones take a multiple of it
    deals: float  # multiplies the number of deals in each match
    jobs: int  # for the matches, as is the scheduler
    scheduler: str | None

    @classmethod
    def scaled(
        cls,
        variants: tuple[Variant, ...],
        agent: str | None,
        quick: bool,
        scale: float,
        jobs: int,
        scheduler: str | None,
    ) -> Self:
        repeats, seconds, deals = (3, 0.15, 1) if quick else (8, 0.5, 10)
        return cls(variants, agent, quick, repeats, seconds * scale, deals * scale, jobs, scheduler)

    @property
    def timed(self) -> list[Variant]:
        """The first variant of each game."""
        return [next(variants) for _, variants in groupby(self.variants, lambda variant: variant.game)]


def variants_for(game: str | None = None, rules: str | None = None) -> tuple[Variant, ...]:
    """Those of the `game`, or else of every game that the `rules` are for."""
    by_game, refusals = {}, []
    for kind in GAMES.values() if game is None else [game_named(game)]:
        try:
            by_game[kind.game] = load_rules(kind, rules).overlay()
        except RulesError as refusal:
            refusals.append(str(refusal))
    if not by_game:
        raise GourdianError("; and ".join(dict.fromkeys(refusals)))
    return tuple(
        choose_variant(name, keys, **options) for name, keys in by_game.items() for options in _OPTIONS[name]
    )


def subject(variant: Variant) -> str:
    return f"{variant.game} {variant.label}"


def crows_of(variant: Variant) -> str | None:
    return variant.label.replace("-", ",") if variant.seats == 1 else None
