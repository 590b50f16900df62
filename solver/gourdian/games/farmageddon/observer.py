"""Farmageddon as one seat sees it: the others' draws, compost and thefts from each other are hidden."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from gourdian.errors import InvalidMoveError, counted, shown
from gourdian.games.farmageddon.checks import could_be_known, fits
from gourdian.games.farmageddon.notation import Action, Kind, move_text, read_move
from gourdian.games.farmageddon.offers import Offer
from gourdian.games.farmageddon.packing import pack, unpack
from gourdian.games.farmageddon.pieces import Back, Card, Cards, listing, read_cards, with_back
from gourdian.games.farmageddon.table import Farm, Phase, Pile, Recollection
from gourdian.model.observer import SHOWING, UNSEEN, Notation, Observer, RuledOutError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from gourdian.games.farmageddon.rules import FarmRules
    from gourdian_ext.core import Timeline
    from gourdian_ext.farmageddon import FarmGame


class FarmObserver(Observer):
    def __init__(self, notation: Notation, viewer: int, rules: FarmRules, engine: FarmGame) -> None:
        super().__init__(notation, viewer)
        self._rules, self._engine = rules, engine

    def seen(self, determinization: Timeline, code: int) -> str:
        action = Action.of(code)
        if action.card is None:
            return move_text(code)
        if determinization.mover == self.viewer:
            if not action.plays(Card.FUTURES):
                return move_text(code)
            hand = unpack(determinization).players[action.target].hand
            return " ".join([move_text(code), SHOWING, *(card.word for card in hand.known)])
        if action.kind == Kind.TAKE and unpack(determinization).looking_at != self.viewer:
            return f"take {UNSEEN} {action.card.back.name.lower()}"
        hidden = action.kind in (Kind.DRAW, Kind.COMPOST)
        return move_text(code).replace(action.card.word, UNSEEN) if hidden else move_text(code)

    def draws_of(self, cards: str) -> list[str]:
        return [f"draw {card.word}" for card in read_cards(cards)]

    def _in_full(self, view: Timeline, move: str) -> str:
        """Another seat's `compost a` is `compost ? a`."""
        return move if view.mover == self.viewer else re.sub(r"^compost (?=\S+$)", f"compost {UNSEEN} ", move)

    def _codes_to_sample_for(self, view: Timeline, move: str) -> Sequence[int]:
        move = self._in_full(view, move)
        if UNSEEN in move:
            return _codes_behind(move)
        code = read_move(move)
        looks_at_a_hand = view.mover == self.viewer and Action.of(code).plays(Card.FUTURES)
        return () if looks_at_a_hand else (code,)

    def _determinize_for(self, view: Timeline, move: str, hand: list[str]) -> tuple[Timeline, int]:
        table = unpack(view)
        move = self._in_full(view, move)
        if UNSEEN in move:
            determinization = self._determinize(table)
            return determinization, _stand_in(determinization, move)
        code = read_move(move)
        action = Action.of(code)
        if action.kind == Kind.DRAW and view.is_chance:
            return self._determinize(table, drawn=action.card), code
        if table.mover != self.viewer:
            holder = _holder(table)
            return self._determinize(
                table, holder, () if holder == self.viewer else _cards_used(code, table)
            ), code
        if action.plays(Card.FUTURES) and view.is_legal(code):
            return self._determinize(table, action.target, self._whole_hand(table, action.target, hand)), code
        return self._determinize(table), code

    def _whole_hand(self, table: Farm, seat: int, words: list[str]) -> Cards:
        if not words:
            raise self._hand_needed(f"futures {seat + 1}", "corn corn thresher")
        pile, hand = Pile(read_cards(" ".join(words))), table.players[seat].hand
        if any(pile.size(back) != hand.size(back) for back in Back):
            sizes = " and ".join(counted(hand.size(back), back.noun) for back in Back)
            raise RuledOutError(f"seat {seat + 1} holds {sizes}")
        return pile.known

    def _determinize(
        self, table: Farm, holder: int = 0, held: Cards = (), drawn: Card | None = None
    ) -> Timeline:
        """Seat `holder` holds `held`, and `drawn` can be drawn. Cards that may have left a hand are put
        anywhere: they change no move's effect, and `_check_memory` sees that they still have a place."""
        rules, hands = self._rules, table.knowledge[self.viewer].hands
        recalled = [hands.get(seat, Recollection()) for seat in range(len(table.players))]
        shown_now = [Counter(player.hand.known) for player in table.players]
        certain = [cards | Counter(known.holds) for cards, known in zip(shown_now, recalled, strict=True)]
        certain[holder] |= Counter(held)
        piles = [_showing(player.hand, cards) for player, cards in zip(table.players, certain, strict=True)]
        unseen, taken = (
            sum(shown_now, table.unseen_cards(rules)),
            sum(certain, Counter([drawn] if drawn else [])),
        )
        if drawn and (taken - unseen or not table.deck_size(rules, drawn.back)):
            raise self._cannot_draw(drawn.called)
        if held and (
            taken - unseen or min(piles[holder].unknown) < 0 or not fits(recalled[holder], piles[holder])
        ):
            raise self._cannot_hold(holder, listing(held))
        spare = [iter(with_back((unseen - taken).elements(), back)) for back in Back]

        def filled(pile: Pile) -> Pile:
            dealt = [card for back in Back for card in islice(spare[back], pile.unknown[back])]
            return Pile(tuple(sorted([*pile.known, *dealt])))

        players = tuple(
            one._replace(hand=filled(pile)) for one, pile in zip(table.players, piles, strict=True)
        )
        determinization = replace(table, players=players, face_down=filled(table.face_down))
        return pack(determinization, rules, self._engine)

    def _all_draws(self) -> list[str]:
        return [f"draw {card.word}" for card in Card]

    def _others_moves(self, view: Timeline) -> list[str]:
        table, texts = unpack(view), dict[int, str]()
        holder = _holder(table)
        holdings: list[Cards] = [(card,) for card in Card if table.offer is None and holder != self.viewer]
        for held in [table.offer.asks.cards if table.offer else (), (), *holdings]:
            with suppress(RuledOutError):
                determinization = self._determinize(table, holder, held)
                for code in takewhile(
                    lambda code: Action.of(code).kind != Kind.OFFER, determinization.legal_moves()
                ):
                    texts[code] = texts.get(code) or self.seen(determinization, code)
        return list(dict.fromkeys(texts[code] for code in sorted(texts)))

    def _check_memory(self, view: Timeline) -> None:
        table = unpack(view)
        if not could_be_known(table.knowledge[self.viewer], self.viewer, table, self._rules):
            raise RuledOutError(f"seat {self.viewer + 1} has seen every copy of that card go elsewhere")


