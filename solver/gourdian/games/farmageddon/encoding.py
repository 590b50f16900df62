"""Every move that `legal_moves` can give, in the order of the actions, and names for the tensor's pieces."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from gourdian.games.farmageddon.notation import UNTARGETED, Action, Kind, move_text
from gourdian.games.farmageddon.offers import MAX_OFFERED_MONEY, Goods, Offer
from gourdian.games.farmageddon.packing import unpack
from gourdian.games.farmageddon.pieces import CROPS, FARMERS, MAX_PLAYERS, SPACES, Card
from gourdian.games.farmageddon.rules import FarmRules
from gourdian.model.encoding import AMOUNT, Encoding, Piece
from gourdian_ext.core import Timeline
from gourdian_ext.farmageddon import FarmEncoder, FarmGame, encode_move

_CARD_PRICES = (1, 3)  # of the menu, in the engine's trade.pxi

_PIECES = (
    Piece("space_crops", (len(SPACES), len(CROPS))),
    Piece("space_owners", (len(SPACES), MAX_PLAYERS)),
    Piece("space_counts", (len(SPACES), 6), AMOUNT),
    Piece("phase", (8,)),
    Piece("turn", (MAX_PLAYERS,)),
    Piece("other", (MAX_PLAYERS,)),
    Piece("money", (MAX_PLAYERS,), AMOUNT),
    Piece("loose", (MAX_PLAYERS,), AMOUNT),
    Piece("quiet", (MAX_PLAYERS,)),
    Piece("hand_sizes", (MAX_PLAYERS, 2), AMOUNT),
    Piece("decks_left", (2,), AMOUNT),
    Piece("gone", (len(Card),), AMOUNT),
    Piece("turn_marks", (3,)),
    Piece("turn_counts", (2,), AMOUNT),
    Piece("offer_cards", (2, len(Card)), AMOUNT),
    Piece("offer_spaces", (2, len(SPACES))),
    Piece("offer_money", (2,), AMOUNT),
    Piece("viewer", (MAX_PLAYERS,), private=True),
    Piece("hands", (MAX_PLAYERS, len(Card)), AMOUNT, private=True),
    Piece("doubtful", (MAX_PLAYERS, len(Card)), AMOUNT, private=True),
    Piece("lost", (MAX_PLAYERS, 2), AMOUNT, private=True),
    Piece("composted", (len(Card),), AMOUNT, private=True),
    Piece("unseen", (len(Card),), AMOUNT, private=True),
)


class FarmEncoding(Encoding):
    def __init__(self, rules: FarmRules, engine: FarmGame) -> None:
        codes = [encode_move(kind, card or 0, target) for kind, card, target in _plain_moves()]
        codes += [offer.code() for offer in (*_card_offers(), *_crop_offers(rules))]
        self.encoder, self.pieces = FarmEncoder(engine, codes), _PIECES
        self.action_names = tuple(map(move_text, codes))
        self.draws = [encode_move(Kind.DRAW, card, 0) for card in Card]

    def cards_shown(self, timeline: Timeline, code: int, seat: int) -> Sequence[int]:
        """Farm Futures shows a hand to the mover."""
        looks = seat == timeline.mover and timeline.game.shows_cards(code)
        return unpack(timeline).players[Action.of(code).target].hand.known if looks else ()


def _plain_moves() -> Iterator[Action]:
    spaces = range(len(SPACES))
    yield from (Action(kind) for kind in (Kind.END, Kind.BUY, Kind.ACCEPT, Kind.DECLINE))
    yield from (Action(Kind.HARVEST, None, space) for space in spaces)
    yield from (Action(Kind.PLANT, crop, space) for crop in CROPS for space in spaces)
    yield from (Action(Kind.COMPOST, crop, space) for crop in (None, *CROPS) for space in spaces)
    for card in FARMERS:
        targets = 1 if card in UNTARGETED else MAX_PLAYERS if card == Card.FUTURES else len(SPACES)
        yield from (Action(Kind.FARM, card, target) for target in range(targets))
    yield from (Action(kind, card) for kind in (Kind.TAKE, Kind.DISCARD) for card in Card)


def _card_offers() -> Iterator[Offer]:
    cards = [Goods((card,)) for card in Card]
    prices = [Goods(money=price) for price in _CARD_PRICES]
    for seat in range(MAX_PLAYERS):
        for gives, asks in (*product(cards, prices), *product(prices, cards), *permutations(cards, 2)):
            yield Offer(seat, gives, asks)


def _crop_offers(rules: FarmRules) -> Iterator[Offer]:
    """These actions come last, cheapest first, so that dearer crops only add actions at the end."""
    bonus = rules.numbers["bumper_bonus"] * rules.copies(Card.BUMPER)
    dearest = (max(crop.pays for crop in rules.crops.values()) + bonus) * 3 // 4
    prices = range(1, min(dearest, MAX_OFFERED_MONEY) + 1)
    for price, seat, space in product(prices, range(MAX_PLAYERS), range(len(SPACES))):
        crop, money = Goods(spaces=(space,)), Goods(money=price)
        yield from (Offer(seat, crop, money), Offer(seat, money, crop))
