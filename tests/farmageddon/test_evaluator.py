"""The evaluator sees what its seat knows, and nothing else."""

from random import Random

import pytest

import gourdian
from gourdian.engine.turns import after
from gourdian.model.evaluators import find_evaluator
from tests.farmageddon.samples import NOSY, PLAYERS, crop, farming_move, table


def value_of(position, seat=0):
    return find_evaluator(position._variant, None).network().value_of(position._timeline, seat)


def test_a_remembered_card_changes_what_a_crop_is_worth():
    def with_rival_known_to_hold(card):
        memory = [{"seat": 1, "of": 2, "holds": [card]}]
        space = crop("squash", 1, 4, planted_this_turn=True)
        return value_of(table("", f"{card} corn", a=space, composted=True, busy=True, memory=memory).view(0))

    assert with_rival_known_to_hold("subsidizer") < with_rival_known_to_hold("rotation") - 0.05


@pytest.mark.parametrize("rich", [2, 3])
def test_farm_futures_is_worth_more_on_a_hand_full_of_farmer_cards(rich):
    hands = ["futures", "wheat", "wheat"]
    hands[rich - 1] = "thresher subsidizer manure bumper"
    state = table(*hands)
    variant, view = state._variant, state.view(0)._timeline
    network = find_evaluator(variant, None).network()
    values = {seat: network.value_of(after(view, [variant.read_move(f"futures {seat}")])) for seat in (2, 3)}
    assert max(values, key=values.get) == rich


@pytest.mark.parametrize("players", PLAYERS)
def test_a_value_is_the_same_in_a_view_and_in_a_saved_position(players):
    state, rng = gourdian.new("farmageddon", players=players, rules=NOSY), Random(players)
    while not state.is_over:
        if rng.random() < 0.2:
            seat = rng.randrange(players)
            alike = state, state.view(seat), gourdian.loads(state.dumps())
            assert len({value_of(position, seat) for position in alike}) == 1
        state.push(farming_move(state, rng))
