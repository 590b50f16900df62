"""The games by name, and the rules to play them by."""

import os
import warnings
from collections.abc import Mapping
from contextlib import suppress
from itertools import product

from gourdian.errors import GourdianError, GourdianWarning, RulesError, shown, suggestion
from gourdian.formats.document import Section, plain_word
from gourdian.formats.files import StrPath, read_text
from gourdian.games.farmageddon.variant import FarmVariant
from gourdian.games.pumpkin.pieces import SOLITAIRE_CROWS
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.games.saved_rules import SAVED, saved_rules_path
from gourdian.model.variant import Rules, Variant

GAMES: dict[str, type[Variant]] = {variant.game: variant for variant in (PumpkinVariant, FarmVariant)}
DEFAULT_GAME = PumpkinVariant.game

RulesSource = StrPath | Mapping[str, object] | None
"""A rules file's path, or its keys; "saved" for the owner's own; None or "default" for the shipped rules."""


def _game_word(name: str) -> str:
    return plain_word(name).replace(":", "").removesuffix("_bad_seeds").removesuffix("_patch")


def game_of(file: Section, default: str) -> type[Variant]:
    return file.parsed("game", game_named, file.text("game", default))


def game_named(name: str) -> type[Variant]:
    word = _game_word(str(name))
    if word in SOLITAIRE_CROWS:
        raise GourdianError(f"{shown(name)} is a crow, not a game; join two with a comma, like greedy,shy")
    if word not in GAMES:
        raise GourdianError(f"there is no game {shown(name)}; {suggestion(word, GAMES)}")
    return GAMES[word]


def is_default(source: RulesSource) -> bool:
    return source is None or source == "default"


def load_rules(game: type[Variant], source: RulesSource) -> Rules:
    if source is None or is_default(source):
        return game.read_rules(None)
    if isinstance(source, Mapping):
        return rules_from(game, Section(source, "rules", RulesError))
    if source == SAVED and not os.path.lexists(source := saved_rules_path(game.game)):
        raise RulesError(f"no rules are saved for {game.game}; `gourdian rules edit {game.game}` saves them")
    overlay = Section.parse(read_text(source, RulesError), str(source), RulesError)
    try:
        rules = rules_from(game, overlay)
    except RulesError:
        if "game" not in overlay and (meant := game_of_rules(overlay)):
            overlay.fail(None, f"these rules are for {meant}, not {game.game}")
        raise
    for warning in rules.warnings if overlay.names() else ["it is empty, so the shipped rules are used"]:
        warnings.warn(f"{source}: {warning}", GourdianWarning, stacklevel=2)
    return rules


def game_of_rules(file: Section) -> str | None:
    """The one game, if there is just one, for which this would be a good rules file."""
    games = []
    for game in GAMES.values():
        with suppress(GourdianError):
            rules_from(game, file)
            games.append(game.game)
    return games[0] if len(games) == 1 and set(file.names()) - {"game", "format"} else None


def rules_from(game: type[Variant], overlay: Section) -> Rules:
    overlay.check_format()
    if game_of(overlay, game.game) is not game:
        overlay.fail("game", f"these rules are not for {game.game}")
    return game.read_rules(overlay)


def choose_variant(
    game: str, rules: RulesSource = None, *, players: int | None = None, **options: object
) -> Variant:
    """`options` are the game's own; one that is None counts as not given."""
    kind, given = game_named(game), {name: value for name, value in options.items() if value is not None}
    return kind.create(load_rules(kind, rules), players, **given)


def choose_variants(
    game: str, rules: RulesSource = None, *, players: int | None = None, **options: object
) -> list[Variant]:
    """As `choose_variant`, but an option that is "all" takes each of its values in turn."""
    kind = game_named(game)
    in_use = load_rules(kind, rules)
    values = {
        name: kind.option_values.get(name, [value]) if _is_all(value) else [value]
        for name, value in options.items()
        if value is not None
    }
    return [
        kind.create(in_use, players, **dict(zip(values, one, strict=True)))
        for one in product(*values.values())
    ]


def _is_all(value: object) -> bool:
    return isinstance(value, str) and plain_word(value) == "all"
