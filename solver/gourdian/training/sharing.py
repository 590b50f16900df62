"""`gourdian rules share` and `gourdian rules use`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gourdian.errors import GourdianError, RulesError
from gourdian.formats.document import Section
from gourdian.formats.files import ZIP_SIGNATURE, StrPath, decode_text, read_past
from gourdian.games.catalogue import (
    DEFAULT_GAME,
    DRAFTS,
    RulesSource,
    game_named,
    game_of,
    game_of_rules,
    load_rules,
    rules_in_file,
)
from gourdian.model.evaluators import has_shipped_rules, is_fitted, read_fit
from gourdian.model.rules_files import SAVED
from gourdian.model.standard_fit import company_called
from gourdian.model.variant import Rules, Variant
from gourdian.runtime.limits import Stop
from gourdian.runtime.slices import Slices, finish, paced
from gourdian.training.cache import Verdict, prepare_cache, submit
from gourdian.training.deck_file import MAX_DECK_BYTES, SHARED_DECK, Deck, every_variant


@dataclass(frozen=True)
class DeckTaken:
    """What came of taking someone's cards as the saved ones."""

    game: str
    rules: Rules
    fits: tuple[str, ...]  # the crows or players whose fits were taken
    earlier: Path | None  # a copy of the saved rules that gave way
    earlier_fits: tuple[Path, ...]  # and of the fits
    summary: tuple[str, ...]  # sentences, which name no path

    @property
    def replaced(self) -> bool:
        return self.earlier is not None


def share_rules(path: StrPath, game: str = DEFAULT_GAME, *, rules: RulesSource = SAVED) -> list[str]:
    """Write one file with the cards and all their fits, and return the labels of those."""
    SHARED_DECK.check(path)
    kind = game_named(game)
    deck = _deck_of(kind, load_rules(kind, rules))
    SHARED_DECK.write(path, deck.packed())
    return [variant.label for variant in deck.fits]


def use_rules(
    path: StrPath, *, progress: Callable[[float], None] | None = None, stop: Stop | None = None
) -> DeckTaken | None:
    """Make the cards in a shared file, or in a rules file, the saved rules. Each of its fits is taken if it
    plays no worse than the weights in use. If it is stopped it saves no rules, and returns None."""
    data = read_past(path, MAX_DECK_BYTES, RulesError)
    read = Deck.unpacked if data.startswith(ZIP_SIGNATURE) else _deck_in_text
    return finish(_use(read(data, str(path)), stop), progress)


def share_deck(game: type[Variant], rules: Rules) -> bytes:
    """As `share_rules`, for a host with no paths."""
    return _deck_of(game, rules).packed()


def use_deck_in_slices(data: bytes, source: str) -> Slices[DeckTaken]:
    """As `use_rules`, from a shared file's bytes. It reports the fraction that is done."""
    taken = yield from paced(_use(Deck.unpacked(data, source), None))
    assert taken is not None
    return taken


def _deck_in_text(data: bytes, source: str) -> Deck:
    file = Section.parse(decode_text(data, source, RulesError), source, RulesError)
    if not file.names():
        file.fail(None, "it is empty")
    game = game_of(file, game_of_rules(file) or DEFAULT_GAME)
    return Deck(game, rules_in_file(game, file), {})


def _deck_of(game: type[Variant], rules: Rules) -> Deck:
    if not rules.overlay():
        raise GourdianError("these are the shipped cards, which everyone has; enter your own first")
    fitted = [one for one in every_variant(game, rules) if not has_shipped_rules(one) and is_fitted(one)]
    return Deck(game, rules, {one: fit for one in fitted if (fit := read_fit(one)) is not None})


def _use(deck: Deck, stop: Stop | None) -> Slices[DeckTaken | None]:
    draft = DRAFTS[deck.game.game](deck.rules)
    draft.check_own_path()
    verdicts: dict[str, Verdict] = {}
    fits = {variant: fit for variant, fit in deck.fits.items() if not has_shipped_rules(variant)}
    for variant, fit in fits.items():
        prepare_cache(variant)
        yield len(verdicts) / len(fits)
        if (verdict := (yield from submit(variant, fit, stop, is_shared=True))) is None:
            return None
        verdicts[variant.label] = verdict
    earlier = draft.save_as_own()
    return DeckTaken(
        deck.game.game,
        draft.rules,
        tuple(label for label, verdict in verdicts.items() if verdict.is_kept),
        earlier,
        tuple(verdict.earlier for verdict in verdicts.values() if verdict.earlier is not None),
        ("These are now your saved cards.", *(_sentence(*item) for item in verdicts.items())),
    )


def _sentence(label: str, verdict: Verdict) -> str:
    fit, test = f"The fit for {company_called(label)}", verdict.comparison
    if test is None or not test.lead:
        return f"{fit} was taken."
    if verdict.is_kept:
        return f"{fit} was taken: it played better by {test.margin}."
    return f"{fit} was left out: it played worse by {test.margin}."
