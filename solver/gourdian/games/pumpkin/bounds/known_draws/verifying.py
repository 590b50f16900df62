"""`gourdian.verify`: checking a saved claim, with no trust in the search that made it."""

import tomllib
from dataclasses import dataclass, field

from gourdian.errors import GourdianError, PositionError, RulesError, counted
from gourdian.formats.document import Section
from gourdian.formats.files import StrPath, read_text
from gourdian.games.catalogue import load_rules
from gourdian.games.positions import read_record
from gourdian.games.pumpkin.bounds.known_draws.best_games import starts_from_opening
from gourdian.games.pumpkin.bounds.known_draws.certificates import Rechecker
from gourdian.games.pumpkin.bounds.known_draws.claims import (
    BEST_DEAL,
    Claim,
    Proof,
    checksum_of,
    rules_in_full,
)
from gourdian.games.pumpkin.bounds.known_draws.known_shuffle import read_order
from gourdian.games.pumpkin.bounds.known_faces import require_known_faces
from gourdian.games.pumpkin.rules import PumpkinRules
from gourdian.games.pumpkin.table import Table
from gourdian.games.pumpkin.variant import PumpkinVariant
from gourdian.model.prover import provable_view
from gourdian.model.variant import Rules
from gourdian.runtime.limits import Limits, TimeManager
from gourdian_ext.core import Timeline
from gourdian_ext.pumpkin_bounds import with_known_draws

_MOST_MEGABYTES = 4096  # that a certificate may ask for
_OUR_CODE = (
    "Gourdian's own code for the rules and for the relaxations, which made the claim and also checked it. "
    "The manual's page on proofs has the arguments, and checker/check_claim.py is a separate check."
)


@dataclass(frozen=True)
class Verification:
    holds: bool
    claim: dict[str, object]  # as the file states it, with its crows, and its rules by their hash
    checked: tuple[str, ...]  # sentences, up to the first fault
    trusted: tuple[str, ...]
    fault: str | None  # why it does not hold
    statement: str  # the claim, as a sentence
    rules: Rules = field(repr=False)  # of the record


class _RefusedError(Exception):
    pass


def verify(path: StrPath, *, time: float | None = None, memory: int | None = None) -> Verification:
    """Check a record that `solve` saved with its claim. It replays the game, checks the draws against the
    deal, and proves the upper bound again as its certificate says.

    By default the certificate sets the work and the `memory`. A claim that cannot be proven within those, or
    in `time` seconds, does not hold. A file with no readable claim is an error.
    """
    text, source = read_text(path, PositionError), str(path)
    file = Section.parse(text, source, PositionError)
    if "claim" not in file:
        file.fail(None, "it has no claim; `gourdian solve --save-record` writes a record with one")
    claim, stated = Claim.read(file.section("claim")), file.section("claim")
    megabytes = min(claim.certificate.megabytes, _MOST_MEGABYTES) if memory is None else memory
    check = _Check(claim, TimeManager(Limits.checked(time, ("nodes", None), 1, megabytes, None)))
    crows, fault = [str(crow) for crow in file.items("crows")], None
    fields = {key: value for key, value in vars(claim).items() if key != "certificate"} | {
        "version": stated.text("version"),
        "rules": stated.section("rules").text("hash"),
        "crows": crows,
        "certificate": vars(claim.certificate),
    }
    try:
        check.run(text, source)
    except _RefusedError as refusal:
        fault = str(refusal)
    statement = _statement(claim, crows, check.is_from_opening)
    trusted = () if fault else (_OUR_CODE, *filter(None, [check.rules.caveat]))
    return Verification(
        fault is None, fields, tuple(dict.fromkeys(check.checked)), trusted, fault, statement, check.rules
    )


def _statement(claim: Claim, crows: list[str], is_from_opening: bool) -> str:
    draws = "deal " + str(claim.deal) if claim.deal is not None else "the deck in the order given"
    subject = "any order of the deck" if claim.objective == BEST_DEAL else draws
    value = f"{claim.lower:g}" if claim.lower == claim.upper else f"from {claim.lower:g} to {claim.upper:g}"
    place = f"after {counted(claim.first_move, 'move')} of the record"
    start = "" if is_from_opening else f" from the position {place}, which is not the opening,"
    kind = "score" if claim.lower == claim.score else "expected score"
    return (
        f"Against {' and '.join(map(str.title, crows))}, with {subject}, the best {kind}{start} is {value}."
    )


def _require(is_true: object, fault: str) -> None:
    if not is_true:
        raise _RefusedError(fault)


