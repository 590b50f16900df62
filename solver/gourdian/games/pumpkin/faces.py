"""What a card scores, and how a rules file says it."""

from dataclasses import dataclass, replace

from gourdian.formats.document import Section
from gourdian.formats.words import plain_word
from gourdian.games.pumpkin.pieces import NUMBERS
from gourdian_ext.enums import pumpkin as enums

ABILITIES = tuple(ability.name.lower() for ability in enums.Ability)
REGIONS = tuple(region.name.lower() for region in enums.Region)
MEASURES = tuple(measure.name.lower() for measure in enums.Measure)
KINDS_OF_PLOT = {"any": tuple(NUMBERS), "orange": (2, 4, 6, 8), "white": (3, 5, 7), "colorless": (1,)}
REGIONS_OF_CELLS = ("adjacent", "diagonal", "surrounding")  # the only ones with empty cells to count

MAX_SEEDS = 99  # for a price, a `base` or an `each`
MAX_PER = 99
MAX_MOST = 9999

_CHOOSING_KEYS = ("where", "which", "include_self")
SCORING_KEYS = ("ability", "base", "each", "per", "most", "measure", *_CHOOSING_KEYS)
_ALWAYS_HASHED = ("kind", "base", "each", "where", "numbers", "include_self")


@dataclass(frozen=True)
class Ability:
    """Seeds are `base + each * (measure // per)`, kept from 0 to `most`.

    Fields that cannot matter keep their defaults.
    """

    kind: str = "count"
    base: int = 0
    each: int = 0
    where: str = "adjacent"
    numbers: tuple[int, ...] = ()  # the plots chosen are those showing these; if none, those under crows
    include_self: bool = False
    empty: bool = False  # it counts cells with no plot instead
    measure: str = "plots"
    per: int = 1
    most: int | None = None

    @property
    def chooses_plots(self) -> bool:
        return self.kind in ("count", "copy") and self.each != 0

    @property
    def which(self) -> str | list[int]:
        names = {numbers: name for name, numbers in KINDS_OF_PLOT.items()} | {(): "crow"}
        return "empty" if self.empty else names.get(self.numbers, list(self.numbers))

    def seeds(self, measure: int) -> int:
        seeds = max(self.base + self.each * (measure // self.per), 0)
        return seeds if self.most is None else min(seeds, self.most)

    def as_keys(self) -> dict[str, object]:
        """As a rules file says it."""
        keys: dict[str, object] = {"ability": self.kind, "base": self.base}
        if self.kind != "move":
            keys["each"] = self.each
        if self.chooses_plots:
            keys |= {"where": self.where, "which": self.which}
        if self.chooses_plots and self.kind == "count" and not self.empty:
            keys["include_self"] = self.include_self
        unusual = self._unusual_fields()
        return keys | {key: unusual[key] for key in ("measure", "per", "most") if key in unusual}

    def facts(self) -> dict[str, object]:
        """What the rules' hash covers. Files are keyed by it, so a new field is left out at its default."""
        return {name: getattr(self, name) for name in _ALWAYS_HASHED} | self._unusual_fields()

    def _unusual_fields(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value != getattr(Ability, name)}


def read_ability(face: Section) -> Ability:
    kind, base = face.choice("ability", ABILITIES, "count"), face.integer("base", 0, MAX_SEEDS, 0)
    if kind in ("sequence", "move"):
        face.refuse(_CHOOSING_KEYS, f'this key is only for ability = "count" or "copy", not "{kind}"')
    if kind != "count":
        face.refuse(["measure"], f'this key is only for ability = "count", not "{kind}"')
    if kind == "move":
        nothing_counted = 'a "move" card counts no plots: the plot that it moves scores'
        face.refuse(["per", "most"], nothing_counted)
        if face.integer("each", -MAX_SEEDS, MAX_SEEDS, 0):
            face.fail("each", nothing_counted)
        return Ability(kind, base)
    counts = kind != "count" or any(key in face for key in (*_CHOOSING_KEYS, "measure", "per"))
    if not counts and "base" not in face and "each" not in face:
        key = "ability" if "ability" in face else "most"
        face.fail(key, "say what the card scores, with base, or with each, where and which")
    ability = Ability(
        kind,
        base,
        each=face.integer("each", -MAX_SEEDS, MAX_SEEDS, int(counts)),
        per=face.integer("per", 1, MAX_PER, 1),
        most=face.integer("most", 0, MAX_MOST) if "most" in face else None,
    )
    if kind != "sequence":
        ability = _with_choice(ability, face)
    return ability if ability.each else Ability(base=ability.seeds(0))


def _with_choice(ability: Ability, face: Section) -> Ability:
    """Add to the ability the plots or cells that it chooses, and what it measures of them."""
    where, measure = face.choice("where", REGIONS, "adjacent"), face.choice("measure", MEASURES, "plots")
    numbers = read_numbers(face, "which", KINDS_OF_PLOT | {"crow": (), "empty": ()})
    include_self = face.boolean("include_self", where in ("group", "patch")) and ability.kind == "count"
    if numbers or plain_word(face.text("which")) == "crow":
        return replace(ability, where=where, numbers=numbers, include_self=include_self, measure=measure)
    if ability.kind == "copy":
        face.fail("which", "an empty cell scores nothing, so it cannot be copied")
    if where not in REGIONS_OF_CELLS:
        face.fail(
            "where",
            f'empty cells are counted only for "adjacent", "diagonal" and "surrounding", not "{where}"',
        )
    if measure != "plots":
        face.fail("measure", f'"{measure}" is a measure of plots; empty cells can only be counted')
    return replace(ability, where=where, empty=True)


def read_numbers(face: Section, key: str, words: dict[str, tuple[int, ...]]) -> tuple[int, ...]:
    value = face.value(key, "any")
    if isinstance(value, str) and not plain_word(value)[:1].isdigit():
        return words[face.choice(key, words, "any")]
    numbers = {face.as_integer(key, item, NUMBERS[0], NUMBERS[-1]) for item in face.items(key)}
    if not numbers:
        face.fail(key, "the list of numbers is empty")
    return tuple(sorted(numbers))
