"""Fitting the engine to the cards that are saved, or to those of a game."""

from threading import Event

from starlette.responses import Response

from gourdian.games import GAMES, SAVED, load_rules, usual_variant
from gourdian.model import Variant, is_fitted
from gourdian.runtime import finish
from gourdian.training import fit_in_slices
from gourdian_cli.web.routing import Call, post
from gourdian_cli.web.searches import Report, Update
from gourdian_cli.web.site import Site


def fit_saved_cards(call: Call) -> Response:
    game = GAMES[call.keys.choice("game", GAMES)]
    return _fitting(call.site, usual_variant(game, load_rules(game, SAVED)))


def fit_cards_of_game(call: Call) -> Response:
    with call.site.shelf.opened(call.name) as game:
        return _fitting(call.site, game.session.record.variant)


def _fitting(site: Site, variant: Variant) -> Response:
    def work(report: Report, stop: Event) -> Update:
        # Another tab may have made the same fit while this one waited its turn.
        fitting = fit_in_slices(variant, threads=None, stop=stop)
        if is_fitted(variant) or finish(fitting, lambda fraction: report({"fraction": fraction})):
            site.reload_weights()
        return {}

    return site.fittings.stream(work)


ROUTES = [post("/cards/fit", fit_saved_cards), post("/games/{name}/fit", fit_cards_of_game)]
