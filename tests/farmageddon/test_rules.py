"""Each card and each ruling, in the smallest position that shows it."""

from collections import Counter

import pytest

import gourdian
from tests.farmageddon.samples import crop, decks, hand_of, keys_of, last_harvests, play, table, texts

MANURED = {"gone": ["manure"]}


def refused(state, move, reason):
    before = state.dumps()
    with pytest.raises(gourdian.IllegalMoveError, match=reason):
        state.push(move)
    assert state.dumps() == before


def legal(state):
    return {move for move in texts(state.legal_moves()) if not move.startswith("offer")}


def space(state, letter="a"):
    return keys_of(state)["spaces"][letter]


def loose(state):
    return [player.get("loose_compost", 0) for player in keys_of(state)["players"]]


def test_the_opening():
    keys = keys_of(gourdian.new("farmageddon", players=4, deal=1))
    assert [(p["money"], len(p["hand"])) for p in keys["players"]] == [(10, 9), (10, 7), (10, 7), (10, 7)]
    assert (keys["seat"], keys["crop_deck"], keys["farmer_deck"]) == (1, 38, 32)


@pytest.mark.parametrize(
    ("name", "need", "pays"), [("wheat", 1, 4), ("corn", 2, 7), ("melons", 3, 10), ("squash", 4, 15)]
)
def test_each_crop_has_its_need_and_its_price(name, need, pays):
    state = table("corn corn", a=crop(name, compost=need - 1))
    refused(state, "harvest a", "needs more compost")
    refused(play(state, "compost corn a"), "compost corn a", "has all its compost")
    assert play(state, "harvest a").scores == (10 + pays, 10)
    assert space(state) == {}


def test_planting_takes_a_held_card_and_a_free_space():
    state = table("corn", a=crop("wheat"))
    refused(state, "plant corn a", "already has a crop")
    refused(state, "plant melons b", "no Jumbo Melons")
    refused(state, "compost corn b", "has no crop")


def test_a_crop_waits_a_turn_for_its_harvest():
    state = play(last_harvests("wheat corn"), "plant wheat a, compost corn a")
    refused(state, "harvest a", "planted in this turn")
    refused(play(state, "end"), "harvest a", "belongs to seat 1")
    assert play(state, "end, harvest a").scores == (14, 10)


def test_loose_compost_feeds_any_crop_and_meets_the_duty():
    state = table("", loose=(1, 0), a=crop("corn", owner=2))
    assert legal(state) == {"compost loose a"}
    refused(play(state, "compost loose a"), "compost loose a", "no loose compost")
    assert legal(state) == {"buy", "end"}


def test_loose_compost_is_no_card():
    assert legal(table("worms " * 4 + "bumper " * 3, loose=(5, 0))) == {"end"}


@pytest.mark.parametrize("move", ["end", "buy", "discard wheat"])
def test_the_duty_bars_the_close_of_the_turn(move):
    refused(table("wheat " * (8 if "discard" in move else 1)), move, "nothing has been composted")


def test_planting_does_not_meet_the_duty_while_a_card_is_left():
    assert "end" not in legal(play(table("corn corn"), "plant corn a"))
    assert "end" in legal(play(table("corn"), "plant corn a"))


def test_the_duty_can_mean_feeding_a_rival():
    full = crop("wheat", owner=2, compost=1)
    assert legal(table("corn", a=full, b=full, c=crop("squash", owner=2))) == {"compost corn c"}


def test_nobody_must_make_room_for_the_duty():
    full = crop("wheat", compost=1)
    state = table("corn thresher", a=full, b=full, c=full)
    assert "end" in legal(state)
    assert "end" not in legal(play(state, "harvest a"))


def test_giving_the_last_crop_card_away_lifts_the_duty():
    assert "end" in legal(play(table("corn"), "offer 2 corn for nothing, accept"))


@pytest.mark.parametrize("owner", [1, 2])
@pytest.mark.parametrize(("compost", "left"), [(0, 1), (1, 2), (4, 2)])
def test_a_thresher_leaves_the_owner_loose_compost(owner, compost, left):
    state = play(table("thresher", a=crop("squash", owner, compost)), "thresher a")
    assert space(state) == {}
    assert loose(state) == ([left, 0] if owner == 1 else [0, left])


@pytest.mark.parametrize("card", ["thresher", "subsidizer", "worms", "bumper"])
def test_a_card_needs_a_crop_to_act_on(card):
    refused(table(card), f"{card} a", "has no crop")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_manure_outlasts_its_turn_by_two(players):
    state, lasts = play(last_harvests(*["manure"] * players, busy=True), "manure a"), []
    for _ in range(3):
        lasts.append(space(state)["manure"])
        state.push("end")
    assert (lasts, space(state)) == ([3, 2, 1], {})


