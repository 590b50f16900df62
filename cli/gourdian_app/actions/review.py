"""Reviewing one person's turns of a game."""

from gourdian import GourdianError
from gourdian.review import Progress, review_in_slices
from gourdian.runtime import Slices, with_reports
from gourdian.session import Waiting
from gourdian_app import review_notes
from gourdian_app.cursor import Cursor
from gourdian_app.rendering import page
from gourdian_app.request import MAX_SEATS, Action, Answer, Request
from gourdian_app.review_view import review_html


def _open_seats(cursor: Cursor) -> list[int]:
    """A review shows its seat's cards, so while the game goes on it is only for the seat at the device."""
    session = cursor.session
    return [one + 1 for one in (session.people if session.waiting == Waiting.OVER else [session.watcher])]


def _chosen_seat(request: Request, cursor: Cursor) -> int:
    cursor.require_holder()
    seat = request.keys.integer("seat", 1, MAX_SEATS, cursor.viewer + 1)
    if seat not in _open_seats(cursor):
        raise GourdianError(f"the cards of seat {seat} are not yours to see")
    return seat


def _review_page(request: Request) -> Answer:
    with request.game() as game:
        cursor = Cursor.read(request, game.session)
        if cursor.is_covered:
            return {"game": game.name}  # whose cover is shown instead
        values = {"seat": _chosen_seat(request, cursor), "seats": _open_seats(cursor), "name": game.name}
        variant = game.session.record.variant
    return page(
        "review/page.html", f"Review of {game.name}", "static/scripts/review.js", variant=variant, **values
    )


def _review(request: Request) -> Slices[Answer]:
    """Each verdict is kept as it is reached, so a review that is cut off, or asked for again, goes on."""
    store, name = request.games.store, request.name
    with request.game() as game:
        seat, record = _chosen_seat(request, Cursor.read(request, game.session)), game.session.record.copy()
        text = game.text
    if not record.has_decisions:
        raise GourdianError("there is no turn to review yet")
    earlier = review_notes.verdicts(store, name, seat, record.variant)

    def keep(progress: Progress) -> Answer:
        if len(progress.review.turns) > len(earlier["turns"] if earlier else ()):
            review_notes.keep_verdicts(store, name, seat, progress.review)
        return {"fraction": progress.done / max(progress.total, 1)}

    review = yield from with_reports(review_in_slices(record, seat=seat, resume=earlier), keep)
    review_notes.keep_verdicts(store, name, seat, review)
    if record.now.is_over and len(record.people) == 1:
        review_notes.keep_summary(store, text, review)
    return {"html": review_html(review, name)}


ACTIONS = {"page.review": Action(_review_page), "game.review": Action(_review, "reviews")}
