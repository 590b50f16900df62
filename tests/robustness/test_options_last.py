"""No option is silently lost when a state is copied or an agent starts another game."""

import copy
import pickle

import pytest

import gourdian


def taken_back(state):
    state.pop()
    state.draw_from(1)
    return state


@pytest.mark.parametrize(
    "renew",
    [copy.copy, copy.deepcopy, taken_back, lambda state: pickle.loads(pickle.dumps(state.view(0)))],
    ids=["copy", "deepcopy", "pop", "pickled-view"],
)
def test_rules_and_crows_outlast_every_new_start(renew):
    state = gourdian.new(crows="greedy,shy", rules={"powers": {"refresh": False}}, deal=1)
    text = renew(state).dumps()
    assert 'crows = ["greedy", "shy"]' in text
    assert "refresh = false" in text


def test_an_agents_options_hold_in_later_games_as_in_the_first():
    def scores(agent, **deals):
        return list(gourdian.match([agent], crows="aggressive,hungry", **deals).agents[0].scores)

    agent = "ismcts:iterations=10,rollout=random,memory=1"
    third = scores(agent, deals=3)[2:]
    assert third == scores(agent, deals=1, first_deal=2)
    assert third != scores("ismcts:iterations=10,memory=1", deals=1, first_deal=2)
