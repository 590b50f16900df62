"""Entering one's own cards, saving them, and fitting the evaluator to them."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from threading import Event

from starlette.responses import Response

import gourdian
from gourdian import GourdianError
from gourdian.games import DEFAULT_GAME, GAMES, choose_variant, load_rules, saved_rules_path
from gourdian.model import Variant
from gourdian_cli.web.card_forms import FORMS, CardForm
from gourdian_cli.web.charts import sparkline
from gourdian_cli.web.routing import Call, get, post
from gourdian_cli.web.searches import Report, Update
from gourdian_cli.web.setups import CROW_PAIRS, PLAYER_COUNTS, usual_rules

MAX_FITTING_SECONDS = 600  # for each pair of crows or number of players

_FITTING_THREADS = max(1, (os.cpu_count() or 1) // 2)  # the rest are for hints


def cards_page(call: Call) -> Response:
    game, form = _form(call)
    return call.site.page(
        f"cards/{game}.html",
        variant=choose_variant(game, usual_rules(game)),
        player_counts=[count for count in PLAYER_COUNTS[game] if count > 1],
        can_fit=_differs_from_shipped(game),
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
    form.draft.save(saved_rules_path(game))
    return {"can_fit": _differs_from_shipped(game)}


def _form(call: Call) -> tuple[str, CardForm]:
    game = call.keys.choice("game", GAMES, DEFAULT_GAME)
    return game, FORMS[game](load_rules(GAMES[game], usual_rules(game)))


def _differs_from_shipped(game: str) -> bool:
    return load_rules(GAMES[game], usual_rules(game)).hash != load_rules(GAMES[game], None).hash


@dataclass
class _Fitting:
    variant: Variant
    status: "gourdian.Training | None" = None
    scores: list[float] = field(default_factory=list)


def fit(call: Call) -> Response:
    keys = call.keys
    game, seconds = keys.choice("game", GAMES), keys.integer("seconds", 1, MAX_FITTING_SECONDS)
    crows, players = keys.items("crows"), keys.items("players")
    variants = [
        *(choose_variant(game, "saved", crows=pair) for pair in map(",".join, CROW_PAIRS) if pair in crows),
        *(
            choose_variant(game, "saved", players=count)
            for count in PLAYER_COUNTS[game]
            if str(count) in players
        ),
    ]
    if not variants:
        raise GourdianError("choose who plays in the games to fit for")
    fittings = list(map(_Fitting, variants))

    def describe() -> Update:
        return {"html": call.site.html("cards/fitting.html", fittings=fittings, sparkline=sparkline)}

    def fit_each(report: Report, stop: Event) -> Update:
        def progress(fitting: _Fitting, status: "gourdian.Training") -> None:
            fitting.status = status
            fitting.scores += [] if status.recent_score is None else [status.recent_score]
            report(describe())

        for fitting in fittings:
            if not stop.is_set():
                report(describe())
                fitting.status = _train(fitting.variant, seconds, partial(progress, fitting), stop)
                call.site.forget_engines()
        return describe()

    return call.site.studies.stream(fit_each)


def _train(
    variant: Variant, seconds: int, progress: "Callable[[gourdian.Training], None]", stop: Event
) -> "gourdian.Training":
    """A fitting that was stopped has left a checkpoint, and goes on from it."""
    train = partial(
        gourdian.train,
        variant.game,
        players=variant.seats,
        rules=variant.rules.overlay(),
        time=seconds,
        threads=_FITTING_THREADS,
        progress=progress,
        stop=stop,
        **variant.options,
    )
    try:
        return train(resume=True)
    except GourdianError:  # there is none; any other fault comes again
        return train()


ROUTES = [
    get("/cards", cards_page),
    post("/cards/check", check),
    post("/cards", save),
    post("/cards/fit", fit),
]
