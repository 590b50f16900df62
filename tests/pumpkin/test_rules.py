"""The rulebook's examples, the publisher's FAQ and our rulings, one small case each. Patches start at d4."""

import tomllib

import pytest

import gourdian
from tests.pumpkin.oracle import name
from tests.pumpkin.samples import GOURDS, RETURNING_GOURDS, deck_of, legal, position

CROSS = ". 1 ./1A 3 1H/. 1 ."
SHARED_CROSS = ". 1 ./1X 3 1Y/. 1 ."
GREEDY_SHY, GREEDY_HUNGRY = ["greedy", "shy"], ["greedy", "hungry"]


def keys(state):
    return tomllib.loads(state.dumps())


def patch(state):
    return "/".join(" ".join(row.split()) for row in keys(state)["patch"].splitlines())


def gain(state, *moves):
    before = state.scores[0]
    for move in moves:
        state.push(move)
    return state.scores[0] - before


def with_gourds(rows, *moves, **keys):
    return position(rows, *moves, **{"rules": GOURDS, "bottoms": {}} | keys)


class TestRulebook:
    def test_setup(self):
        state = gourdian.new(crows="hungry,aggressive", deal=0)
        assert (patch(state), keys(state)["compost"]) == (CROSS, [1, 1, 1, 2, 2, 3])

    def test_seedlings_go_beside_plots_and_never_diagonally(self):
        cells = {"e3", "d4", "f4", "c5", "g5", "d6", "f6", "e7"}
        assert legal(position(CROSS, hand=[1, 7, 8])) == {f"play 1 {cell}" for cell in cells}

    def test_a_card_covers_the_number_below_unless_a_crow_is_there(self):
        assert legal(position(CROSS, hand=[2, 4, 5])) == {"play 2 e4", "play 2 e6", "play 4 e5"}

    def test_jack_be_little_in_an_orange_group_of_five(self):
        assert gain(position("2A 4 1 2H 3 2/6 . . . . .", hand=[2, 7, 8]), "play 2 f4") == 5

    def test_baby_boo_counts_white_and_seedlings_have_no_color(self):
        assert gain(position("3 1 5A 2 3 1H", hand=[3, 7, 8]), "play 3 g4") == 3

    def test_blaze_in_a_run_from_two_to_five(self):
        assert gain(position("2 3 3 5 1A 1H", hand=[4, 7, 8]), "play 4 f4") == 4

    def test_gooligan_scores_the_plot_that_it_moves(self):
        state = position("7 4 1A 1H 1", hand=[5, 7, 8])
        assert (gain(state, "play 5 e4"), gain(state, "move d4 e5")) == (0, 7)

    def test_scarecrow_on_the_new_four_keeps_aggressive_still(self):
        state = position(CROSS, "play 4 e5", hand=[4, 7, 8], crows=["aggressive", "hungry"])
        state.push("scarecrow e5")
        assert patch(state) == ". 1 ./1A 4* 1/. 1 ."
        assert state.scores == (20 + 1 - 4 - 2,)  # Hungry had nowhere to go either

    @pytest.mark.parametrize(("move", "price"), [("discard 6", 0), ("discard 6 7", 2), ("discard 6 7 8", 4)])
    def test_only_the_first_discard_is_free(self, move, price):
        state = position(CROSS, hand=[6, 7, 8], phase="discard", played="e4")
        assert gain(state, move) == -price

    def test_cinderella_scores_eight_and_ends_the_game(self):
        state = position("7 3 1A 1H 1", hand=[2, 7, 8])
        assert (gain(state, "play 8 d4"), state.is_over) == (8, True)

    def test_a_stuck_player_discards_the_hand_and_still_moves_a_crow(self):
        state = position(SHARED_CROSS, "pass", players=2, hand=[6, 7, 8])
        assert keys(state)["discard"] == [6, 7, 8]
        assert legal(state) == {"crow X e4", "crow X e5", "crow X e6"}

    def test_solitaire_ends_when_the_hand_cannot_be_refilled(self):
        rules = deck_of(7, 2, 2, 1, 0, 0, 1, 1)
        moves = "play 4 e5", "no-scarecrow", "keep"
        assert position(CROSS, *moves, hand=[4, 7, 8], compost=[1, 1, 1, 2, 2, 3], rules=rules).is_over


