"""The ruling `ending`."""

import pytest

import gourdian
from gourdian.model import variant_of

LAST_HARVESTS = {"ending": "last_harvests"}


def why_over(state):
    return variant_of(state).presenter.why_over(state.to_dict())


def table(rival="", compost=4, crop_deck=0, rules=None):
    """Seat 1 leads and has nothing to do. Seat 2 would overtake by harvesting its squash."""
    text = f"""
        game = "farmageddon"
        seat = 1
        crop_deck = {crop_deck}
        gone = []
        players = [{{ money = 20, hand = [] }}, {{ {rival} hand = [], money = 10 }}]
        spaces.a = {{ crop = "squash", owner = 2, compost = {compost} }}
    """
    return gourdian.loads(text, rules=rules)


@pytest.mark.parametrize(
    ("state", "ends"),
    [
        (table(), True),
        (table("unseen_farmers = 2,"), True),
        (table("loose_compost = 1,"), True),
        (table(compost=3), True),
        (table("loose_compost = 1,", compost=3), False),
        (table("unseen_crops = 1,"), False),
        (table(crop_deck=1), False),
        (table(rules=LAST_HARVESTS), False),
    ],
)
def test_the_game_ends_with_the_turn_after_which_nobody_can_plant_or_compost(state, ends):
    state.push("end")
    assert state.is_over == ends
    if ends:
        assert "nobody could plant or compost" in why_over(state)
        assert gourdian.loads(state.dumps()).winners == (0,)


def test_last_harvests_can_change_the_winner():
    state = table(rules=LAST_HARVESTS)
    for move in ("end", "harvest a", "end", "end", "end"):
        state.push(move)
    assert state.winners == (1,)
    assert "a whole round" in why_over(state)


def test_a_game_that_can_go_on_cannot_be_given_as_over():
    with pytest.raises(gourdian.PositionError, match="nobody can plant or compost"):
        gourdian.loads('phase = "over"\n' + table("unseen_crops = 1,").dumps())


def test_a_ripe_crop_that_wins_is_harvested_before_the_game_ends():
    text = table().dumps().replace("seat = 1", "seat = 2", 1)
    assert "harvest a" in map(str, gourdian.hint(gourdian.loads(text), iterations=50).turns[0].moves)
