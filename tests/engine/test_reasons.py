"""Each `why` says what the search or the play-outs found."""

import random
import re
from collections import Counter

import pytest

import gourdian
from gourdian.engine.rollouts import play_on
from gourdian.model import sentences
from gourdian.model.explainer import POINTS, RIVALS, Prospect
from tests.engine.positions import EXAMPLES, SAMPLES, after, example, sample, texts
from tests.farmageddon.samples import crop, play, table
from tests.pumpkin.samples import position


def said(turn):
    return " ".join(turn.why)


@pytest.mark.parametrize("name", ["midgame", "endgame", "two-players", "farmageddon", "farmageddon-offer"])
def test_reasons_are_short_sentences_which_repeat_with_the_seed(name):
    state = example(name)
    options = {
        "iterations": 2000 if len(state.scores) == 1 else 200,
        "top": 8,
        "moves": [state.legal_moves()[-1]],
    }
    hint, again = (gourdian.hint(state, **options) for _ in "12")
    turns = (*hint.turns, *hint.asked, *hint.alternatives)
    assert turns == (*again.turns, *again.asked, *again.alternatives)
    assert hint.turns[0].breakdown
    for turn in turns:
        assert len(turn.places) == len(turn.why) <= 6
        assert all(re.fullmatch(r"[A-Z].{10,220}\.", reason) for reason in turn.why), turn.why


@pytest.mark.parametrize(
    "company",
    [{}, {"rules": EXAMPLES / "gourds.toml"}, {"players": 3}, {"game": "farmageddon", "players": 3}],
    ids=["solitaire", "gourds", "three players", "farmageddon"],
)
def test_a_play_out_puts_points_down_to_the_same_sources_as_a_study(company):
    state, rng = gourdian.new(deal=3, **company), random.Random(0)
    variant, view = state._variant, state._timeline.view(0)

    def any_move(position, _):
        return [rng.choice([code for code in position.legal_moves() if not variant.is_offer(code)])]

    for seed in range(3):
        steps = list(play_on(variant, view, [], seed, any_move))
        figures = variant.explainer(view).observe(steps)
        points = {figure.subject: count for figure, count in figures.items() if figure.topic == POINTS}
        assert sum(points.values()) == sum(sum(step.gains) for step in steps)
        effects = variant.presenter.effects(steps[0].before, [step.code for step in steps])
        expected = variant.accountant().accounts([one for one in effects if one["seat"] == 1]).points
        for source in points.keys() - {RIVALS, "subsidy"}:
            assert points[source] == expected[source], source


def test_the_breakdown_of_solved_turns_adds_up_to_about_their_gap():
    best, *_, worst = gourdian.hint(example("endgame"), iterations=10**5).turns
    assert worst.exact and worst.gap > 3
    assert sum(part.difference for part in worst.breakdown) == pytest.approx(-worst.gap, abs=2)
    sizes = [abs(part.difference) for part in best.breakdown]
    assert sizes == sorted(sizes, reverse=True)


def test_a_fine_and_a_price_are_named_with_their_cells():
    [asked] = gourdian.hint(example("midgame"), iterations=1, moves=["play 3 f4, scarecrow f4"]).asked
    assert dict(zip(asked.why, asked.places, strict=True)) == {
        "This pays 3 seeds for a scarecrow on f4.": ("cell:f4",),
        "This leaves Hungry nowhere to go: 2 seeds.": ("cell:e6",),
    }


def test_mirror_images_are_one_candidate():
    state = position(". 1 ./1A 3 1H/. 1 .", hand=[2, 6, 8])
    for engine in ("auto", "ismcts"):
        firsts = Counter(
            text[:6]
            for turn in gourdian.hint(state, engine=engine, iterations=200, top=100).turns
            for text in texts(turn)[:1]
        )
        assert firsts["play 2"] == 1  # on the 1 above the 3, or on the one below


def test_turns_that_are_too_close_to_matter_are_said_to_be():
    hint = gourdian.hint(gourdian.new(deal=1), iterations=2000, top=20)
    assert {turn.is_close for turn in hint.turns[1:]} == {True, False}
    for turn in hint.turns[1:]:
        assert turn.is_close == (turn.gap < 0.25) == ("too close to matter" in said(turn))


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
    for turn in turns[1:]:
        if not turn.is_close and risks[turn] > risks[turns[0]]:
            assert f"no card to play next turn is {risks[turn]:.0%} after this" in said(turn)
    assert any("no card to play" in said(turn) for turn in turns)


