"""Entering one's own cards, saving them, and sharing them."""

from gourdian import GourdianError
from gourdian.games import (
    DEFAULT_GAME,
    GAMES,
    has_earlier_rules,
    restore_saved_rules,
    saved_draft,
    usual_variant,
)
from gourdian.model import Variant
from gourdian_app.actions.files import download
from gourdian_app.games.card_form import CardForm
from gourdian_app.games.registry import INTERFACES
from gourdian_app.own_cards import chosen_rules
from gourdian_app.rendering import page, render
from gourdian_app.request import Action, Answer, Request
from gourdian_app.wording import caveat


def _form(request: Request) -> tuple[CardForm, str | None]:
    """Saved cards with a fault give the form what is valid in them, and a sentence about the rest."""
    game = request.keys.choice("game", GAMES, DEFAULT_GAME)
    draft, damage = saved_draft(GAMES[game])
    return INTERFACES[game].card_form(draft), damage


def _answered(request: Request) -> CardForm:
    form, _ = _form(request)
    form.answer(request.keys.section("answers"))
    return form


def _variant(form: CardForm) -> Variant:
    return usual_variant(form.draft.kind, form.draft.rules)


def _cards_page(request: Request) -> Answer:
    form, damage = _form(request)
    variant = _variant(form)
    return page(
        f"{variant.game}/templates/cards.html",
        "Your own cards",
        "static/scripts/cards.js",
        variant=variant,
        damage=damage,
        has_earlier=has_earlier_rules(form.draft.kind),
        rulings=form.draft.rulings(),
        **form.questions(),
    )


def _check(request: Request) -> Answer:
    form = _answered(request)
    rules = form.draft.rules
    samples = {part: render("cards/sample.html", sample=sample) for part, sample in form.samples().items()}
    notes = render("cards/notes.html", lines=[*rules.warnings, caveat(rules)])
    return {"faults": form.faults, "samples": samples | {"notes": notes}}


def _save(request: Request) -> Answer:
    form = _answered(request)
    for fault in form.faults.values():
        raise GourdianError(f"Nothing was saved. {fault}")
    _variant(form)  # refuses cards that no number of players can play with
    form.draft.save_as_own()
    return {"has_earlier": has_earlier_rules(form.draft.kind)}


def _go_back(request: Request) -> Answer:
    restore_saved_rules(GAMES[request.keys.choice("game", GAMES)])
    return {}


def _share(request: Request) -> Answer:
    from gourdian.training import share_deck  # it brings in NumPy

    game = request.keys.choice("game", GAMES)
    return download(f"{game}-cards.gourdian", share_deck(GAMES[game], chosen_rules(game, request.keys)))


ACTIONS = {
    "page.cards": Action(_cards_page),
    "cards.check": Action(_check),
    "cards.save": Action(_save),
    "cards.restore": Action(_go_back),
    "cards.share": Action(_share),
}
