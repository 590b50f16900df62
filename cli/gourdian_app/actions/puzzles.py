"""Puzzles, and the verdict on a turn that is tried in one or retried from a review."""

import secrets
from itertools import islice

from gourdian import GourdianError
from gourdian.model import seen_by, sentences, variant_of
from gourdian.puzzles import DEFAULT_CARDS, judge_in_slices, puzzles_in_slices
from gourdian.runtime import Slices, with_reports
from gourdian_app import links, review_notes
from gourdian_app.actions.game_list import stored_games
from gourdian_app.actions.lessons import cards_in_use
from gourdian_app.actions.starting import chosen_variant
from gourdian_app.cursor import Cursor
from gourdian_app.open_games import PUZZLE
from gourdian_app.rendering import board, page, render
from gourdian_app.request import Action, Answer, Request
from gourdian_app.store import StaleError

PUZZLE_CARDS = range(5, 9)  # with more, one takes seconds to find

_GAMES_SEARCHED_FOR_MISTAKES = 50
_PUZZLE_SEEDS = 10**9


def _puzzles_page(request: Request) -> Answer:
    values = {"variant": cards_in_use(request), "sizes": PUZZLE_CARDS, "usual_size": DEFAULT_CARDS}
    return page("learn/puzzles.html", "Puzzles", "static/scripts/puzzles.js", **values)


def _find_puzzle(request: Request) -> Slices[Answer]:
    if request.keys.choice("kind", ("endgame", "mistake")) == "mistake":
        return {"name": PUZZLE + _past_mistake(request)}
    variant = chosen_variant(request.keys)
    work = puzzles_in_slices(
        count=1,
        cards=request.keys.integer("cards", PUZZLE_CARDS[0], PUZZLE_CARDS[-1], DEFAULT_CARDS),
        rules=variant.rules.overlay(),
        seed=request.keys.integer("seed", 0, _PUZZLE_SEEDS, secrets.randbelow(_PUZZLE_SEEDS)),
        **variant.options,
    )
    found = yield from with_reports(work)
    if not found.puzzles:
        raise GourdianError(" ".join(found.notes) or "no puzzle was found for these cards")
    position = found.puzzles[0].position
    return {"name": PUZZLE + links.packed(position.view(position.player))}


def _past_mistake(request: Request) -> str:
    texts = (text for _, text in islice(stored_games(request.games), _GAMES_SEARCHED_FOR_MISTAKES))
    kept = filter(None, (review_notes.summary(request.games.store, text) for text in texts))
    mistakes = [position for summary in kept for position in summary.mistakes]
    if not mistakes:
        raise GourdianError("no mistake of yours is known yet. Finish a game, and review it")
    last = request.keys.text("last", "").removeprefix(PUZZLE)
    return secrets.choice([position for position in mistakes if position != last] or mistakes)


def _judge(request: Request) -> Slices[Answer]:
    """The best turn comes folded away, so that a wrong try can be followed by another."""
    with request.game_as_seen() as game:
        cursor = Cursor.read(request, game.session)
        if not cursor.can_be_judged:
            raise StaleError("only a whole turn is judged")
    view = cursor.origin
    judgement = yield from with_reports(judge_in_slices(seen_by(view), cursor.line))
    variant, turns = variant_of(view), [view.effects(judgement.best), view.effects(cursor.line)]
    html = render(
        "learn/judgement.html",
        variant=variant,
        judgement=judgement,
        steps=sentences(view, judgement.best),
        board=board(view, turns),
    )
    return {"html": html, "verdict": judgement.verdict, "is_right": judgement.is_right}


ACTIONS = {
    "page.puzzles": Action(_puzzles_page),
    "puzzle.find": Action(_find_puzzle, "hints"),
    "game.judge": Action(_judge, "hints"),
}
