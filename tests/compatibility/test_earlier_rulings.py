"""A file in format 1 or 2 keeps the rulings of the releases that wrote it. Any other gets today's."""

import re
from pathlib import Path

import pytest

import gourdian
from gourdian.games.catalogue import variant_with_hash
from gourdian.model import variant_of
from tests.pumpkin.samples import GOURDS, deck_of

SAMPLES = Path(__file__).with_name("samples")
RELEASED_FARM, RELEASED_GOURDS = "f696fed5a828675a", "42557e31d339e302"
EARLIER_FARM = {"reshuffle_farmers": False, "ending": "last_harvests"}


def sample(name):
    return (SAMPLES / f"{name}.toml").read_text(encoding="utf-8")


def rules_of(state):
    return variant_of(state).rules


@pytest.mark.parametrize(
    ("name", "rulings"),
    [
        ("farmageddon-position-1", EARLIER_FARM),
        ("farmageddon-record-1", EARLIER_FARM),
        ("farmageddon-reshuffle-record-1", {"ending": "last_harvests"}),
        ("gourds-record-1", {"spent_gourds": "return"}),
        ("pumpkin-record-1", {}),
        ("farmageddon-position-3", {}),
        ("gourds-position-3", {}),
    ],
)
def test_a_file_keeps_its_rulings_and_so_does_a_new_save_of_it(name, rulings):
    state = gourdian.loads(sample(name))
    for game in (state, gourdian.loads(state.record()), gourdian.loads(state.dumps())):
        overlay = rules_of(game).overlay()
        assert {key: overlay[key] for key in overlay.keys() & {*EARLIER_FARM, "spent_gourds"}} == rulings
        assert game.to_dict() == state.to_dict()


def test_a_game_whose_gourds_returned_plays_to_its_turn_limit():
    table = gourdian.loads(sample("gourds-record-1")).to_dict()
    assert (table["phase"], table["turn"], table["set_aside"]) == ("over", 14, [])


@pytest.mark.parametrize("name", ["farmageddon-position-3", "gourds-position-3"])
def test_a_position_in_format_3_reads_back_as_it_is(name):
    assert gourdian.loads(sample(name)).dumps() == sample(name)


def test_a_typed_file_has_no_format_and_gets_todays_rulings():
    typed = re.sub("format = 1\n", "", sample("farmageddon-position-1"))
    assert rules_of(gourdian.loads(typed)).overlay() == {}


def test_rules_that_are_given_change_only_the_rulings_that_they_state():
    state = gourdian.loads(sample("farmageddon-position-1"), rules={"ending": "rulebook"})
    assert rules_of(state).overlay() == {"reshuffle_farmers": False}


def test_an_earlier_record_agrees_with_the_typed_rules_that_it_was_played_by():
    state = gourdian.loads(sample("gourds-record-1"), rules=GOURDS | {"turn_limit": 14})  # with no warning
    assert state.is_over


def test_an_earlier_position_may_lack_the_turn():
    text = gourdian.loads(sample("gourds-record-1")).dumps().replace("turn = 14\n", "")
    assert gourdian.loads(text.replace("format = 3", "format = 1")).to_dict()["turn"] == 0


def test_earlier_rulings_have_the_hash_that_fits_and_match_files_know_them_by():
    assert rules_of(gourdian.new("farmageddon", rules=EARLIER_FARM)).hash == RELEASED_FARM
    assert rules_of(gourdian.new(rules=SAMPLES / "gourds-rules-1.toml")).hash == RELEASED_GOURDS
    assert rules_of(gourdian.new(rules=GOURDS | {"spent_gourds": "return"})).hash == RELEASED_GOURDS


def test_a_rules_file_in_format_3_has_todays_rulings():
    assert variant_of(gourdian.new(rules=SAMPLES / "gourds-rules-3.toml")) == variant_of(
        gourdian.new(rules=GOURDS)
    )


def test_rules_that_spent_gourds_does_not_touch_keep_their_hash():
    assert rules_of(gourdian.new(players=2, rules=GOURDS)).hash == RELEASED_GOURDS
    assert rules_of(gourdian.new(rules={"spent_gourds": "return"})).hash == "3b95522ec5998e06"


def test_earlier_rules_without_gourds_settle_nothing_about_them():
    assert "spent_gourds" not in rules_of(gourdian.new(rules=deck_of(13, 8) | {"format": 1})).overlay()


@pytest.mark.parametrize("rulings", [{}, EARLIER_FARM, {"ending": "last_harvests"}])
def test_a_hash_tells_which_rulings_a_file_was_played_under(rulings):
    played = variant_of(gourdian.new("farmageddon", rules=rulings))
    assert variant_with_hash(variant_of(gourdian.new("farmageddon")), played.rules.hash) == played
    other = variant_of(gourdian.new("farmageddon", rules={"hand_limit": 5}))
    assert variant_with_hash(other, played.rules.hash) is None