@pytest.mark.parametrize(
    "move",
    [
        *("plant corn c", "compost corn b", "harvest a", "thresher b", "manure c", "subsidizer b", "worms b"),
        *("bumper a", "offer 2 space-a for $1", "offer 2 $1 for space-b"),
    ],
)
def test_nothing_touches_a_manured_space(move):
    hand = "corn thresher manure subsidizer worms bumper"
    a, b = crop("wheat", 1, 1), crop("corn", 2)
    table(hand, a=a, b=b).push(move)
    manure = {"manure": 1}
    refused(table(hand, a=a | manure, b=b | manure, c=manure, gone=["manure"] * 3), move, "under Foul Manure")


def test_a_dust_bowl_spares_only_manured_crops_and_leaves_no_compost():
    spaces = {"a": crop("corn", 1, 2), "b": crop("melons", 2, 1), "c": crop("wheat", 2, manure=1)}
    state = play(table("dust-bowl dust-bowl", **spaces, **MANURED), "dust-bowl")
    assert [space(state, letter).get("crop") for letter in "abc"] == [None, None, "wheat"]
    assert loose(state) == [0, 0]
    refused(state, "dust-bowl", "no crop for it")


@pytest.mark.parametrize(("name", "price"), [("wheat", 1), ("corn", 3), ("melons", 5), ("squash", 7)])
def test_a_subsidizer_pays_the_owner(name, price):
    refused(table("subsidizer", money=(price - 1, 0), a=crop(name, 2)), "subsidizer a", rf"takes \${price}")
    assert play(table("subsidizer", money=(price, 0), a=crop(name, 2)), "subsidizer a").scores == (0, price)


def test_a_subsidized_crop_comes_with_all_that_is_on_it():
    state = table("subsidizer", a=crop("squash", 2, 2, worms=True, bumpers=1), gone=["worms", "bumper"])
    assert play(state, "subsidizer a, harvest a").scores == (10 - 7 + 18, 17)


def test_a_subsidizer_is_not_for_ones_own_crop():
    refused(table("subsidizer", a=crop("corn")), "subsidizer a", "player's own")


@pytest.mark.parametrize(("name", "need"), [("wheat", 0), ("corn", 1), ("melons", 2), ("squash", 2)])
def test_worms_cut_the_need(name, need):
    state = play(table("worms", loose=(4, 0), a=crop(name)), "worms a")
    for _ in range(need):
        assert legal(state) >= {"compost loose a"} and "harvest a" not in legal(state)
        state.push("compost loose a")
    assert legal(state) == {"harvest a", "buy", "end"}


def test_worms_go_on_any_crop_once():
    refused(play(table("worms worms", a=crop("squash", 2)), "worms a"), "worms a", "already has worms")


def test_bumper_crops_add_up_and_leave_with_their_crop():
    state = play(table("bumper bumper corn", a=crop("wheat", 1, 1)), "bumper a, bumper a, harvest a")
    assert state.scores == (20, 10)
    assert "bumpers" not in space(play(state, "plant corn a"))


@pytest.mark.parametrize(("players", "cards", "follows"), [(2, 1, 1), (3, 1, 2), (4, 1, 3), (4, 2, 1)])
def test_rotation_turns_the_order_round(players, cards, follows):
    state = table("rotation rotation", *[""] * (players - 1))
    assert play(state, "rotation, " * cards + "end").player == follows


def test_futures_looks_and_then_takes_a_card_that_can_be_played_at_once():
    state = play(table("futures", "corn corn rotation"), "futures 2")
    assert texts(state.legal_moves()) == ["take corn", "take rotation"]
    refused(state, "take wheat", "seat 2 has no Hyper Wheat")
    refused(state, "end", "yet to take")
    assert hand_of(play(state, "take rotation, rotation"), 1) == Counter(corn=2)


@pytest.mark.parametrize("seat", [1, 2, 4])
def test_futures_needs_another_player_with_a_card(seat):
    refused(table("futures corn", "", "corn"), f"futures {seat}", "another player who holds a card")


def test_a_trade_moves_cards_crops_and_money_at_once():
    state = table("corn corn", "rotation", a=crop("wheat"), b=crop("melons", 2, 3))
    state.push("offer 2 corn corn space-a $5 for rotation space-b $1")
    assert (state.player, legal(state)) == (1, {"accept", "decline"})
    assert play(state, "accept, rotation, harvest b").scores == (16, 14)
    assert (hand_of(state, 1), space(state)["owner"]) == (Counter(corn=2), 2)


def test_a_declined_offer_changes_nothing():
    state = play(table("corn", "worms"), "offer 2 corn $1 for worms, decline")
    assert (state.player, state.scores, hand_of(state, 0)) == (0, (10, 10), Counter(corn=1))


