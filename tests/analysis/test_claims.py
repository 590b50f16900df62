"""`verify` and the separate checker: both accept what `solve` saves, and both refuse it once damaged."""

import ast
import random
import re
import runpy
import sys
import tomllib
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

import gourdian
from gourdian.games.pumpkin.bounds import best_games
from gourdian.games.pumpkin.bounds.known_draws.claims import checksum_of
from gourdian.games.pumpkin.bounds.known_draws.dealing import order_for
from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import relaxation_for
from gourdian_ext.search import Budget
from tests.analysis.test_best_deal import SMALL, each_pair
from tests.pumpkin.samples import deck_of, random_rules

CHECKER = Path(__file__).parents[2] / "checker" / "check_claim.py"
FROZEN = Path(__file__).parents[1] / "compatibility" / "samples" / "claim-1.toml"
ORDER = "2 4 3 5 6 7 8"

checker = runpy.run_path(str(CHECKER))


@cache
def saved(kind):
    draws = {"best_deal": {"best_deal": True}, "deal": {"deal": 3}, "order": {"order": ORDER}}[kind]
    return gourdian.solve(gourdian.new(rules=SMALL), nodes=10**6, memory=16, **draws).record


def signed(record):
    """With the checksum of what it now says, so that only the other checks can refuse it."""
    return re.sub(r'checksum = "\w+"', f'checksum = "{checksum_of(tomllib.loads(record))}"', record)


def changed(record, key, step):
    return re.sub(rf"(?m)^{key} = (\d+)$", lambda found: f"{key} = {int(found[1]) + step}", record)


@pytest.fixture
def judge(tmp_path, capsys):
    """Gives what `verify` finds, and the checker's exit code and output."""

    def both(record):
        (path := tmp_path / "claim.toml").write_text(record)
        return gourdian.verify(path), checker["main"]([str(path)]), capsys.readouterr().out

    return both


def test_the_checker_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(CHECKER.read_text())))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names


@pytest.mark.parametrize("kind", ["best_deal", "deal", "order", "frozen"])
def test_a_saved_claim_holds(kind, judge):
    result, code, output = judge(FROZEN.read_text() if kind == "frozen" else saved(kind))
    assert (result.holds, result.fault, code) == (True, None, 0)
    assert "proven again" in result.checked[-1]
    assert result.trusted
    assert ("no order of the deck allows more" in output) == (kind in ("best_deal", "frozen"))


