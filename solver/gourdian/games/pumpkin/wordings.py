"""What a card is likely to say: wordings to pick from, each with blanks to fill in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from gourdian.errors import GourdianError
from gourdian.games.pumpkin.face_sentences import PLACES
from gourdian.games.pumpkin.faces import KINDS_OF_PLOT, MAX_MOST, MAX_PER, MAX_SEEDS, REGIONS_OF_CELLS
from gourdian.games.pumpkin.pieces import CINDERELLA
from gourdian.model.blanks import YES_OR_NO, Blank

_KINDS = {
    "any": "all of them",
    "orange": "the even numbers",
    "white": "3, 5 and 7",
    "colorless": "Seedlings and gourds",
    "crow": "those under a crow",
}

RECYCLES = Blank(
    "recycles", "Which plots can it recycle?", "any", {k: _KINDS[k] for k in KINDS_OF_PLOT}, 1, CINDERELLA
)

_WHERE = Blank("where", "Where does it look?", "adjacent", PLACES)
_ANYWHERE = replace(_WHERE, default="patch")
_NEARBY = replace(_WHERE, choices={region: PLACES[region] for region in REGIONS_OF_CELLS})
_WHICH = Blank("which", "At which plots?", "any", _KINDS, 1, CINDERELLA)
_EACH = Blank("each", "Seeds for each", 1, low=-MAX_SEEDS, high=MAX_SEEDS)
_TIMES = replace(_EACH, question="Times")
_PER = Blank("per", "For every how many?", 1, low=1, high=MAX_PER)
_BONUS = Blank("base", "Seeds on top of that", 0, high=MAX_SEEDS)
_MOST = Blank("most", "The most that it can score", high=MAX_MOST)
_ITSELF = Blank("include_self", "Does it count itself, if it matches?", None, YES_OR_NO)
_EXTRAS = (_ITSELF, _PER, _BONUS, _MOST)


@dataclass(frozen=True)
class Wording:
    key: str
    example: str  # what the blanks' defaults give
    blanks: tuple[Blank, ...]
    extras: tuple[Blank, ...] = ()  # those that few cards need
    given: Mapping[str, object] = field(default_factory=dict)  # the keys that the wording itself settles
    loses: bool = False  # the answer for `each` is taken away

    def face(self, answers: Mapping[str, object]) -> dict[str, object]:
        """A rules file's scoring keys. A blank with no answer takes its default."""
        keys = {blank.key: blank.read(answers.get(blank.key)) for blank in (*self.blanks, *self.extras)}
        if keys.get("which") == "empty" and keys["where"] not in REGIONS_OF_CELLS:
            raise GourdianError(
                "cells with no plot can be counted only next to a card, diagonal to it or round it"
            )
        if self.loses and isinstance(each := keys["each"], int):
            keys["each"] = -each
        return {**self.given, **{key: value for key, value in keys.items() if value is not None}}


def _counting(key: str, example: str, measure: str, where: Blank = _WHERE) -> Wording:
    return Wording(key, example, (where, _WHICH, _EACH), _EXTRAS, {"measure": measure})


def _reading(key: str, example: str) -> Wording:
    return Wording(key, example, (_WHERE, _WHICH), (_TIMES, *_EXTRAS), {"measure": key})


_ALL = (
    Wording("fixed", "7 seeds, wherever it is played", (replace(_BONUS, question="Seeds", default=7),)),
    _counting("count", "1 seed for each plot next to it", "plots"),
    Wording(
        "sets",
        "1 seed for every 2 plots in the patch",
        (_ANYWHERE, _WHICH, replace(_PER, default=2), replace(_EACH, question="Seeds for each set")),
        (_ITSELF, _BONUS, _MOST),
    ),
    Wording(
        "empty", "1 seed for each empty cell next to it", (_NEARBY, _EACH), _EXTRAS[1:], {"which": "empty"}
    ),
    Wording(
        "less",
        "10 seeds, less 1 for each plot next to it",
        (
            replace(_BONUS, question="Seeds to start from", default=10, low=1),
            _WHERE,
            replace(_WHICH, choices=_KINDS | {"empty": "cells with no plot"}),
            replace(_EACH, question="Seeds lost for each", low=1),
        ),
        (_ITSELF, _PER, _MOST),
        loses=True,
    ),
    _counting("different", "1 seed for each different number next to it", "numbers"),
    _reading("sum", "the numbers next to it, added up"),
    _reading("highest", "the highest number next to it"),
    _reading("lowest", "the lowest number next to it"),
    _counting("commonest", "1 seed for each plot with the commonest number", "commonest", _ANYWHERE),
    _counting("groups", "1 seed for each separate group of plots", "groups", _ANYWHERE),
    _counting("largest", "1 seed for each plot in the largest group", "largest_group", _ANYWHERE),
    Wording(
        "run", "a run of consecutive numbers, like the Blaze", (_EACH,), _EXTRAS[1:], {"ability": "sequence"}
    ),
    Wording(
        "copy",
        "what the best plot next to it scores",
        (_WHERE, _WHICH),
        (_TIMES, *_EXTRAS[1:]),
        {"ability": "copy"},
    ),
    Wording("move", "moves another plot, like the Gooligan", (), (_BONUS,), {"ability": "move"}),
)
WORDINGS = {wording.key: wording for wording in _ALL}
