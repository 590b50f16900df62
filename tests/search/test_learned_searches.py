"""The searches of hidden hands that use the value function."""

import pytest

import gourdian
from tests.engine.positions import example

METHODS = [{"engine": "auto"}, {"engine": "ismcts", "rollout": "learned"}]
each_method = pytest.mark.parametrize("method", METHODS, ids=lambda method: method["engine"])


@each_method
@pytest.mark.parametrize("name", ["two-players", "farmageddon"])
def test_a_search_corrects_the_value_function_alike_for_any_seed(method, name):
    def value(iterations, seed):
        options = {"iterations": iterations, "seed": seed, "top": 1, "explain": False}
        return gourdian.hint(example(name), **options, **method).value

    searched = value(400, 0)
    assert searched == pytest.approx(value(400, 1), abs=0.08)
    assert searched != pytest.approx(value(1, 0), abs=1e-4)


@each_method
def test_two_threads_repeat_themselves_under_a_limit_on_iterations(method):
    options = {"iterations": 301, "threads": 2, "explain": False}
    one, *again = (gourdian.hint(example("two-players"), **options, **method) for _ in range(8))
    assert one.iterations == 301
    assert all(other.turns == one.turns for other in again)
