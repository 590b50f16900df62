"""What networks see, and that working on changes alone loses nothing."""

from pathlib import Path
from random import Random

import pytest

from gourdian.games import choose_variant
from gourdian.model.evaluators import find_evaluator
from gourdian_ext.learn import Network, Weights
from tests.learning.samples import positions_of
from tests.pumpkin.samples import random_rules

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "compatibility" / "samples"
FACES = {
    "hungry_crow": "highest",
    "powers": {"refresh": 4},
    "cards": {"6": {"ability": "copy"}, "7": {"base": 9, "each": -1, "where": "lines", "which": "crow"}},
}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pumpkin", {"crows": "greedy,hungry"}),
        ("pumpkin", {"rules": FACES}),
        ("pumpkin", {"players": 3, "rules": FACES}),
        ("pumpkin", {"rules": ROOT / "examples" / "gourds.toml"}),
        ("farmageddon", {"players": 4}),
    ],
    ids=["solitaire", "other-faces", "three-players", "gourds", "farmageddon"],
)
def test_a_value_does_not_depend_on_what_was_valued_before(game, options):
    variant = choose_variant(game, **options)
    evaluator, positions = find_evaluator(variant, None), positions_of(variant, 0)[:200]
    network = evaluator.network()
    in_order = [network.value_of(position) for position in positions]
    picked = Random(0).sample(range(len(positions)), 25)
    for fresh in (lambda: network, evaluator.network):
        assert [fresh().value_of(positions[index]) for index in picked] == [
            in_order[index] for index in picked
        ]


@pytest.mark.parametrize("seed", range(6))
def test_any_rules_get_a_finite_value_that_is_not_wild(seed):
    variant = choose_variant("pumpkin", random_rules(Random(seed), gourds=seed == 0))
    network, positions = find_evaluator(variant, None).network(), positions_of(variant, seed)
    assert all(-100 < network.value_of(at) < variant.highest_payoff(at) + 100 for at in positions)


@pytest.mark.parametrize(
    ("seeds", "total"),
    [
        (dict.fromkeys(range(1, 9), 1), 37),  # 39 cards are left, and the last two are never played
        ({6: 10, 8: 5}, 35),
        ({7: 4, 8: 5}, 13),
    ],
)
def test_the_baseline_is_most_of_what_fixed_faces_score_in_the_best_order(seeds, total):
    variant = choose_variant("pumpkin", {"cards": {str(n): {"base": seeds.get(n, 0)} for n in range(1, 9)}})
    features = variant.features("pumpkin-3")
    untrained = Network(features, Weights(features.size, 32, 32))
    assert untrained.value_of(variant.opening()) == pytest.approx(0.95 * total)


@pytest.mark.parametrize(
    ("sample", "game", "options", "mean"),
    [
        ("pumpkin-weights-2", "pumpkin", {"crows": "greedy,hungry", "rules": FACES}, 121.7762),
        ("farmageddon-weights-2", "farmageddon", {"players": 3, "rules": {"format": 1}}, 0.273487),
        ("pumpkin-2-weights-2", "pumpkin", {"crows": "greedy,hungry", "rules": FACES}, 132.5113),
        ("pumpkin-2-weights-2", "pumpkin", {"crows": "aggressive,greedy"}, 145.1489),
        ("pumpkin-2-weights-2", "pumpkin", {"crows": "aggressive,shy"}, 141.9333),
        ("pumpkin-3-weights-2", "pumpkin", {"crows": "greedy,hungry", "rules": FACES}, 153.5721),
        ("pumpkin-3-weights-2", "pumpkin", {"crows": "aggressive,shy"}, 159.0658),
        ("pumpkin-4-weights-2", "pumpkin", {"players": 2}, 0.516840),
        ("farmageddon-2-weights-2", "farmageddon", {"players": 3}, 0.292981),
    ],
)
def test_released_features_never_change(sample, game, options, mean):
    """The samples repeat a short pattern of numbers, so a change to any feature that a game meets shows."""
    variant = choose_variant(game, **options)
    network = find_evaluator(variant, SAMPLES / f"{sample}.npz").network()
    values = [network.value_of(position) for position in positions_of(variant, 0)]
    assert sum(values) / len(values) == pytest.approx(mean, rel=2e-5)
