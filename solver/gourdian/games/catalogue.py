"""The games by name, and the rules to play them by."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import combinations, product

from gourdian.errors import GourdianError, GourdianWarning, RulesError, shown, suggestion
from gourdian.formats.document import Section
from gourdian.formats.files import StrPath, read_text
from gourdian.formats.words import plain_word
from gourdian.games.farmageddon.rules_draft import FarmDraft
from gourdian.games.farmageddon.variant import FarmVariant
from gourdian.games.pumpkin.rules_draft import PumpkinDraft
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.rules_draft import RulesDraft
from gourdian.model.rules_files import DEFAULT, SAVED, saved_rules_path
from gourdian.model.variant import Overlay, Rules, Variant

GAMES: dict[str, type[Variant]] = {variant.game: variant for variant in (PumpkinVariant, FarmVariant)}
DRAFTS: dict[str, type[RulesDraft]] = {draft.kind.game: draft for draft in (PumpkinDraft, FarmDraft)}
DEFAULT_GAME = PumpkinVariant.game

RulesSource = StrPath | Mapping[str, object] | None
"""A rules file's path, or its keys; "saved" for the owner's own; None or "default" for the shipped rules."""


def _game_word(name: str) -> str:
    return plain_word(name).replace(":", "").removesuffix("_bad_seeds").removesuffix("_patch")


def game_of(file: Section, default: str) -> type[Variant]:
    return file.parsed("game", game_named, file.text("game", default))


def game_named(name: str) -> type[Variant]:
    word = _game_word(str(name))
    if word not in GAMES:
        advice = _option_meant(word) or suggestion(word, GAMES)
        raise GourdianError(f"there is no game {shown(name)}; {advice}")
    return GAMES[word]


def _option_meant(word: str) -> str | None:
    """Spot a slip such as `--crows greedy shy`, in which click takes "shy" for the game's name."""
    for game in GAMES.values():
        for name, values in game.option_values.items():
            for parts in values:
                if isinstance(parts, tuple) and word in parts:
                    return f"for --{name}, join two with a comma, like {','.join(parts)}"
    return None


def is_default(source: RulesSource) -> bool:
    return source is None or source == DEFAULT


def load_rules(game: type[Variant], source: RulesSource, earlier_rulings: bool = False) -> Rules:
    """With `earlier_rulings`, a ruling that the source omits has its default of formats 1 and 2."""
    if source is None or is_default(source):
        return load_rules(game, {}, earlier_rulings) if earlier_rulings else game.read_rules(None)
    if isinstance(source, Mapping):
        origin = source.origin if isinstance(source, Overlay) else "rules"
        return rules_from(game, Section(source, origin, RulesError, has_earlier_rulings=earlier_rulings))
    if source == SAVED and not os.path.lexists(source := saved_rules_path(game.game)):
        raise RulesError(f"no rules are saved for {game.game}; `gourdian rules edit {game.game}` saves them")
    overlay = Section.parse(read_text(source, RulesError), str(source), RulesError)
    overlay.has_earlier_rulings |= earlier_rulings
    return rules_in_file(game, overlay)


def rules_in_file(game: type[Variant], overlay: Section) -> Rules:
    """Read a rules file, warning of any likely slip, or the rules that a record carries."""
    if carried := _carried_rules(game, overlay):
        return carried
    try:
        rules = rules_from(game, overlay)
    except RulesError:
        if "game" not in overlay and (meant := game_of_rules(overlay)):
            overlay.fail(None, f"these rules are for {meant}, not {game.game}")
        raise
    for warning in rules.warnings if overlay.names() else ["it is empty, so the shipped rules are used"]:
        warnings.warn(f"{overlay.source}: {warning}", GourdianWarning, stacklevel=2)
    return rules


def _carried_rules(game: type[Variant], file: Section) -> Rules | None:
    """A position or a record that has rules of its own may stand for them."""
    with suppress(GourdianError):
        if "rules" in file and game_of(file, DEFAULT_GAME) is game:
            rules = rules_from(game, file.section("rules"))
            game.read_position(file, rules)
            return rules
    return None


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
    kind = game_named(game)
    return _created(kind, load_rules(kind, rules), players, options.items())


def choose_variants(
    game: str, rules: RulesSource = None, *, players: int | None = None, **options: object
) -> list[Variant]:
    """As `choose_variant`, but an option that is "all" takes each of its values in turn."""
    kind = game_named(game)
    in_use = load_rules(kind, rules)
    choices = [
        kind.option_values.get(name, [value]) if _is_all(value) else [value]
        for name, value in options.items()
    ]
    return [_created(kind, in_use, players, zip(options, one, strict=True)) for one in product(*choices)]


def variant_with_hash(variant: Variant, rules_hash: str) -> Variant | None:
    """The variant as it was played by a file that names its rules by this hash: as it is, or with some of the
    rulings of earlier releases. None if the rules differed in anything else."""
    game, rulings = type(variant), variant.earlier_rulings.items()
    for kept in (kept for count in range(len(rulings) + 1) for kept in combinations(rulings, count)):
        rules = load_rules(game, Overlay.of(variant.rules.overlay() | dict(kept), variant.rules.origin))
        if (candidate := game.create(rules, variant.seats, **variant.options)).rules.hash == rules_hash:
            return candidate
    return None


def usual_variant(game: type[Variant], rules: Rules) -> Variant:
    """The variant for the default number of players, or the most that these rules have cards for."""
    for players in (None, *reversed(game.seat_counts[1:])):
        with suppress(RulesError):
            return game.create(rules, players)
    return game.create(rules, game.seat_counts[0])


def _created(
    game: type[Variant], rules: Rules, players: int | None, options: Iterable[tuple[str, object]]
) -> Variant:
    return game.create(rules, players, **{name: value for name, value in options if value is not None})


def _is_all(value: object) -> bool:
    return isinstance(value, str) and plain_word(value) == "all"