def test_the_cause_of_a_later_loss_is_named():
    best, second = gourdian.hint(example("endgame"), iterations=20_000, top=2).turns
    assert re.search(r"leaves time to play an 8, so the remaining 8 scores about \d seeds more", said(best))
    assert "leaves an 8 unplayed at the end, so the remaining 8 scores about" in said(second)
    assert second.breakdown[0].source == 8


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
    assert re.search(r"seat 2 destroys your Uber Squash 0% of the time, not \d+%, so you lose", said(accept))


def test_an_offer_has_its_chance_what_follows_each_answer_and_its_worth():
    hint = gourdian.hint(sample("offer-reason"), iterations=200, top=8, moves=["offer 1 $7 for space-a"])
    [turn], plain = hint.asked, next(turn for turn in hint.turns if turn.offer is None)
    offer, accepted, declined = turn.offer, turn.offer.accepted, turn.offer.declined
    assert (accepted.scores, declined.scores) == ((16, 3, 10, 10), (9, 10, 10, 10))
    assert accepted.moves != declined.moves == plain.moves
    assert declined.value == pytest.approx(plain.value)
    assert turn.value == pytest.approx(offer.chance * accepted.value + (1 - offer.chance) * declined.value)
    assert offer.worth == pytest.approx(turn.value - plain.value)
    assert "Seat 1 accepts" in said(turn)
    mirror_images = {"offer 1 $7 for space-a", "offer 1 $7 for space-b"}
    assert not mirror_images <= {texts(turn)[0] for turn in hint.turns}


def test_an_offer_that_nobody_takes_changes_nothing():
    hint = gourdian.hint(sample("ripe-melons"), iterations=200, moves=["offer 1 $2 for space-a"])
    [turn] = hint.asked
    assert (turn.offer.chance, turn.offer.worth, turn.offer.accepted) == (0, 0, None)
    assert turn.why == ("Seat 1 declined this in every sampled deal, so it changes nothing.",)


def test_a_turn_that_stops_at_an_offer_is_played_out_over_the_same_span():
    """Either way the melons are bought and harvested in this turn."""
    turns = ["offer 1 $4 for space-a", "subsidizer a, harvest a"]
    for turn in gourdian.hint(sample("ripe-melons"), iterations=300, top=1, moves=turns).asked:
        assert all(abs(part.difference) < 5 for part in turn.breakdown if part.source == "melons")


@pytest.mark.parametrize("seed", range(3))
def test_no_advised_turn_puts_worms_on_a_ripe_crop(seed):
    hint = gourdian.hint(sample("ripe-melons"), iterations=200, seed=seed, explain=False)
    for turn in (*hint.turns, *hint.alternatives):
        assert not {"subsidizer a", "worms a"} <= set(texts(turn)[:2])


@pytest.mark.parametrize(("compost", "is_idle"), [(3, True), (2, False)])
def test_worms_are_idle_only_if_the_crop_does_not_need_them(compost, is_idle):
    state = table("worms", "", a=crop("melons", 1, compost))
    codes = list(map(state._variant.read_move, ["worms a", "harvest a", "end"]))
    assert state._variant.explainer(state._timeline).without_idle_cards(codes) == codes[is_idle:]


def test_a_split_group_is_named_and_marked():
    state = position("2 2 2 2 2A/1 . 1H . 3", hand=[2, 3, 7], scores=[30])
    [turn] = gourdian.hint(state, iterations=50_000, top=1, moves=["play 3 f4"]).asked
    pattern = r"This splits your orange group, leaving 2 plots, not 6, so your four remaining 2s score about"
    [places] = [places for why, places in zip(turn.why, turn.places, strict=True) if re.match(pattern, why)]
    assert set(places) == {f"cell:{cell}" for cell in ("d4", "e4", "f4", "g4", "h4", "d5")}


def test_a_card_that_is_played_too_soon_is_set_against_its_later_worth():
    state = position("2 2 2 2 2A/1 . 1H . 3", hand=[2, 3, 7], scores=[30])
    [turn] = gourdian.hint(state, iterations=50_000, top=1, moves=["play 3 d4"]).asked
    assert re.search(r"This plays a 3 that is worth 1 seed now and about [3-7] later", said(turn))


def test_a_turn_that_wins_needs_no_other_reason():
    state = position("1X 3 7 1Y 1", players=2, hand=[4, 6, 8], scores=[20, 20])
    best, second = gourdian.hint(state, iterations=200, top=2).turns
    assert best.why == ("This ends the game, and you win.",)
    assert second.why == ("The best turn ends the game, and you win.",)


