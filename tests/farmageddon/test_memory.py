"""What a seat knows of hidden cards, judged by the worlds that its view samples."""

import random
from collections import Counter

import numpy as np
import pytest

import gourdian
from tests.farmageddon.oracle import Oracle
from tests.farmageddon.samples import (
    NOSY,
    PLAYERS,
    cards_outside_the_decks,
    decks,
    hand_of,
    keys_of,
    oracle_move,
    play,
    position_in,
    position_of,
    random_rules,
    table,
    table_keys,
)


def worlds(state, viewer, count=60):
    view, rng = state.view(viewer), np.random.default_rng(0)
    return [view.sample(rng) for _ in range(count)]


def hands(state, viewer, seat):
    """The hands that the viewer thinks that a seat may hold."""
    return {" ".join(hand_of(world, seat).elements()) for world in worlds(state, viewer)}


def always_held(state, viewer, seat):
    return set.intersection(*(set(hand.split()) for hand in hands(state, viewer, seat)))


def test_an_unseen_hand_keeps_only_its_backs():
    state = table("", "corn worms")
    assert keys_of(state.view(0))["players"][1] == {
        "money": 10,
        "hand": [],
        "unseen_crops": 1,
        "unseen_farmers": 1,
    }
    assert always_held(state, 0, 1) == set()


def test_futures_shows_a_hand_to_its_player_alone():
    state = play(table("futures", "corn squash worms", ""), "futures 2")
    assert hands(state, 0, 1) == {"corn squash worms"}
    assert always_held(state, 2, 1) == set()
    state.push("take squash")
    assert hands(state, 0, 1) == {"corn worms"}
    assert hands(state, 1, 0) == {"squash"}
    assert hands(state, 2, 0) == {"wheat", "corn", "melons", "squash"}


def test_a_remembered_card_outlasts_draws_until_it_is_played():
    state = play(table("futures", "rotation worms bumper"), "futures 2, take worms, end")
    assert always_held(state, 0, 1) == {"rotation", "bumper"}
    assert always_held(play(state, "rotation"), 0, 1) == {"bumper"}


def test_a_trade_is_seen_by_everyone():
    state = play(table("squash", "worms", ""), "offer 2 squash for worms, accept")
    assert (hands(state, 2, 0), hands(state, 2, 1)) == ({"worms"}, {"squash"})


def test_a_declined_offer_shows_what_was_offered_and_not_what_was_asked():
    state = play(table("squash", "worms", ""), "offer 2 squash for worms, decline")
    assert hands(state, 1, 0) == hands(state, 2, 0) == {"squash"}
    assert "worms" in hands(state, 0, 1) > {"worms"}


def test_showing_a_card_twice_does_not_make_it_two():
    state = play(table("squash wheat"), "offer 2 squash for $1, decline, offer 2 squash for $2, decline")
    assert hands(state, 1, 0) == {"wheat squash", "corn squash", "melons squash", "squash squash"}


def test_compost_is_known_only_to_who_laid_it():
    one, other = (
        play(table(f"wheat {card}"), f"plant wheat a, compost {card} a") for card in ("corn", "squash")
    )
    assert one.view(1).dumps() == other.view(1).dumps()
    assert {tuple(keys_of(world)["face_down"]) for world in worlds(other, 0)} == {("squash",)}
    assert len({tuple(keys_of(world)["face_down"]) for world in worlds(other, 1)}) == 4


def test_either_of_two_known_cards_may_be_the_compost():
    state = table("wheat corn squash")
    play(state, "offer 2 corn squash for $9, decline, plant wheat a, compost corn a")
    found = {(*hand_of(world, 0), *keys_of(world)["face_down"]) for world in worlds(state, 1)}
    assert found == {("corn", "squash"), ("squash", "corn")}


def test_a_third_player_does_not_see_which_known_card_was_stolen():
    moves = "offer 2 worms bumper for nothing, accept, futures 2, take "
    one, other = (play(table("worms bumper futures", "", ""), moves + card) for card in ("worms", "bumper"))
    assert one.view(2).dumps() == other.view(2).dumps()
    assert hands(one, 2, 1) == {"worms", "bumper"}


@pytest.mark.parametrize("move", ["offer 2 corn for $1", "futures 2"])
def test_a_world_sampled_while_cards_are_on_show_reads_back(move):
    [world] = worlds(play(table("corn futures", "worms", ""), move), viewer=2, count=1)
    assert gourdian.loads(world.dumps()).dumps() == world.dumps()


def random_game(players, rules, rng):
    state, oracle = gourdian.new("farmageddon", players=players, rules=rules), Oracle(players, rules)
    while not state.is_over:
        move = oracle_move(oracle, rng)
        state.push(move)
        oracle.push(move)
        if state.phase != "deal":
            yield state, oracle


def check_memories(keys, position):
    """Every memory in a written state is true of that state."""
    for entry in keys.get("memory", []):
        if "of" not in entry:
            assert Counter(entry["composted"]) <= position["face_down"]
            continue
        hand = position["players"][entry["of"] - 1][1]
        holds, held = Counter(entry.get("holds", [])), Counter(entry.get("held", []))
        assert holds <= hand
        assert (holds + held - hand).total() <= entry.get("crops_lost", 0) + entry.get("farmers_lost", 0)


SCARCE = decks((9, 2, 2, 2), (1, 1, 0, 1, 1, 1, 1, 16)) | {
    "starting_crops": 2,
    "starting_farmers": 4,
    "crops_drawn": 1,
}


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("kind", ["nosy", "scarce", "random"])
def test_memories_stay_true_and_samples_stay_valid(players, kind):
    rng, sampler, doubts = random.Random(f"{players} {kind}"), np.random.default_rng(0), 0
    for _ in range(3 if kind == "random" else 2):
        rules = {"nosy": NOSY, "scarce": SCARCE, "random": random_rules(rng)}[kind]
        for state, oracle in random_game(players, rules, rng):
            text, truth = state.dumps(), oracle.position()
            check_memories(table_keys(text), truth)
            assert gourdian.loads(text).scores == state.scores
            doubts += "held" in text
            for viewer in rng.sample(oracle.seats, 2):
                world = state.view(viewer).sample(sampler).dumps()
                guess = position_in(keys := table_keys(world))
                placed = cards_outside_the_decks(guess)
                assert placed <= oracle.cards, state.record()
                assert placed.total() + sum(guess["decks"]) == oracle.cards.total(), state.record()
                assert (guess["decks"], guess["players"][viewer]) == (
                    truth["decks"],
                    truth["players"][viewer],
                )
                assert [p[1].total() for p in guess["players"]] == [p[1].total() for p in truth["players"]]
                check_memories(keys, guess)
            assert gourdian.loads(world).view(viewer).dumps() == state.view(viewer).dumps()
    assert doubts


def test_the_true_hands_are_among_those_sampled():
    rules = decks((7, 3, 0, 0), (0, 0, 0, 0, 0, 0, 1, 8)) | {"starting_crops": 2, "crops_drawn": 1}
    rng, sampler = random.Random(0), np.random.default_rng(0)
    for _ in range(4):
        for state, oracle in random_game(3, rules, rng):
            view, truth = state.view(rng.randrange(3)), oracle.position()["players"]
            assert any(position_of(view.sample(sampler))["players"] == truth for _ in range(2000)), (
                state.record()
            )