DAMAGE = {
    "a higher score": ("deal", lambda r: changed(r, "score", 1), "scores"),
    "a higher lower bound": ("deal", lambda r: changed(changed(r, "lower", 1), "upper", 1), "lower bound"),
    "an upper bound under the score": ("best_deal", lambda r: changed(r, "upper", -1), "above the upper"),
    "a lower ceiling": ("best_deal", lambda r: changed(r, "ceiling", -1), "count relaxation"),
    "another deal": ("deal", lambda r: changed(r, "deal", 1), "draw"),
    "another order": ("order", lambda r: r.replace(ORDER, ORDER[::-1]), "draw"),
    "an illegal move": ("deal", lambda r: re.sub(r"compost \w+", "compost m13", r, count=1), "m13"),
    "no last turn": ("best_deal", lambda r: re.sub(r'.*\n"""\n\n', '"""\n\n', r, count=1), "scores"),
    "seeds to start with": (
        "best_deal",
        lambda r: re.sub(
            r"(?m)^(score|lower|upper) = (\d+)", lambda m: f"{m[1]} = {int(m[2]) + 9}", r
        ).replace("scores = [0]", "scores = [9]"),
        "opening|scores",
    ),
    "a claim that starts after the end": ("deal", lambda r: changed(r, "first_move", 999), "shorter"),
    "a plot that starts from a 7": (
        "best_deal",
        lambda r: r.replace("hands =", 'bottoms = { e6 = "7" }\nhands ='),
        "bottoms|start",
    ),
    "other rules": ("deal", lambda r: r.replace('"count", base = 2', '"count", base = 3'), "rules|scores"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_claim_is_refused_even_with_a_new_checksum(damage, judge):
    kind, change, cause = DAMAGE[damage]
    result, code, output = judge(signed(change(saved(kind))))
    assert (result.holds, code) == (False, 1)
    assert re.search(cause, result.fault)
    assert re.search(cause, output.splitlines()[-1])


def test_the_checker_refuses_a_ceiling_that_is_a_fraction_too_low(tmp_path):
    record = re.sub(r"ceiling = \d+", r"\g<0>.99", changed(saved("best_deal"), "ceiling", -1))
    (path := tmp_path / "claim.toml").write_text(signed(record))
    assert checker["main"]([str(path)]) == 1


def test_a_line_may_stop_only_at_a_reshuffle(judge):
    record = re.sub(r'(?s)moves = """.*?"""', 'moves = "draw 2"', saved("order"))
    result, code, _ = judge(signed(re.sub(r"(?m)^(score|lower) = \d+", r"\1 = 0", record)))
    assert (result.holds, code) == (False, 1)
    assert "not finished" in result.fault


def test_a_line_that_stops_at_a_reshuffle_holds(judge):
    opening = gourdian.new(rules=SMALL)
    lines = (
        gourdian.solve(opening, order=order, nodes=3000, memory=16) for order in permutations(range(8, 1, -1))
    )
    result, code, output = judge(next(s.record for s in lines if not gourdian.loads(s.record).is_over))
    assert (result.fault, code) == (None, 0)
    assert "after the reshuffle" in output


def test_a_huge_upper_bound_is_true(judge):
    record = re.sub(r"upper = \d+", f"upper = {10**10}", saved("best_deal"))
    assert judge(signed(re.sub(r'proof = ".*?"', 'proof = "sketches"', record)))[0].holds


def test_any_other_change_is_refused_by_the_checksum(judge):
    result, code, output = judge(changed(saved("deal"), "upper", 1))
    assert (result.fault, code) == ("the checksum is wrong", 1)
    assert "checksum" in output


@pytest.mark.parametrize("objective", [{"best_deal": True}, {"deal": 3}], ids=["best deal", "known deal"])
@pytest.mark.parametrize(
    "proof",
    ["counting cards", "the count relaxation", "sketches", "a search of every game", "the exact solver"],
)
def test_no_proof_passes_off_a_poor_game_as_the_best(objective, proof, tmp_path):
    rules = deck_of(7, 3, 3, 1, 0, 0, 1, 1)
    opening, rng = gourdian.new(rules=rules), random.Random(1)
    best = gourdian.solve(opening, nodes=10**6, memory=16, **objective)
    poor = opening.copy()
    while not poor.is_over:
        poor.draw_from(3) if poor.is_chance else poor.push(rng.choice(poor.legal_moves()))
    assert poor.scores[0] < best.lower
    order = order_for(opening._timeline, poor._timeline.history())
    claim = re.sub(r'order = ".*"', f'order = "{order}"', best.record[best.record.index("\n[claim]") :])
    claim = re.sub(r"(?m)^(score|lower) = \d+", rf"\1 = {poor.scores[0]}", claim)
    claim = re.sub(r"upper = \d+", f"upper = {int(best.lower) - 1}", claim)
    (path := tmp_path / "poor.toml").write_text(
        signed(poor.record() + re.sub(r'proof = ".*?"', f'proof = "{proof}"', claim))
    )
    assert gourdian.verify(path).fault.endswith(f"could not be proven by {proof}")


def test_a_record_with_no_claim_is_bad_input(tmp_path):
    (path := tmp_path / "game.toml").write_text(gourdian.new(deal=1).record())
    with pytest.raises(gourdian.PositionError, match="no claim"):
        gourdian.verify(path)
    assert checker["main"]([str(path)]) == 2


@each_pair
def test_the_checker_plays_any_faces_as_the_engine_does(crows):
    rng = random.Random(f"checker {crows}")
    for deal in range(6):
        rules = random_rules(rng, gourds=deal % 3 == 0)
        state = gourdian.new(crows=crows, rules=rules, deal=deal)
        while not state.is_over:
            state.draw_from(deal) if state.is_chance else state.push(rng.choice(state.legal_moves()))
        file = tomllib.loads(gourdian.solve(state, deal=deal, nodes=1, memory=1).record)
        file["claim"]["first_move"] = 0
        (game := checker["Game"](file)).play_to_the_end()
        assert (game.made, game.score) == (len(game.moves), state.scores[0])


@each_pair
def test_the_checker_and_the_engine_find_one_ceiling(crows):
    rng = random.Random(f"ceilings {crows}")
    for _ in range(3):
        rules = deck_of(7, *(rng.randint(low, low + 1) for low in (3, 3, 1, 1, 1, 0)), 1)
        rules |= {"hungry_crow": rng.choice(["choice", "highest"]), "powers": {"refresh": rng.choice([1, 8])}}
        opening = gourdian.new(crows=crows, rules=rules)
        ceiling = int(relaxation_for(opening._timeline, 2**24)[0].upper_bound(Budget()))
        stated = tomllib.loads(gourdian.solve(opening, deal=0, nodes=1, memory=1).record)["claim"]["rules"]
        relaxation = checker["Relaxation"](stated, list(crows))
        # The checker knows what a player with no seeds can afford against Hungry, and the engine does not.
        least = gourdian.solve(opening, best_deal=True, nodes=10**5).lower if "hungry" in crows else ceiling
        assert (relaxation.reaches(least), relaxation.reaches(ceiling + 1)) == (True, False), rules


@pytest.mark.parametrize("game", best_games(), ids=lambda game: "-".join(game.crows))
def test_the_shipped_claims_hold(game, tmp_path):
    (path := tmp_path / "best.toml").write_text(game.record)
    assert gourdian.verify(path).fault is None
    lines = checker["check"](tomllib.loads(game.record))
    assert next(line for line in lines if line.startswith("Checked")).endswith(f"score {game.score}.")
