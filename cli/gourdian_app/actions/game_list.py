"""The list of games: paging, searching, renaming and deleting."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from gourdian import GourdianError
from gourdian.errors import shown
from gourdian.games import read_record
from gourdian.model import HUMAN, Record, Variant, company_called
from gourdian_app import review_notes
from gourdian_app.games.registry import interface_of
from gourdian_app.open_games import OpenGames
from gourdian_app.rendering import render
from gourdian_app.request import Action, Answer, Request
from gourdian_app.store import Entry, MissingError

GAMES_PER_PAGE = 12
MAX_NAME_LETTERS = 60
NOT_IN_A_NAME = re.compile(r"[^\w ,'()+-]")  # so that every file system takes a name as it is

_GAMES_IN_A_TREND, _GAMES_SEARCHED_FOR_TRENDS = 10, 40

# A record's first lines say who plays, and give no card away.
_SEARCHED_LINE = re.compile(r"^(?!\s*(?:deal|hands?|players)\b)\w+ = (\[?\".*)$", re.MULTILINE)


@dataclass(frozen=True)
class _Row:
    variant: Variant | None = None  # None if the record has a fault
    company: str = ""
    standing: str = ""  # or the fault
    is_over: bool = False


def _list(request: Request) -> Answer:
    """Games past the end of the page are not read, but for a few on the first page."""
    search, wanted = request.keys.text("search", ""), request.keys.integer("from", 0, 10**6, 0)
    found = list(islice(stored_games(request.games, search), wanted + GAMES_PER_PAGE + 1))
    first = wanted if wanted < len(found) else max(len(found) - 1, 0) // GAMES_PER_PAGE * GAMES_PER_PAGE
    last = first + GAMES_PER_PAGE
    html = render(
        "game_list.html",
        games=[
            (entry, _row(entry.name, text), review_notes.summary(request.games.store, text))
            for entry, text in found[first:last]
        ],
        trends={} if first or search else _trends(request.games),
        search=search,
        newer=max(first - GAMES_PER_PAGE, 0) if first else None,
        older=last if last < len(found) else None,
    )
    return {"html": html}


def _trends(games: OpenGames) -> dict[str, list[float]]:
    """For each unit, the loss a turn in the last few reviewed games, the oldest first."""
    trends = defaultdict[str, list[float]](list)
    for _, text in islice(stored_games(games), _GAMES_SEARCHED_FOR_TRENDS):
        if (kept := review_notes.summary(games.store, text)) and len(trends[kept.unit]) < _GAMES_IN_A_TREND:
            trends[kept.unit].insert(0, kept.loss)
    return {unit: losses for unit, losses in trends.items() if len(losses) > 1}


def stored_games(games: OpenGames, search: str = "") -> Iterator[tuple[Entry, str]]:
    """Each with its text, the last saved first."""
    words = search.casefold().split()
    for entry in games.store.entries():
        with suppress(MissingError):
            text = games.text(entry.name)
            searched = " ".join([entry.name, *_SEARCHED_LINE.findall(text)]).casefold() if words else ""
            if all(word in searched for word in words):
                yield entry, text


@lru_cache(maxsize=256)
def _row(name: str, text: str) -> _Row:
    try:
        record = read_record(text, name, None)
    except GourdianError as fault:
        return _Row(standing=str(fault))
    return _Row(record.variant, _company(record), _standing(record), record.now.is_over)


def _company(record: Record) -> str:
    company, people = company_called(record.variant.label), len(record.people)
    if record.viewer is not None:
        return f"{company}, with real cards"
    parts = [company, *[f"{people} at this device"] * (people > 1)]
    if levels := sorted(set(record.played_by) - {HUMAN}):
        parts.append(f"against the {' and '.join(levels)} engine")
    return ", ".join(parts)


def _standing(record: Record) -> str:
    end, people, score = record.state(), record.people, interface_of(record.variant).score
    names = ["you" if people == (player,) else f"seat {player + 1}" for player in range(len(end.scores))]
    scores = ", ".join(f"{name} {score(amount)}" for name, amount in zip(names, end.scores, strict=True))
    winners = " and ".join(names[player] for player in end.winners).capitalize()
    if not end.is_over:
        stage = f"At turn {max(record.turn, 1)}"
    else:
        stage = f"{winners} {'won' if len(end.winners) == 1 else 'shared the win'}" if winners else "Finished"
    return f"{stage}: {scores if len(names) > 1 else score(end.scores[0])}"


def _rename(request: Request) -> Answer:
    games, name, new_name = request.games, request.name, " ".join(request.keys.text("to").split())
    if not 0 < len(new_name) <= MAX_NAME_LETTERS or NOT_IN_A_NAME.search(new_name):
        raise GourdianError(f"a name has 1 to {MAX_NAME_LETTERS} letters, digits, spaces and hyphens")
    with games.store.holding(name):
        games.text(name)
        if new_name != name:
            if not games.store.rename(name, new_name):
                raise GourdianError(f"the name {shown(new_name)} is taken")
            games.note_successor(name, new_name)
            review_notes.forget_verdicts(games.store, name)
    return {"name": new_name}


def _delete(request: Request) -> Answer:
    games, name = request.games, request.name
    with games.store.holding(name):
        games.text(name)
        games.store.delete(name)
        review_notes.forget_verdicts(games.store, name)
    return {}


ACTIONS = {"games.list": Action(_list), "games.rename": Action(_rename), "games.delete": Action(_delete)}
