"""Checks of a view that a caller's program hands in."""

from gourdian.errors import GourdianError, IllegalMoveError, shown
from gourdian.model.state import View


def checked_view(view: object) -> View:
    if not isinstance(view, View):
        raise GourdianError(f"expected a view, such as state.view(state.player), not {shown(view)}")
    return view


def require_decision(view: View) -> None:
    """Raises unless the viewer is to move, and knows the cards that it could play."""
    if checked_view(view).is_over:
        raise IllegalMoveError("the game is over, so there is no decision to make")
    if view.is_chance or view.player != view.viewer:
        raise IllegalMoveError(f"seat {view.viewer + 1} has no decision to make here")
    view._require_known_cards()
