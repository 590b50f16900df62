"""Farmageddon's side of `GameInterface`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from gourdian.formats import Section
from gourdian.games.farmageddon import (
    MAX_MONEY,
    MAX_PLAYERS,
    FarmRules,
    FarmVariant,
    parts_in_words,
)
from gourdian.model import Data, RulesDraft, Variant
from gourdian_app.games.card_form import CardForm
from gourdian_app.games.farmageddon import taps, wording
from gourdian_app.games.farmageddon.card_form import FarmCardForm
from gourdian_app.games.farmageddon.wording import CARDS
from gourdian_app.games.interface import GameInterface, Motion, Situation, signed

_PHRASES = {
    "buy": "buy a Farmer card",
    "end": "end the turn",
    "accept": "accept the offer",
    "decline": "decline the offer",
}


class FarmInterface(GameInterface):
    game = FarmVariant.game
    title = "Farmageddon"
    emblem = "corn"
    doors: ClassVar[Mapping[str, Sequence[str | None]]] = {"follow": ("wheat", "corn", "melons")}
    unsaid_moves = ()

    choices = staticmethod(taps.choices)
    prompt = staticmethod(taps.prompt)
    why_not = staticmethod(taps.why_not)

    words = wording  # for the templates
    crops = taps.CROP_WORDS

    def card_names(self, variant: Variant) -> dict[str, str]:
        return {word: card.called for word, card in CARDS.items()}

    def tip(self, situation: Situation) -> str:
        return wording.tip(_rules(situation.variant), situation.table)

    def goal(self, variant: Variant) -> str:
        return wording.GOAL

    def about(self, situation: Situation, place: str) -> str:
        table, rules = situation.table, _rules(situation.variant)
        spaces, (_, seats, piles) = {one["space"]: one for one in table["spaces"]}, parts_in_words(table)
        match place.split(":"):
            case ["hand" | "held" | "card", *_, card] if card in CARDS:
                return wording.about_card(rules, CARDS[card])
            case ["space", letter] if letter in spaces:
                return wording.about_space(rules, spaces[letter], situation.view.viewer + 1)
            case ["seat", seat] if state := seats.get(f"Seat {seat}"):
                return f"Seat {seat} has {state}. The most money wins."
            case ["loose", *_]:
                return "Loose compost comes from a Thresher. It can only be put on a crop."
            case ["deck", "crop"]:
                drawn = rules.numbers["crops_drawn"]
                return f"The crop deck. Each turn begins by drawing {drawn}, and it is never reshuffled."
            case ["deck", "farmer"]:
                price = rules.numbers["farmer_price"]
                return f"The Farmer deck. At the end of your turn you may buy its cards, at ${price} each."
            case ["gone"]:
                return f"Played, harvested or discarded so far: {piles['Gone']}."
        return ""

    def phrase(self, variant: Variant, move: str, table: Data | None) -> str:
        match move.split():
            case ["offer", seat, *goods]:
                gives, asks = " ".join(goods).split(" for ")
                return f"offer {_goods(gives)} to seat {seat} for {_goods(asks)}"
            case ["harvest", space]:
                return f"harvest space {space}"
            case ["plant", card, space]:
                return f"plant {_called(card)} on space {space}"
            case ["compost", "loose" | "?" as card, space]:
                return f"compost space {space} with {'loose compost' if card == 'loose' else 'a card'}"
            case ["compost", card, space]:
                return f"compost space {space} with {_called(card)}"
            case [("draw" | "take" | "discard") as verb, card, *_]:
                return f"{verb} {_called(card)}"
            case ["futures", seat, *_]:
                return f"play Farm Futures on seat {seat}"
            case [card, space]:
                return f"play {_called(card)} on space {space}"
        return _PHRASES.get(move) or f"play {_called(move)}"

    def motion(self, effect: Data) -> Motion:
        money = enumerate(effect.get("money", []), 1)
        return Motion(
            rising=[f"space:{effect['space']}"] if "space" in effect else [],
            figures={f"seat:{seat}": signed(change, "$") for seat, change in money if change},
        )

    def card_form(self, draft: RulesDraft) -> CardForm:
        return FarmCardForm(draft)

    def status(self, table: Data) -> str:
        seats = len(table["players"])
        step = 1 if table["direction"] == "clockwise" else -1
        order = ", ".join(str(step * turn % seats + 1) for turn in range(seats))
        return f"Play goes {order}." if seats > 2 else ""

    def score(self, amount: int) -> str:
        return f"${amount}"

    def composed_move(self, answers: Section) -> str:
        def side(name: str) -> str:
            goods = answers.section(name)
            money = goods.integer("dollars", 0, MAX_MONEY, 0)
            things = map(str, goods.as_items("things", goods.value("things", [])))
            return " ".join([*things, *[f"${money}"] * bool(money)]) or "nothing"

        return f"offer {answers.integer('to', 1, MAX_PLAYERS)} {side('gives')} for {side('asks')}"


def _rules(variant: Variant) -> FarmRules:
    assert isinstance(variant.rules, FarmRules)
    return variant.rules


def _called(word: str) -> str:
    """As on the card's picture."""
    return word.replace("-", " ").title() if word in CARDS else "a card"


def _goods(text: str) -> str:
    def thing(word: str) -> str:
        if word.startswith("space-"):
            return f"the crop on {word.replace('-', ' ')}"
        return _called(word) if word in CARDS else word

    return " and ".join(map(thing, text.split()))
