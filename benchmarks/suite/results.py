"""The results file: the figures, and all that they were measured with."""

import json
import platform
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, Self

from benchmarks.suite.figures import Figure
from benchmarks.suite.workload import Workload, subject
from gourdian import GourdianError, __version__
from gourdian.engine.speed import signature
from gourdian.formats.files import read_text
from gourdian.formats.outputs import OutputKind
from gourdian.formats.run_log import finite
from gourdian.runtime.dispatch import available_cores

FORMAT = 1
RESULTS_FILE = OutputKind.marked_with("a results file of the suite", b'"signatures":')


@dataclass(frozen=True)
class Results:
    version: str
    machine: dict[str, Any]
    rules: dict[str, Any]  # by game
    signatures: dict[str, str]  # by subject, as `gourdian bench` prints them
    seeds: dict[str, Any]
    plan: dict[str, Any]
    seconds: float
    figures: tuple[Figure, ...]

    @classmethod
    def of_run(cls, workload: Workload, figures: Sequence[Figure], seconds: float) -> Self:
        return cls(
            version=__version__,
            machine=_machine(),
            rules={
                v.game: {"hash": v.rules.hash, "assumed": bool(v.rules.assumed)} for v in workload.variants
            },
            signatures={subject(variant): signature(variant) for variant in workload.variants},
            seeds={"timings": list(range(workload.repeats)), "matches": 0, "first_deal": 0},
            plan={name: value for name, value in vars(workload).items() if name != "variants"},
            seconds=seconds,
            figures=tuple(figures),
        )

    def write(self, path: Path) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1, allow_nan=False)
        RESULTS_FILE.write(path, f"{text}\n".encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        text = read_text(path, GourdianError)
        with suppress(KeyError, OverflowError, RecursionError, TypeError, ValueError):
            fields = json.loads(text)
            if fields["format"] <= FORMAT:
                return cls(
                    version=str(fields["version"]),
                    machine=dict(fields["machine"]),
                    rules=dict(fields["rules"]),
                    signatures=dict(fields["signatures"]),
                    seeds=dict(fields["seeds"]),
                    plan=dict(fields["plan"]),
                    seconds=finite(fields["seconds"]),
                    figures=tuple(map(_read_figure, fields["figures"])),
                )
        raise GourdianError(f"{path}: this is not a results file of the suite, up to format {FORMAT}")


def _read_figure(fields: dict[str, Any]) -> Figure:
    return Figure(
        subject=str(fields["subject"]),
        name=str(fields["name"]),
        value=finite(fields["value"]),
        unit=str(fields["unit"]),
        better="lower" if fields["better"] == "lower" else "higher",
        stderr=None if fields["stderr"] is None else finite(fields["stderr"]),
        samples=int(fields["samples"]),
        curve=fields["curve"],
        x=fields["x"],
    )


def _machine() -> dict[str, object]:
    openspiel = None
    with suppress(metadata.PackageNotFoundError):
        openspiel = metadata.version("open_spiel")
    return {
        "processor": _processor(),
        "cores": available_cores(),
        "system": platform.platform(),
        "python": platform.python_version(),
        "openspiel": openspiel,
    }


def _processor() -> str:
    """On Linux `platform` gives only the architecture."""
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
