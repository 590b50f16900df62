"""The tables of an unfinished run, on disk: a line of JSON, their bytes, and a checksum of both."""

import json
import os
import zlib
from pathlib import Path
from time import monotonic

from gourdian.errors import GourdianError
from gourdian.games.pumpkin.bounds.provenance import METHODS
from gourdian.games.pumpkin.bounds.real_chance.tables import Tables

FORMAT = 2

_LEAST_SECONDS = 1.0  # between two saves
_BYTES_PER_SECOND = 10_000_000  # on average over a run, so that saving takes little of its time
_LONGEST_HEADER = 1000
_CHECKSUM_BYTES = 4


class Checkpoint:
    """For the one process that holds the lock on `path`."""

    def __init__(self, path: Path, tables: Tables, size: int) -> None:
        """`size` is the most bytes that a save may take."""
        self._path, self._scratch, self._tables = path, path.with_suffix(".part"), tables
        self._interval = max(_LEAST_SECONDS, size / _BYTES_PER_SECOND)
        self._saved_at = monotonic()
        self._work = {"method": METHODS["real_chance"], "plan": tables.digest}

    def restore(self) -> bool:
        """With a file that is damaged, or is from another method or plan, the run starts afresh."""
        try:
            if self._read():
                return True
        except (LookupError, OSError, TypeError, ValueError):
            pass
        self._tables.start_again()
        return False

    def save_if_due(self) -> None:
        if monotonic() - self._saved_at >= self._interval:
            self.save()

    def save(self) -> None:
        header = {"format": FORMAT, **self._work, "pools_done": self._tables.done}
        line = json.dumps(header).encode() + b"\n"
        try:
            with self._scratch.open("wb") as stream:
                stream.write(line)
                checksum = zlib.crc32(line)
                for part in self._tables.results_in_use():
                    stream.write(part.data)
                    checksum = zlib.crc32(part.data, checksum)
                stream.write(checksum.to_bytes(_CHECKSUM_BYTES, "little"))
                stream.flush()
                os.fsync(stream.fileno())
            self._scratch.replace(self._path)
        except OSError as cause:
            self._scratch.unlink(missing_ok=True)
            raise GourdianError(f"{self._path}: cannot write it: {cause.strerror}") from None
        self._saved_at = monotonic()

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)
        self._scratch.unlink(missing_ok=True)

    def _read(self) -> bool:
        with self._path.open("rb") as stream:
            header = json.loads(line := stream.readline(_LONGEST_HEADER))
            work = {"method": 1 if header["format"] == 1 else header["method"], "plan": header["plan"]}
            if header["format"] > FORMAT or work != self._work:
                return False
            self._tables.done, checksum = header["pools_done"], zlib.crc32(line)
            for part in self._tables.results_in_use():
                stream.readinto(part.data)
                checksum = zlib.crc32(part.data, checksum)
            return stream.read(_CHECKSUM_BYTES + 1) == checksum.to_bytes(_CHECKSUM_BYTES, "little")
