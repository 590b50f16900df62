"""A review's boards, graph and words, which are the same on the page and in a file."""

from markupsafe import Markup

from gourdian.model import variant_of
from gourdian.review import JudgedTurn, Review
from gourdian_app import wording
from gourdian_app.charts import Axis
from gourdian_app.rendering import board, render


def review_html(review: Review, name: str | None) -> Markup:
    """A turn can be retried only where there is a game to go to, and so an engine to value the attempt."""
    scale, turns = wording.scale(review), review.turns
    values = [scale * (turn.value - cost) for turn in turns for cost in (0, turn.cost)] or [0]
    html = render(
        "review/view.html",
        review=review,
        words=wording,
        variant=variant_of(review.end),
        name=name,
        boards=list(map(_board, turns)),
        scale=scale,
        totals=[(heading, figures) for heading, *figures in zip(*wording.totals_rows(review), strict=True)],
        axis=Axis.around(min(values), max(values), 3) if scale == 1 else Axis(range(0, 101, 50)),
        across=[round(100 * index / max(len(turns) - 1, 1), 2) for index in range(len(turns))],
    )
    return Markup(html)


def _board(turn: JudgedTurn) -> Markup:
    position, lines = turn.position, dict.fromkeys([turn.best, turn.played])
    marked = next(filter(None, turn.places), ())
    return board(position.view(turn.player), list(map(position.effects, lines)), lit=marked)
