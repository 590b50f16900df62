"""A Pumpkin Patch table."""

from collections.abc import Sequence

from gourdian import Move, State, View
from gourdian.errors import counted
from gourdian.games.pumpkin import crow_called, heading, rows_of_cells, what_is_due
from gourdian.model import Data, moves_are_known
from gourdian_cli.terminal.output import WIDTH, styled, wrapped

_ORANGE, _WHITE, _BLACK = 208, 231, 16  # in a terminal's 256 colours

_BRACKET_MEANINGS = {"[]": "play here", "()": "move this plot", "<>": "move it here"}

_Card = int | str | None


def draw(state: State | View, turn: Sequence[Move]) -> list[str]:
    table, brackets = state.to_dict(), _brackets(turn)
    return [
        heading(table),
        "",
        *_grid(table, brackets),
        "",
        *wrapped(_legend(table, brackets)),
        *_players(table),
        *_piles(table),
        *wrapped(what_is_due(table)),
    ]


def draw_patch(state: State | View, turn: Sequence[Move]) -> list[str]:
    return _grid(state.to_dict(), _brackets(turn))


def listed_moves(state: State | View, moves: Sequence[str]) -> list[str]:
    """A list of the cards that can be discarded stands for every set of them."""
    singles = [move for move in moves if not move.startswith("discard") or move.count(" ") == 1]
    several = state.phase == "discard" and (len(singles) < len(moves) or not moves_are_known(state))
    return singles + ["discard CARD CARD ..."] * several


def _brackets(turn: Sequence[Move]) -> dict[str, str]:
    """The pair of brackets round each cell that the turn uses, for its first use."""
    brackets: dict[str, str] = {}
    for move in map(Move.to_dict, turn):
        if move["kind"] in ("play", "compost"):
            brackets[move["cell"]] = "[]"
        elif move["kind"] == "move":
            brackets.setdefault(move["from"], "()")
            brackets.setdefault(move["to"], "<>")
    return brackets


def _painted(text: str, card: _Card) -> str:
    """Dark on the card's colour, which reads on light and dark terminals alike."""
    if not isinstance(card, int) or card == 1:
        return text
    return styled(text, fg=_BLACK, bg=_WHITE if card % 2 else _ORANGE)


def _letter(crow: str | None) -> str:
    return crow[0].upper() if crow else ""


def _grid(table: Data, brackets: dict[str, str]) -> list[str]:
    plots = {plot["cell"]: plot for plot in table["plots"]}
    box = rows_of_cells({*plots, *brackets})
    gap = " " * (len(box[0]) * 5 + 4 <= WIDTH)

    def drawn(cell: str) -> str:
        left, right = tuple(brackets.get(cell, "  "))
        if not (plot := plots.get(cell)):
            return f"{left}.{right} "
        marks = _letter(plot["crow"]) + "*" * plot["scarecrow"]
        return _painted(f"{left}{plot['number']}{marks}{right}".ljust(4), plot["number"])

    header = "    " + gap.join(f" {cell[0]}  " for cell in box[0])
    rows = [f"{row[0][1:]:>2}  {gap.join(map(drawn, row))}" for row in box]
    return [line.rstrip() for line in (header, *rows)]


def _legend(table: Data, brackets: dict[str, str]) -> str:
    parts = [
        f"{pair[0]} {pair[1]} {meaning}."
        for pair, meaning in _BRACKET_MEANINGS.items()
        if pair in brackets.values()
    ]
    plots, players = table["plots"], len(table["hands"])
    for seat, crow in enumerate(table["crows"], 1):
        if all(plot["crow"] != crow for plot in plots):
            parts.append(f"{crow_called(crow)} is off the table.")
        elif players == 2:
            parts.append(f"{_letter(crow)} is seat {seat}'s crow.")
        else:
            parts.append(f"{_letter(crow)} is {crow_called(crow) if players == 1 else 'a crow'}.")
    parts += ["* is the scarecrow." for plot in plots if plot["scarecrow"]]
    gourds = [plot for plot in plots if plot["card"] != plot["number"]]
    return " ".join(parts + [f"The 1 on {plot['cell']} is a {plot['card']} gourd." for plot in gourds])


def _cards(cards: Sequence[_Card]) -> str:
    return " ".join(_painted(str(card or "?"), card) for card in cards) or "empty"


def _players(table: Data) -> list[str]:
    hands, scores = table["hands"], table["scores"]
    if len(hands) == 1:
        refresh = "; Complete Refresh has been used" if table["refresh_used"] else ""
        return [f"Hand     {_cards(hands[0])}", f"Score    {counted(scores[0], 'seed')}{refresh}"]
    return [
        f"Seat {seat}   {counted(score, 'seed')}, hand {_cards(hand)}"
        for seat, (hand, score) in enumerate(zip(hands, scores, strict=True), 1)
    ]


def _piles(table: Data) -> list[str]:
    known, unknown = [card for card in table["discard"] if card], table["discard"].count(None)
    discard = [_cards(known)] * (bool(known) or not unknown) + [f"{unknown} unknown"] * bool(unknown)
    return [
        f"Compost  {_cards(table['compost'])}{', top first' if len(table['compost']) > 1 else ''}",
        f"Discard  {' and '.join(discard)}",
        *([f"Spent    {_cards(table['set_aside'])}, set aside"] if table["set_aside"] else []),
        f"Deck     {counted(table['deck_left'], 'card')}",
    ]