class _Check:
    def __init__(self, claim: Claim, clock: TimeManager) -> None:
        self._claim, self._clock = claim, clock
        self.rules: Rules = load_rules(PumpkinVariant, None)
        self.checked: list[str] = []
        self.is_from_opening = claim.first_move == 0  # until the record has been read

    def run(self, text: str, source: str) -> None:
        """The quick checks come first. The checksum is the last of them, since it says least of a fault."""
        claim = self._claim
        try:
            record = read_record(text, source, None, lambda game: None)
            keys, variant = tomllib.loads(text), record.variant
            if not isinstance(variant, PumpkinVariant) or variant.seats > 1:
                raise _RefusedError("the record is not of solitaire Pumpkin Patch")
            self.rules = rules = variant.rules
            require_known_faces(rules)
            _require(keys["claim"]["rules"] == rules_in_full(rules), "the record's rules are not the claim's")
            self.checked.append(f"The record is played by the rules that the claim states ({rules.hash}).")
            _require("set_right" not in keys, "the table was set right in the middle of the game")
            game = record.state()._timeline
            _require(claim.first_move <= game.length, "the record is shorter than `first_move`")
            start, moves = game.origin(), game.history()
            for move in moves[: claim.first_move]:
                start.push(move)
            view = provable_view(start, variant.forgotten_cards)
            self.is_from_opening = variant.write_position(view) == variant.write_position(variant.opening())
            self._check_score(game)
            known, end = self._check_draws(rules, view, moves[claim.first_move :])
            _require(keys["claim"]["checksum"] == checksum_of(keys), "the checksum is wrong")
        except RulesError:
            raise
        except GourdianError as fault:
            raise _RefusedError(str(fault)) from None
        except (LookupError, TypeError, tomllib.TOMLDecodeError):
            raise _RefusedError("the file has been changed since it was saved") from None
        self.checked.append("The checksum is right.")
        if claim.objective == BEST_DEAL:
            _require(self.is_from_opening, "the game does not start from the opening")
            _require(claim.certificate.any_order, "the certificate is for one order of the deck only")
        recheck, proof = Rechecker(variant, claim.certificate, self._clock), claim.certificate.proof
        self._check_lower(recheck, end)
        if claim.ceiling is not None:
            is_proven = recheck.proves_for_any_order(claim.ceiling, Proof.COUNTS)
            self._note_upper(is_proven, claim.ceiling, Proof.COUNTS, any_order=True)
        if claim.certificate.any_order:
            _require(starts_from_opening(variant, start), "the record does not start from the opening")
            is_proven = recheck.proves_for_any_order(claim.upper, proof)
        else:
            is_proven = recheck.proves_for_draws(known, claim.deal is not None, claim.upper, proof)
        self._note_upper(is_proven, claim.upper, proof, claim.certificate.any_order)

    def _check_score(self, end: Timeline) -> None:
        claim, score = self._claim, end.scores()[0]
        _require(score == claim.score, f"the game scores {score}, not {claim.score}")
        _require(claim.lower <= claim.upper, "the lower bound is above the upper")
        self.checked.append(
            f"Its {counted(end.length, 'move')} are legal, and end with {counted(score, 'seed')}."
        )

    def _check_draws(self, rules: PumpkinRules, view: Timeline, line: list[int]) -> tuple[Timeline, Timeline]:
        """Returns the start and the end of the line, with those draws known."""
        claim, draws = self._claim, 0
        order = [] if claim.order is None else read_order(claim.order, rules, Table.of(view))
        known = with_known_draws(view, claim.deal, order)
        game = known.copy()
        for move in line:
            if game.is_chance:
                draws, possible = draws + 1, dict(game.outcomes())
                _require(move in possible, f"draw {draws} is not the card that the deal gives")
                is_free = claim.objective == BEST_DEAL
                _require(len(possible) == 1 or is_free, f"draw {draws} is chance, and was taken as known")
            game.push(move)
        source = f"deal {claim.deal}" if claim.order is None else "the order that it states"
        self.checked.append(f"Its {counted(draws, 'draw')} follow {source}.")
        return known, game

    def _check_lower(self, recheck: Rechecker, end: Timeline) -> None:
        claim = self._claim
        if end.is_over:
            _require(claim.lower == claim.score, "the lower bound is not the game's score")
            return
        _require(claim.objective != BEST_DEAL and claim.deal is None, "the game is not finished")
        _require(len(end.outcomes()) > 1, "the game is not finished, and does not stop at a reshuffle")
        _require(
            recheck.proves_lower(end, claim.lower),
            f"the lower bound of {claim.lower:g} could not be proven",
        )
        self.checked.append(f"From the reshuffle on, best play expects at least {claim.lower:g}.")

    def _note_upper(self, is_proven: bool, upper: float, proof: Proof, any_order: bool) -> None:
        hurry = " in the time given" * self._clock.time_is_up
        _require(is_proven, f"the upper bound of {upper:g} could not be proven by {proof}{hurry}")
        scope = "No order of the deck allows" if any_order else "Those draws allow no"
        self.checked.append(f"{scope} more than {upper:g}: proven again by {proof}.")
