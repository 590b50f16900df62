"""A proof that is wrong, or that was never argued for a face, gives no result."""

import math
from dataclasses import replace
from functools import partial

import pytest

import gourdian
from gourdian.errors import InternalError
from gourdian.games.pumpkin.bounds import known_faces, proving
from gourdian.games.pumpkin.bounds.known_draws import known_shuffle
from gourdian.games.pumpkin.faces import ABILITIES, MEASURES, REGIONS, Ability
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.variant import StoredBounds
from gourdian_ext.pumpkin_bounds import Ceilings
from tests.pumpkin.samples import deck_of, position


@pytest.fixture
def ending():
    return position("7 3 1A 1H 1 2 2", hand=[3, 4, 8], rules=deck_of(7, 3, 3, 2, 1, 1, 1, 1))


@pytest.mark.parametrize("call", [gourdian.solve, gourdian.hint])
def test_a_relaxation_that_is_too_low_is_an_internal_error(call, ending, monkeypatch):
    """Its ceilings are those of cards that score nothing."""
    worthless = {key: face | {"base": 0} for key, face in deck_of(7, 3, 3, 2, 1, 1, 1, 1)["cards"].items()}
    game = gourdian.new(rules={"cards": worthless})._variant.engine
    monkeypatch.setattr(proving, "Ceilings", lambda _, memory: Ceilings(game, memory))
    with pytest.raises(InternalError, match="above a proven upper bound"):
        call(ending)


def test_a_line_above_its_bound_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(known_shuffle, "counting_bound", lambda _: 5)
    with pytest.raises(InternalError, match="upper bound of 5"):
        gourdian.solve(gourdian.new(rules=deck_of(8, 4, 4, 3, 2, 1, 1, 1)), deal=1, nodes=10_000)


def test_a_stored_bound_under_the_solvers_is_an_internal_error(ending, monkeypatch):
    monkeypatch.setattr(PumpkinVariant, "stored_bounds", lambda *_: StoredBounds(5, 5))
    with pytest.raises(InternalError, match="upper bound of 5"):
        gourdian.solve(ending)


@pytest.mark.parametrize(
    ("field", "values"), [("kind", ABILITIES), ("where", REGIONS), ("measure", MEASURES)]
)
def test_the_proofs_know_every_word_of_a_rules_file_and_no_other(field, values):
    assert all(known_faces._is_known(replace(Ability(), **{field: value})) for value in values)
    assert not known_faces._is_known(replace(Ability(), **{field: "new"}))


def test_an_unknown_ability_turns_the_proofs_off(ending, monkeypatch):
    monkeypatch.setattr(known_faces, "_KINDS", known_faces._KINDS - {"sequence"})
    known_deal = partial(gourdian.solve, deal=1)
    for call in (gourdian.solve, gourdian.bounds, known_deal):
        with pytest.raises(gourdian.RulesError, match=r"cards\.4: the proofs do not know"):
            call(ending)
    assert ending._variant.highest_payoff(ending._timeline) == math.inf
    assert not gourdian.hint(ending, iterations=100).exact
