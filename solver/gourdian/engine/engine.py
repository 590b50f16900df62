"""`gourdian.Engine`, and `gourdian.hint` on top of it."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Self

from gourdian.engine.analysis import Analysis
from gourdian.engine.expectimax import TranspositionTable
from gourdian.engine.hints import Hint, value_kind
from gourdian.engine.searcher import Searcher, check_method
from gourdian.engine.turns import AskedTurn, read_asked
from gourdian.errors import GourdianError, PositionError, UnknownCardsError, shown, whole_number
from gourdian.formats.files import StrPath
from gourdian.model.evaluators import fit_version
from gourdian.model.ranking import Question
from gourdian.model.state import State, View, checked_position
from gourdian.model.trails import Trail
from gourdian.model.variant import Variant
from gourdian.runtime.limits import (
    DEFAULT_MEMORY,
    MAX_SEED,
    SECONDS_BETWEEN_CHECKS,
    Limits,
    Stop,
    TimeManager,
    checked_stop,
    is_set,
)
from gourdian.runtime.slices import Slices, finish, paced
from gourdian.runtime.threads import Workers
from gourdian_ext.core import Timeline

DEFAULT_SECONDS = 2.0
DEFAULT_TOP = 5
MAX_TOP = 10_000


class _Call:
    """One call of `analyse`, which its caller's `stop` or the engine's can end."""

    def __init__(self, stop: Stop | None, thread: int | None) -> None:
        """`thread` is the one that the call blocks, if it does."""
        self._stop, self.is_stopped, self.thread = stop, False, thread

    def is_set(self) -> bool:
        return self.is_stopped or is_set(self._stop)


class _Task(NamedTuple):
    """The arguments of one analysis, checked."""

    searcher: Searcher
    view: Timeline
    seat: int  # whose result a finished game gives
    trail: Trail
    seed: int
    limits: Limits
    question: Question
    explain: bool
    updates: bool


class _Resources:
    """What an engine keeps between calls. Whoever holds `lock` may use it."""

    def __init__(self) -> None:
        self.lock, self.process, self.workers = threading.Lock(), os.getpid(), Workers()
        self._searcher: tuple[Searcher, TranspositionTable] | None = None
        self._fit: object = None  # the version of the fit that the searcher has
        self._analysis: tuple[object, Analysis] | None = None
        weakref.finalize(self, self.workers.release)

    def analyse(self, task: _Task, stop: Stop) -> Slices[Hint]:
        """It goes on with the last analysis, if that was of the same position by the same method."""
        variant, view = task.searcher.variant, task.view
        if view.is_over:
            return Hint(
                (), view.payoffs()[task.seat], value_kind(variant), "none", True, 0, 0.0, variant.notes
            )
        clock = TimeManager(task.limits)  # reading the weights is part of the time
        fit, self._fit = self._fit, fit_version(variant)
        if self._searcher is None or self._searcher[0] != task.searcher or fit != self._fit:
            self._searcher, self._analysis = (task.searcher, TranspositionTable(task.limits.threads)), None
        searcher, transpositions = self._searcher
        searcher.read_weights()
        yield None
        past = [(before.to_bytes(), move) for before, move in task.trail]
        key = (variant.write_position(view), past, task.seed)
        if self._analysis is None or self._analysis[0] != key:
            self._analysis = None  # its memory is needed for the next
            self._analysis = key, Analysis(searcher, view, task.trail, task.seed, transpositions, task.limits)
        yield None
        return (yield from self._analysis[1].hint(clock, task.question, task.explain, task.updates, stop))

    def release(self) -> None:
        self._searcher = self._analysis = None
        self.workers.close()


class Engine:
    """An analyst that keeps its weights, threads and tables between calls, for any game and rules.

    It makes one analysis at a time, on `threads` threads and within about `memory` MB. The other arguments
    are those of `hint`. Use it in a `with` block, or `close` it, to give back its threads and memory at once.
    """

    def __init__(
        self,
        threads: int = 1,
        *,
        memory: int = DEFAULT_MEMORY,
        weights: StrPath | None = None,
        engine: str = "auto",
        rollout: str | None = None,
    ) -> None:
        self._limits = Limits.checked(None, ("iterations", None), threads, memory, None)
        check_method(engine, rollout, weights)
        self._method = engine, rollout, weights
        self._resources, self._calls, self._is_closed = _Resources(), set[_Call](), False
        self._between_slices: list[_Resources] = []  # from the last analysis in slices, for the next to take

    def analyse(
        self,
        position: State | View,
        *,
        time: float | None = None,
        iterations: int | None = None,
        top: int = DEFAULT_TOP,
        moves: Iterable[AskedTurn] = (),
        seed: int = 0,
        explain: bool = True,
        on_update: Callable[[Hint], object] | None = None,
        stop: Stop | None = None,
    ) -> Hint:
        """Rank the mover's best turns, as `hint` does. The same position again goes on from the last time.

        With no `time` and no `iterations` it runs until it is stopped or has an exact answer. Meanwhile
        `on_update` gets the hint so far, several times a second, on the calling thread; if it raises, the
        analysis ends with that error. A call from a second thread waits for the first to end.
        """
        if on_update is not None and not callable(on_update):
            raise GourdianError(f"on_update must be a function of one hint, not {shown(on_update)}")
        self._reset_after_fork()
        if self._is_analysing_here():
            raise GourdianError("on_update cannot start an analysis on the engine that called it")
        with self._call(stop, threading.get_ident()) as call:
            task = self._task(position, time, iterations, top, moves, seed, explain, on_update is not None)
            with self._locked_resources(call) as resources, resources.workers.in_use():
                return finish(resources.analyse(task, call), on_update)

    def analyse_in_slices(
        self,
        position: State | View,
        *,
        time: float | None = None,
        iterations: int | None = None,
        top: int = DEFAULT_TOP,
        moves: Iterable[AskedTurn] = (),
        seed: int = 0,
        explain: bool = True,
        updates: bool = True,
        stop: Stop | None = None,
    ) -> Slices[Hint]:
        """As `analyse`, but as a generator that works for about 20 ms at each `next`, and returns the hint.

        It yields None or, with `updates`, the hint so far. `time` does not count the pauses. With one thread
        it starts none. Several may be under way at once, and each then has its own tables.
        """
        with self._call(stop, None) as call:
            task = self._task(position, time, iterations, top, moves, seed, explain, updates)
            resources = _Resources()
            with suppress(IndexError):
                resources = self._between_slices.pop()
            try:
                return (yield from paced(resources.analyse(task, call)))
            finally:
                if not self._is_closed:
                    self._between_slices = [resources]

    def stop(self) -> None:
        """End every call of `analyse` that has begun, which then returns what it has. Later calls are not
        affected: to cancel one that another thread may not have begun yet, give it a `stop` of its own."""
        for call in self._calls.copy():
            call.is_stopped = True

    def close(self) -> None:
        """Stop, and give back the threads and the memory. The engine cannot be used again."""
        self._is_closed, self._between_slices = True, []
        self._reset_after_fork()
        self.stop()
        if not self._is_analysing_here():  # otherwise that call does it as it ends
            with self._resources.lock:
                self._resources.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[..., "Engine"], tuple[object, ...]]:
        """A copy has the same settings, and starts with nothing kept."""
        return _engine_with, (self._limits.threads, self._limits.megabytes, *self._method)

    def _task(
        self,
        position: State | View,
        time: float | None,
        iterations: int | None,
        top: int,
        moves: Iterable[AskedTurn],
        seed: int,
        explain: bool,
        updates: bool,
    ) -> _Task:
        limits = Limits.checked(
            time, ("iterations", iterations), self._limits.threads, self._limits.megabytes, None
        )
        top, seed = whole_number("top", top, 1, MAX_TOP), whole_number("seed", seed, 0, MAX_SEED)
        position = checked_position(position)
        variant, view = position._variant, position._timeline.view(position.player)
        searcher = Searcher(variant, *self._method)
        seat, trail = (
            (position.viewer, position._trail) if isinstance(position, View) else (position.player, ())
        )
        if not view.is_over:
            _require_decision(position, variant, view)
        question = Question(top, read_asked(variant, view, moves), wants_alternatives=top > 1)
        return _Task(searcher, view, seat, trail, seed, limits, question, explain, updates)

    @contextmanager
    def _call(self, stop: Stop | None, thread: int | None) -> Iterator[_Call]:
        self._reset_after_fork()
        call = _Call(checked_stop(stop), thread)
        try:
            self._calls.add(call)
            if self._is_closed:
                raise GourdianError("this engine has been closed")
            yield call
        finally:
            self._calls.discard(call)

    @contextmanager
    def _locked_resources(self, call: _Call) -> Iterator[_Resources]:
        """Waits for the lock. A call that is stopped meanwhile must still return a hint, from new tables."""
        resources = self._resources
        while not resources.lock.acquire(timeout=SECONDS_BETWEEN_CHECKS):
            if call.is_set():
                resources = _Resources()
        try:
            yield resources
        finally:
            if self._is_closed or resources is not self._resources:
                resources.release()
            resources.lock.release()

    def _is_analysing_here(self) -> bool:
        return any(call.thread == threading.get_ident() for call in self._calls.copy())

    def _reset_after_fork(self) -> None:
        """A forked process has none of its parent's threads, so it cannot use their resources."""
        if self._resources.process != os.getpid():
            self._resources, self._calls = _Resources(), set()


