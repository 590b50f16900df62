"""Sessions for the tests to play in."""

import random
from dataclasses import replace

from gourdian.runtime import finish
from gourdian.session import Seating, Session, Waiting, new_record
from tests.table.games import lively_move, record_of

SHORT_FARM = {"crops": {crop: {"copies": 4} for crop in ("wheat", "corn", "melons", "squash")}}


def dealt(game="pumpkin", players=None, rules=None, save=None, **seating):
    record = Seating(**{"deal": 3} | seating).apply(new_record(game, rules, players=players))
    return Session(record, save=save)


def followed(record, seat=1):
    return Session(Seating(table=True, seat=seat).apply(record))


def advance(session, stop=None):
    """Let the engines play until a person is needed or the game is over. False if they were stopped."""
    while finish(session.engine_turn(stop)):
        pass
    return session.waiting is not Waiting.ENGINE


def play_turns(session, turns, seed=0):
    """People make lively moves in a dealt game, until so many more turns are over."""
    rng, last = random.Random(seed), session.turn_number + turns
    while advance(session) and session.waiting is Waiting.MOVE and session.turn_number < last:
        session.enter(str(lively_move(session.record.state(), rng)))
    return session


def correct(session, turn, line):
    return session.apply(session.propose_turn(turn, line))


def game_text(session):
    """The record without its earlier versions."""
    return replace(session.record, earlier=()).dumps()


def texts(session):
    return [turn.text for turn in session.history()]


def reloaded(session):
    return Session(Seating().apply(record_of(session.record.dumps())))
