"""The files that hold a user's rules: the one that `rules="saved"` stands for, and any that was read."""

import os
from pathlib import Path

from gourdian.errors import GourdianError, RulesError
from gourdian.formats.document import Section
from gourdian.formats.files import StrPath, read_text
from gourdian.model.variant import Variant

SAVED, DEFAULT = "saved", "default"


def saved_rules_path(game: str) -> Path:
    """`game` is a variant's `game`. There may be no such file yet."""
    from platformdirs import user_config_path

    home = Path(os.environ.get("XDG_CONFIG_HOME", ""))  # on any platform, and as its standard says, absolute
    folder = home / "gourdian" if home.is_absolute() else user_config_path("gourdian", appauthor=False)
    return folder / f"{game}-rules.toml"


def saved_if_any(game: str) -> str | None:
    """The rules for an owner's table, when nothing says which."""
    return SAVED if os.path.lexists(saved_rules_path(game)) else None


def rules_argument(variant: Variant) -> str | None:
    """What to put after --rules to get the variant's rules, if a file is known to hold them."""
    if _holds_rules_of(variant, saved_rules_path(variant.game)):
        return SAVED
    if not _holds_rules_of(variant, origin := variant.rules.origin):
        return None
    return f"./{origin}" if origin in (SAVED, DEFAULT) else origin


def _holds_rules_of(variant: Variant, path: StrPath) -> bool:
    """It may be a rules file, or a position that carries them. A pipe is not read again."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    try:
        file = Section.parse(read_text(path, RulesError), str(path), RulesError)
        rules = variant.read_rules(file.section("rules") if "rules" in file else file)
        return variant.create(rules, variant.seats, **variant.options) == variant
    except GourdianError:
        return False
