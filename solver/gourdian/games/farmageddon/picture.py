"""A table as an SVG picture, made from its data."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from gourdian.games.farmageddon.narration import hand_as_known, heading, parts_in_words, what_is_due
from gourdian.games.farmageddon.pieces import SPACES, Back, Card, read_card, words_of
from gourdian.model.presenter import Data
from gourdian.model.svg import note_lines, render, turns_in_words

_TEMPLATES = "games/farmageddon/templates"
_CARDS_IN_A_ROW = 7
_FIELDS_BOTTOM, _STEP, _SEAT, _CARD_ROW, _PILES, _GAP = 208, 20, 36, 64, 52, 6  # heights
_MOST_STEPS = 8  # for one space
_STEPS_ON_A_FIELD = 66  # where they begin


class _Face(NamedTuple):
    word: str
    called: str
    short: str
    is_crop: bool


class _Step(NamedTuple):
    turn: int
    words: str
    effect: Data


class _SeatRow(NamedTuple):
    player: Data
    cards: Counter[str]
    unseen: list[int]  # by back
    top: int
    height: int


_SHORT_NAMES = {Card.DUST_BOWL: "Dust Bowl", Card.SUBSIDIZER: "Subsidy"}
_FACES = {
    card.word: _Face(
        card.word, card.called, _SHORT_NAMES.get(card, card.name.title()), card.back == Back.CROP
    )
    for card in Card
}


def table_svg(table: Data, turns: Sequence[Sequence[Data]], lit: Collection[str], tappable: bool) -> str:
    words = {name: text for part in parts_in_words(table) for name, text in part.items()}
    steps = {letter: list(_steps_at(letter, turns[:2]))[:_MOST_STEPS] for letter in SPACES}
    # Nothing that can be tapped may move when the turns change, so there the steps lie on their spaces.
    steps_height = 0 if tappable else _STEP * max(map(len, steps.values()))
    seat_rows = list(_seat_rows(table, _FIELDS_BOTTOM + steps_height))
    piles_top = seat_rows[-1].top + seat_rows[-1].height + _GAP
    due, marked = what_is_due(table), turns_in_words(turns)
    return render(
        f"{_TEMPLATES}/table.svg.jinja",
        table=table,
        turns=turns[:2],
        steps=steps,
        seat_rows=seat_rows,
        piles_top=piles_top,
        steps_top=_STEPS_ON_A_FIELD if tappable else _FIELDS_BOTTOM,
        height=piles_top + _PILES,
        faces=_FACES,
        words=words,
        lit=lit,
        tappable=tappable,
        title=heading(table),
        status=_status(table),
        description=" ".join([*(f"{name}: {text}." for name, text in words.items()), due, *marked]).strip(),
        notes=[] if tappable else note_lines(_other_steps(turns[0] if turns else []), due),
        CARDS_IN_A_ROW=_CARDS_IN_A_ROW,
    )


def piece_svg(name: int | str | None) -> str:
    return render(f"{_TEMPLATES}/piece.svg.jinja", face=name and _FACES[read_card(name).word])


def _status(table: Data) -> str:
    if table["phase"] == "over":
        return "The game is over"
    direction = f", {table['direction']}" if len(table["players"]) > 2 else ""
    return f"Seat {table['seat']} to {'answer' if table['offer'] else 'move'}{direction}"


def _steps_at(letter: str, turns: Sequence[Sequence[Data]]) -> Iterator[_Step]:
    """The moves that touch a space, numbered by their place in their turn."""
    for turn, effects in enumerate(turns):
        for number, effect in enumerate(effects, 1):
            if letter in _spaces_of(effect):
                yield _Step(turn, f"{number}. {_step_in_words(effect)}", effect)


def _other_steps(effects: Sequence[Data]) -> str:
    steps = [
        f"Step {number}: {_move_in_words(effect['move'])}."
        for number, effect in enumerate(effects, 1)
        if not _spaces_of(effect) and effect["kind"] not in ("end", "game_over")
    ]
    return " ".join(steps)


def _move_in_words(move: str) -> str:
    match move.split():
        case ["offer", seat, *goods]:
            return f"offer {' '.join(goods).replace('-', ' ')} to seat {seat}"
        case ["futures", seat]:
            return f"{Card.FUTURES.called} on seat {seat}"
        case ["rotation" | "dust-bowl" as card]:
            return _FACES[card].called
        case ["buy"]:
            return "buy a Farmer card"
        case _:
            return move


def _spaces_of(effect: Data) -> list[str]:
    return [effect["space"]] if "space" in effect else [crop["space"] for crop in effect.get("crops", [])]


def _step_in_words(effect: Data) -> str:
    if effect["kind"] == "plant":
        return f"Plant {effect['card']}"
    return str(effect["kind"]).replace("-", " ").title()


def _seat_rows(table: Data, top: int) -> Iterator[_SeatRow]:
    for player in table["players"]:
        known, unseen = hand_as_known(table, player["seat"])
        cards = Counter(words_of(known))
        # An empty hand that is being drawn has its row already, so that nothing moves between two taps.
        is_drawing = table["phase"] in ("deal", "draw") and player["seat"] == table["seat"]
        height = _SEAT + _CARD_ROW * ceil(max(len(cards), is_drawing) / _CARDS_IN_A_ROW)
        yield _SeatRow(player, cards, list(unseen.values()), top, height)
        top += height + _GAP
