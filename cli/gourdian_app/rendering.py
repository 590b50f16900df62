"""Templates. Every value is escaped, but for the library's drawings, which escape their own text."""

from collections.abc import Sequence

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gourdian import View
from gourdian.errors import counted
from gourdian.model import (
    FITTING_SECONDS,
    Data,
    Variant,
    can_learn,
    company_called,
    is_fitted,
    variant_of,
)
from gourdian_app.games.registry import INTERFACES, interface_of
from gourdian_app.request import Answer
from gourdian_app.wording import caveat, sentence, untechnical

ENVIRONMENT = Environment(
    loader=ChoiceLoader([PackageLoader("gourdian_app"), PackageLoader("gourdian_app", "games")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(template: str, /, **values: object) -> str:
    return ENVIRONMENT.get_template(template).render(values)


def page(template: str, title: str, script: str | None = None, /, **values: object) -> Answer:
    """A whole screen. `script` is the path of the module whose `mount` the page calls."""
    return {"title": title, "script": script, "html": render(template, title=title, **values)}


def board(
    view: View, turns: Sequence[Sequence[Data]] = (), *, lit: Sequence[str] = (), tappable: bool = False
) -> Markup:
    """Each of `turns` is a list of effects. The first is drawn solid and the second dashed."""
    variant, table = variant_of(view), view.to_dict() | {"viewer": view.viewer + 1}
    return Markup(interface_of(variant).relabelled(variant.presenter.svg(table, turns, lit, tappable)))


def _piece(variant: Variant, name: int | str | None) -> Markup:
    return Markup(
        variant.presenter.piece_svg(int(name) if isinstance(name, str) and name.isdecimal() else name)
    )


def heading(variant: Variant) -> str:
    return f"{interface_of(variant).title}, {company_called(variant.label)}"


ENVIRONMENT.globals.update(
    piece=_piece,
    heading=heading,
    caveat=caveat,
    interface_of=interface_of,
    interfaces=INTERFACES,
    counted=counted,
    is_fitted=is_fitted,
    can_learn=can_learn,
    fitting_seconds=FITTING_SECONDS,
    zip=zip,
)
ENVIRONMENT.filters.update(
    sentence=sentence,
    untechnical=untechnical,
    plain=lambda text, variant: interface_of(variant).plain(text),
    in_words=lambda moves, variant, table=None: interface_of(variant).in_words(variant, moves, table),
)