def _engine_with(
    threads: int, memory: int, engine: str, rollout: str | None, weights: StrPath | None
) -> Engine:
    return Engine(threads, memory=memory, weights=weights, engine=engine, rollout=rollout)


def _require_decision(position: State | View, variant: Variant, view: Timeline) -> None:
    if view.is_chance:
        raise PositionError("a card is to be drawn next, so there is nothing to decide; make the draw first")
    if isinstance(position, View) and position.viewer != position.player:
        raise GourdianError(
            f"this is seat {position.viewer + 1}'s view, but seat {position.player + 1} is to move"
        )
    if not variant.knows_own_cards(view):
        raise UnknownCardsError(f"a hint needs the hand of seat {position.player + 1}, who is to move")


def hint(
    position: State | View,
    *,
    time: float | None = None,
    iterations: int | None = None,
    engine: str = "auto",
    rollout: str | None = None,
    top: int = DEFAULT_TOP,
    threads: int = 1,
    seed: int = 0,
    memory: int = DEFAULT_MEMORY,
    weights: StrPath | None = None,
    stop: Stop | None = None,
    moves: Iterable[AskedTurn] = (),
    explain: bool = True,
) -> Hint:
    """Rank the mover's best turns, using only what the mover has seen.

    The search ends after `time` seconds or `iterations`, whichever comes first (by default 2 seconds), or
    when `stop` is set. With one thread and no time limit, the same `seed` gives the same hint. Each of
    `moves` is a turn, or the start of one, to be valued beside the best and returned under `asked`.
    Without `explain`, every `why` is empty and the search has all of the time.
    """
    seconds = DEFAULT_SECONDS if time is None and iterations is None else time
    with Engine(threads, memory=memory, weights=weights, engine=engine, rollout=rollout) as once:
        return once.analyse(
            position,
            time=seconds,
            iterations=iterations,
            top=top,
            moves=moves,
            seed=seed,
            explain=explain,
            stop=stop,
        )
