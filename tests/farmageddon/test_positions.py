"""Position and rules files: what is refused and why, and what is forgiven."""

import pytest

import gourdian
from tests.farmageddon.samples import crop, decks, hand_of, keys_of, play, position_text, table

ONE = {"money": 1, "hand": []}
OFFER = {"from": 2, "gives": "$1", "asks": "nothing"}


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ({"players": [ONE]}, "players", "two to four"),
        ({"players": [ONE] * 5}, "players", "two to four"),
        ({"players": [ONE, {"money": 1}]}, "hand", "list the cards"),
        ({"players": [ONE, ONE | {"hand": ["cron"]}]}, "hand", "did you mean 'corn'"),
        ({"players": [ONE, ONE | {"unseen_farmers": 41}]}, "", "1 Farmer card more"),
        ({"money": (-1, 0)}, "money", "-1"),
        ({"seat": 3}, "seat", "1 to 2"),
        ({"sead": 1}, "sead", "did you mean 'seat'"),
        ({"direction": "up"}, "direction", "clockwise"),
        ({"gone": ["rotation"] * 4}, "", "too many of Crop Rotation"),
        ({"face_down": 61}, "", "1 crop card more"),
        ({"face_down": ["worms"]}, "face_down", "only crop cards"),
        ({"farmer_deck": 39}, "farmer_deck", "leaves 40"),
        ({"spaces": {"d": {}}}, "spaces", "a, b, c"),
        ({"a": crop("worms")}, "spaces.a.crop", "not a crop"),
        ({"a": crop("corn", owner=3)}, "spaces.a.owner", "1 to 2"),
        ({"b": crop("corn", compost=3)}, "spaces.b.compost", "0 to 2"),
        ({"c": {"compost": 1}}, "spaces.c.compost", "no `crop`"),
        ({"a": {"manure": 4}}, "spaces.a.manure", "0 to 3"),
        ({"a": crop("corn", bumpers=2), "gone": ["bumper"]}, "gone", "2 of 'bumper'"),
        ({"phase": "answer"}, "phase", "offer"),
        ({"phase": "take"}, "looking_at", "another seat"),
        ({"phase": "over"}, "phase", "crop deck is empty"),
        ({"phase": "draw"}, "draws_due", "still to draw"),
        ({"phase": "deal", "seat": 2}, "phase", "order of the seats"),
        ({"offers_made": 4}, "offers_made", "0 to 3"),
        ({"busy": True, "quiet": [2]}, "quiet", "in this turn"),
        ({"offer": OFFER | {"from": 1}}, "offer", "one player to another"),
        ({"offer": OFFER | {"gives": "corn"}}, "offer", "no Sluggo Corn"),
        ({"offer": OFFER | {"asks": "space-a"}}, "offer", "no crop on space a"),
        ({"memory": [{"seat": 1, "of": 2, "holds": ["corn"]}]}, "memory", "does not fit"),
        ({"memory": [{"seat": 1, "composted": ["corn"]}]}, "memory", "does not fit"),
    ],
)
def test_an_impossible_position_is_refused_with_its_place_and_cause(tmp_path, keys, place, cause):
    path = tmp_path / "farm.toml"
    path.write_text(position_text(**keys))
    with pytest.raises(gourdian.PositionError) as refusal:
        gourdian.load(path)
    assert [part for part in ("farm.toml", place, cause) if part not in str(refusal.value)] == []


def test_past_the_opening_the_compost_must_be_accounted_for():
    with pytest.raises(gourdian.PositionError, match="face_down"):
        gourdian.loads(position_text(gone=["corn"]).replace("face_down = 0", ""))
    assert keys_of(table(gone=["corn"], crop_deck=50))["face_down"] == 9


def test_cards_go_by_their_printed_names_in_any_case_and_order():
    typed = {"money": 10, "hand": ["Dust Bowl", "MELON", "Hyper Wheat", "dust_bowl", "farm-futures"]}
    state = table(players=[typed, ONE])
    assert hand_of(state, 0) == {"wheat": 1, "melons": 1, "dust-bowl": 2, "futures": 1}


def test_counterclockwise_is_anticlockwise():
    assert play(table("", "", "", direction="counterclockwise"), "end").player == 2


def test_an_offered_card_need_not_be_listed_in_an_unseen_hand():
    state = table(players=[ONE, {"money": 1, "unseen_farmers": 2}], offer=OFFER | {"gives": "worms"})
    assert hand_of(play(state, "accept"), 0) == {"worms": 1}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  PLANT Sluggo Corn  B", "plant corn b"),
        ("Dust Bowl", "dust-bowl"),
        ("offer 2 $3 a corn for $1 worms", "offer 2 corn space-a $2 for worms"),
        ("offer 2 corn for", "offer 2 corn for nothing"),
    ],
)
def test_moves_are_read_forgivingly(typed, meant):
    assert str(table("corn dust-bowl", a=crop("wheat")).parse_move(typed)) == meant


@pytest.mark.parametrize(
    "text",
    [
        *("", "plant", "plant corn d", "plant worms a", "harvest", "end now", "futures 5", "thresher"),
        *("rotation a", "offer 2 corn", "offer 0 corn for $1", "offer 2 a a for $1", "offer 2 $-1 for corn"),
    ],
)
def test_what_is_no_move_is_said_to_be_none(text):
    with pytest.raises(gourdian.InvalidMoveError, match="is not a move"):
        table("corn").parse_move(text)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("hand_limit = 0", ["hand_limit", "1 to 20"]),
        ("hand_limt = 5", ["hand_limt", "did you mean 'hand_limit'"]),
        ("crops.corn.compost = 0", ["crops.corn.compost", "1 to 9"]),
        ("crops.worms.copies = 1", ["crops.worms", "not a crop card"]),
        ("crops.wheat.copies = 200", ["crops", "limit of 200"]),
        ("farmers = { manure = 1, foul_manure = 2 }", ["farmers", "same card"]),
        ('game = "pumpkin"', ["game", "not for farmageddon"]),
    ],
)
def test_bad_rules_are_refused_with_their_place_and_cause(tmp_path, rules, words):
    path = tmp_path / "house.toml"
    path.write_text(rules)
    with pytest.raises(gourdian.RulesError) as refusal:
        gourdian.new("farmageddon", rules=path)
    assert [word for word in ["house.toml", *words] if word not in str(refusal.value)] == []


def test_the_decks_must_be_enough_to_deal():
    rules = decks([4] * 4, [1] * 8)
    assert gourdian.new("farmageddon", players=3, rules=rules).scores == (10, 10, 10)
    with pytest.raises(gourdian.RulesError, match="too few crop cards"):
        gourdian.new("farmageddon", players=4, rules=rules)


def test_a_written_position_carries_its_changed_rules():
    state = table(a=crop("corn", 1, 2), rules={"crops": {"Sluggo Corn": {"pays": 9}}, "hand_limit": 7})
    assert keys_of(state)["rules"] == {"crops": {"corn": {"pays": 9}}}
    assert play(gourdian.loads(state.dumps()), "harvest a").scores == (19, 10)
