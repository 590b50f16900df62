"""What is kept of reviews, in the store's notes."""

import json
from hashlib import sha256
from typing import NamedTuple

import gourdian
from gourdian.model import Data, Variant, is_fitted, variant_of
from gourdian.review import Review, review_fields
from gourdian_app import links, wording
from gourdian_app.request import MAX_SEATS
from gourdian_app.store import Store

_MISTAKES_KEPT = 5


class Summary(NamedTuple):
    """Of one person's finished game."""

    loss: float  # a turn
    unit: str
    mistakes: list[str]  # their positions, packed, the worst first


def keep_verdicts(store: Store, name: str, seat: int, review: Review) -> None:
    note = {"judge": _judge(variant_of(review.end)), "review": review_fields(review)}
    store.write_note(f"verdicts {seat} {name}", json.dumps(note))


def verdicts(store: Store, name: str, seat: int, variant: Variant) -> Data | None:
    """For a review to go on from. It takes only those turns that the game still has."""
    note = json.loads(store.read_note(f"verdicts {seat} {name}") or "{}")
    return note["review"] if note.get("judge") == _judge(variant) else None


def forget_verdicts(store: Store, name: str) -> None:
    for key in (f"verdicts {seat} {name}" for seat in range(1, MAX_SEATS + 1)):
        if store.read_note(key):
            store.write_note(key, "")


def _judge(variant: Variant) -> str:
    """Verdicts are kept only for the same version and rules, and are dropped at the first fit."""
    return f"{gourdian.__version__} {variant.rules.hash} {variant.label} {is_fitted(variant)}"


def keep_summary(store: Store, record_text: str, review: Review) -> None:
    positions = (turn.position.view(turn.player) for turn in review.worst(_MISTAKES_KEPT))
    loss = review.totals[0].cost_a_turn * wording.scale(review)
    kept = Summary(loss, wording.unit(review), list(map(links.packed, positions)))
    store.write_note(_summary_key(record_text), json.dumps(kept))


def summary(store: Store, record_text: str) -> Summary | None:
    note = store.read_note(_summary_key(record_text))
    return Summary(*json.loads(note)) if note else None


def _summary_key(record_text: str) -> str:
    """By the record's text, so that a summary survives renaming the game, but not changing it."""
    return f"summary {sha256(record_text.encode()).hexdigest()}"
