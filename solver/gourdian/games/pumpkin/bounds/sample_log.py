"""The file of `bounds --out`: one line for each sample."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from gourdian.formats.files import StrPath
from gourdian.formats.run_log import Fields, RunLog, finite
from gourdian.games.pumpkin.bounds.provenance import (
    METHODS,
    could_be_too_low_in_old_formats,
    is_intact,
    with_checksum,
)
from gourdian.games.pumpkin.bounds.study import (
    BEAM,
    CEILING,
    HIGH,
    LOW,
    MOST_LUCK,
    REAL_CHANCE,
    SOLVER,
    Sample,
    Study,
)
from gourdian.model.evaluators import find_evaluator

FORMAT = 3

_WEIGHTS = "the weights"
_DIGEST_LENGTH = 16
_RUN_LOG_KEYS = ("format", "bounds", "played")  # it checks these itself


class Entry(NamedTuple):
    crows: tuple[str, ...]
    elapsed: float  # the seconds that this pair has had so far
    sample: Sample
    fault: str | None = None  # a clause that says why a line that was read cannot be used

    def fields(self) -> dict[str, object]:
        kept = {
            key: value for key, value in self.sample._asdict().items() if key not in ("final", "penalised")
        }
        method = {"method": METHODS[self.sample.end]} if self.sample.end in METHODS else {}
        return with_checksum({"crows": self.crows, **kept, "elapsed": self.elapsed, **method})


def open_log(path: StrPath, studies: Sequence[Study], first_deal: int, resume: bool) -> RunLog[Entry]:
    variants = [study.variant() for study in studies]
    weights = b"".join(find_evaluator(variant, None).weights.to_bytes() for variant in variants)
    labels = [variant.label for variant in variants]
    if studies[0].position is not None:
        text = variants[0].write_position(studies[0].start(variants[0]))
        labels = [f"{labels[0]} from position {_digest(text.encode())}"]
    settings = {
        "rules": variants[0].rules.hash,
        "crows": labels,
        "first_deal": first_deal,
        "iterations": studies[0].iterations,
    }
    is_suspect = could_be_too_low_in_old_formats(variants[0].rules)
    return RunLog(
        path,
        "bounds",
        settings,
        partial(_read_entry, len(studies[0].beam_widths), is_suspect),
        resume,
        version=FORMAT,
        played={_WEIGHTS: _digest(weights)},
        played_in_format_1=lambda fields: {_WEIGHTS: fields["bounds"]["weights"]},
    )


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:_DIGEST_LENGTH]


def _read_entry(beams: int, is_suspect: bool, fields: Fields) -> Entry:
    end, crows = fields["end"], tuple(fields["crows"])
    value, luck = finite(fields["value"]), finite(fields["luck"])
    lesser = tuple(map(finite, fields.get("lesser", ())))
    counts = {REAL_CHANCE: 0, SOLVER: 1, CEILING: 0, LOW: 0, HIGH: 0, BEAM: beams - 1}
    if len(lesser) != counts[end] or (value < 0 and end != BEAM) or luck > MOST_LUCK:
        raise ValueError(fields)
    sample = Sample(
        end,
        int(fields["deal"]),
        value,
        luck,
        bool(fields["finished"]),
        seconds=finite(fields["seconds"]),
        lesser=lesser,
        penalised=fields["format"] == 1 and end != LOW and "hungry" not in crows,
    )
    return Entry(crows, finite(fields["elapsed"]), sample, _fault_of(fields, is_suspect))


def _fault_of(fields: Fields, is_suspect: bool) -> str | None:
    if fields["format"] >= 3 or "checksum" in fields:
        if not is_intact({key: value for key, value in fields.items() if key not in _RUN_LOG_KEYS}):
            return "damaged"
        method = fields.get("method")
    elif is_suspect:
        method = 0
    elif fields["end"] == SOLVER and "hungry" not in fields["crows"]:
        method = 2  # the solver's first two versions differ only over Hungry's fine
    else:
        method = 1
    return None if method == METHODS.get(fields["end"], method) else "proven by a method that has changed"