def test_a_harvest_left_out_and_cards_not_bought_are_named():
    state = table("wheat bumper corn", "corn thresher", a=crop("squash", 1, 3))
    turns = ["plant wheat b, compost corn b, buy", "compost wheat a, bumper a, harvest a, plant corn a, end"]
    unharvested, _ = gourdian.hint(state, iterations=800, top=1, moves=turns).asked
    assert re.match(
        r"This (does not harvest the Uber Squash on space a|harvests nothing) now", unharvested.why[0]
    )
    assert unharvested.places[0] == ("space:a",)
    _, unbought = gourdian.hint(state, iterations=4000, top=1, moves=turns).asked  # it needs more play-outs
    assert "This buys no Farmer card, where the best turn goes on to buy" in said(unbought)


def test_a_thresher_before_a_dust_bowl_is_idle():
    state = table("thresher dust-bowl", "corn", a=crop("squash", 2, 3), b=crop("melons", 2, 2))
    hint = gourdian.hint(state, iterations=200, moves=["thresher a, dust-bowl, buy"])
    assert "The Thresher on space a changes nothing." in hint.asked[0].why
    assert not any({"thresher a", "dust-bowl"} <= set(texts(turn)) for turn in hint.turns)


def test_compost_for_a_rival_is_put_down_to_the_duty_to_compost():
    state = table("wheat", "corn", a=crop("squash", 2), b=crop("melons", 2), c=crop("melons", 2))
    assert "You have to compost in this turn" in said(gourdian.hint(state, iterations=100).turns[0])


def test_a_look_at_a_hand_comes_first_and_is_then_no_mistake():
    state = sample("ripe-melons")
    best, plan = gourdian.hint(state, iterations=200, top=2, weights=SAMPLES / "farmageddon.npz").turns
    assert re.fullmatch(r"futures \d", *texts(best)) and "Farm Futures comes first" in said(best)
    assert (plan.moves[-1], plan.gap) == (best.moves[0], 0) and "harvest a" in texts(plan)
    game = play(table("futures corn corn worms", "wheat thresher", a=crop("squash", 1, 1)), "futures 2")
    assert gourdian.review(game, iterations=200, samples=8).turns[0].cost == 0


def test_a_decided_game_is_ranked_and_explained_by_money():
    state = table(
        "wheat bumper corn", "corn subsidizer", money=(150, 10), a=crop("squash", 1, 3), crop_deck=6
    )
    hint = gourdian.hint(state, iterations=2000, moves=["plant wheat b, compost corn b, end"])
    assert {"bumper a", "harvest a"} <= set(texts(hint.turns[0]))
    pattern = r"all but decided, so the score counts.* \$([\d.]+) worse off"
    losses = [float(found[1]) for turn in hint.turns if (found := re.search(pattern, said(turn)))]
    assert losses and losses == sorted(losses)
    assert float(re.search(pattern, said(hint.asked[0]))[1]) > losses[0]


def test_an_offer_is_priced_against_the_best_turn_even_if_that_was_asked_about():
    state = sample("offer-reason")
    offer, plain = "offer 1 $7 for space-a", [str(move) for move in state.legal_moves()[:12]]
    for seed in range(3):
        hint = gourdian.hint(state, iterations=20, seed=seed, moves=[offer, *plain], explain=False, top=20)
        best_plain = max(turn.value for turn in hint.turns if turn.offer is None)
        assert hint.asked[0].offer.declined.value == pytest.approx(best_plain)


def test_a_best_turn_with_a_like_second_is_explained_against_a_clearly_worse_one():
    state = position("1 2 2 2 2 1/. 1X 3 3 1Y .", players=2, hand=[1, 2, 7])
    best = gourdian.hint(state, iterations=600, top=2).turns[0]
    assert (
        "This scores 5 seeds with the 2 on" in best.why[0] and "where choosing to play the 1" in best.why[0]
    )


def test_a_thresher_on_ones_own_crop_is_explained_by_the_compost():
    state = table("thresher", "", a=crop("squash", 1, 2), b=crop("corn", 1, 1))
    end = play(state.copy(), "thresher b, compost loose a, compost loose a, harvest a, end")._timeline
    turn = Prospect(end.history()[:5], end)
    [reason] = state._variant.explainer(state._timeline.view(0)).remarks(turn)
    assert reason.text.startswith("The Thresher on space b turns your own crop into 2 loose compost")
    [move] = [move for move in state.legal_moves() if str(move) == "thresher b"]
    assert "leaves its owner 2 loose compost" in sentences(state, [move])[0]


def test_reasons_do_not_change_the_search():
    plain, explained = (
        gourdian.hint(example("two-players"), iterations=300, explain=e) for e in (False, True)
    )
    assert [(t.moves, t.value, ()) for t in explained.turns] == [
        (t.moves, t.value, t.why) for t in plain.turns
    ]
