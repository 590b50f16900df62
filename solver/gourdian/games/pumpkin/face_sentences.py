"""A card's face read back as a sentence."""

from gourdian.errors import capitalised, counted
from gourdian.games.pumpkin.faces import KINDS_OF_PLOT, Ability
from gourdian.games.pumpkin.pieces import CINDERELLA, GOURDS, SEEDLING
from gourdian.games.pumpkin.rules import PumpkinRules

PLACES = {
    "adjacent": "next to it",
    "diagonal": "diagonal to it",
    "surrounding": "on the eight cells round it",
    "lines": "in its row and column",
    "row": "in its row",
    "column": "in its column",
    "group": "in its connected group",
    "apart": "not next to it",
    "patch": "in the patch",
}

# The measures that count something: what they count, as one and as several. {} is the plots chosen.
_UNITS = {
    "numbers": ("different number among the {}", "different numbers among the {}"),
    "commonest": (
        "plot with the commonest number among the {}",
        "plots with the commonest number among the {}",
    ),
    "groups": ("separate group of {}", "separate groups of {}"),
    "largest_group": ("plot in the largest group of {}", "plots in the largest group of {}"),
}
_AMOUNTS = {
    "sum": "the sum of the numbers on the {}",
    "highest": "the highest number among the {}",
    "lowest": "the lowest number among the {}",
}
_RUN = "in the longest run of consecutive numbers through it"
_COPY = "the most that one of the {} scores where it lies, leaving out those that move or copy"


def describe_card(rules: PumpkinRules, card: int) -> str:
    seeds = _seeds(rules.cards[card].ability, SEEDLING if card in GOURDS else card)
    return capitalised(seeds) + (", and the game ends." if card == CINDERELLA else ".")


def describe_recycling(rules: PumpkinRules, gourd: int) -> str:
    return f"Recycles any {_plots(rules.cards[gourd].recycles, 'plot')}."


def _seeds(face: Ability, number: int) -> str:
    base = counted(face.base, "seed")
    if face.kind == "move":
        return f"{base}, and " * bool(face.base) + "moves another plot, which then scores"
    if not face.each:
        return base
    measured = _measured(face, number)
    if face.each < 0:
        limits = "never under 0" + ("" if face.most is None else f" or over {face.most}")
        return f"{base}, less {measured}; {limits}"
    limit = "" if face.most is None else f"; at most {face.most} in all"
    return f"{base}, and " * bool(face.base) + measured + limit


def _measured(face: Ability, number: int) -> str:
    """The seeds that depend on the patch, without their sign."""
    each = counted(abs(face.each), "seed")
    if face.kind == "copy" or face.measure in _AMOUNTS:
        amount = (_COPY if face.kind == "copy" else _AMOUNTS[face.measure]).format(
            _chosen(face, number, "plots")
        )
        if face.per > 1:
            return f"{each} for every full {face.per} in {amount}"
        return f"as many seeds as {amount}" if abs(face.each) == 1 else f"{each} times {amount}"
    rate, plots = (f"every {face.per}", "plots") if face.per > 1 else ("each", "plot")
    if face.kind == "sequence":
        return f"{each} for {rate} {plots} {_RUN}"
    if face.measure in _UNITS:
        return (
            f"{each} for {rate} {_UNITS[face.measure][face.per > 1].format(_chosen(face, number, 'plots'))}"
        )
    return f"{each} for {rate} {_chosen(face, number, plots)}"


def _chosen(face: Ability, number: int, noun: str) -> str:
    if face.empty:
        place = "of the eight round it" if face.where == "surrounding" else PLACES[face.where]
        return f"empty {noun.replace('plot', 'cell')} {place}"
    chosen = f"{_plots(face.numbers, noun)} {PLACES[face.where]}"
    if face.kind == "copy" or number not in face.numbers:
        return chosen
    if face.include_self:
        return f"{chosen}, itself included"
    return (
        f"{chosen}, not counting itself"
        if face.where in ("lines", "row", "column", "group", "patch")
        else chosen
    )


def _plots(numbers: tuple[int, ...], noun: str) -> str:
    for name, members in KINDS_OF_PLOT.items():
        if numbers == members:
            return noun if name == "any" else f"{name.replace('color', 'colour')} {noun}"
    return f"{noun} showing {' or '.join(map(str, numbers))}" if numbers else f"{noun} under a crow"
