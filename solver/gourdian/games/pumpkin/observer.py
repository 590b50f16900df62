"""Pumpkin Patch as one seat sees it: only the other seats' draws are hidden."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from gourdian.errors import counted
from gourdian.games.pumpkin.notation import Action, Kind, move_text
from gourdian.games.pumpkin.pieces import CARD_KEYS, UNKNOWN
from gourdian.games.pumpkin.table import Cards, Phase, Table
from gourdian.model.observer import SHOWING, UNSEEN, Notation, Observer, RuledOutError
from gourdian_ext import pumpkin as compiled

if TYPE_CHECKING:
    from collections.abc import Sequence

    from gourdian.games.pumpkin.rules import PumpkinRules
    from gourdian_ext.core import Timeline
    from gourdian_ext.pumpkin import PumpkinGame

_UNSEEN_DRAW = f"draw {UNSEEN}"


class PumpkinObserver(Observer):
    def __init__(self, notation: Notation, viewer: int, rules: PumpkinRules, engine: PumpkinGame) -> None:
        super().__init__(notation, viewer)
        self._rules, self._engine = rules, engine

    def seen(self, determinization: Timeline, code: int) -> str:
        kind = Action.of(code).kind
        if (mover := determinization.mover) != self.viewer:
            if kind == Kind.DRAW:
                return _UNSEEN_DRAW
            if kind == Kind.PASS and (hand := Table.of(determinization).hands[mover]):
                return " ".join(["pass", SHOWING, *(CARD_KEYS[card] for card in hand)])
        return move_text(code)

    def draws_of(self, cards: str) -> list[str]:
        rules = self._rules
        return [f"draw {CARD_KEYS[rules.read_card(word)]}" for word in rules.split_cards(cards)]

    def _codes_to_sample_for(self, view: Timeline, move: str) -> Sequence[int]:
        if view.has_unknown_cards and UNKNOWN in Table.of(view).discard:
            return ()
        if move == _UNSEEN_DRAW:
            return [self.notation.read_move(text) for text in self._all_draws()]
        code = self.notation.read_move(move)
        return () if Action.of(code).kind == Kind.PASS else (code,)

    def _determinize_for(self, view: Timeline, move: str, hand: list[str]) -> tuple[Timeline, int]:
        table = Table.of(view)
        if move == _UNSEEN_DRAW:
            determinization = self._determinize(table)
            draw = determinization.legal_moves()[0] if view.is_chance else self.notation.read_move("draw 1")
            return determinization, draw
        code = self.notation.read_move(move)
        action = Action.of(code)
        if action.kind == Kind.DRAW and view.is_chance:
            return self._determinize(table, drawn=action.subject), code
        if table.seat == self.viewer:
            return self._determinize(table), code
        if (action.kind, table.phase) == (Kind.PASS, Phase.PLAY):
            return self._determinize(table, self._whole_hand(table, hand)), code
        return self._determinize(table, _cards_used(action, table.phase)), code

    def _whole_hand(self, table: Table, words: list[str]) -> Cards:
        size, words = len(table.hands[table.seat]), self._rules.split_cards(" ".join(words))
        if size and not words:
            raise self._hand_needed("pass", " ".join("678"[:size]))
        if len(words) != size:
            raise RuledOutError(f"seat {table.seat + 1} holds {counted(size, 'card')}, not {len(words)}")
        return tuple(map(self._rules.read_card, words))

    def _determinize(self, table: Table, held: Cards = (), drawn: int | None = None) -> Timeline:
        """The mover holds `held`, and `drawn` can be drawn. Forgotten discards stay unknown."""
        from_unseen = table.deck_size > 0 or (UNKNOWN in table.discard and drawn not in table.discard)
        set_aside = Counter([drawn] if drawn and from_unseen else [])
        for holding in table.holdings[self.viewer] or [((),) * len(table.hands)]:
            certain = [Counter(cards) for cards in holding]
            certain[table.seat] |= Counter(held)
            taken = sum(certain, set_aside)
            if taken - Counter(table.unseen) or certain[table.seat].total() > len(table.hands[table.seat]):
                continue
            spare = (Counter(table.unseen) - taken).elements()
            hands = tuple(
                hand
                if seat == self.viewer
                else tuple(sorted([*cards.elements(), *islice(spare, len(hand) - cards.total())]))
                for seat, (hand, cards) in enumerate(zip(table.hands, certain, strict=True))
            )
            filled = replace(table, hands=hands).with_deck(self._rules)
            return compiled.build(self._engine, vars(filled))
        called = self._rules.called
        if drawn:
            raise self._cannot_draw(called(drawn))
        raise self._cannot_hold(table.seat, [f"the {called(card)}" for card in held])

    def _all_draws(self) -> list[str]:
        return [f"draw {key}" for key in CARD_KEYS.values()]

    def _others_moves(self, view: Timeline) -> list[str]:
        table, moves = Table.of(view), set[int]()
        for held in [(), *((card,) for card in set(table.unseen))]:
            with suppress(RuledOutError):
                moves.update(self._determinize(table, held).legal_moves())
        actions = {code: Action.of(code) for code in sorted(moves)}
        texts = [move_text(code) for code, one in actions.items() if len(_cards_used(one, table.phase)) < 2]
        may_pass = table.phase == Phase.PLAY and all(one.kind != Kind.COMPOST for one in actions.values())
        return list(dict.fromkeys(texts + ["pass"] * may_pass))

    def _check_memory(self, view: Timeline) -> None:
        """Nothing is left to check: each determinization is built from a holding that is remembered."""


def _cards_used(action: Action, phase: Phase) -> Cards:
    """The cards that leave the hand. A move in the wrong phase uses none, and is refused later."""
    if (action.kind, phase) == (Kind.PLAY, Phase.PLAY):
        return (action.subject,)
    return tuple(action.discards) if (action.kind, phase) == (Kind.DISCARD, Phase.DISCARD) else ()
