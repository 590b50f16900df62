"""The card faces that the proofs have been argued for. Any other turns them off.

The lists are written out, not taken from the enums, so that a new ability is never bounded as if it were an
old one. Add to them only with its credits (census.pxi), its caps (superposed.pxi, score_caps.pxi), its
sketched turns (sketch_turns.pxi), what it needs of the solver's keys (keys.pxi), and its place in the tests'
random rules.
"""

from gourdian.errors import RulesError
from gourdian.games.pumpkin.faces import Ability
from gourdian.games.pumpkin.pieces import CARD_KEYS
from gourdian.games.pumpkin.rules import PumpkinRules

_KINDS = {"count", "sequence", "move", "copy"}
_REGIONS = {"adjacent", "surrounding", "lines", "row", "column", "group", "patch", "diagonal", "apart"}
_MEASURES = {"plots", "numbers", "sum", "highest", "lowest", "commonest", "groups", "largest_group"}
_FIELDS = {"kind", "base", "each", "where", "numbers", "include_self", "empty", "measure", "per", "most"}


def _is_known(face: Ability) -> bool:
    return (
        face.kind in _KINDS
        and face.where in _REGIONS
        and face.measure in _MEASURES
        and face.facts().keys() <= _FIELDS
    )


def unknown_faces(rules: PumpkinRules) -> list[str]:
    return [
        CARD_KEYS[key] for key, card in rules.cards.items() if card.copies and not _is_known(card.ability)
    ]


def require_known_faces(rules: PumpkinRules) -> None:
    if cards := unknown_faces(rules):
        raise RulesError(
            f"cards.{cards[0]}: the proofs do not know this ability, so nothing can be proven; ask for a hint"
        )
