"""A tensor says what the view does, and nothing more."""

import re
from collections import Counter

import numpy as np
import pytest

import gourdian
from gourdian import rl
from gourdian.adapters.rl.turn_taking import TurnTakingEnv
from gourdian_ext.enums import farmageddon, pumpkin
from tests.farmageddon import samples as farm
from tests.rl.samples import BY_NAME, decisions
from tests.rl.test_actions import words_for_places
from tests.test_docs import ROOT

HIDING = [name for name, variant in BY_NAME.items() if variant.hides_cards]
PUMPKINS = [*range(1, 9), "crook", "ghost"]
FARM_CARDS = [card.word for card in farmageddon.Card]


def counts(cards, kinds):
    copies = Counter(cards)
    return [copies[kind] for kind in kinds]


def pumpkin_pieces(table, viewer):
    """By piece and index, from the table's data."""
    words, numbers = words_for_places(table), {plot["cell"]: plot["number"] for plot in table["plots"]}
    found = {
        ("phase", pumpkin.Phase[table["phase"].upper()]): 1,
        ("mover", table["seat"] - 1): 1,
        ("compost_left", len(table["compost"])): 1,
        ("discard", ...): np.divide(counts(table["discard"], PUMPKINS), 10),
        ("deck_left", 0): table["deck_left"] / 10,
        ("turns", ...): (table["turn"] / 100, table["idle_turns"] / 100),
        ("crow_to_move", ...): counts([table["crow_to_move"]], table["crows"]),
        ("refresh_used", 0): table["refresh_used"],
        ("hand", ...): counts(table["hands"][viewer], PUMPKINS),
    }
    for index, crow in enumerate(table["crows"]):
        found["crows", (index, pumpkin.Crow[crow.upper()])] = 1
    for seat, hand in enumerate(table["hands"]):
        found |= {("scores", seat): table["scores"][seat] / 100, ("hand_sizes", seat): len(hand)}
        held = [counts(one["holds"][seat], PUMPKINS) for one in table["memory"]]
        found["remembered", seat] = np.min(held, axis=0) if held else 0
    for plot in table["plots"]:
        rank, cell = int(words[plot["cell"]].split()[1]), plot["cell"]
        marks = [plot["scarecrow"], plot["blocked"], cell == table["played"], cell in table["activated"]]
        found["plot_numbers", (rank, plot["number"] - 1)] = 1
        found["plot_marks", rank] = counts([plot["crow"]], table["crows"]) + marks
        found["plot_bottoms", rank] = counts([plot["bottom"]], (3, "crook", "ghost"))
    spots = {cell: np.array([int(cell[1:]), ord(cell[0])]) for cell in words}
    for cell, place in words.items():
        kind, rank = place.split()
        apart = np.array([(spots[cell] - spots[plot] + 13) % 26 - 13 for plot in numbers])
        beside = np.array(list(numbers.values()))[abs(apart).sum(axis=1) == 1]
        found[f"{kind}_neighbours", int(rank)] = counts(beside, range(1, 9))
        found[f"{kind}_places", int(rank)] = (apart.max(axis=0) + 1) / 10
    return found


def farm_pieces(table, viewer):
    offer, memory = table["offer"], {entry.get("of"): entry for entry in table["memory"]}
    found = {
        ("phase", farmageddon.Phase[table["phase"].upper()]): 1,
        ("turn", (offer["from"] if offer else table["seat"]) - 1): 1,
        ("decks_left", ...): (table["crop_deck"] / 10, table["farmer_deck"] / 10),
        ("gone", ...): np.divide(counts(table["gone"], FARM_CARDS), 10),
        ("turn_marks", ...): (table["direction"] != "clockwise", table["composted"], table["busy"]),
        ("turn_counts", ...): (table["offers_made"], table["draws_due"]),
        ("composted", ...): np.divide(counts(memory.get(None, {}).get("composted", []), FARM_CARDS), 10),
    }
    if other := (offer["to"] if offer else table["looking_at"]):
        found["other", other - 1] = 1
    for side, goods in enumerate((offer["gives"], offer["asks"]) if offer else ()):
        found["offer_cards", side] = counts(goods["cards"], FARM_CARDS)
        found["offer_spaces", side] = counts(goods["spaces"], "abc")
        found["offer_money", side] = goods["money"] / 10
    for place, space in enumerate(table["spaces"]):
        found["space_crops", place] = counts([space["crop"]], FARM_CARDS[:4])
        found["space_owners", place] = counts([space["owner"]], range(1, 5))
        marks = [space[key] for key in ("worms", "bumpers", "planted_this_turn", "manure")]
        found["space_counts", place] = [space["compost"], max(0, space["needs"] - space["compost"]), *marks]
    for seat, (player, hand) in enumerate(zip(table["players"], table["hands"], strict=True)):
        known = memory.get(seat + 1, {})
        crops = sum(counts(hand, FARM_CARDS[:4])) + player["unseen_crops"]
        found["money", seat], found["loose", seat] = player["money"] / 10, player["loose_compost"]
        found["quiet", seat] = seat + 1 in table["quiet"]
        found["hand_sizes", seat] = crops, len(hand) - crops
        found["hands", seat] = counts(Counter(hand) | Counter(known.get("holds")), FARM_CARDS)
        found["doubtful", seat] = counts(known.get("held", []), FARM_CARDS)
        found["lost", seat] = known.get("crops_lost", 0), known.get("farmers_lost", 0)
    return found


