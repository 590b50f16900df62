"""A long-lived process gets back all that a hint takes."""

import ctypes
import gc
import platform
import sys
import threading

import numpy as np
import pytest

import gourdian
from tests.pumpkin.samples import position

LIBC, LIBC_VERSION = platform.libc_ver()


class HeapFigures(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (
        ("_first", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("_middle", ctypes.c_size_t * 2),
        ("allocated", ctypes.c_size_t),
        ("_last", ctypes.c_size_t * 2),
    )


def in_use():
    """Bytes from malloc, Python's small objects, and threads."""
    gc.collect()
    ask = ctypes.CDLL(None).mallinfo2
    ask.restype = HeapFigures
    heap = ask()
    return heap.allocated + heap.mapped, sys.getallocatedblocks(), threading.active_count()


@pytest.mark.skipif(LIBC != "glibc" or LIBC_VERSION < "2.33", reason="it asks glibc what is allocated")
def test_a_thousand_hints_leak_nothing():
    searches = [
        (gourdian.new(deal=1), {"engine": "expectimax"}),
        (gourdian.new(deal=1), {"engine": "ismcts", "threads": 2}),
        (position("7 3 1A 1H 1", hand=[2, 7, 8]), {}),  # the exact solver
        (gourdian.new(players=2, deal=1), {}),
        (gourdian.new("farmageddon", deal=1), {}),
    ]

    def hints(rounds):
        for _ in range(rounds):
            for state, options in searches:
                gourdian.hint(state, iterations=2, memory=1, top=1, **options)
        return in_use()

    # A leak shows in both halves. One of Python's own tables may double in either, but not in both.
    counts = [hints(rounds) for rounds in (10, 100, 100)]
    grown_bytes, grown_objects, _ = np.diff(counts, axis=0).min(axis=0)
    assert grown_bytes < 25_000
    assert grown_objects < 100  # one for each use of any one search would be as many
    assert counts[-1][2] == counts[0][2]
