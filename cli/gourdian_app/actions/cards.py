"""Entering one's own cards, saving them, and fitting the engine to them."""

from gourdian import GourdianError
from gourdian.games import DEFAULT_GAME, GAMES, saved_rules_path, usual_variant
from gourdian.model import Variant, is_fitted
from gourdian.runtime import Slices
from gourdian_app.games.card_form import CardForm
from gourdian_app.games.registry import INTERFACES
from gourdian_app.own_cards import chosen_rules
from gourdian_app.rendering import page, render
from gourdian_app.request import Action, Answer, Request, with_updates


def _form(request: Request) -> tuple[CardForm, str | None]:
    """Saved cards with a fault give the form what is valid in them, and a sentence about the rest."""
    game = request.keys.choice("game", GAMES, DEFAULT_GAME)
    return INTERFACES[game].card_form(chosen_rules(game, request.keys)), None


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
        rulings=[ruling.to_dict() for ruling in form.draft.rulings()],
        **form.questions(),
    )


def _check(request: Request) -> Answer:
    form = _answered(request)
    rules, plain = form.draft.rules, INTERFACES[form.draft.kind.game].plain
    samples = {part: render("cards/sample.html", sample=sample) for part, sample in form.samples().items()}
    notes = render(
        "cards/notes.html", lines=[plain(line) for line in (*rules.warnings, rules.caveat) if line]
    )
    return {"faults": form.faults, "samples": samples | {"notes": notes}}


def _save(request: Request) -> Answer:
    form = _answered(request)
    for fault in form.faults.values():
        raise GourdianError(f"Nothing was saved. {fault}")
    _variant(form)  # refuses cards that no number of players can play with
    form.draft.save(saved_rules_path(form.draft.kind.game))
    return {}


def _fit(request: Request) -> Slices[Answer]:
    from gourdian.training import fit_in_slices  # it brings in NumPy, which would slow the start

    with request.game() as game:
        variant = game.session.record.variant
    if not is_fitted(variant):  # another tab may have made the same fit while this one waited its turn
        work = fit_in_slices(variant, threads=request.analyst.threads)
        yield from with_updates(work, lambda fraction: {"fraction": fraction})
    return {}


ACTIONS = {
    "page.cards": Action(_cards_page),
    "cards.check": Action(_check),
    "cards.save": Action(_save),
    "fit": Action(_fit, "fits"),
}
