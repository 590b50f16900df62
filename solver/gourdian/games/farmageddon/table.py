"""A position as plain values: what files are read into, and what drawings and sentences are made from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gourdian.games.farmageddon.offers import Offer
from gourdian.games.farmageddon.pieces import SPACES, Back, Card, Cards, with_back
from gourdian.games.farmageddon.rules import RULEBOOK, FarmRules
from gourdian_ext.enums.farmageddon import Phase as Phase

PHASES = {phase.name.lower(): phase for phase in Phase}


class Pile(NamedTuple):
    known: Cards = ()
    unknown: tuple[int, int] = (0, 0)  # by back

    def size(self, back: Back) -> int:
        return len(with_back(self.known, back)) + self.unknown[back]

    @property
    def total(self) -> int:
        return len(self.known) + sum(self.unknown)


class Player(NamedTuple):
    money: int
    hand: Pile = Pile()
    loose_compost: int = 0


class Space(NamedTuple):
    crop: Card | None = None
    owner: int = 0
    compost: int = 0
    worms: bool = False
    bumpers: int = 0
    fresh: bool = False  # planted in this turn
    manure: int = 0  # the turns that it lasts, counting this one

    def need(self, rules: FarmRules) -> int:
        need = 0 if self.crop is None else rules.crops[self.crop].compost
        return need if not self.worms else 0 if need == 1 else (need + 1) // 2

    def value(self, rules: FarmRules) -> int:
        if self.crop is None:
            return 0
        return rules.crops[self.crop].pays + self.bumpers * rules.numbers["bumper_bonus"]


class Recollection(NamedTuple):
    """What one seat knows of another's hand. The engine's struct of the same name has the details."""

    holds: Cards = ()
    held: Cards = ()
    lost: tuple[int, int] = (0, 0)
    robbed: tuple[bool, bool] = (False, False)


@dataclass(frozen=True)
class Knowledge:
    hands: Mapping[int, Recollection] = field(default_factory=dict)  # by seat, where anything is known
    composted: Cards = ()


@dataclass(frozen=True, kw_only=True)
class Farm:
    players: tuple[Player, ...]
    knowledge: tuple[Knowledge, ...]  # by seat
    phase: Phase
    spaces: tuple[Space, ...] = (Space(),) * len(SPACES)
    gone: Cards = ()
    face_down: Pile = field(default_factory=Pile)
    seat: int = 0  # whose turn it is, even while another seat answers an offer
    looking_at: int = 0
    offer: Offer | None = None
    reversed: bool = False
    composted: bool = False
    busy: bool = False
    quiet: frozenset[int] = frozenset()
    offers_made: int = 0
    declined: tuple[Offer, ...] = ()  # the first `MAX_DECLINED` in this turn
    draws_due: int = 0
    draws: int = 0

    @property
    def mover(self) -> int:
        return self.seat if self.offer is None else self.offer.to

    @property
    def piles(self) -> list[Pile]:
        """Where a card can be unknown, apart from the decks."""
        return [self.face_down, *(player.hand for player in self.players)]

    def known_cards(self) -> Counter[Card]:
        planted = [space.crop for space in self.spaces if space.crop is not None]
        return Counter([*planted, *self.gone, *(card for pile in self.piles for card in pile.known)])

    def unseen_cards(self, rules: FarmRules) -> Counter[Card]:
        return Counter({card: rules.copies(card) for card in Card}) - self.known_cards()

    def deck_size(self, rules: FarmRules, back: Back) -> int:
        planted = sum(space.crop is not None for space in self.spaces) if back == Back.CROP else 0
        elsewhere = planted + sum(pile.size(back) for pile in (Pile(self.gone), *self.piles))
        return rules.deck_size(back) - elsewhere

    def ends_game(self, rules: FarmRules) -> bool:
        """Whether the game is over if a turn ends with this table."""
        can_plant = any(player.hand.size(Back.CROP) for player in self.players)
        lacks_compost = any(space.compost < space.need(rules) for space in self.spaces)
        can_compost = lacks_compost and any(player.loose_compost for player in self.players)
        by_rulebook = rules.ending == RULEBOOK and not (can_plant or can_compost)
        return not self.deck_size(rules, Back.CROP) and (by_rulebook or len(self.quiet) == len(self.players))

    def with_cards_on_show(self, viewer: int, knowledge: Knowledge) -> Knowledge:
        """What a seat knows, with the cards in other hands that it can see at this moment."""
        seat, cards = self.seat, () if self.offer is None else self.offer.gives.cards
        if self.phase == Phase.TAKE and viewer == self.seat:
            seat, cards = self.looking_at, self.players[self.looking_at].hand.known
        if seat == viewer:
            return knowledge
        known = knowledge.hands.get(seat, Recollection())
        holds = tuple(sorted((Counter(known.holds) | Counter(cards)).elements()))
        return Knowledge({**knowledge.hands, seat: known._replace(holds=holds)}, knowledge.composted)
