"""An owner's saved rules: opening them to be corrected, and going back to earlier ones."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from gourdian.errors import GourdianError, RulesError
from gourdian.formats.document import Section
from gourdian.formats.files import MAX_TEXT_BYTES, read_bytes, read_text, write_atomically
from gourdian.formats.outputs import earlier_versions, keep_earlier
from gourdian.games.catalogue import DRAFTS, load_rules
from gourdian.model.rules_draft import RulesDraft
from gourdian.model.rules_files import saved_if_any, saved_rules_path
from gourdian.model.variant import Variant


def has_saved_rules(game: type[Variant]) -> bool:
    return saved_if_any(game.game) is not None


def saved_draft(game: type[Variant]) -> tuple[RulesDraft, str | None]:
    """The rules in use, ready to be corrected. If the saved ones have faults, the draft has every part of
    them that is valid, and comes with a sentence about the rest."""
    try:
        return DRAFTS[game.game](load_rules(game, saved_if_any(game.game))), None
    except GourdianError:
        return _salvaged(game)


def _salvaged(game: type[Variant]) -> tuple[RulesDraft, str]:
    try:
        file = Section.parse(read_text(saved_rules_path(game.game), RulesError), "", RulesError)
        file.check_format()
    except GourdianError:
        fault = (
            "Your saved cards cannot be read, so these are the shipped ones. Saving keeps a copy of yours."
        )
        return DRAFTS[game.game](load_rules(game, None)), fault
    draft, faults = DRAFTS[game.game](load_rules(game, {}, file.has_earlier_rulings)), []
    for part in _parts(file):
        try:
            draft.set_keys(part)
        except GourdianError as cause:
            faults.append(str(cause))
    first = "".join(f" ({fault})" for fault in faults[:1])
    return (
        draft,
        f"Part of your saved cards has a fault{first}. That part is as shipped here, and the rest is yours.",
    )


def _parts(file: Section) -> Iterator[Mapping[str, object]]:
    """Split a file into rulings and whole cards. A face with one key left out would be another face."""
    for name in file.names():
        if isinstance(value := file.value(name), Mapping):
            yield from ({name: {key: entry}} for key, entry in value.items())
        elif name not in ("format", "game"):
            yield {name: value}


def has_earlier_rules(game: type[Variant]) -> bool:
    return bool(earlier_versions(saved_rules_path(game.game)))


def restore_saved_rules(game: type[Variant]) -> None:
    """Bring back the rules that were last replaced. Doing it again undoes it."""
    if not (earlier := earlier_versions(path := saved_rules_path(game.game))):
        raise RulesError("there are no earlier cards to go back to")
    data = read_bytes(earlier[-1], MAX_TEXT_BYTES, RulesError)
    keep_earlier(path, unless=data)
    write_atomically(path, data)


def set_saved_rules_aside(game: type[Variant]) -> Path | None:
    """Go back to the shipped rules. The saved ones, if there are any, are kept under the name returned."""
    earlier = keep_earlier(path := saved_rules_path(game.game))
    path.unlink(missing_ok=True)
    return earlier
