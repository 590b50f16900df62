"""One class for every kind of game with people in it: dealt here or with real cards, with engines or not."""

from collections import deque
from collections.abc import Callable
from typing import Any

from gourdian.engine.agents import agent_at_level
from gourdian.errors import GourdianError, whole_number
from gourdian.model.record import HUMAN, Record, split_moves
from gourdian.model.state import State, View, checked_position
from gourdian.runtime.limits import MAX_SEED, Stop, derived_seed, is_set
from gourdian.session import entering
from gourdian.session.entering import AskForHand, Waiting, asks_person, make_automatic_draws
from gourdian.session.history import PlayedTurn, Revision, played_turns, seen_effects
from gourdian.session.revising import Reviser
from gourdian_ext.core import Timeline


class Session:
    """Runs a record that `Seating` has prepared, and calls `save` after every change to it. A method that
    raises for a fault in its input has changed nothing. It is for one thread at a time."""

    def __init__(self, record: Record, seed: int = 0, save: Callable[[Record], object] | None = None) -> None:
        if record.viewer is None and record.deal is None:
            raise GourdianError("the record does not say who plays; `Seating.apply` gives one that does")
        self.record, self._seed, self._save = record, whole_number("seed", seed, 0, MAX_SEED), save
        self._reviser = Reviser(record)
        self.load_engines()
        self.resumed_at = len(self)  # the number of moves that the record came with
        make_automatic_draws(record)
        self._changed()

    def __len__(self) -> int:
        """The number of moves so far, with the draws and the tables set right."""
        return len(self.record.steps)

    def __bool__(self) -> bool:
        return True

    def load_engines(self) -> None:
        """With the best weights that there are now. It is worth doing again after a fit."""
        levels = sorted(set(self.record.played_by) - {HUMAN})
        self._engines = {level: agent_at_level(level, self.record.variant) for level in levels}

    @property
    def notes(self) -> list[str]:
        """What people should know about the engines."""
        return list(dict.fromkeys(note for engine in self._engines.values() for note in engine.notes))

    @property
    def is_followed(self) -> bool:
        """Whether the cards are real."""
        return self.record.viewer is not None

    @property
    def people(self) -> tuple[int, ...]:
        """The players who use this session."""
        if self.record.viewer is not None:
            return (self.record.viewer,)
        return tuple(player for player, who in enumerate(self.record.played_by) if who == HUMAN)

    @property
    def waiting(self) -> Waiting:
        return entering.waiting_for(self.record)

    @property
    def mover(self) -> int:
        return self.record.now.mover

    @property
    def turn_number(self) -> int:
        """Of the turn that the next move belongs to."""
        return self.record.turn

    @property
    def watcher(self) -> int:
        """The player at the device: the last person to have had a decision, this one included."""
        record, people = self.record, self.people
        if len(people) == 1:
            return people[0]
        if asks_person(record, record.now):
            return record.now.mover
        earlier = (step.before for step in reversed(record.steps))
        return next((position.mover for position in earlier if asks_person(record, position)), people[0])

    def view(self, player: int | None = None) -> View:
        return self.view_at(len(self), player)

    def view_at(self, index: int, player: int | None = None) -> View:
        """The table before that move, as the player saw it; by default, as the watcher did."""
        position, seat = self._position(index), self._onlooker(player)
        return View(self.record.variant, position.view(seat), seat, self.record.trail(index, seat))

    def choices(self, index: int | None = None) -> list[str]:
        """What the watcher may enter next, or could have in place of that move. Another seat's moves that
        take several unseen cards are not listed."""
        position, watcher = self._position(len(self) if index is None else index), self.watcher
        if not asks_person(self.record, position) or not (self.is_followed or position.mover == watcher):
            return []
        observer = self.record.variant.observer(watcher)
        moves = observer.possible_moves(position)
        if position.mover == watcher:
            return moves
        return [move for move in moves if entering.can_follow(observer, position, move)]

    def draws_due(self) -> int:
        """How many real cards are to be named."""
        return entering.draws_due(self.record) if self.waiting is Waiting.DRAW else 0

    def history(self, player: int | None = None, since: int = 0) -> list[PlayedTurn]:
        """The turns from move `since` on, as the player saw them; by default, as the watcher did."""
        since = whole_number("since", since, 0, len(self))
        return list(played_turns(self.record, self.record.steps[since:], since, self._onlooker(player)))

    def effects(
        self, since: int, player: int | None = None, until: int | None = None
    ) -> list[dict[str, Any]]:
        """What the decisions between two indexes caused, as `State.effects` has it, less unseen cards."""
        steps, player = self.record.steps[since:until], self._onlooker(player)
        caused = filter(None, (seen_effects(self.record, step, player) for step in steps))
        return [effect | {"index": index} for index, effects in enumerate(caused) for effect in effects]

    def enter(self, line: str, ask_for_hand: AskForHand = None) -> None:
        """Make a line's moves, and the draws that nobody is asked for. At a real draw, the line may be just
        the cards, in any order. In a dealt game the moves are all one seat's. Engines make none."""
        record, texts, author = self.record, deque(split_moves(line)), self.watcher
        if not texts:
            raise GourdianError("there is no move to make")
        with record.rewriting(len(self)):
            while texts:
                entering.enter_next(record, texts, ask_for_hand, author)
            make_automatic_draws(record)
        self._reviser.forget_undone()
        self._changed()

    def step_engine(self, stop: Stop | None = None) -> bool:
        """Let an engine make as many moves as it plans at once, and say whether it did. A search that is
        stopped makes none, so stopping never weakens an opponent."""
        if self.waiting is not Waiting.ENGINE or is_set(stop):
            return False
        record, engine = self.record, self._engines[self.record.played_by[self.mover]]
        engine.start_game(derived_seed(self._seed, record.deal or 0, len(self)))
        codes = engine.moves(self.view(self.mover), stop)
        if is_set(stop):
            return False
        with record.rewriting(len(self)):
            for code in codes:
                record.push(record.variant.move_text(code))
            make_automatic_draws(record)
        self._changed()
        return True

    @property
    def can_undo(self) -> bool:
        return self._reviser.can_undo

    @property
    def can_redo(self) -> bool:
        return self._reviser.can_redo

    def undo(self, whole_turn: bool = True) -> Revision:
        """Take back the last turn, or move, that a person entered, with all that followed from it. A
        correction with nothing entered since is taken back as a whole."""
        return self._saved(self._reviser.undo(whole_turn, self.watcher))

    def redo(self) -> Revision:
        """Put back what `undo` took. Or, once a turn that a correction left unfinished has been entered
        again, make the turns after it where they are legal."""
        return self._saved(self._reviser.redo(self.watcher))

    def correct(self, turn: int, line: str, ask_for_hand: AskForHand = None) -> Revision:
        """Put the line's moves in place of those of an earlier turn; 0 is the deal. What the line leaves out
        of that turn stays as it was, and so do the later moves, wherever they are still legal."""
        return self._saved(self._reviser.correct(turn, line, ask_for_hand, self.watcher))

    def set_table(self, position: State | View) -> None:
        """Go on from this table, as the watcher sees it. In a dealt game, unknown cards are dealt afresh."""
        position, record, watcher = checked_position(position), self.record, self.watcher
        variant, table = position._variant, position._timeline
        if record.deal is not None and table.has_unknown_cards and variant == record.variant:
            table = table.sample(watcher, derived_seed(record.deal, len(self)))
        record.set_table(variant, table)
        make_automatic_draws(record)
        self._reviser.forget_undone()
        self._changed()

    def _position(self, index: int) -> Timeline:
        index = whole_number("the move's index", index, 0, len(self))
        return self.record.now if index == len(self) else self.record.steps[index].before

    def _onlooker(self, player: int | None) -> int:
        if player is None:
            return self.watcher
        player = whole_number("player", player, 0, self.record.variant.seats - 1)
        if self.is_followed and player != self.watcher:
            raise GourdianError(f"the record has only what seat {self.watcher + 1} saw")
        return player

    def _saved(self, revision: Revision) -> Revision:
        self._changed()
        return revision

    def _changed(self) -> None:
        if self._save is not None:
            self._save(self.record)
