"""What a final score is worth."""

from threading import Event

import pytest

import gourdian
from gourdian.runtime import finish
from gourdian.session import score_worth
from tests.pumpkin.samples import GOURDS
from tests.session.sessions import SHORT_FARM, dealt, followed, play_turns


def worth_of(record, **limits):
    return finish(score_worth(record, **limits))


def finished(*arguments, **settings):
    return play_turns(dealt(*arguments, **settings), 1000).record


def test_the_same_deal_is_what_the_engine_scores_in_a_match():
    record = finished(deal=0)
    worth = worth_of(record, games=12, time=600)
    [seat] = worth.seats
    assert (
        seat.same_deal == gourdian.match(["instant"], crows="aggressive,hungry", deals=1).agents[0].mean_score
    )
    assert (worth.games, len(set(seat.scores)) > 3) == (12, True)
    assert seat.below == sum(score < record.now.scores()[0] for score in seat.scores)
    assert f"the engine scores {seat.same_deal}." in worth.sentences()[0]
    assert worth.sentences()[1].startswith("On 12 other deals")
    assert f"is above {seat.below} of those" in worth.sentences()[1]


def test_real_cards_have_no_same_deal():
    worth = worth_of(followed(finished(players=2, level="easy"), seat=2).record, games=10, time=600)
    assert [(seat.player, seat.same_deal) for seat in worth.seats] == [(1, None)]
    assert "same deal" not in " ".join(worth.sentences())


def test_each_person_is_compared_in_their_own_seat_under_the_rules_in_use():
    rules = SHORT_FARM | {"starting_money": 500, "starting_crops": 2}
    worth = worth_of(finished("farmageddon", 3, rules, humans=2, seat=3, level="easy"), games=2, time=600)
    assert [seat.player for seat in worth.seats] == [0, 2]
    assert min(score for seat in worth.seats for score in seat.scores) > 200
    assert "against easy engines" in " ".join(worth.sentences())


def test_a_turn_limit_is_mentioned():
    record = finished(rules=GOURDS | {"spent_gourds": "return", "turn_limit": 10})
    assert record.variant.notes[0] in worth_of(record, games=1).sentences()


def test_it_can_be_stopped_and_then_claims_nothing():
    stop = Event()
    stop.set()
    worth = worth_of(finished(), stop=stop)
    assert (worth.games, worth.seats[0].same_deal, worth.seats[0].median) == (0, None, None)
    assert "too few" in worth.sentences()[0]


def test_an_unfinished_game_is_refused():
    with pytest.raises(gourdian.GourdianError, match="not over"):
        worth_of(dealt().record)
