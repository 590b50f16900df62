"""Play stays sensible when the game is all but won or lost."""

import pytest

from tests.farmageddon.samples import crop, table
from tests.farmageddon.test_trading import AGENTS, turn_of

pytestmark = pytest.mark.parametrize("agent", AGENTS)


@pytest.mark.parametrize("money", [(11, 10), (90, 10)])
def test_a_win_that_is_there_is_taken(agent, money):
    state = table("futures", "squash corn", a=crop("wheat", 1, 1), money=money, crop_deck=0, quiet=[2])
    assert turn_of(agent, state) == ["end"]


@pytest.mark.parametrize("money", [(10, 12), (10, 200)])
@pytest.mark.parametrize("quiet", [[], [2]])
def test_a_crop_is_harvested_before_the_game_can_end(agent, money, quiet):
    assert "harvest a" in turn_of(agent, table(a=crop("corn", 1, 2), money=money, crop_deck=0, quiet=quiet))


@pytest.mark.parametrize("money", [(10, 200), (200, 10)])
def test_among_equal_chances_more_money_is_preferred(agent, money):
    spaces = {"a": crop("squash", 1, 3), "b": crop("corn", 2, 1), "c": crop("melons", 2, 1)}
    turn = turn_of(agent, table("wheat bumper", money=money, crop_deck=2, **spaces))
    assert {"compost wheat a", "bumper a", "harvest a"} <= set(turn)