class TestFaq:
    def test_seedling_scores_two(self):
        assert gain(position(CROSS, hand=[1, 7, 8]), "play 1 d4") == 2

    def test_gooligan_moves_neither_itself_nor_a_crow(self):
        state = position("4 1 1A/1 1H .", "play 5 d4", hand=[5, 7, 8])
        assert {move.split()[1] for move in legal(state)} == {"e4", "d5"}

    def test_gooligan_leaves_the_patch_connected(self):
        assert not legal(position("4 1A 2 1H 1", "play 5 d4", hand=[5, 7, 8]), "move f4")

    def test_a_moved_gooligan_activates(self):
        state = position("5 4 1A 1H 7", "play 5 e4", "move d4 e5", hand=[5, 7, 8])
        assert gain(state, "move h4 e6") == 7

    @pytest.mark.parametrize(("scores", "winners"), [([2, 10, 10], (0,)), ([1, 10, 10], (1, 2))])
    def test_cinderella_breaks_a_tie_and_others_share(self, scores, winners):
        state = position("7 3 1X 1Y 1", "play 8 d4", players=3, hand=[2, 7, 8], scores=scores)
        assert state.winners == winners

    def test_hungry_returns_to_a_lowest_open_plot(self):
        state = position("2 3 2 4A 3", "play 4 e4", "no-scarecrow", hand=[4, 7, 8])
        assert legal(state) == {"crow H d4", "crow H f4"}

    def test_crook_neck_recycles_only_low_plots(self):
        state = with_gourds("1 2 3 4 1A 1H", hand=["crook", 7, 8])
        assert legal(state) == {"play crook d4", "play crook e4", "play crook f4"}

    def test_ghost_counts_white_plots_after_recycling(self):
        state = with_gourds("3 2 3 5 1A 1H", hand=["ghost", 7, 8])
        assert gain(state, "play ghost g4") == 2
        assert keys(state)["discard"] == [1, 2, 3, 4, 5]


