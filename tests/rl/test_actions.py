"""Every legal move has one number, which means what its name says."""

import numpy as np
import pytest

import gourdian
from gourdian import rl
from gourdian.games.pumpkin.pieces import cell_name, read_cell, shifted
from tests.farmageddon import samples as farm
from tests.pumpkin.samples import GOURDS, position
from tests.rl.samples import BY_NAME, decisions

NAMES = {game: rl.pettingzoo_env(game).action_names for game in ("pumpkin", "farmageddon")}
LONG = {"cards": {"1": {"copies": 20}} | GOURDS["cards"]}


def words_for_places(table):
    """Each plot and opening by its cell, worked out from the table alone, as the manual says."""
    plots = {(int(plot["cell"][1:]) - 1, ord(plot["cell"][0]) - ord("a")) for plot in table["plots"]}
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    openings = {((row + down) % 26, (column + right) % 26) for row, column in plots for down, right in steps}
    lines = [{cell[axis] for cell in plots} for axis in (0, 1)]
    openings = {cell for cell in openings - plots if all(len(lines[i] | {cell[i]}) < 26 for i in (0, 1))}
    top, left = (next(line for line in used if (line - 1) % 26 not in used) - 1 for used in lines)
    return {
        f"{chr(ord('a') + column)}{row + 1}": f"{kind} {rank}"
        for kind, cells in (("plot", plots), ("opening", openings))
        for rank, (row, column) in enumerate(
            sorted(cells, key=lambda c: ((c[0] - top) % 26, (c[1] - left) % 26))
        )
    }


def expected_names(view):
    texts = [str(move) for move in view.legal_moves()]
    if view.game == "farmageddon":
        return dict(zip(texts, texts, strict=True))
    table = view.to_dict()
    words = words_for_places(table) | {crow[0].upper(): str(n) for n, crow in enumerate(table["crows"], 1)}
    return {" ".join(words.get(word, word) for word in text.split()): text for text in texts}


def check_actions(state, names=None):
    """Returns the first words of the moves."""
    view, names = state.view(state.player), names or NAMES[state.game]
    actions = np.flatnonzero(rl.observe(view)["action_mask"])
    assert {names[action]: str(rl.move_of(view, action)) for action in actions} == expected_names(view)
    assert [rl.action_of(view, rl.move_of(view, action)) for action in actions[-1:]] == list(actions[-1:])
    return {names[action].split()[0] for action in actions}


@pytest.mark.parametrize("name", BY_NAME)
def test_the_mask_allows_just_the_legal_moves_under_their_names(name):
    every = 3 if name.startswith("pumpkin") else 13
    assert len(set().union(*map(check_actions, decisions(name)[::every]))) >= 4


def test_so_it_does_for_the_rarer_moves():
    assert check_actions(position("3 3 3 3 3", hand=[2, 7, 7])) == {"stop", "refresh"}
    assert check_actions(position("3X 3 3 3 3Y", players=2, hand=[2, 7, 7])) == {"pass"}
    farmers = "thresher manure dust-bowl subsidizer worms bumper rotation futures"
    assert check_actions(farm.table(farmers, "corn", b=farm.crop("corn", owner=2))) >= set(farmers.split())


@pytest.mark.parametrize(("corner", "beside"), [("d4", 0), ("t26", 2), ("z1", 1), ("a1", 2)])
@pytest.mark.parametrize("turned", [False, True], ids=["row", "column"])
def test_the_longest_and_largest_patch_is_numbered_wherever_it_lies(corner, beside, turned):
    grid = np.array([["4", *"1" * 24], [*"1" * beside, *"." * (25 - beside)]][: 1 + bool(beside)])
    step = (1, 0) if turned else (0, 1)
    line = [cell_name(shifted(read_cell(corner), *np.multiply(step, n).tolist())) for n in range(7)]
    state = position(
        "/".join(map(" ".join, grid.T if turned else grid)),
        hand=[2, 5, 1 if beside < 2 else 2],
        corner=corner,
        bottoms=dict(zip(line, [3, *["crook", "ghost"] * 3], strict=True)),
        rules=LONG,
    )
    assert check_actions(state) == {"play"}
    state.push(f"play 5 {corner}")
    assert check_actions(state) == {"move"}
    assert rl.observe(state.view(0))["observation"] in rl.gymnasium_env().observation_space


def test_a_patch_that_has_drifted_looks_the_same():
    near, far = (position("1 2 . / 3 4 1", hand=[1, 2, 5], corner=at).view(0) for at in ("d4", "y26"))
    np.testing.assert_equal(rl.observe(near), rl.observe(far))


@pytest.mark.parametrize(("pays", "bonus"), [(0, 0), (15, 3), (99, 99)])
def test_the_dearest_crop_has_its_offers_and_moves_no_other_number(pays, bonus):
    rules = {"crops": {"squash": {"pays": pays}}, "bumper_bonus": bonus}
    names = rl.pettingzoo_env("farmageddon", rules=rules).action_names
    assert all(ours == shipped for ours, shipped in zip(names, NAMES["farmageddon"], strict=False))
    text = farm.position_text("corn", c=farm.crop("squash", bumpers=5), gone=["bumper"] * 5)
    assert "offer" in check_actions(gourdian.loads(text, rules=rules), names)


def test_an_offer_that_is_off_the_menu_has_no_action_but_can_be_answered():
    state = farm.table("corn corn", "wheat")
    with pytest.raises(gourdian.IllegalMoveError, match="has no action"):
        rl.action_of(state.view(0), "offer 2 corn corn for $7")
    state.push("offer 2 corn corn for $7")
    seen = rl.pieces("farmageddon", rl.observe(state.view(1))["observation"])
    assert (seen["offer_cards"][0, 1], *seen["offer_money"]) == pytest.approx((2, 0, 0.7))
    assert check_actions(state) == {"accept", "decline"}


def test_only_the_movers_view_has_actions():
    state = gourdian.new(players=2, deal=0)
    action = rl.action_of(state.view(0), state.legal_moves()[0])
    assert not rl.observe(state.view(1))["action_mask"].any()
    for view in (state.view(1), gourdian.new().view(0)):
        with pytest.raises(gourdian.IllegalMoveError, match="no decision to make"):
            rl.move_of(view, action)
    with pytest.raises(gourdian.GourdianError, match="expected a view"):
        rl.observe(state)
