"""A record's moves as one seat saw them: in notation, as effects and in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from gourdian.model.observer import UNSEEN
from gourdian.model.presenter import Data, Told, listed, winners_of
from gourdian.model.record import Record, Step

TABLE_SET_RIGHT = "The table was set right."

_ALWAYS_SEEN = ("kind", "seat", "space", "from")  # of the effect of a move with an unseen card


@dataclass(frozen=True)
class Passage:
    """Some of what one player did in a row."""

    player: int
    index: int  # of the first of those moves in the record
    sentences: tuple[str, ...]
    affects_you: bool = False


def seen_text(record: Record, step: Step, player: int) -> str:
    if record.viewer is not None or step.sets_table:
        return step.text
    return record.variant.observer(player).seen(step.before, step.code)


def seen_effects(record: Record, step: Step, player: int) -> list[Data]:
    """What a decision caused, without the card that it was made with if the player did not see that."""
    if step.sets_table or step.before.is_chance:
        return []
    before, code, text = step.before, step.code, seen_text(record, step, player)
    if record.viewer is not None:
        sighting = record.variant.observer(player).follow(step.before, step.text)
        before, code = sighting.determinization.origin(), sighting.code
    effects = record.variant.presenter.effects(before, [code])
    if UNSEEN not in text:
        return effects
    return [
        {key: effect[key] for key in _ALWAYS_SEEN if key in effect} | {"move": text} for effect in effects
    ]


def words(record: Record, step: Step, player: int) -> str:
    """One move in sentences, for that player to read."""
    if step.sets_table:
        return TABLE_SET_RIGHT
    who = _called(step.before.mover, player)
    told = (
        _decision(record, step, player, who)
        if not step.before.is_chance
        else _draws(record, [step], player, who)
    )
    return " ".join(one.text for one in told) or f"{who} chose to do nothing."


def passages(record: Record, since: int, player: int) -> list[Passage]:
    """The moves from that index on. Of what the others did, what they did to the player comes first."""
    found = []
    indexed = enumerate(record.steps[since:], since)
    for mover, group in groupby(
        indexed, key=lambda pair: None if pair[1].sets_table else pair[1].before.mover
    ):
        indexes, steps = zip(*group, strict=True)
        if mover is None:
            found.append(Passage(player, indexes[0], (TABLE_SET_RIGHT,)))
            continue
        who = _called(mover, player)
        told = list(_run_of_moves(record, steps, player, who))
        told = [one for one in told if not one.is_routine] or told[-1:]
        for affects_you in (True, False):
            if texts := [one.text for one in told if one.affects_reader == affects_you]:
                found.append(
                    Passage(mover, indexes[0], _naming_once(list(_without_repeats(texts)), who), affects_you)
                )
    own = list(takewhile(lambda passage: passage.player == player, found))
    return own + sorted(found[len(own) :], key=lambda passage: not passage.affects_you)


def ending(record: Record, player: int) -> list[str]:
    """Why a finished game ended, and who won."""
    presenter, scores, winners = record.variant.presenter, record.now.scores(), winners_of(record.now)
    told = [presenter.why_over(presenter.table(record.now.view(player)))]
    if not winners:
        return told
    names = listed(_called(winner, player).lower() for winner in winners).capitalize()
    if len(winners) > 1:
        return [*told, f"{names} share the win."]
    tie_break = ", having ended the game with the scores level" * (scores.count(max(scores)) > 1)
    return [*told, f"{names} {'win' if winners == (player,) else 'wins'}{tie_break}."]


def _called(mover: int, reader: int) -> str:
    return "You" if mover == reader else f"Seat {mover + 1}"


def _without_repeats(texts: Sequence[str]) -> Iterator[str]:
    for text, group in groupby(texts):
        count = len(list(group))
        times = "twice" if count == 2 else f"{count} times"
        yield text if count == 1 else f"{text.removesuffix('.')}, {times}."


def _naming_once(texts: Sequence[str], who: str) -> tuple[str, ...]:
    first, *later = texts
    return first, *(
        text if who == "You" else text.replace(f"{who} ", "They ", text.startswith(who)) for text in later
    )


def _run_of_moves(record: Record, steps: Sequence[Step], player: int, who: str) -> Iterator[Told]:
    for are_draws, group in groupby(steps, key=lambda step: step.before.is_chance):
        if not are_draws:
            yield from (told for step in group for told in _decision(record, step, player, who))
        elif steps[0].before.mover == player:
            yield from _draws(record, list(group), player, who)


def _decision(record: Record, step: Step, player: int, who: str) -> list[Told]:
    presenter = record.variant.presenter
    table = presenter.table(step.before.view(player))
    effects = (effect for effect in seen_effects(record, step, player) if effect["kind"] != "game_over")
    return [presenter.retell(effect, table, player + 1, who) for effect in effects]


def _draws(record: Record, steps: Sequence[Step], player: int, who: str) -> list[Told]:
    presenter = record.variant.presenter
    cards = (
        "a card"
        if UNSEEN in seen_text(record, step, player)
        else presenter.card_called(presenter.move(step.code)["card"])
        for step in steps
    )
    return [Told(f"{who} drew {listed(cards)}.")]
