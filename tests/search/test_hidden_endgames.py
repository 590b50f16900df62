"""Small endgames with several seats are searched to the end. Here no card is in doubt, so a plain
expectiminimax over the legal moves gives the true values."""

import numpy as np
import pytest

import gourdian
from gourdian.engine.agents import agent_at_level
from tests.engine.positions import after, texts
from tests.farmageddon.samples import crop, decks, table
from tests.farmageddon.test_trading import FAULTS
from tests.pumpkin.samples import deck_of, position

FEW_FARM_CARDS = decks((3, 2, 2, 2), (1, 0, 1, 1, 1, 1, 0, 0)) | {
    "starting_crops": 1,
    "starting_farmers": 0,
    "offers_per_turn": 0,
    "reshuffle_farmers": False,
    "ending": "last_harvests",
}
ALL_FARMERS = ["thresher", "dust-bowl", "subsidizer", "worms", "bumper"]


def true_value(timeline, seat, known):
    key = timeline.view(0).to_bytes(), timeline.view(1).to_bytes()
    if timeline.is_over:
        return timeline.payoffs()[seat]
    if key not in known:
        values = []
        for move, odds in timeline.outcomes() or [(move, 1) for move in timeline.legal_moves()]:
            timeline.push(move)
            values.append(odds * true_value(timeline, seat, known))
            timeline.pop()
            if not timeline.is_chance and values[-1] == (timeline.mover == seat):
                break
        known[key] = (sum if timeline.is_chance else max if timeline.mover == seat else min)(values)
    return known[key]


def farm(*hands, **keys):
    return table(*hands, crop_deck=0, rules=FEW_FARM_CARDS, **keys)


def patch(**keys):
    """The other seat holds every card that is not in sight."""
    rules = deck_of(7, 3, 3, 1, 1, 1, 1, 1) | {"turn_limit": 10}
    rules["cards"]["crook_neck"] = {"copies": 1}
    state = position("6 3 1X 1Y 1 1 1 2", players=2, bottoms={"d4": 3}, rules=rules, turn=7, **keys)
    return state.view(0).sample(np.random.default_rng(0))


def rival_corn_and(own, hand, **keys):
    return farm(hand, "", a=crop("corn", 2, 2), b=own, **keys)


ENDGAMES = {
    "a purchase may save the game": lambda: rival_corn_and(
        crop("corn", 1, 1), "", money=(2, 0), gone=["bumper"]
    ),
    "a crop must be finished": lambda: rival_corn_and(
        crop("squash", 1, 2), "wheat wheat", money=(1, 3), gone=ALL_FARMERS
    ),
    "only the 7 is sure": lambda: patch(hand=[2, 7, "crook_neck"], scores=[20, 25]),
}


@pytest.mark.parametrize("name", ENDGAMES)
def test_every_first_move_gets_its_true_value(name):
    state, known = ENDGAMES[name](), {}
    hint = gourdian.hint(state, iterations=5000, top=2, explain=False)
    assert "searched to the end" in hint.notes[0]
    assert hint.value == pytest.approx(true_value(state.copy()._timeline, 0, known))
    for turn in hint.turns:
        assert turn.value == pytest.approx(true_value(after(state, turn)._timeline, 0, known))
    assert hint.turns[-1].gap > 0


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_with_no_limit_ends_once_every_turn_is_settled(threads):
    with gourdian.Engine(threads=threads) as engine:
        hint = engine.analyse(ENDGAMES["a crop must be finished"](), moves=["plant wheat c"], explain=False)
    assert (hint.value, hint.asked[0].value) == (1, 0)


def test_instant_does_not_throw_away_a_ripe_crop_when_it_is_behind():
    state = gourdian.load(FAULTS / "lost-with-a-ripe-crop.toml")
    for code in agent_at_level("medium", state._variant).moves(state.view(0), None):
        state._timeline.push(code)
    assert "harvest c" in state.record()


def test_a_game_that_is_settled_as_lost_is_played_for_money():
    state = gourdian.load(FAULTS / "lost-with-a-ripe-crop.toml")
    hint = gourdian.hint(state, iterations=5000, explain=False)
    assert (hint.value, texts(hint.turns[0])) == (0, ["harvest c", "end"])


def test_a_seat_that_has_lost_is_taken_to_choose_as_instant_does():
    """Seat 2 wins if it can play the 8, and it takes seat 1's crow as well as ours to cover both 7s."""
    rows, hands = ". . 3 3 ./. . 5 3 4/1X 1 7Y 6 2/. 1 2 . 7", [[], [8], []]
    state = position(rows, players=3, seat=3, hands=hands, scores=[41, 38, 44], turn=56, idle_turns=17)
    hint = gourdian.hint(state, iterations=60, explain=False)
    assert "searched to the end" in hint.notes[0]
    assert hint.value == 1


def test_a_seat_that_has_lost_is_not_taken_to_block_for_twenty_turns():
    """Seat 3 would finish closest to the winner by keeping the 8 out, which `instant` does not see."""
    rows, hands = ". 1 . ./. 1 . ./. 1 5 ./7Y 4X . ./3 2 6 2/3 3 6 .", [[8], [7], []]
    state = position(rows, players=3, corner="d2", hands=hands, scores=[46, 42, 34], turn=42, idle_turns=2)
    hint = gourdian.hint(state, iterations=1000, explain=False)
    assert "searched to the end" in hint.notes[0]
    assert hint.value == 1
