"""What makes a stored proof trustworthy: the version of its method, and a checksum."""

import json
from collections.abc import Mapping
from hashlib import sha256

from gourdian.games.pumpkin.pieces import CINDERELLA
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.model.variant import Rules

# Raise one when its method is mended, or would give another value. Proofs of any other version are passed
# over. Version 1 of the solver could bound a game against Hungry too low.
METHODS = {"ceiling": 1, "high": 1, "real_chance": 1, "solver": 2}  # the lines of a bounds file
METHODS |= {"counting": 1, "counts": 1, "sketches": 1, "every_game": 1}  # and the other proofs of a claim

_CHECKSUM = "checksum"


def with_checksum(fields: Mapping[str, object]) -> dict[str, object]:
    """It guards against damage, not forgery."""
    guarded = {key: value for key, value in fields.items() if key != _CHECKSUM}
    digest = sha256(json.dumps(guarded, sort_keys=True).encode()).hexdigest()
    return guarded | {_CHECKSUM: digest[:16]}


def is_intact(fields: Mapping[str, object]) -> bool:
    return fields.get(_CHECKSUM) == with_checksum(fields)[_CHECKSUM]


def could_be_too_low_in_old_formats(rules: Rules) -> bool:
    """Before there were checksums, an 8 that copies a run was credited with too little."""
    assert isinstance(rules, PumpkinRules)
    return rules.cards[CINDERELLA].ability.kind == "copy"
