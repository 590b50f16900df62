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
    def with_rival_holding(card, **known):
        space = crop("squash", 1, 4, planted_this_turn=True)
        keys = {"a": space, "composted": True, "busy": True, "memory": [{"seat": 1, "of": 2, **known}]}
        return value_of(table("", f"{card} corn", "wheat", **keys).view(0))

    sure = with_rival_holding("subsidizer", holds=["subsidizer"])
    doubtful = with_rival_holding("subsidizer", held=["subsidizer"], farmers_lost=1)
    harmless = with_rival_holding("rotation", holds=["rotation"])
    assert sure < doubtful < harmless and sure < harmless - 0.02


def test_a_seat_knows_what_it_has_composted_and_no_other_seat_does():
    def values_knowing(card):
        memory = [{"seat": 1, "composted": [card] * 3}]
        state = table("corn", "corn", face_down=["wheat"] * 3 + ["squash"] * 3, memory=memory)
        return [value_of(state.view(seat), seat) for seat in (0, 1)]

    (own, rivals), (own_otherwise, rivals_otherwise) = values_knowing("wheat"), values_knowing("squash")
    assert own != own_otherwise and rivals == rivals_otherwise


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
