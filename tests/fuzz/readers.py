"""Coverage-guided fuzzing of the readers with atheris. An input that fails is saved in build/fuzz."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["gourdian"]):
    import gourdian.training.self_play  # noqa: F401 (imported here to be instrumented)

from tests.fuzz.mutation import mutated
from tests.fuzz.targets import TARGETS

_FOLDER = Path("build/fuzz")
_SECONDS_PER_INPUT = 20  # any longer is a hang


def fuzz(name: str, seconds: int, seed: int) -> None:
    """Ends the process, as libFuzzer always does."""
    target, folder = TARGETS[name], _FOLDER.resolve() / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    os.environ["GOURDIAN_CACHE"] = str(folder)
    valid = target.corpus()
    for number, data in enumerate(valid):
        Path("corpus", f"valid-{number}").write_bytes(data)

    def mutate(data: bytes, most_bytes: int, seed: int) -> bytes:
        rng = Random(seed)
        changed = atheris.Mutate(data, most_bytes) if rng.random() < 0.25 else mutated(data, valid, rng)
        return bytes(changed[:most_bytes])

    def run(data: bytes) -> None:
        target.accepts(data)

    flags = [f"-max_total_time={seconds}", f"-seed={seed}", f"-timeout={_SECONDS_PER_INPUT}"]
    flags += ["-max_len=20000", "-verbosity=0", "-print_funcs=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], "corpus", *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", choices=TARGETS, help="by default, each in turn")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--seed", type=int, default=0, help="0 picks one at random")
    arguments = parser.parse_args()
    if arguments.target:
        fuzz(arguments.target, arguments.seconds, arguments.seed)
    command = [sys.executable, "-m", "tests.fuzz.readers", *sys.argv[1:]]
    if failed := [name for name in TARGETS if subprocess.run([*command, name], check=False).returncode]:
        sys.exit(f"Failed: {', '.join(failed)}. The inputs are in {_FOLDER}.")


if __name__ == "__main__":
    main()
