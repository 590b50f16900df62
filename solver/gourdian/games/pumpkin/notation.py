"""The text of a move, and back."""

from functools import cache
from typing import NamedTuple, Self

from gourdian.errors import GourdianError, InvalidMoveError, shown, suggestion
from gourdian.formats.words import card_names, plain_word
from gourdian.games.pumpkin.pieces import CARD_KEYS, CROW_LETTERS, HAND_SIZE, Crow, cell_name, read_cell
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian_ext.enums.pumpkin import Kind as Kind
from gourdian_ext.pumpkin import decode_move, encode_move


class Action(NamedTuple):
    """A move's fields, as the engine's moves.pxd lays them out."""

    kind: Kind
    subject: int = 0
    source: int = 0
    target: int = 0

    @classmethod
    @cache  # play-outs decode the same moves many times
    def of(cls, code: int) -> Self:
        kind, subject, source, target = decode_move(code)
        return cls(Kind(kind), subject, source, target)

    @property
    def discards(self) -> list[int]:
        return [card for card in (self.subject, self.source, self.target) if card]


_KINDS = {kind.word: kind for kind in Kind}
_CROWS = {name: crow for crow in Crow for name in (crow.name, crow.letter)}
_EXAMPLES = {
    Kind.PLAY: "play 4 e5",
    Kind.COMPOST: "compost e4",
    Kind.MOVE: "move d5 f4",
    Kind.SCARECROW: "scarecrow e5",
    Kind.CROW: "crow H f5",
    Kind.DISCARD: "discard 2 7",
    Kind.DRAW: "draw 3",
}


@cache
def move_text(code: int) -> str:
    action = Action.of(code)
    match action.kind:
        case Kind.PLAY:
            words = [CARD_KEYS[action.subject], cell_name(action.target)]
        case Kind.COMPOST | Kind.SCARECROW:
            words = [cell_name(action.target)]
        case Kind.MOVE:
            words = [cell_name(action.source), cell_name(action.target)]
        case Kind.CROW:
            words = [Crow(action.subject).letter, cell_name(action.target)]
        case Kind.DISCARD:
            words = [CARD_KEYS[card] for card in action.discards]
        case Kind.DRAW:
            words = [CARD_KEYS[action.subject]]
        case _:
            words = []
    return " ".join([action.kind.word, *words])


def read_move(text: str, rules: PumpkinRules) -> int:
    try:
        return encode_move(*_read_action(text, rules))
    except GourdianError as cause:
        raise InvalidMoveError(f"{shown(text.strip())} is not a move: {cause}") from None


def _read_action(text: str, rules: PumpkinRules) -> Action:
    if plain_word(text) == "no_scarecrow":
        return Action(Kind.NO_SCARECROW)
    verb, *words = text.lower().split() or [""]
    if verb not in _KINDS:
        raise GourdianError(suggestion(verb, _KINDS))
    match _KINDS[verb], words:
        case Kind.PLAY, [_, *_, cell]:
            return Action(Kind.PLAY, rules.read_card(" ".join(words[:-1])), target=read_cell(cell))
        case (Kind.COMPOST | Kind.SCARECROW) as kind, [cell]:
            return Action(kind, target=read_cell(cell))
        case Kind.MOVE, [source, target]:
            return Action(Kind.MOVE, source=read_cell(source), target=read_cell(target))
        case Kind.CROW, [crow, cell]:
            if crow.upper() not in _CROWS:
                raise GourdianError(f"the crows are {', '.join(CROW_LETTERS)}")
            return Action(Kind.CROW, _CROWS[crow.upper()], target=read_cell(cell))
        case Kind.DISCARD, [_, *_] if len(names := card_names(" ".join(words), rules.is_card)) <= HAND_SIZE:
            return Action(Kind.DISCARD, *sorted(map(rules.read_card, names)))
        case Kind.DRAW, [_, *_]:
            return Action(Kind.DRAW, rules.read_card(" ".join(words)))
        case kind, [] if kind not in _EXAMPLES:
            return Action(kind)
    raise GourdianError(f"write it like {_EXAMPLES.get(_KINDS[verb], verb)!r}")