@pytest.mark.parametrize("name", BY_NAME)
def test_each_piece_says_what_the_table_does(name):
    for step, state in enumerate(decisions(name)[::5]):
        view = state.view(viewer := step % len(state.scores))
        seen = rl.pieces(view.game, rl.observe(view)["observation"])
        expected = {piece: np.zeros_like(values) for piece, values in seen.items()}
        read = pumpkin_pieces if view.game == "pumpkin" else farm_pieces
        for (piece, index), values in (read(view.to_dict(), viewer) | {("viewer", viewer): 1}).items():
            expected[piece][index] = values
        del seen["unseen"]
        assert [piece for piece in seen if not np.allclose(seen[piece], expected[piece])] == [], view.dumps()


@pytest.mark.parametrize(
    ("game", "cards", "in_all"),
    [("pumpkin", "hand", [5, 7, 6, 5, 4, 3, 2, 1, 0, 0]), ("farmageddon", "hands", [20, 18, 12, 10, 6, 5])],
)
def test_the_unseen_cards_are_those_outside_the_viewers_hand(game, cards, in_all):
    seen = rl.pieces(game, rl.observe(gourdian.new(game, players=2, deal=3).view(1))["observation"])
    hand = seen[cards][1] if game == "farmageddon" else seen[cards]
    assert list(seen["unseen"] * 10 + hand)[: len(in_all)] == pytest.approx(in_all)


def differs_between_worlds(observe, name):
    rng = np.random.default_rng(0)
    for step, state in enumerate(decisions(name)[::2]):
        seat = step % len(state.scores)
        worlds = [state, *(state.view(seat).sample(rng) for _ in range(2))]
        if len({observe(world, seat) for world in worlds}) > 1:
            return True
    return False


@pytest.mark.parametrize("name", HIDING)
def test_hidden_cards_reach_no_observation_or_mask(name):
    env = TurnTakingEnv(decisions(name)[0]._variant, None, None)

    def observed(world, seat):
        env._episodes._timeline = world._timeline
        return b"".join(part.tobytes() for part in env.observe(f"player_{seat}").values())

    def leaked(world, seat):
        return observed(world, (seat + 1) % len(world.scores))

    assert not differs_between_worlds(observed, name)
    assert differs_between_worlds(leaked, name)


def test_a_hand_that_was_looked_at_is_remembered_only_by_who_looked():
    state = farm.play(farm.table("futures", "corn squash", "wheat"), "futures 2, take corn")
    hands = [
        rl.pieces("farmageddon", rl.observe(state.view(seat))["observation"])["hands"] for seat in (0, 2)
    ]
    assert [list(seen[1, :4]) for seen in hands] == [[0, 0, 0, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize("game", ["pumpkin", "farmageddon"])
def test_the_manual_lists_the_pieces_in_order_and_a_batch_splits_too(game):
    tensor = rl.observe(gourdian.new(game, deal=0).view(0))["observation"]
    batch = rl.pieces(game, np.stack([tensor, tensor]))
    listed = "".join(
        rf"\| `{name}` \| {'x'.join(map(str, part.shape[1:]))} \|.*\n" for name, part in batch.items()
    )
    assert re.search(
        listed, (ROOT / "docs" / "environments.md").read_text(encoding="utf-8").replace("\xd7", "x")
    )
    with pytest.raises(gourdian.GourdianError, match=f"has {len(tensor):,} numbers"):
        rl.pieces(game, tensor[1:])
