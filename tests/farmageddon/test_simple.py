"""The `simple` agent plays as a sensible person would."""

import pytest

import gourdian
from gourdian.matches.agents import AgentSpec
from tests.farmageddon.samples import crop, play, table


def plan(state):
    """Nothing public asks an agent for a single turn."""
    agent = AgentSpec.parse("simple").build(state._variant)
    return [state._variant.move_text(code) for code in agent.moves(state.view(state.player), None)]


def test_it_adds_its_bumper_crop_and_harvests():
    assert plan(table("bumper", a=crop("corn", 1, 2)))[:2] == ["bumper a", "harvest a"]


@pytest.mark.parametrize(
    ("hand", "planted"),
    [("squash corn", "corn"), ("squash corn wheat", "squash"), ("squash" + " wheat" * 4, "squash")],
)
def test_it_plants_the_best_crop_that_it_can_finish(hand, planted):
    """It may count on the two cards that it draws before the harvest."""
    state = table(hand)
    moves = plan(state)
    verb, card, space = moves[0].split()
    assert (verb, card) == ("plant", planted)
    assert sum(move.startswith("compost") and move.endswith(space) for move in moves) == len(hand.split()) - 1


def test_it_feeds_its_own_crop_and_not_a_rivals():
    assert plan(table("wheat", a=crop("corn", 2, 1), b=crop("corn", 1, 1)))[:2] == [
        "compost wheat b",
        "harvest b",
    ]


@pytest.mark.parametrize(("money", "target"), [((10, 30, 5), "a"), ((10, 5, 30), "b")])
def test_it_attacks_the_leader(money, target):
    state = table("thresher", "", "", money=money, a=crop("melons", 2, 3), b=crop("melons", 3, 3))
    assert plan(state)[0] == f"thresher {target}"


def test_it_buys_out_a_ripe_crop():
    assert plan(table("subsidizer", a=crop("squash", 2, 4)))[:2] == ["subsidizer a", "harvest a"]


def test_it_spares_its_own_crop():
    assert plan(table("thresher dust-bowl", a=crop("squash", 1, 3)))[0] in ("buy", "end")


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("$3 for nothing", "accept"),
        ("$9 for wheat", "accept"),
        ("$2 for space-a", "decline"),
        ("wheat for $8", "decline"),
        ("nothing for wheat", "decline"),
    ],
)
def test_it_takes_good_trades_and_refuses_bad_ones(offer, answer):
    assert plan(play(table("wheat", "wheat", a=crop("squash", 2, 4)), f"offer 2 {offer}")) == [answer]


def test_it_beats_random_play():
    assert gourdian.match(["simple", "random"], game="farmageddon", deals=25).agents[0].win_rate >= 0.9