def _showing(pile: Pile, cards: Counter[Card]) -> Pile:
    """The pile with just these cards known. If they are too many, a count of the unknown is negative."""
    known = tuple(sorted(cards.elements()))
    crops, farmers = (pile.size(back) - len(with_back(known, back)) for back in Back)
    return Pile(known, (crops, farmers))


def _holder(table: Farm) -> int:
    """Whose hand the next move's card comes from."""
    return table.looking_at if table.phase == Phase.TAKE else table.mover


def _cards_used(code: int, table: Farm) -> Cards:
    action = Action.of(code)
    if action.kind == Kind.OFFER:
        return Offer.of(code).gives.cards
    if action.kind == Kind.ACCEPT and table.offer is not None:
        return table.offer.asks.cards
    return (action.card,) if action.card and action.kind != Kind.DRAW else ()


@lru_cache(maxsize=64)
def _codes_behind(move: str) -> tuple[int, ...]:
    """The moves that a record writes in this way, with an unseen card."""
    match move.split():
        case ["draw", "?"]:
            return tuple(read_move(f"draw {card.word}") for card in Card)
        case ["compost", "?", space]:
            return tuple(read_move(f"compost {card.word} {space}") for card in with_back(Card, Back.CROP))
        case ["take", "?", "crop" | "farmer" as back]:
            return tuple(read_move(f"take {card.word}") for card in with_back(Card, Back[back.upper()]))
    return ()


def _stand_in(determinization: Timeline, move: str) -> int:
    """The move, with any card that will do in place of the unseen one."""
    table = unpack(determinization)
    match move.replace(UNSEEN, f" {UNSEEN} ").split():
        case ["draw", "?"]:
            return determinization.legal_moves()[0] if determinization.is_chance else read_move("draw wheat")
        case ["compost", "?", space]:
            crops = with_back(table.players[table.seat].hand.known, Back.CROP)
            if not crops:
                raise RuledOutError(f"seat {table.seat + 1} has no crop card")
            return read_move(f"compost {crops[0].word} {space}")
        case ["take", "?", *_] if table.phase != Phase.TAKE:
            return read_move("take wheat")
        case ["take", "?", *back] if back in ([], ["crop"], ["farmer"]):
            hand = table.players[table.looking_at].hand.known
            cards = with_back(hand, Back[back[0].upper()]) if back else hand
            if not cards:
                raise RuledOutError(f"seat {table.looking_at + 1} has no such card")
            if cards[0].back == cards[-1].back:
                return read_move(f"take {cards[0].word}")
    raise InvalidMoveError(
        f"{shown(move)} is not a move: those with an unseen card are "
        "'draw ?', 'compost ? a', 'take ? crop' and 'take ? farmer'"
    )
