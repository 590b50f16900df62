"""Hints: where they stop, what they may know, and plain cases that they must get right."""

import numpy as np
import pytest

import gourdian
from tests.farmageddon.samples import crop, last_harvests, play, table, texts

ENGINES = ["ismcts", "auto"]


def hint(state, engine, iterations=300, **options):
    return gourdian.hint(state, engine=engine, iterations=iterations, memory=4, **options)


def best(state, engine, iterations=300):
    return texts(hint(state, engine, iterations).turns[0].moves)


@pytest.mark.parametrize("engine", ENGINES)
def test_hidden_cards_do_not_change_a_hint(engine):
    one, other = (
        table("corn wheat futures thresher", theirs, a=crop("melons", 2, 1), face_down=[buried])
        for theirs, buried in [("squash squash subsidizer", "wheat"), ("wheat corn rotation", "melons")]
    )
    assert hint(one, engine).turns == hint(other, engine).turns
    assert hint(play(one, "futures 2"), engine).turns != hint(play(other, "futures 2"), engine).turns


@pytest.mark.parametrize("engine", ENGINES)
def test_a_plan_stops_at_the_first_thing_not_yet_known(engine):
    state, endings = table("wheat futures", "corn worms", a=crop("corn", 1, 1), face_down=1), set()
    spaces = {"a": crop("squash", 2), "b": crop("squash", 3, 2), "c": crop("corn", 4)}
    with_a_seller = table("wheat wheat corn corn", "wheat", "corn", "corn", money=(15, 10, 10, 10), **spaces)
    for start in (state, play(state.copy(), "compost wheat a"), with_a_seller):
        for turn in hint(start, engine, 600, top=1000).turns:
            *earlier, last = (move.split()[0] for move in texts(turn.moves))
            assert not {"futures", "offer", "buy", "end"} & set(earlier)
            endings.add(last)
            play(start.view(0).sample(np.random.default_rng(0)), ", ".join(texts(turn.moves)))
    assert endings == {"futures", "offer", "buy", "end"}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("$10 space-a for nothing", "accept"),
        ("nothing for $10 space-b", "decline"),
        ("$1 for space-b", "decline"),
    ],
)
def test_a_hint_takes_a_gift_and_refuses_robbery(engine, offer, answer):
    state = table("corn", "corn", a=crop("squash", 1, 4), b=crop("squash", 2, 4), crop_deck=8)
    assert best(play(state, f"offer 2 {offer}"), engine) == [answer]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_hint_finds_the_only_winning_combination(engine):
    state = last_harvests("subsidizer worms", money=(7, 5), a=crop("squash", 2, 2), loose=(0, 2))
    assert {"subsidizer a", "worms a", "harvest a"} <= set(best(state, engine, 2000))


def test_a_hint_needs_the_movers_own_hand():
    with pytest.raises(gourdian.UnknownCardsError, match="seat 1"):
        hint(gourdian.loads(table("corn").view(1).dumps()), "ismcts")
