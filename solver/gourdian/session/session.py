"""One class for every kind of game with people in it: dealt here or with real cards, with engines or not."""

from collections import deque
from collections.abc import Callable

from gourdian.engine.agents import Agent, agent_at_level
from gourdian.errors import GourdianError, whole_number
from gourdian.games.entry import with_hidden_cards
from gourdian.model.observer import HandShownError
from gourdian.model.presenter import Data
from gourdian.model.record import HUMAN, Record, split_moves
from gourdian.model.state import State, View, checked_position
from gourdian.runtime.limits import MAX_SEED, Stop, derived_seed, is_set
from gourdian.runtime.slices import Slices
from gourdian.session import entering, revising, story
from gourdian.session.entering import AskForHand, Entry, Waiting, make_automatic_draws
from gourdian.session.history import PlayedTurn, played_turns
from gourdian.session.revisions import Correction, EarlierVersion, Revision
from gourdian.session.story import Passage
from gourdian_ext.core import Timeline


class Session:
    """Runs a record that `Seating` has prepared, and calls `save` after every change to it. A method that
    raises, even in `save`, has changed nothing. It is for one thread at a time.

    Whatever it says is for one player's eyes: the `player` that was asked for, or else the watcher."""

    def __init__(self, record: Record, seed: int = 0, save: Callable[[Record], object] | None = None) -> None:
        if not record.says_who_plays:
            raise GourdianError("the record does not say who plays; `Seating.apply` gives one that does")
        self.record, self._seed, self._save = record, whole_number("seed", seed, 0, MAX_SEED), save
        self._engines: dict[str, Agent] = {}
        self._undone: list[Record] = []  # the record as it was before each undo that can be redone
        if entering.automatic_draw(record):
            self._commit(record.copy())

    def __len__(self) -> int:
        """The number of moves so far, with the draws and the tables set right."""
        return len(self.record.steps)

    def __bool__(self) -> bool:
        return True

    def load_engines(self) -> None:
        """From now on, play with the best weights that there are. Call it after a fit."""
        self._engines.clear()

    @property
    def notes(self) -> list[str]:
        """What people should know about the engines."""
        levels = sorted(set(self.record.played_by) - {HUMAN})
        return list(dict.fromkeys(note for level in levels for note in self._engine(level).notes))

    @property
    def is_followed(self) -> bool:
        """Whether the cards are real."""
        return self.record.viewer is not None

    @property
    def people(self) -> tuple[int, ...]:
        return self.record.people

    @property
    def watcher(self) -> int:
        return self.record.watcher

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

    def view(self, player: int | None = None) -> View:
        return self.view_at(len(self), player)

    def view_at(self, index: int, player: int | None = None) -> View:
        """The table before that move."""
        position, seat = self._position(index), self._reader(player)
        return View(self.record.variant, position.view(seat), seat, self.record.trail(index, seat))

    def choices(self, index: int | None = None) -> list[str]:
        """What the watcher may enter next, or could have in place of that move. Another seat's moves that
        take several unseen cards are not listed."""
        position, watcher = self._position(len(self) if index is None else index), self.watcher
        if not (self.record.asks_person(position) and entering.speaks_for(self.record, watcher, position)):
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
        """The turns from move `since` on."""
        since = whole_number("since", since, 0, len(self))
        return list(played_turns(self.record, self.record.steps[since:], since, self._reader(player)))

    def effects(self, since: int, player: int | None = None, until: int | None = None) -> list[Data]:
        """What the decisions between two indexes caused, as `State.effects` has it, less unseen cards."""
        steps, player = self.record.steps[since:until], self._reader(player)
        caused = filter(None, (story.seen_effects(self.record, step, player) for step in steps))
        return [effect | {"index": index} for index, effects in enumerate(caused) for effect in effects]

    def news(self, player: int | None = None, since: int = 0) -> list[Passage]:
        """The moves from `since` on, in sentences."""
        return story.passages(self.record, whole_number("since", since, 0, len(self)), self._reader(player))

    def last_decision(self, player: int) -> int:
        """The index of the last move that the player chose, or -1."""
        steps = reversed(list(enumerate(self.record.steps)))
        own = (index for index, step in steps if step.before.mover == player and not step.before.is_chance)
        return next((index for index in own if not self.record.steps[index].sets_table), -1)

    def ending(self, player: int | None = None) -> list[str]:
        """Why the game ended and who won; nothing until it is over."""
        return story.ending(self.record, self._reader(player)) if self.record.now.is_over else []

    def enter(self, line: str, ask_for_hand: AskForHand = None) -> Entry:
        """Make a line's moves, and the draws that nobody is asked for. At a real draw, the line may be just
        the cards, in any order. In a dealt game the moves are all one seat's, and the line stops where a
        hidden card comes to light. Engines make none."""
        outcome, entry = self._entered(line, ask_for_hand)
        self._commit(outcome)
        self._undone.clear()
        return entry

    def why_not(self, line: str) -> str | None:
        """The reason that `enter` would refuse the line, if it would."""
        try:
            self._entered(line, None)
        except HandShownError:
            pass
        except GourdianError as fault:
            return entering.reason_for(fault)
        return None

    def engine_turn(self, stop: Stop | None = None) -> Slices[bool]:
        """Let an engine make as many moves as it plans at once, and return whether it did. It makes none if
        it is stopped, so that stopping never weakens an opponent, or if the game changes meanwhile."""
        if self.waiting is not Waiting.ENGINE or is_set(stop):
            return False
        record, position = self.record, self.record.now
        engine = self._engine(record.played_by[self.mover])
        engine.start_game(derived_seed(self._seed, record.deal or 0, len(self)))
        codes = yield from engine.moves_in_slices(self.view(self.mover), stop)
        if is_set(stop) or record.now is not position:
            return False
        outcome = record.copy()
        for code in codes:
            outcome.push(record.variant.move_text(code))
        self._commit(outcome)
        return True

    @property
    def can_undo(self) -> bool:
        return revising.can_undo(self.record)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) or self.can_resume

    @property
    def can_resume(self) -> bool:
        """Whether the `waiting_turns` come next."""
        return revising.can_resume(self.record)

    def next_undo(self, whole_turn: bool = True) -> Revision | None:
        """What `undo` would do."""
        found = revising.undone(self.record, whole_turn)
        return found and found[1]

    def undo(self, whole_turn: bool = True) -> Revision:
        """Take back the last turn, or move, that a person entered, with all that followed from it. A
        correction with nothing entered since is taken back as a whole."""
        if (found := revising.undone(self.record, whole_turn)) is None:
            raise GourdianError("there is nothing to take back")
        outcome, revision = found
        self._undone.append(self._commit(outcome))
        return revision

    def redo(self) -> Revision:
        """Put back what `undo` took. Or, once a turn that a correction left unfinished has been finished,
        make the turns after it where they are legal."""
        if not self.can_redo:
            raise GourdianError("there is nothing to redo")
        if self._undone:
            outcome, revision = self._undone[-1], revising.revision(self.record, self._undone[-1], "redo")
        else:
            outcome, revision = revising.resumed(self.record)
        self._commit(outcome)
        del self._undone[-1:]
        return revision

    @property
    def waiting_turns(self) -> int:
        """How many turns a correction has cut off that `redo` can still bring back."""
        waiting = revising.waiting_steps(self.record)
        return len({step.turn for step in waiting if entering.was_entered(self.record, step)})

    def propose(
        self, index: int, line: str = "", remove: int = 1, ask_for_hand: AskForHand = None
    ) -> Correction:
        """The correction that takes out so many entered moves from that index, and puts the line's there.
        The later moves stay wherever they are still legal."""
        return revising.edited(self.record, index, remove, line, ask_for_hand)

    def propose_turn(self, turn: int, line: str, ask_for_hand: AskForHand = None) -> Correction:
        """The correction that puts the line's moves in place of those of a turn; 0 is the deal. What the
        line leaves out of that turn stays as it was."""
        return revising.amended(self.record, turn, line, ask_for_hand)

    def earlier_versions(self) -> list[EarlierVersion]:
        return revising.earlier_versions(self.record)

    def propose_restoring(self, number: int) -> Correction:
        """The correction that goes back to one of the `earlier_versions`."""
        return revising.restored(self.record, number)

    def apply(self, correction: Correction) -> Revision:
        if correction.base != self.record:
            raise GourdianError("the game has changed since that correction was worked out")
        revision = revising.revision(
            self.record, correction.outcome, "correction", dropped=correction.dropped
        )
        self._commit(correction.outcome.copy())
        self._undone.clear()
        return revision

    def set_table(self, position: State | View) -> None:
        """Go on from this table, as the watcher sees it. In a dealt game, the cards that it leaves unknown
        stay where they were, and are dealt afresh only if they no longer fit."""
        position, record, watcher = checked_position(position), self.record, self.watcher
        variant, table = position._variant, position._timeline
        if record.deal is not None and table.has_unknown_cards and variant == record.variant:
            kept = with_hidden_cards(variant, table, record.now, watcher)
            table = table.sample(watcher, derived_seed(record.deal, len(self))) if kept is None else kept
        outcome = record.copy()
        same_turn = (position.player, position.phase) == (self.mover, record.variant.phase(record.now))
        outcome.set_table(variant, table, same_turn=same_turn)
        self._commit(outcome)
        self._undone.clear()

    def _entered(self, line: str, ask_for_hand: AskForHand) -> tuple[Record, Entry]:
        outcome, author, typed = self.record.copy(), self.watcher, split_moves(line)
        if not (texts := deque(typed)):
            raise GourdianError("there is no move to make")
        while texts:
            entering.enter_next(outcome, texts, ask_for_hand, author)
            if entering.brings_card_to_light(outcome, author):
                break
        return outcome, Entry(author, tuple(typed[: len(typed) - len(texts)]), tuple(texts))

    def _commit(self, outcome: Record) -> Record:
        """Make a changed copy the record, with any draws that are due. Returns the record as it was."""
        before = self.record.copy()
        make_automatic_draws(outcome)
        try:
            self.record.become(outcome)
            if self._save is not None:
                self._save(self.record)
        except BaseException:
            self.record.become(before)
            raise
        return before

    def _engine(self, level: str) -> Agent:
        if level not in self._engines:
            self._engines[level] = agent_at_level(level, self.record.variant)
        return self._engines[level]

    def _position(self, index: int) -> Timeline:
        index = whole_number("the move's index", index, 0, len(self))
        return self.record.now if index == len(self) else self.record.steps[index].before

    def _reader(self, player: int | None) -> int:
        if player is None:
            return self.watcher
        player = whole_number("player", player, 0, self.record.variant.seats - 1)
        if self.is_followed and player != self.watcher:
            raise GourdianError(f"the record has only what seat {self.watcher + 1} saw")
        return player
