"""The text of a move, and back."""

from functools import lru_cache
from typing import NamedTuple, Self

from gourdian.errors import GourdianError, InvalidMoveError, shown, suggestion
from gourdian.games.farmageddon.offers import Goods, Offer
from gourdian.games.farmageddon.pieces import (
    FARMERS,
    MAX_PLAYERS,
    SPACES,
    Back,
    Card,
    is_card,
    read_card,
    read_space,
)
from gourdian_ext.enums.farmageddon import Kind as Kind
from gourdian_ext.farmageddon import decode_move, encode_move

UNTARGETED = (Card.DUST_BOWL, Card.ROTATION)
CLOSING = (Kind.BUY, Kind.DISCARD, Kind.END)  # after the first of these, a turn has no other moves


class Action(NamedTuple):
    """A move's fields, as the engine's moves.pxd lays them out. An offer's are in `Offer`."""

    kind: Kind
    card: Card | None = None
    target: int = 0

    @classmethod
    @lru_cache(maxsize=4096)  # ranking a search's turns decodes the same moves many times
    def of(cls, code: int) -> Self:
        kind, card, target = decode_move(code)
        return (
            cls(Kind.OFFER) if kind == Kind.OFFER else cls(Kind(kind), Card(card) if card else None, target)
        )

    def plays(self, *farmers: Card) -> bool:
        """Whether it uses one of these cards, as opposed to drawing, taking or discarding it."""
        return self.kind == Kind.FARM and self.card in farmers

    @property
    def uses_space(self) -> bool:
        return self.kind <= Kind.FARM and self.card not in (*UNTARGETED, Card.FUTURES)


_KINDS = {kind.name.lower(): kind for kind in Kind if kind != Kind.FARM}
_EXAMPLES = {
    "harvest": "harvest a",
    "plant": "plant corn a",
    "compost": "compost wheat a",
    "take": "take corn",
    "discard": "discard corn",
    "draw": "draw corn",
    "offer": "offer 2 corn $1 for thresher",
    "futures": "futures 2",
}


@lru_cache(maxsize=4096)
def move_text(code: int) -> str:
    action = Action.of(code)
    if action.kind == Kind.OFFER:
        offer = Offer.of(code)
        return f"offer {offer.to + 1} {offer.gives.text} for {offer.asks.text}"
    words = [] if action.kind == Kind.FARM else [action.kind.name.lower()]
    words += [action.card.word] if action.card else ["loose"] * (action.kind == Kind.COMPOST)
    if action.uses_space:
        words.append(SPACES[action.target])
    elif action.plays(Card.FUTURES):
        words.append(str(action.target + 1))
    return " ".join(words)


@lru_cache(maxsize=4096)
def read_move(text: str) -> int:
    verb, *words = text.lower().split() or [""]
    try:
        if verb == "offer" and words[1:].count("for") == 1:
            split = words.index("for")
            return Offer(
                _read_seat(words[0]), Goods.read(words[1:split]), Goods.read(words[split + 1 :])
            ).code()
        action = _read_action(verb, words) if verb in _KINDS else _read_farmer([verb, *words])
        return encode_move(action.kind, action.card or 0, action.target)
    except GourdianError as cause:
        raise InvalidMoveError(f"{shown(text.strip())} is not a move: {cause}") from None


def _read_seat(word: str) -> int:
    seats = [str(seat + 1) for seat in range(MAX_PLAYERS)]
    if word not in seats:
        raise GourdianError(f"{shown(word)} is not a seat: they count from 1")
    return seats.index(word)


def _read_action(verb: str, words: list[str]) -> Action:
    match _KINDS[verb], words:
        case Kind.HARVEST, [space]:
            return Action(Kind.HARVEST, target=read_space(space))
        case Kind.COMPOST, ["loose", space]:
            return Action(Kind.COMPOST, target=read_space(space))
        case (Kind.PLANT | Kind.COMPOST) as kind, [_, *_, space]:
            card = read_card(" ".join(words[:-1]))
            if card.back != Back.CROP:
                raise GourdianError(f"{card.called} is not a crop")
            return Action(kind, card, read_space(space))
        case (Kind.TAKE | Kind.DISCARD | Kind.DRAW) as kind, [_, *_]:
            return Action(kind, read_card(" ".join(words)))
        case kind, [] if verb not in _EXAMPLES:
            return Action(kind)
    raise GourdianError(f"write it like {_EXAMPLES.get(verb, verb)!r}")


def _read_farmer(words: list[str]) -> Action:
    name, target = (words, None) if is_card(" ".join(words)) else (words[:-1], words[-1])
    if not is_card(" ".join(name)) or read_card(" ".join(name)).back != Back.FARMER:
        raise GourdianError(suggestion(words[0], [*_KINDS, *(card.word for card in FARMERS)]))
    card = read_card(" ".join(name))
    if (target is None) != (card in UNTARGETED):
        example = card.word if card in UNTARGETED else _EXAMPLES.get(card.word, f"{card.word} a")
        raise GourdianError(f"write it like {example!r}")
    if target is None:
        return Action(Kind.FARM, card)
    return Action(Kind.FARM, card, _read_seat(target) if card == Card.FUTURES else read_space(target))
