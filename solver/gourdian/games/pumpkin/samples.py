"""A card played on sample patches, so that an owner can hold its scores against the real card."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations

from gourdian.errors import RulesError, counted
from gourdian.formats.document import Section
from gourdian.games.pumpkin.faces import KINDS_OF_PLOT, MEASURES, REGIONS, Ability, read_ability
from gourdian.games.pumpkin.pieces import (
    BABY_BOO,
    CARD_KEYS,
    CARDS,
    CINDERELLA,
    DEFAULT_CORNER,
    GOURDS,
    SEEDLING,
    Crow,
    cell_name,
    shifted,
)
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import CENTRE, Phase, Plot, Table
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.state import Move, State, as_move
from gourdian_ext import pumpkin as compiled

# The card goes on @, which is the CENTRE. Of many random patches, these tell most similar faces apart.
_PATCHES = (
    "3 7 1 4A . / . @ 2 4 2H / . 5 3 1 . / . 3 6 . .",
    "2 4 6 6 1A / 5H @ 1 3 1 / . 1 2 4 .",
    "3 5 1 1 3H / . @ . 1 . / 7A 1 3 1 1 / . . 2 . .",
    "1 2 1 . . / 7 @ 2 2 . / 1 2A 2 6 4H / . 1 . . .",
    ". 3 4 3 . / . @ 2 . . / 4H 3A 4 1 . / 5 3 . . .",
    ". . 1 . . / 5 @ 2H 1 . / 5 3 . 3 2 / . 7 3 3A 4",
)
_CROWS = (Crow.AGGRESSIVE, Crow.HUNGRY)
_COPIES = (20, 14, 12, 10, 8, 6, 4, 1, 0, 0)  # enough for those patches, whatever the owner's deck
_OTHER_VALUES: dict[str, tuple[object, ...]] = {
    "where": REGIONS,
    "which": (*KINDS_OF_PLOT, "crow", "empty"),
    "measure": MEASURES,
    "include_self": (True, False),
    "per": (1, 2, 3),
}


@dataclass(frozen=True)
class Sample:
    state: State  # before the play
    move: Move
    seeds: int
    counted: tuple[str, ...]  # cells
    sentence: str


def sample_plays(rules: PumpkinRules, card: int) -> list[Sample]:
    """One or two sample plays, chosen to tell this face from as many similar ones as possible."""
    face = rules.cards[card].ability
    variant = _variant(rules, card, face)
    tables = [_table(patch, variant.rules, card) for patch in _PATCHES]
    samples = [_sample(variant, table, card) for table in tables]
    rivals = [_variant(rules, card, rival) for rival in _similar_faces(face)]
    told_apart = [
        {index for index, rival in enumerate(rivals) if _sample(rival, table, card).seeds != sample.seeds}
        for table, sample in zip(tables, samples, strict=True)
    ]

    def merit(choice: tuple[int, ...]) -> tuple[int, int, int]:
        """Samples with two different scores also rule out every face with a fixed score."""
        scores = {samples[index].seeds for index in choice}
        ruled_out = set[int]().union(*(told_apart[index] for index in choice))
        return len(ruled_out) + len(scores), -len(choice), min(scores)

    choices = [choice for size in (1, 2) for choice in combinations(range(len(samples)), size)]
    return [samples[index] for index in max(choices, key=merit)]


def _similar_faces(face: Ability) -> Iterator[Ability]:
    if not face.each:
        return
    yield replace(face, most=None)
    for key, values in _OTHER_VALUES.items():
        for value in values:
            with suppress(RulesError):
                yield read_ability(Section(face.as_keys() | {key: value}, "", RulesError))


def _variant(rules: PumpkinRules, card: int, face: Ability) -> PumpkinVariant:
    cards = {
        number: replace(rules.cards[number], copies=copies)
        for number, copies in zip(CARDS, _COPIES, strict=True)
    }
    cards[card] = replace(cards[card], ability=face, copies=max(cards[card].copies, 1))
    return PumpkinVariant(replace(rules, cards=cards), _CROWS, 1)


def _table(patch: str, rules: PumpkinRules, card: int) -> Table:
    words = {
        shifted(DEFAULT_CORNER, down, right): word
        for down, row in enumerate(patch.split("/"))
        for right, word in enumerate(row.split())
    }
    plots = {cell: Plot(int(word[0])) for cell, word in words.items() if word[0].isdigit()}
    highest = max(plots, key=plots.__getitem__)
    plots[highest] = Plot(plots[highest].number, BABY_BOO)
    if card != SEEDLING:
        plots[CENTRE] = Plot(min(*rules.cards[card].recycles, CINDERELLA - 1) if card in GOURDS else card - 1)
    first, second = (next(cell for cell in words if words[cell].endswith(crow.letter)) for crow in _CROWS)
    return Table(
        plots=plots,
        perches=(first, second),
        hands=((SEEDLING, SEEDLING, card),),
        scores=(0,),
        holdings=((),),
        phase=Phase.PLAY,
        compost_left=0,
    ).with_deck(rules)


def _sample(variant: PumpkinVariant, table: Table, card: int) -> Sample:
    before = compiled.build(variant.engine, vars(table))
    after, text = before.copy(), f"play {CARD_KEYS[card]} {cell_name(CENTRE)}"
    after.push(code := variant.read_move(text))
    seeds, cells = after.scores()[0], tuple(map(cell_name, compiled.counted_cells(after, CENTRE)))
    under = f"the {table.plots[CENTRE].number} on" if CENTRE in table.plots else "the empty cell"
    sentence = f"Played on {under} {cell_name(CENTRE)}, it scores {counted(seeds, 'seed')}"
    match variant.rules.cards[card].ability.kind:
        case "move":
            sentence += ", and then the plot that it moves scores."
        case "copy" if cells:
            sentence += f". It copies {cells[0]}."
        case _:
            sentence += f". It counts {', '.join(cells)}." if cells else "."
    return Sample(State(variant, before), as_move(variant, code), seeds, cells, sentence)
