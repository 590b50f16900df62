"""Sessions that are used at random, with moves, corrections, undo and restarts in any order.

No move may leave the game untold, and nothing that a seat is told may depend on a card hidden from it.
"""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from gourdian import GourdianError
from gourdian.games import amend_draft
from gourdian.model import Record
from gourdian.runtime import finish
from gourdian.session import SaveError, Session, Waiting, new_record
from tests.session.sessions import SHORT_FARM, dealt, followed, game_text
from tests.table.games import record_of

STARTS = {
    "solitaire": lambda: dealt(),
    "patch against an engine": lambda: dealt(players=2, level="easy"),
    "patch between people": lambda: dealt(players=3, humans=2, level="easy"),
    "farm against an engine": lambda: dealt("farmageddon", 2, level="easy"),
    "farm between people": lambda: dealt("farmageddon", 3, SHORT_FARM | {"starting_crops": 3}, humans=3),
    "real solitaire": lambda: followed(new_record("pumpkin")),
    "real patch": lambda: followed(new_record("pumpkin", players=2), seat=2),
    "real farm": lambda: followed(new_record("farmageddon", players=3)),
}


class Walk:
    def __init__(self, session, seed):
        self.rng, self.done = random.Random(seed), Counter()
        self.saved, self.disk_is_full = session.record.dumps(), False
        self.session = Session(session.record, save=self.save)

    def save(self, record):
        if self.disk_is_full:
            raise SaveError("the disk is full")
        self.saved = record.dumps()

    def step(self):
        actions = {self.play: 14, self.correct: 4, self.undo: 2, self.redo: 2, self.restart: 1}
        actions |= {self.restore: 0.5, self.set_right: 0.5}
        [action] = self.rng.choices(list(actions), list(actions.values()))
        reader, before, self.disk_is_full = self.session.watcher, self.saved, self.rng.random() < 0.03
        moves = self.moves(reader)
        try:
            told = action()
        except GourdianError:
            assert self.session.record.dumps() == self.saved == before
            return
        self.done[action.__name__] += 1
        assert self.session.record.dumps() == self.saved
        assert moves - self.moves(reader) - Counter(map(plain, told or ())) == Counter()

    def moves(self, reader):
        """Those that somebody chose or typed in, and the tables set right."""
        turns = self.session.history(reader)
        moves = [move.text for turn in turns for move in turn.moves if move.correctable or not move.is_draw]
        return Counter(map(plain, moves + ["" for turn in turns if turn.kind == "table"]))

    def choice(self, index=None):
        by_verb = {}
        for move in self.session.choices(index):
            by_verb.setdefault(move.split()[0], []).append(move)
        return self.rng.choice(self.rng.choice(list(by_verb.values()))) if by_verb else ""

    def play(self):
        if self.session.waiting is Waiting.ENGINE:
            finish(self.session.engine_turn())
        else:
            self.session.enter(self.choice())

    def correct(self):
        session, rng = self.session, self.rng
        if not (turns := [turn for turn in session.history() if turn.correctable]):
            return None
        turn = rng.choice(turns[-3:])
        index, before = rng.choice(turn.entered).index, self.saved
        match rng.choice(["replace", "insert", "delete", "amend"]):
            case "amend":
                proposal = session.propose_turn(turn.number, self.choice(index))
            case "delete":
                proposal = session.propose(index, remove=rng.randint(1, 3))
            case kind:
                proposal = session.propose(index, self.choice(index), remove=int(kind == "replace"))
        assert session.record.dumps() == before
        return self.apply(proposal)

    def restore(self):
        return self.apply(self.session.propose_restoring(self.rng.randint(1, 3)))

    def apply(self, proposal):
        before, lost = game_text(self.session), [*proposal.replaced, *proposal.dropped]
        assert proposal.player == self.session.watcher
        assert all(move.words in " ".join(proposal.sentences()) for move in lost)
        self.session.apply(proposal)
        if proposal.dropped:
            self.done["drop"] += 1
            restarted = Session(record_of(self.saved))
            restarted.undo()
            assert game_text(restarted) == before
        return [move.text for move in lost]

    def undo(self):
        whole_turn = self.rng.random() < 0.5
        foretold, revision = self.session.next_undo(whole_turn), self.session.undo(whole_turn)
        assert revision == foretold
        if revision.author not in (None, revision.player):
            assert f"seat {revision.author + 1}'s" in revision.sentences()[0]
        return texts_of(revision.removed)

    def redo(self):
        return texts_of(self.session.redo().removed)

    def restart(self):
        self.session = Session(record_of(self.saved), save=self.save)

    def set_right(self):
        self.session.set_table(amend_draft(self.session.view(), {}).state)


def plain(text):
    """A replayed Farm Futures or pass may show another hand."""
    return text.partition(" showing")[0]


def texts_of(turns):
    return [text for turn in turns for text in [move.text for move in turn.moves] or [""]]


def all_that_is_told(session, since):
    moves = [move for turn in session.history(since=since) for move in turn.moves]
    told = (
        session.view().dumps(),
        [(move.text, move.words) for move in moves],
        session.effects(since),
        session.ending(),
    )
    # Which of two equally long runs a card counts depends on the order in which the plots are stored.
    return re.sub(r"'counted': \[.*?\]|through it: .*?\)", "", repr(told))


def check_that_no_hidden_card_is_told(session, rng):
    """A record of only what the watcher saw must tell the same. And in another deal that looks the same to
    the watcher, a line must get the same answer."""
    record, watcher, since = session.record, session.watcher, max(len(session) - 12, 0)
    assert all_that_is_told(session, since) == all_that_is_told(Session(record.seen_by(watcher)), since)
    if not (choices := session.choices()):
        return
    guesses = ["take corn", "play 4 e5", "draw 3", "discard worms", "accept", "plant wheat a", "keep", "end"]
    lines = [f"{move}, {rng.choice(guesses)}" for move in rng.sample(choices, min(len(choices), 4))]
    lines += [f"{move}, take corn" for move in choices if move.startswith("futures")]
    other = Record(record.variant, record.now.view(watcher).sample(watcher, 1), None, 99, record.played_by)
    for line in lines:
        assert answer(Session(replace(record.copy(), earlier=())), line) == answer(
            Session(other.copy()), line
        )


def answer(session, line):
    with suppress(GourdianError):
        return session.enter(line)
    return session.why_not(line)


@pytest.mark.parametrize("kind", STARTS)
def test_no_move_vanishes_untold_and_no_hidden_card_is_told(kind):
    walk = Walk(STARTS[kind](), seed=0)
    for number in range(150):
        walk.step()
        if number % 10 == 9 and not walk.session.is_followed:
            check_that_no_hidden_card_is_told(walk.session, walk.rng)
    assert all(walk.done[action] for action in ("play", "correct", "drop", "undo", "restart"))
