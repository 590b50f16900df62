"""Answers that separate implementations of the rules computed, for the shipped cards."""

import json
import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import pytest

import gourdian

END_KEYS = ("hands", "compost", "discard", "scores", "refresh_used")


def cases(name):
    lines = (Path(__file__).parent / "cases" / name).read_text().splitlines()
    return [pytest.param(json.loads(line), id=f"line-{row}") for row, line in enumerate(lines, start=1)]


def end_line(text):
    """The patch, then the piles and scores as JSON. tomllib would take most of the test's time."""
    _, rows, rest = text.split('"""')
    return f"{patch_line(rows)} {values_line(rest)}"


@lru_cache
def patch_line(rows):
    return "/".join(" ".join(row.split()) for row in rows.strip().split("\n"))


@lru_cache(maxsize=1024)
def values_line(text):
    values = {"refresh_used": "false"} | dict(re.findall(r"^(\w+) = (.*)", text, re.MULTILINE))
    return f"[{','.join(values[key] for key in END_KEYS).replace(' ', '')}]"


def ends_of_turn(state):
    """Each different way for the turn to end, with the mover's score."""
    mover, ends, seen = state.player, {}, set()

    def explore():
        for move in state.legal_moves():
            state.push(move)
            text = state.dumps()
            if state.phase in ("play", "draw", "over"):
                ends[end_line(text)] = state.scores[mover]
            elif text not in seen:
                seen.add(text)
                explore()
            state.pop()

    explore()
    return ends


@pytest.mark.parametrize("case", cases("turns.jsonl"))
def test_every_end_of_a_turn(case):
    ends = ends_of_turn(gourdian.loads(case["position"]))
    assert (len(ends), sum(ends.values())) == (case["ends"], case["score_sum"])
    assert sha256("\n".join(sorted(ends)).encode()).hexdigest()[:16] == case["digest"]


@pytest.mark.parametrize("case", [c for c in cases("endgames.jsonl") if c.values[0]["value"] is not None])
def test_endgame_value(case):
    solution = gourdian.solve(gourdian.loads(case["position"]), nodes=50_000_000, memory=32)
    assert solution.exact
    assert solution.lower == solution.upper == pytest.approx(case["value"], abs=1e-5)
