"""The page of strategy, its words in the code, and the agent `guide`, which plays by them."""

import random
from pathlib import Path

import numpy as np
import pytest

import gourdian
from benchmarks import strategy as benchmark
from benchmarks.game_loop import played_out, seated
from gourdian.engine.agents import agent_at_level
from gourdian.model import variant_of
from tests.farmageddon import samples as farm
from tests.pumpkin import samples as pumpkin

PAGE = (Path(__file__).parents[1] / "docs" / "strategy.md").read_text(encoding="utf-8")
each_strategy = pytest.mark.parametrize(("game", "players"), benchmark.GAMES.values(), ids=benchmark.GAMES)


def turn_of(state):
    variant = variant_of(state)
    codes = agent_at_level("guide", variant).moves(state.view(state.player), None)
    return ", ".join(map(variant.move_text, codes))


@each_strategy
def test_the_manual_has_the_rules_word_for_word(game, players):
    strategy = variant_of(gourdian.new(game, players=players)).strategy
    section = PAGE.partition(f"\n## {strategy.title}\n")[2].partition("\n## ")[0]
    rows = [f"| {n} | **{a.title}.** {a.text} | {a.worth} |" for n, a in enumerate(strategy.advice, 1)]
    assert [line for line in section.splitlines() if "**" in line] == rows
    assert f"{strategy.summary} {strategy.how}" in " ".join(section.split())
    assert len(rows) <= 10 and strategy.rules == sorted(strategy.rules)  # as the policy applies them


@each_strategy
def test_guide_does_as_well_as_the_page_says(game, players):
    opening = gourdian.new(game, players=players)
    strategy = variant_of(opening).strategy
    results = benchmark.results(opening, strategy.rules, 150)
    assert abs(results.mean() - strategy.result.mean) < 4 * results.std() / np.sqrt(len(results)) + 0.5


@pytest.mark.parametrize(
    ("rows", "keys", "turn"),
    [
        (
            ". 1 ./1A 3 1H/. 1 .",
            {"hand": [2, 4, 7], "compost_left": 6, "compost": None},
            "play 4 e5, no-scarecrow, discard 7",
        ),
        ("1A 3 7 1H 1", {"hand": [4, 6, 8]}, "play 4 e4, no-scarecrow, crow H f4, discard 8"),
        ("1A 3 1H 1 1", {"hand": [6, 7, 8]}, "refresh"),
        ("1X 3 7 1Y 1", {"players": 2, "hand": [4, 6, 8], "scores": [12, 20]}, "play 8 f4"),
        (
            "1X 3 7 1Y 1",
            {"players": 2, "hand": [4, 6, 8], "scores": [11, 20]},
            "play 4 e4, crow X h4, discard 6",
        ),
    ],
)
def test_pumpkin_patch_turns_are_those_of_the_rules(rows, keys, turn):
    assert turn_of(pumpkin.position(rows, **keys)) == turn


@pytest.mark.parametrize(
    ("hand", "crop", "turn"),
    [
        (
            "wheat corn subsidizer worms bumper",
            farm.crop("squash", 2),
            "subsidizer a, worms a, compost wheat a, compost corn a, bumper a, harvest a, buy",
        ),
        ("thresher subsidizer", farm.crop("squash", 2), "thresher a, buy"),
        ("dust-bowl", farm.crop("corn", 1), "buy"),
    ],
)
def test_farmageddon_turns_are_those_of_the_rules(hand, crop, turn):
    assert turn_of(farm.table(hand, a=crop)) == turn


@pytest.mark.parametrize(("offer", "answer"), [("$1 for nothing", "accept"), ("$9 for wheat", "decline")])
def test_only_gifts_are_accepted(offer, answer):
    assert turn_of(farm.play(farm.table("", "wheat"), f"offer 2 {offer}")) == answer


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_guide_finishes_games_under_any_rules(players):
    rng = random.Random(players)
    for _ in range(4):
        games = [("pumpkin", pumpkin.random_rules(rng, gourds=rng.random() < 0.5))] * (players < 4)
        for game, rules in games + [("farmageddon", farm.random_rules(rng))] * (players > 1):
            opening = gourdian.new(game, players=players, rules=rules)
            agents = [agent_at_level("guide", variant_of(opening))] * players
            assert played_out(opening, 0, seated(agents, 0)).is_over  # it refuses an illegal move
