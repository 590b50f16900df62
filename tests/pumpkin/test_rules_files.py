import pytest

import gourdian
from tests.pumpkin.samples import deck_of, position


def six(**face):
    return {"cards": {"6": face}}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"hungry_crow": "lowest"}, "hungry_crow"),
        ({"power": {}}, "did you mean 'powers'"),
        ({"powers": {"refresh": -1}}, "powers.refresh"),
        ({"powers": {"scarecrow": 3}}, "true or false"),
        ({"turn_limit": 0}, "turn_limit"),
        ({"cards": {"9": {"copies": 1}}}, "not a card"),
        (deck_of(6), "takes 7"),
        (deck_of(12, 1), "takes 2"),
        (deck_of(21), "limit of 20"),
        (deck_of(20, 30, 30), "limit of 80"),
        (deck_of(7, 2, 2, 1, 0, 0, 0, 1), "three cards"),
        ({"cards": {"crook": {"copies": 7}}}, "only 6"),
        (six(ability="fly"), "ability"),
        (six(where="nearby"), "where"),
        (six(which=[]), "which"),
        (six(ability="move", where="patch"), "only for"),
        (six(ability="sequence", include_self=True), "only for"),
        (six(recycles="any"), "only a gourd"),
        (six(name="Blaze"), "another card"),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(rules, cause):
    with pytest.raises(gourdian.RulesError, match=cause):
        gourdian.new(rules=rules)


def test_every_player_needs_three_cards():
    rules = deck_of(7, 2, 2, 2, 2, 2, 1, 1)
    assert gourdian.new(players=2, rules=rules, deal=0).phase == "play"
    with pytest.raises(ValueError, match="cards"):
        gourdian.new(players=3, rules=rules)


@pytest.mark.parametrize(
    ("face", "seeds"), [({"name": "Wart"}, 4), ({"base": 5}, 5), ({"which": "white"}, 1)]
)
def test_any_scoring_key_replaces_the_whole_ability(face, seeds):
    assert position("3 5 1A 1H 1", "play 6 e4", hand=[6, 7, 8], rules=six(**face)).scores == (20 + seeds,)


def test_a_file_means_the_same_as_its_keys_and_warns_of_an_odd_total(tmp_path):
    (path := tmp_path / "mine.toml").write_text("[Cards.6]\r\ncopies = 4\r\n", encoding="utf-16")
    with pytest.warns(gourdian.GourdianWarning, match="45"):
        state = gourdian.new(deal=3, rules=path)
    assert state.dumps() == gourdian.new(deal=3, rules=six(copies=4)).dumps()


def test_a_position_carries_its_rules():
    state = gourdian.loads(position("3 5 1A 1H 1", hand=[6, 7, 8], rules=six(base=11)).dumps())
    state.push("play 6 e4")
    assert state.scores == (31,)
