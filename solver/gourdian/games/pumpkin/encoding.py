"""Names for the action numbers and the tensor that the engine's encoder.pxi makes."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from gourdian.games.pumpkin.notation import Action, Kind
from gourdian.games.pumpkin.pieces import CARD_KEYS, CARDS, HAND_SIZE
from gourdian.games.pumpkin.table import Table
from gourdian.model.encoding import AMOUNT, Encoding, Piece
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin import PumpkinEncoder, PumpkinGame, encode_move

_PLOTS, _OPENINGS, _SEATS = 27, 56, 3
_FARTHEST = 2.5  # rows or columns, in tens

_PIECES = (
    Piece("plot_numbers", (_PLOTS, 8)),
    Piece("plot_places", (_PLOTS, 2), _FARTHEST),
    Piece("plot_neighbours", (_PLOTS, 8), 4),
    Piece("plot_marks", (_PLOTS, 6)),
    Piece("plot_bottoms", (_PLOTS, 3)),
    Piece("opening_places", (_OPENINGS, 2), _FARTHEST),
    Piece("opening_neighbours", (_OPENINGS, 8), 4),
    Piece("phase", (8,)),
    Piece("mover", (_SEATS,)),
    Piece("crows", (2, 6)),
    Piece("crow_to_move", (2,)),
    Piece("scores", (_SEATS,), AMOUNT),
    Piece("hand_sizes", (_SEATS,), HAND_SIZE),
    Piece("compost_left", (7,)),
    Piece("discard", (len(CARDS),), AMOUNT),
    Piece("deck_left", (1,), AMOUNT),
    Piece("turns", (2,), AMOUNT),
    Piece("refresh_used", (1,)),
    Piece("viewer", (_SEATS,), private=True),
    Piece("hand", (len(CARDS),), HAND_SIZE, private=True),
    Piece("unseen", (len(CARDS),), AMOUNT, private=True),
    Piece("remembered", (_SEATS, len(CARDS)), HAND_SIZE, private=True),
)


class PumpkinEncoding(Encoding):
    def __init__(self, engine: PumpkinGame) -> None:
        self.encoder, self.pieces, self.action_names = PumpkinEncoder(engine), _PIECES, tuple(_action_names())
        self.draws = [encode_move(Kind.DRAW, card, 0, 0) for card in CARDS]

    def cards_shown(self, timeline: Timeline, code: int, seat: int) -> Sequence[int]:
        """A pass discards the whole hand, face up."""
        return Table.of(timeline).hands[timeline.mover] if Action.of(code).kind == Kind.PASS else ()


def _action_names() -> Iterator[str]:
    plots = [f"plot {rank}" for rank in range(_PLOTS)]
    openings = [f"opening {rank}" for rank in range(_OPENINGS)]
    yield from ("no-scarecrow", "refresh", "stop", "pass")
    choices = combinations_with_replacement((0, *CARDS), HAND_SIZE)
    for choice in sorted(choices, key=lambda cards: cards[::-1]):
        keys = [CARD_KEYS[card] for card in choice if card]
        yield " ".join(["discard", *keys]) if keys else "keep"
    yield from (f"play 1 {opening}" for opening in openings)
    yield from (f"play {CARD_KEYS[card]} {plot}" for card in CARDS[1:] for plot in plots)
    yield from (f"compost {place}" for place in (*openings, *plots))
    yield from (f"scarecrow {plot}" for plot in plots)
    yield from (f"crow {crow} {plot}" for crow in (1, 2) for plot in plots)
    yield from (f"move {plot} {opening}" for plot in plots for opening in openings)
