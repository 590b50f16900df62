"""A Pumpkin Patch table."""

from collections.abc import Sequence

from gourdian import Move, State
from gourdian.errors import counted
from gourdian.games.pumpkin import (
    CARD_KEYS,
    GOURDS,
    SEEDLING,
    UNKNOWN,
    Action,
    Cards,
    CrowPair,
    Kind,
    Phase,
    PumpkinVariant,
    Table,
    bounding_box,
    cell_name,
)
from gourdian_cli.terminal.output import WIDTH, styled, wrapped

ORANGE, _WHITE, _BLACK = 208, 231, 16  # in a terminal's 256 colours

_NEXT = {
    Phase.MOVE: "The Gooligan has yet to move a plot.",
    Phase.SCARECROW: "The card has been played; the scarecrow and the crows come next.",
    Phase.CROW: "A crow has yet to move.",
    Phase.DISCARD: "The crows have moved; the discard comes next.",
    Phase.DRAW: "A card is to be drawn.",
    Phase.DEAL: "The hands are being dealt.",
}
_BRACKET_MEANINGS = {"[]": "play here", "()": "move this plot", "<>": "move it here"}


def draw(state: State, turn: Sequence[Move]) -> list[str]:
    variant, table = state._variant, Table.of(state._timeline)
    assert isinstance(variant, PumpkinVariant)
    crows, brackets = variant.crows, _brackets(turn)
    if variant.seats == 1:
        title = f"solitaire against {crows[0].called} and {crows[1].called}"
    else:
        title = f"{variant.seats} players" + ("" if state.is_over else f", seat {table.seat + 1} to move")
    return [
        f"Pumpkin Patch, {title}",
        "",
        *_grid(table, crows, brackets),
        "",
        *wrapped(_legend(table, crows, brackets)),
        *_players(table),
        *_piles(table),
        *([_NEXT[table.phase]] if table.phase in _NEXT else []),
    ]


def draw_patch(state: State, turn: Sequence[Move]) -> list[str]:
    assert isinstance(state._variant, PumpkinVariant)
    return _grid(Table.of(state._timeline), state._variant.crows, _brackets(turn))


def listed_moves(state: State, moves: Sequence[str]) -> list[str]:
    """A list of the cards that can be discarded stands for every set of them."""
    singles = [move for move in moves if not move.startswith("discard") or move.count(" ") == 1]
    several = state.phase == "discard" and (len(singles) < len(moves) or not state._timeline.can_step)
    return singles + ["discard CARD CARD ..."] * several


def _brackets(turn: Sequence[Move]) -> dict[int, str]:
    """The pair of brackets round each cell that the turn uses, for its first use."""
    brackets: dict[int, str] = {}
    for action in (Action.of(move._code) for move in turn):
        if action.kind in (Kind.PLAY, Kind.COMPOST):
            brackets[action.target] = "[]"
        elif action.kind == Kind.MOVE:
            brackets.setdefault(action.source, "()")
            brackets.setdefault(action.target, "<>")
    return brackets


def _painted(text: str, card: int) -> str:
    """Dark on the card's colour, which reads on light and dark terminals alike."""
    if card in (UNKNOWN, SEEDLING, *GOURDS):
        return text
    return styled(text, fg=_BLACK, bg=_WHITE if card % 2 else ORANGE)


def _grid(table: Table, crows: CrowPair, brackets: dict[int, str]) -> list[str]:
    box = bounding_box({*table.plots, *brackets})
    gap = " " * (len(box[0]) * 5 + 4 <= WIDTH)

    def drawn(cell: int) -> str:
        left, right = tuple(brackets.get(cell, "  "))
        if cell not in table.plots:
            return f"{left}.{right} "
        number = table.plots[cell].number
        return _painted(f"{left}{number}{table.marks(cell, crows)}{right}".ljust(4), number)

    header = "    " + gap.join(f" {cell_name(cell)[0]}  " for cell in box[0])
    rows = [f"{cell_name(row[0])[1:]:>2}  {gap.join(map(drawn, row))}" for row in box]
    return [line.rstrip() for line in (header, *rows)]


def _legend(table: Table, crows: CrowPair, brackets: dict[int, str]) -> str:
    parts = [
        f"{pair[0]} {pair[1]} {meaning}."
        for pair, meaning in _BRACKET_MEANINGS.items()
        if pair in brackets.values()
    ]
    for seat, (crow, perch) in enumerate(zip(crows, table.perches, strict=True)):
        if perch is None:
            parts.append(f"{crow.called} is off the table.")
        elif len(table.hands) == 2:
            parts.append(f"{crow.letter} is seat {seat + 1}'s crow.")
        else:
            parts.append(f"{crow.letter} is {crow.called if len(table.hands) == 1 else 'a crow'}.")
    if table.scarecrow is not None:
        parts.append("* is the scarecrow.")
    gourds = {cell: plot.top_card for cell, plot in sorted(table.plots.items()) if plot.top_card in GOURDS}
    parts += [f"The 1 on {cell_name(cell)} is a {CARD_KEYS[gourd]} gourd." for cell, gourd in gourds.items()]
    return " ".join(parts)


def _cards(cards: Cards) -> str:
    return " ".join(_painted(CARD_KEYS.get(card, "?"), card) for card in cards) or "empty"


def _players(table: Table) -> list[str]:
    if len(table.hands) == 1:
        refresh = "; Complete Refresh has been used" if table.refresh_used else ""
        return [f"Hand     {_cards(table.hands[0])}", f"Score    {counted(table.scores[0], 'seed')}{refresh}"]
    return [
        f"Seat {seat + 1}   {counted(score, 'seed')}, hand {_cards(hand)}"
        for seat, (hand, score) in enumerate(zip(table.hands, table.scores, strict=True))
    ]


def _piles(table: Table) -> list[str]:
    known = tuple(card for card in table.discard if card != UNKNOWN)
    unknown = len(table.discard) - len(known)
    discard = [_cards(known)] * (bool(known) or not unknown) + [f"{unknown} unknown"] * bool(unknown)
    return [
        f"Compost  {_cards(table.compost)}{', top first' if table.compost_left > 1 else ''}",
        f"Discard  {' and '.join(discard)}",
        f"Deck     {counted(table.deck_size, 'card')}",
    ]
