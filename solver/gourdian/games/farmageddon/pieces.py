"""The names of cards and spaces, and the numbers that the engine knows them by."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gourdian.errors import GourdianError, shown, suggestion
from gourdian.formats.words import card_names, plain_word
from gourdian_ext.enums.farmageddon import Back as Back
from gourdian_ext.enums.farmageddon import Card as Card

SPACES = "abc"
MAX_PLAYERS = 4


Cards = tuple[Card, ...]  # sorted

CROPS = tuple(card for card in Card if card.back == Back.CROP)
FARMERS = tuple(card for card in Card if card.back == Back.FARMER)

_CARDS = tuple(Card)
_WORDS = {card: card.word for card in Card}
_WITH_BACK = (frozenset(CROPS), frozenset(FARMERS))
_BY_WORD = {word: card for card in Card for word in (card.key, plain_word(card.called))} | {
    "melon": Card.MELONS
}


def is_card(text: str) -> bool:
    return plain_word(text) in _BY_WORD


def read_card(value: object) -> Card:
    word = plain_word(str(value))
    if word not in _BY_WORD:
        raise GourdianError(f"{shown(value)} is not a card; {suggestion(word, (card.word for card in Card))}")
    return _BY_WORD[word]


def read_cards(text: str) -> Cards:
    """A list as people type it: "2 corn, Dust Bowl thresher"."""
    names, cards = card_names(text, is_card), []
    while names:
        is_count = len(names) > 1 and names[0].isdecimal() and len(names[0]) < 3
        copies = int(names.pop(0)) if is_count else 1
        cards += [read_card(names.pop(0))] * copies
    return tuple(sorted(cards))


def read_space(text: str) -> int:
    letter = plain_word(text).removeprefix("space_")
    if letter not in tuple(SPACES):
        raise GourdianError(f"{shown(text)} is not a space: they are a, b and c")
    return SPACES.index(letter)


def with_back(cards: Iterable[Card], back: Back) -> Cards:
    return tuple(filter(_WITH_BACK[back].__contains__, cards))


def copies_of(cards: Iterable[Card]) -> list[int]:
    """As the engine holds cards: how many of each, by card."""
    copies = [0] * (len(_CARDS) + 1)
    for card in cards:
        copies[card] += 1
    return copies


def cards_from(copies: Sequence[int]) -> Cards:
    return tuple([card for card in _CARDS if copies[card] for _ in range(copies[card])])


def words_of(cards: Iterable[Card]) -> list[str]:
    return [_WORDS[card] for card in cards]


def listing(cards: Iterable[Card]) -> list[str]:
    """Name each kind of card once, with its number of copies."""
    return [f"{count} {card.called}" if count > 1 else card.called for card, count in Counter(cards).items()]
