"""The last moves of a game as one seat saw them, from which a search can guess at a rival's hand.

A position file has no place for them, so only the views of a game that is under way have a trail.
"""

from collections.abc import Iterable

from gourdian_ext.core import Timeline

Trail = tuple[tuple[Timeline, int], ...]  # oldest first: the seat's view, and the move that it then saw


def trail_of(steps: Iterable[tuple[Timeline, int]], seat: int) -> Trail:
    """Each step is a position, with the move that was made in it."""
    return tuple((before.view(seat), before.observed(move, seat)) for before, move in steps)
