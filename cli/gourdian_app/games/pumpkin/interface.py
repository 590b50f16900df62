"""Pumpkin Patch's side of `GameInterface`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from gourdian import View
from gourdian.errors import counted
from gourdian.games.pumpkin import CARD_KEYS, PumpkinRules, PumpkinVariant, cards_not_seen, crow_called
from gourdian.model import Data, RulesDraft, Variant
from gourdian_app.games.card_form import CardForm, Sample
from gourdian_app.games.interface import GameInterface, HighestScore, Motion, Situation, signed
from gourdian_app.games.pumpkin import rows, taps, wording
from gourdian_app.games.pumpkin.card_form import PumpkinCardForm, sample_of
from gourdian_app.games.pumpkin.wording import the

_PHRASES = {
    "no-scarecrow": "no scarecrow",
    "keep": "keep the hand",
    "refresh": "Complete Refresh",
    "stop": "stop",
    "pass": "pass",
}


class PumpkinInterface(GameInterface):
    game = PumpkinVariant.game
    title = "Pumpkin Patch"
    emblem = "2"
    doors: ClassVar[Mapping[str, Sequence[str | None]]] = {
        "hint": ("2", "5", "8"),
        "play": ("hungry", "scarecrow"),
        "cards": ("6", None, "7"),
    }
    unsaid_moves = ("no-scarecrow", "keep")

    choices = staticmethod(taps.choices)
    prompt = staticmethod(taps.prompt)
    why_not = staticmethod(taps.why_not)

    words = wording  # for the templates
    crow_pairs = PumpkinVariant.option_values["crows"]

    def card_names(self, variant: Variant) -> dict[str, str]:
        rules = _rules(variant)
        return {key: rules.called(card) for card, key in CARD_KEYS.items() if rules.cards[card].copies}

    def tip(self, situation: Situation) -> str:
        return wording.tip(_rules(situation.variant), situation.table)

    def still_to_come(self, view: View) -> str:
        return f"{wording.not_seen(cards_not_seen(view))} {wording.discards(view.to_dict())}"

    def goal(self, variant: Variant) -> str:
        return wording.goal(variant.seats)

    def about(self, situation: Situation, place: str) -> str:
        table, rules = situation.table, _rules(situation.variant)
        match place.split(":"):
            case ["hand" | "held" | "card", *_, card] if rules.is_card(card):
                return wording.about_card(rules, rules.read_card(card))
            case ["cell", cell]:
                plot = next((plot for plot in table["plots"] if plot["cell"] == cell), None)
                return (
                    _about_plot(rules, plot)
                    if plot
                    else "An empty cell. A 1 can start a plot next to another."
                )
            case ["compost"] if table["compost"]:
                pile = ", ".join(map(str, table["compost"]))
                return f"The compost pile holds {pile}. {wording.about_card(rules, table['compost'][0])}"
            case ["compost"]:
                return "The compost pile is empty, and nothing is ever added to it."
            case ["deck"]:
                return (
                    f"The deck has {counted(table['deck_left'], 'card')}. When it runs out, the discards are "
                    f"shuffled to make a new one. {wording.not_seen(cards_not_seen(situation.view))}"
                )
            case ["discard"]:
                return f"{wording.discards(table)} It becomes the deck when that runs out."
            case ["seat", _]:
                return f"Seeds are points. {self.goal(situation.variant)}"
        return ""

    def phrase(self, variant: Variant, move: str, table: Data | None) -> str:
        match move.split():
            case ["play", card, cell]:
                return f"play {the(card)} on {cell}"
            case ["compost", cell] if table:
                return f"play the compost pile's {table['compost'][0]} on {cell}"
            case ["compost", cell]:
                return f"play the compost card on {cell}"
            case ["move", source, target]:
                return f"move the plot on {source} to {target}"
            case ["scarecrow", cell]:
                return f"scarecrow on {cell}"
            case ["crow", _, cell]:
                return f"{crow_called(variant.presenter.move(variant.read_move(move))['crow'])} to {cell}"
            case [("discard" | "draw") as verb, *cards]:
                return f"{verb} {' and '.join(map(the, cards))}"
        return _PHRASES[move.split()[0]]

    def motion(self, effect: Data) -> Motion:
        scoring = [f"cell:{cell}" for cell in effect.get("counted", [])]
        cell = effect.get("cell") or effect.get("to") or effect.get("from")
        scorer = f"cell:{cell}" if cell else f"seat:{effect['seat']}"
        figures = {scorer: signed(effect["seeds"])} if effect.get("seeds") else {}
        if effect["kind"] == "crow":
            return Motion(f'[data-crow="{effect["crow"]}"]', f"cell:{effect['from']}", figures=figures)
        return Motion(scoring=scoring, rising=scoring, figures=figures)

    def example(self, variant: Variant, card: str) -> Sample:
        """A play of the card, for How to play."""
        return sample_of(_rules(variant), _rules(variant).read_card(card), most=1)

    def card_form(self, draft: RulesDraft) -> CardForm:
        return PumpkinCardForm(draft)

    def highest_scores(self) -> Sequence[HighestScore]:
        from gourdian.games.pumpkin.bounds import best_games  # which would slow the start

        return [HighestScore(game.crows, game.record, game.score, game.upper) for game in best_games()]

    def score(self, amount: int) -> str:
        return counted(amount, "seed")

    def relabelled(self, svg: str) -> str:
        return rows.in_drawing(svg)

    def plain(self, text: str) -> str:
        return rows.in_text(text)


def _rules(variant: Variant) -> PumpkinRules:
    assert isinstance(variant.rules, PumpkinRules)
    return variant.rules


def _about_plot(rules: PumpkinRules, plot: Data) -> str:
    if crow := plot["crow"]:
        return f"{crow_called(crow)} is on this {plot['number']}. It {wording.crow_habit(rules, crow)}"
    if plot["scarecrow"]:
        return f"The scarecrow keeps crows off this {plot['number']} for one turn. You can still play on it."
    blocked = "This plot is blocked, since it is in Greedy's group. " * bool(plot["blocked"])
    return blocked + wording.about_card(rules, rules.read_card(plot["card"]))
