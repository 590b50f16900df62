"""Following a game from one seat gives that seat's view, and refuses what cannot have happened."""

import re
from pathlib import Path

import pytest

import gourdian
from gourdian.model.observer import SHOWING, Observer
from tests.pumpkin.samples import GOURDS, position_text
from tests.table.games import random_game, record_of

FARM = (Path(__file__).parents[2] / "examples" / "farmageddon.toml").read_text()


@pytest.mark.parametrize(
    "company",
    [
        {"crows": "greedy,hungry"},
        {"players": 2},
        {"players": 3},
        {"players": 3, "rules": GOURDS | {"turn_limit": 40}},
        {"game": "farmageddon", "players": 2},
        {"game": "farmageddon", "players": 4},
    ],
    ids=str,
)
@pytest.mark.parametrize("deal", range(2))
def test_what_a_seat_sees_gives_exactly_its_view(company, deal):
    whole = random_game(deal, **company)
    viewer, write = deal % whole.variant.seats, whole.variant.write_position
    seen = record_of(whole.seen_by(viewer).dumps())
    for ours, theirs in zip(seen.steps, whole.steps, strict=True):
        assert write(ours.before) == write(theirs.before.view(viewer))
    assert seen.state().is_over
    assert seen.state().scores == whole.state().scores


@pytest.mark.parametrize("company", [{"players": 3}, {"game": "farmageddon", "players": 3}], ids=str)
def test_the_move_made_is_among_the_choices(company):
    seen = random_game(5, most_moves=60, **company).seen_by(0)
    for step in seen.steps:
        move = step.text.partition(f" {SHOWING}")[0]
        uses_several_cards = move.startswith("offer") or (move.startswith("discard") and move.count(" ") > 1)
        if not uses_several_cards and move != "draw ?":
            assert move in seen.variant.observer(0).possible_moves(step.before)


@pytest.mark.parametrize("company", [{"crows": "aggressive,shy"}, {"players": 2}, {"players": 3}], ids=str)
def test_a_half_remembered_game_can_be_followed_to_its_end(company):
    whole = random_game(1, **company)
    first = next(n for n, step in enumerate(whole.steps) if step.text.startswith("discard")) + 1
    view = gourdian.State(whole.variant, whole.steps[first].before).view(0).dumps()
    forgotten = re.sub(r"discard = .*", lambda line: re.sub(r"\d", '"?"', line[0]), view)
    seen = record_of(f"viewer = 1\n{forgotten}")
    assert '"?"' in seen.dumps().partition("discard =")[2]
    for step in whole.steps[first:]:
        seen.push(whole.variant.observer(0).seen(step.before, step.code))
    assert (seen.state().is_over, seen.state().scores) == (True, whole.state().scores)


@pytest.mark.parametrize("company", [{"players": 3}, {"game": "farmageddon", "players": 3}], ids=str)
def test_sampled_worlds_allow_and_show_just_what_built_ones_do(company, monkeypatch):
    seen = random_game(2, most_moves=70, **company).seen_by(0)
    observer, write, texts = (
        seen.variant.observer(0),
        seen.variant.write_position,
        [step.text for step in seen.steps],
    )

    def outcome(view, text):
        try:
            sighting = observer.follow(view, text)
        except gourdian.GourdianError as fault:
            return str(fault)
        return sighting.text, write(sighting.view)

    trials = [(step.before, text) for n, step in enumerate(seen.steps) for text in texts[n::40]]
    sampled = [outcome(*trial) for trial in trials]
    monkeypatch.setattr(Observer, "_sampled_determinization", lambda *_: None)
    assert sampled == [outcome(*trial) for trial in trials]


def two_players(moves, **keys):
    keys = {"players": 2, "seat": 2, "hands": [[4, 5, 8], ["?"] * 3], "viewer": 1} | keys
    return position_text("7 3 1X 1Y 1", moves=moves, **keys)


def test_forgotten_discards_stay_unknown():
    state = gourdian.loads(two_players("play 4 e4, crow Y h4, discard 7, draw ?, draw ?", discard=["?", "?"]))
    assert 'discard = [7, "?", "?"]' in state.dumps()
    assert 'hands = [[4, 5, 8], ["?", "?", "?"]]' in state.dumps()


def farm(moves):
    hand = FARM.replace('"subsidizer", "worms"', '"futures", "worms"')
    return f'viewer = 1\nmoves = "{moves}"\n{hand}'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (two_players("play 8 d4"), "seat 2 cannot hold the 8"),
        (two_players("play 4 d4"), "a 4 goes on a 3"),
        (two_players("pass"), "pass showing"),
        (two_players("pass showing 6 6"), "holds 3 cards"),
        (two_players("pass showing 4 6 6"), "a card can be played"),
        (two_players("play 4 e4 showing 3"), "no new cards"),
        (two_players("draw ?"), "a card is to be played"),
        (two_players("draw ?", viewer=None), "viewer = 1"),
        (two_players("", viewer=2), "does not give the hand of seat 2"),
        (two_players("", deal=1), "follows real cards"),
        (two_players("", viewer=None, deal=1, played_by=["human", "hrad"]), "did you mean 'hard'"),
        (two_players("play 4 e4, crow X h4, keep, draw ?", seat=1), "needs the card's name"),
        (two_players("play 4 e4, crow X h4, keep, draw 8", seat=1), "the deck has no 8"),
        (farm("futures 2"), "futures 2 showing"),
        (farm("futures 2 showing corn"), "3 crop cards and 2 Farmer cards"),
        (farm("futures 3 showing corn corn thresher"), "seat 3 cannot hold"),
        (farm("compost wheat c, end, draw ?, draw ?, plant ? b"), "compost ? a"),
        (farm("compost wheat c, end, draw ?, draw ?, compost ? b"), "space b has no crop"),
    ],
)
def test_what_no_world_allows_is_refused_with_the_reason(text, words):
    with pytest.raises(gourdian.PositionError) as fault:
        gourdian.loads(text)
    assert words in str(fault.value)
