"""The games, and finding one by its name or its file."""

from gourdian.games.catalogue import (
    DEFAULT_GAME,
    GAMES,
    choose_variant,
    choose_variants,
    game_named,
    load_rules,
    usual_variant,
)
from gourdian.games.entry import TableDraft, amend_draft, read_draft, state_forgetting, state_from_keys
from gourdian.games.positions import read_record
from gourdian.games.saved_rules import (
    has_earlier_rules,
    has_saved_rules,
    restore_saved_rules,
    saved_draft,
    set_saved_rules_aside,
)
from gourdian.model.rules_files import SAVED, saved_rules_path

__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "SAVED",
    "TableDraft",
    "amend_draft",
    "choose_variant",
    "choose_variants",
    "game_named",
    "has_earlier_rules",
    "has_saved_rules",
    "load_rules",
    "read_draft",
    "read_record",
    "restore_saved_rules",
    "saved_draft",
    "saved_rules_path",
    "set_saved_rules_aside",
    "state_forgetting",
    "state_from_keys",
    "usual_variant",
]
