"""Search pools what it learns from different orders of the same moves. Only its tree shows this."""

from gourdian_ext.search import Budget, Ismcts, Rollout
from tests.farmageddon.samples import crop, table


def statistics_after(*paths):
    state = table("worms bumper", crop_deck=6, offers_made=3, a=crop("corn"), b=crop("corn", 2))
    variant = state._variant
    tree = Ismcts(state.view(0)._timeline, Rollout(variant.simple_policy()), 0, 1 << 22, 10)
    tree.run(Budget(work=1500))
    return [tree.branches([variant.read_move(move) for move in path]) for path in paths]


def test_two_orders_share_their_statistics_and_other_moves_do_not():
    one, swapped, other = statistics_after(
        ["worms a", "bumper a"], ["bumper a", "worms a"], ["bumper b", "worms a"]
    )
    assert one and other
    assert one == swapped != other
