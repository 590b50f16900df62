"""Entering one's own cards, and saving them."""

from collections.abc import Mapping

from starlette.responses import Response

from gourdian import GourdianError
from gourdian.games import DEFAULT_GAME, GAMES, load_rules, saved_rules_path, usual_variant
from gourdian_cli.web.card_forms import CARD_FORMS, CardForm
from gourdian_cli.web.routing import Call, get, post
from gourdian_cli.web.setups import usual_rules


def cards_page(call: Call) -> Response:
    game, form = _form(call)
    variant = usual_variant(GAMES[game], form.draft.rules)
    return call.site.page(
        f"cards/{game}.html",
        variant=variant,
        needs_fitting=call.site.needs_fitting(variant),
        rulings=[ruling.to_dict() for ruling in form.draft.rulings()],
        **form.questions(),
    )


def check(call: Call) -> Mapping[str, object]:
    _, form = _form(call)
    form.answer(call.keys.section("answers"))
    rules = form.draft.rules
    notes = call.site.html("cards/notes.html", lines=[*rules.warnings, rules.caveat])
    return {"faults": form.faults, "samples": form.samples() | {"notes": notes}}


def save(call: Call) -> Mapping[str, object]:
    game, form = _form(call)
    form.answer(call.keys.section("answers"))
    for fault in form.faults.values():
        raise GourdianError(fault)
    variant = usual_variant(GAMES[game], form.draft.rules)
    form.draft.save(saved_rules_path(game))
    return {"needs_fitting": call.site.needs_fitting(variant)}


def _form(call: Call) -> tuple[str, CardForm]:
    game = call.keys.choice("game", GAMES, DEFAULT_GAME)
    return game, CARD_FORMS[game](load_rules(GAMES[game], usual_rules(game)))


ROUTES = [
    get("/cards", cards_page),
    post("/cards/check", check),
    post("/cards", save),
]