def test_a_traded_crop_keeps_its_planting_turn():
    state = play(table("wheat corn"), "plant wheat a, compost corn a, offer 2 space-a for nothing, accept")
    refused(play(state, "offer 2 nothing for space-a, accept"), "harvest a", "planted in this turn")


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        ("1 corn for $1", "one player to another"),
        ("3 corn for $1", "one player to another"),
        ("2 nothing for nothing", "empty"),
        ("2 $2 for $2", "empty"),
        ("2 $11 for corn", r"only \$10"),
        ("2 wheat for $1", "no Hyper Wheat"),
        ("2 corn corn for $1", "too few"),
        ("2 space-a for $1", "seat 1 has no crop on space a"),
        ("2 $1 for space-b", "seat 2 has no crop on space b"),
    ],
)
def test_illegal_offers(offer, reason):
    refused(table("corn", a=crop("wheat", 2)), f"offer {offer}", reason)


@pytest.mark.parametrize(("asked", "reason"), [("worms", "no Genetic Super Worms"), ("$11", r"only \$10")])
def test_one_may_ask_for_what_cannot_be_given(asked, reason):
    state = play(table("corn"), f"offer 2 corn for {asked}")
    assert legal(state) == {"decline"}
    refused(state, "accept", reason)


def test_three_offers_a_turn():
    state = play(last_harvests(""), ", ".join(["offer 2 nothing for $1, decline"] * 3))
    refused(state, "offer 2 nothing for $1", "at most 3 offers")
    assert play(state, "end, offer 1 $1 for nothing, accept").scores == (11, 9)


def test_the_largest_offer_arrives_whole():
    state = table("wheat " * 11, "corn " * 10, money=(1023, 0))
    play(state, f"offer 2 {'wheat ' * 11}$1023 for {'corn ' * 10}, accept")
    assert (state.scores, hand_of(state, 0), hand_of(state, 1)) == ((0, 1023), {"corn": 10}, {"wheat": 11})


@pytest.mark.parametrize(("goods", "reason"), [("wheat " * 22, "21 cards"), ("$1024", r"\$1,023")])
def test_a_larger_offer_is_no_move(goods, reason):
    with pytest.raises(gourdian.InvalidMoveError, match=reason):
        table("").push(f"offer 2 nothing for {goods}")


def test_buying_ends_the_free_part_of_the_turn():
    state = play(table("", a=crop("wheat", 1, 1)), "buy, draw rotation")
    assert (state.scores, set(texts(state.legal_moves()))) == ((9, 10), {"buy", "end"})
    for move in ("rotation", "harvest a", "offer 2 rotation for $1"):
        refused(state, move, "ended the free part")


def test_buying_needs_room_money_and_a_card_in_the_deck():
    refused(play(table("thresher " * 6), "buy"), "buy", "fewer than 7")
    refused(table("", money=(0, 5)), "buy", r"costs \$1")
    refused(
        table("worms worms", "worms worms", rules=decks([9] * 4, [0, 0, 0, 0, 4, 0, 0, 0])), "buy", "empty"
    )


def test_a_hand_is_discarded_to_seven_and_no_further():
    state = table("thresher " * 6 + "worms " * 3)
    refused(state, "end", "down to 7")
    assert legal(play(state, "discard worms")) == {"discard thresher", "discard worms"}
    refused(play(state, "discard thresher"), "discard worms", "more than 7")
    assert keys_of(state.view(1))["gone"] == ["thresher", "worms"]


@pytest.mark.parametrize(("left", "drawn"), [(3, 2), (1, 1), (0, 0)])
def test_a_turn_draws_two_or_what_is_left(left, drawn):
    state = table("", rules=decks([10 + left, 0, 0, 0], [1] * 8), gone=["wheat"] * 10)
    assert hand_of(play(state, "end"), 1).total() == drawn


def test_the_game_ends_after_an_idle_turn_each():
    state = play(last_harvests("", "", "", a=crop("wheat", 1, 1)), "harvest a, end, end, end")
    assert not state.is_over
    assert play(state, "end").winners == (0,)
    refused(state, "end", "game is over")


def test_the_game_goes_on_while_the_crop_deck_lasts():
    full = crop("wheat", 1, 1)
    assert not play(table("", a=full, b=full, c=full), "end, end, end").is_over


def test_rotation_cannot_end_the_game_before_everyone_has_had_a_turn():
    state = play(last_harvests("", "rotation", ""), "end, rotation, end, end")
    assert (state.is_over, state.player) == (False, 2)
    assert play(state, "end").is_over


def test_manure_does_not_put_off_the_end_and_growing_crops_count_for_nothing():
    state = last_harvests("manure", money=(10, 11), a=crop("squash", 1, 4))
    assert play(state, "manure a, end, end").winners == (1,)
    assert state.scores == (10, 11)


def test_tied_leaders_share_the_win():
    assert play(table("", "", "", money=(9, 3, 9), crop_deck=0), "end").winners == (0, 2)
