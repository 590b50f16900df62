"""Each `why` says what the search or the play-outs found."""

import re

import pytest

import gourdian
from tests.engine.positions import after, example
from tests.farmageddon.samples import crop, table
from tests.pumpkin.samples import position


def said(turn):
    return " ".join(turn.why)


@pytest.mark.parametrize("name", ["midgame", "endgame", "two-players", "farmageddon", "farmageddon-offer"])
def test_every_turn_has_short_reasons_which_repeat_with_the_seed(name):
    state = example(name)
    hint, again = (gourdian.hint(state, iterations=200, top=8, moves=[state.legal_moves()[-1]]) for _ in "12")
    turns = (*hint.turns, *hint.asked, *hint.alternatives)
    assert turns == (*again.turns, *again.asked, *again.alternatives)
    for turn in turns:
        assert 1 <= len(turn.why) <= 5
        assert all(re.fullmatch(r"[A-Z].{10,200}\.", reason) for reason in turn.why), turn.why


def test_seeds_now_and_later_add_up_to_the_value():
    state = example("midgame")
    for turn in gourdian.hint(state, iterations=1).turns:
        now, later = map(
            float, re.match(r"Gains (\d+) seeds? now, with about (\S+) to", turn.why[0]).groups()
        )
        assert now == after(state, turn).scores[0] - state.scores[0]
        assert state.scores[0] + now + later == pytest.approx(turn.value, abs=0.051)


def test_the_chance_of_being_stuck_is_counted_over_the_draws():
    def chance_of_stop(state):
        if not state.is_chance:
            return "stop" in map(str, state.legal_moves())
        total = 0
        for draw, odds in state.chance_outcomes():
            state.push(draw)
            total += odds * chance_of_stop(state)
            state.pop()
        return total

    state = position("2A 3 2H/2 1 2", hand=[2, 6, 7], discard=[1, 1, 1])
    turns = gourdian.hint(state, iterations=1, engine="expectimax", top=100).turns
    risks = {turn: chance_of_stop(after(state, turn)) for turn in turns}
    assert any(risks.values())
    for turn, risk in risks.items():
        assert (f"with no card to play, is {risk:.0%}" in said(turn)) == bool(risk), turn


def test_a_scarecrow_says_what_it_keeps_away():
    hint = gourdian.hint(example("midgame"), iterations=1, moves=["play 3 f4, scarecrow f4"])
    assert "Without the scarecrow, Aggressive would be on f4" in said(hint.asked[0])


def test_a_play_that_is_set_up_is_named():
    best, second = gourdian.hint(example("endgame"), iterations=5000, top=2).turns
    assert "Sets up a play: your next card is the 7 on d4" in said(best)
    assert "After the best turn, your next card is the 7 on d4" in said(second)


def test_a_rivals_threat_is_named():
    state = position("7 3 1X 1Y 1", players=2, hands=[[2, 4, 6], [8, 2, 3]], scores=[20, 27])
    hint = gourdian.hint(state, iterations=800, moves=["play 4 e4, crow X e4"])
    assert re.search(r"The other seat answers with \d", said(hint.asked[0]))


def test_selling_a_ripe_crop_is_explained_by_what_would_befall_it():
    """The price is more than the squash pays, and the buyer's one Farmer card is a Thresher."""
    state = gourdian.loads("""
        game = "farmageddon"
        seat = 1
        offer = { from = 2, gives = "thresher $20", asks = "space-a" }
        players = [{ money = 13, hand = ["corn"] }, { money = 24, unseen_crops = 5, unseen_farmers = 1 }]
        spaces.a = { crop = "squash", owner = 1, compost = 4 }
        face_down = 5
    """)
    accept, _ = gourdian.hint(state, iterations=200).turns
    assert "After 'decline', seat 2 destroys your Uber Squash with Thresher" in said(accept)
    assert "you harvest nothing" in said(accept)


def test_a_move_that_the_turn_cannot_do_without_is_not_said_to_have_no_effect():
    state = table("wheat", a=crop("squash", 2), b=crop("corn", 2, 2), c=crop("corn", 2, 2), crop_deck=0)
    [best] = gourdian.hint(state, iterations=200, top=1, moves=["compost wheat a, end"]).asked
    assert "play-outs" in said(best)
    assert "Leaving out" not in said(best)


def test_several_rivals_money_is_listed_as_people_write_it():
    [best] = gourdian.hint(table("", "", "", "", money=(0, 18, 52, 44)), iterations=1, top=1).turns
    assert best.why[0].startswith("Leaves you on $0, against $18, $52 and $44;")


def test_reasons_do_not_change_the_search():
    plain, explained = (
        gourdian.hint(example("two-players"), iterations=300, explain=e) for e in (False, True)
    )
    assert [(t.moves, t.value, ()) for t in explained.turns] == [
        (t.moves, t.value, t.why) for t in plain.turns
    ]


def test_help_for_a_rivals_crop_is_explained_by_the_turn_without_it():
    [best] = gourdian.hint(example("farmageddon"), iterations=300, top=1, moves=["worms c"]).asked
    bought = re.search(r"'worms c' frees room .* Farmer cards \((\S+), against (\d\.\d)", said(best))
    assert float(bought[1]) == float(bought[2]) + 1