class TestRulings:
    @pytest.mark.parametrize(("rows", "seeds"), [("3 3 1A/1H 2 1", 4), ("3 1 1A/1H 2 1", 1)])
    def test_blaze_run_may_bend_start_at_one_or_stand_alone(self, rows, seeds):
        assert gain(position(rows, hand=[4, 7, 8]), "play 4 d4") == seeds

    def test_gooligan_may_split_the_patch_for_a_moment(self):
        state = position("4 2 ./. 1A 1H/. . 1", "play 5 d4", hand=[5, 7, 8])
        assert legal(state, "move e4") == {"move e4 d5"}

    def test_gooligan_with_nothing_to_move_scores_nothing(self):
        state = position("4 1G 1 1 3S", hand=[5, 7, 8], crows=GREEDY_SHY)
        assert (gain(state, "play 5 d4"), state.phase) == (0, "scarecrow")

    def test_an_activated_gooligan_stays_put(self):
        state = position("5 4 1A 1H 7", "play 5 e4", "move d4 e5", hand=[5, 7, 8])
        assert {move.split()[1] for move in legal(state)} == {"h4"}

    def test_scarecrow_travels_with_its_plot(self):
        state = position("5* 4 1A 1H 7", "play 5 e4", "move d4 e5", hand=[5, 7, 8])
        assert patch(state) == "5 1A 1H 7/5* . . ."

    def test_scarecrow_cuts_greedys_group_and_never_stops_the_player(self):
        state = position("1G 1 1* 1 3S", hand=[2, 7, 8], crows=GREEDY_SHY)
        assert legal(state) == {"play 2 f4", "play 2 g4"}

    def test_scarecrow_needs_a_plot_with_no_crow_and_the_seeds(self):
        state = position(CROSS, "play 2 e4", hand=[2, 7, 8], scores=[1])
        assert legal(state) == {"no-scarecrow", "scarecrow e4", "scarecrow e6"}

    def test_a_gourd_needs_an_unblocked_plot(self):
        state = with_gourds("1G 1 2 3S 4", hand=["ghost", 7, 8], crows=GREEDY_SHY)
        assert legal(state) == {"play ghost f4", "play ghost h4"}

    def test_a_moved_gourd_scores_and_recycles_nothing(self):
        state = with_gourds("1 4 1A 1H 1", "play 5 e4", hand=[5, 7, 8], bottoms={"d4": "crook"})
        assert (gain(state, "move d4 e5"), keys(state)["discard"]) == (3, [])

    @pytest.mark.parametrize(("turn", "over"), [(98, False), (99, True)])
    def test_a_game_ends_at_the_turn_limit_only_if_gourds_return(self, turn, over):
        moves, keys = ("play 4 e5", "no-scarecrow", "keep"), {"hand": [4, 7, 8], "turn": turn}
        assert with_gourds(CROSS, *moves, rules=RETURNING_GOURDS, **keys).is_over == over
        assert not with_gourds(CROSS, *moves, **keys).is_over

    def test_everyone_sees_the_discards(self):
        state = position(SHARED_CROSS, "pass", players=2, hands=[[6, 7, 8], [1, 2, 3]])
        assert keys(state.view(1))["discard"] == [6, 7, 8]

    @pytest.mark.parametrize(("idle", "over"), [(18, False), (19, True)])
    def test_twenty_turns_without_a_play_end_the_game(self, idle, over):
        moves = "pass", "crow X e4", "keep"
        assert (
            position(SHARED_CROSS, *moves, players=2, hand=[6, 7, 8], idle_turns=idle, turn=30).is_over
            == over
        )

    def test_hungrys_penalty_stops_at_zero(self):
        state = position(CROSS, "play 4 e5", hand=[4, 7, 8], scores=[0])
        assert (gain(state, "no-scarecrow"), state.scores) == (-1, (0,))

    @pytest.mark.parametrize(
        ("changes", "offered"),
        [({}, True), ({"scores": [7]}, False), ({"refresh_used": True}, False), ({"hand": [2, 7, 8]}, False)],
    )
    def test_refresh_is_offered_once_when_stuck_with_eight_seeds(self, changes, offered):
        state = position(CROSS, **{"hand": [6, 7, 8], "scores": [8]} | changes)
        assert ("refresh" in legal(state)) == offered

    def test_refresh_clears_the_crows_but_keeps_the_scarecrow_and_the_turn(self):
        state = position(". 1* ./1A 3 1H/. 1 .", hand=[6, 7, 8], turn=5)
        assert gain(state, "refresh", "draw 1", "draw 2", "draw 3") == -8
        assert (patch(state), keys(state)["turn"], state.phase) == (". 1* ./1 3 1/. 1 .", 5, "play")

    @pytest.mark.parametrize(("reading", "columns"), [("choice", [3, 4, 5]), ("highest", [4])])
    def test_hungry_takes_any_higher_plot_unless_told_otherwise(self, reading, columns):
        rules = {"hungry_crow": reading}
        state = position("2 4 3 1H 1A 1", "play 2 i4", "no-scarecrow", hand=[2, 7, 8], rules=rules)
        assert legal(state) == {f"crow H {name((column, 3))}" for column in columns}

    def test_greedy_takes_the_largest_group_then_the_highest(self):
        state = position("2 2 3 3 4 1G 1", "play 1 j5", "no-scarecrow", hand=[1, 7, 8], crows=GREEDY_HUNGRY)
        assert legal(state) == {"crow G f4", "crow G g4"}

    def test_greedy_leaves_rather_than_block_everything_and_shy_follows(self):
        state = position("3G 2 2 2 1", "play 2 h4", "scarecrow h4", hand=[2, 7, 8], crows=GREEDY_SHY)
        assert legal(state) == {"crow G e4", "crow G f4", "crow G g4"}
        state = position("3G 3 3 3 2", "play 3 h4", "no-scarecrow", hand=[3, 7, 8], crows=GREEDY_SHY)
        assert patch(state) == "3S 3 3 3 3"
