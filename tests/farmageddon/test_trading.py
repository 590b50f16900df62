"""Offers are valued by whether they would be taken, refusals are remembered, and nothing is given away."""

from pathlib import Path

import pytest

import gourdian
from gourdian.games import read_draft
from gourdian.matches.agents import AgentSpec
from tests.farmageddon.samples import crop, play, position_text, table

FAULTS = Path(__file__).with_name("faults")
SEARCHES = ["auto:iterations=200,memory=4", "ismcts:iterations=200,memory=4"]
AGENTS = ["simple", "instant", *SEARCHES]


def turn_of(agent, state):
    codes = AgentSpec.parse(agent).build(state._variant).moves(state.view(state.player), None)
    return [state._variant.move_text(code) for code in codes]


def first_moves(state, **options):
    hint = gourdian.hint(state, top=1000, memory=4, explain=False, **options)
    return [str(turn.moves[0]) for turn in hint.turns]


@pytest.mark.parametrize("engine", ["auto", "ismcts"])
def test_an_offer_that_would_be_declined_saves_no_lost_game(engine):
    state = gourdian.load(FAULTS / "hopeless-offer.toml")
    hint = gourdian.hint(state, engine=engine, iterations=3000, memory=4)
    assert str(hint.turns[0].moves[0]) == "compost wheat c"
    assert hint.value < 0.03


def test_nor_does_one_that_is_asked_about():
    state = gourdian.load(FAULTS / "hopeless-offer.toml")
    [offer] = gourdian.hint(state, iterations=3000, moves=["offer 1 $7 for space-a"], memory=4).asked
    assert offer.value < 0.01


def test_an_offer_just_declined_is_not_repeated():
    state = gourdian.load(FAULTS / "declined-offer.toml")
    for position in (state, gourdian.loads(state.dumps())):
        assert not [move for move in first_moves(position, iterations=500) if move.endswith("for space-c")]


def test_nor_is_a_worse_one_but_a_better_one_may_be():
    def bids(*prices):
        state = table("", "", a=crop("squash", 2, 4), money=(20, 0), crop_deck=0)
        for price in prices:
            play(state, f"offer 2 ${price} for space-a, decline")
        return {move for move in first_moves(state, engine="ismcts", iterations=1500) if "space-a" in move}

    assert bids(6) == {"offer 2 $7 for space-a", "offer 2 $11 for space-a"}
    assert bids(8) == {"offer 2 $11 for space-a"}
    assert bids(1, 12) == set()


def test_refusals_are_saved_and_last_for_the_turn():
    state = play(table("rotation", "corn", "corn"), "offer 3 rotation for $2, decline, offer 2 $1 for corn")
    nothing = {"cards": [], "spaces": [], "money": 0}
    refusal = {"to": 3, "gives": nothing | {"cards": ["rotation"]}, "asks": nothing | {"money": 2}}
    for position in (state, state.view(1), gourdian.loads(state.dumps())):
        assert position.to_dict()["declined"] == [refusal]
    assert 'declined = [{ to = 3, gives = "rotation", asks = "$2" }]' in state.dumps()
    assert play(state, "accept, plant corn a, end").to_dict()["declined"] == []


def test_a_draft_keeps_the_refusals_that_still_fit():
    state = play(table("corn", "corn"), "offer 2 $1 for corn, decline")

    def redrafted(**changes):
        return read_draft(state.to_dict() | changes, state._variant.rules).state

    assert redrafted().dumps() == state.dumps()
    assert redrafted(seat=2).to_dict()["declined"] == redrafted(offers_made=0).to_dict()["declined"] == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"declined": [{"to": 1, "gives": "$1", "asks": "corn"}]}, "went to other seats"),
        ({"declined": [{"to": 2, "gives": "$1", "asks": "corn"}] * 4}, "only the first 3"),
        ({"declined": [{"to": 2, "gives": "$1", "asks": "corn"}], "offers_made": 0}, "offers_made"),
    ],
)
def test_impossible_refusals_are_refused(keys, message):
    with pytest.raises(gourdian.PositionError, match=message):
        gourdian.loads(position_text("corn", **keys))


def answers_to_a_beggar(engine):
    state = play(gourdian.new("farmageddon", players=3, deal=1), "offer 2 nothing for $1")
    options = {"engine": engine, "iterations": 10, "explain": False, "memory": 4}
    return [gourdian.hint(state, seed=seed, **options).turns for seed in range(20)]


@pytest.mark.parametrize("engine", ["auto", "ismcts"])
def test_a_short_search_gives_a_beggar_nothing(engine):
    assert {str(turns[0].moves[0]) for turns in answers_to_a_beggar(engine)} == {"decline"}


def test_an_acceptance_that_leads_only_by_noise_shows_its_estimate_with_a_caution():
    acceptances = [turns[1] for turns in answers_to_a_beggar("ismcts")]
    assert any(turn.caution for turn in acceptances)
    assert all(bool(turn.caution) == (turn.gap < 0) for turn in acceptances)


@pytest.mark.parametrize("agent", AGENTS)
def test_a_lost_player_gives_nothing_away(agent):
    assert turn_of(agent, gourdian.load(FAULTS / "gives-all.toml")) == ["decline"]


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize("money", [(90, 10), (10, 90)])
@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("nothing for $1", "decline"),
        ("space-a for $7", "decline"),
        ("rotation for $1", "decline"),
        ("$5 for nothing", "accept"),
    ],
)
def test_a_decided_game_does_not_change_an_answer(agent, money, offer, answer):
    state = table("thresher rotation", "", a=crop("squash", 1, 1), money=money, crop_deck=0)
    assert turn_of(agent, play(state, f"offer 2 {offer}")) == [answer]


@pytest.mark.parametrize("agent", ["instant", SEARCHES[0]])
def test_an_offer_that_helps_both_sides_is_made_and_taken(agent):
    """Seat 1 has compost and no space, and two rivals have a Squash that they cannot finish."""
    spaces = {"a": crop("squash", 2), "b": crop("squash", 3, 2), "c": crop("corn", 4)}
    state = table("wheat wheat corn corn", "wheat", "corn", "corn", money=(15, 10, 10, 10), **spaces)
    [offer] = turn_of(agent, state)
    assert offer.startswith("offer")
    assert turn_of("instant", play(state, offer)) == ["accept"]


def test_a_generous_offer_that_is_on_no_menu_is_taken():
    state = play(table("wheat", "wheat corn corn", money=(30, 10)), "offer 2 $20 for wheat corn")
    assert [turn_of(agent, state) for agent in AGENTS] == [["accept"]] * len(AGENTS)


@pytest.mark.parametrize(("players", "trades"), [(2, False), (3, True)])
def test_instant_trades_unless_no_trade_can_help_both(tmp_path, players, trades):
    gourdian.match(["instant"] * players, game="farmageddon", deals=2, luck=False, out=tmp_path / "games")
    moves = (tmp_path / "games").read_text()
    assert (", offer" in moves, ", accept" in moves) == (trades, trades)


def test_with_two_players_no_offer_is_advised():
    state = table("rotation futures wheat corn", "thresher subsidizer worms", a=crop("melons", 2))
    offers = [str(move) for move in state.legal_moves() if str(move).startswith("offer")]
    for some in (offers[start : start + 32] for start in range(0, len(offers), 32)):
        assert gourdian.hint(state, iterations=50, moves=some, explain=False).turns[0].offer is None
