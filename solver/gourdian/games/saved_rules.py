"""Where an owner's own rules are kept, which `rules="saved"` stands for."""

import os
from pathlib import Path

SAVED = "saved"


def saved_rules_path(game: str) -> Path:
    """`game` is a variant's `game`. There may be no such file yet."""
    from platformdirs import user_config_path

    home = Path(os.environ.get("XDG_CONFIG_HOME", ""))  # on any platform, and as its standard says, absolute
    folder = home / "gourdian" if home.is_absolute() else user_config_path("gourdian", appauthor=False)
    return folder / f"{game}-rules.toml"
