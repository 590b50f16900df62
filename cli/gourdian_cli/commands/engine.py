import io
import json
import sys
from collections.abc import Callable
from functools import partial
from typing import IO

import click

import gourdian
from gourdian.engine import DEFAULT_SECONDS, Request, Requests, hint_fields
from gourdian.games import GAMES
from gourdian.model import variant_of
from gourdian_cli import options
from gourdian_cli.rules_option import RulesOption
from gourdian_cli.terminal.output import report_json, stop_on_signals


@click.command("engine")
@options.weights
@options.threads
@options.memory
@options.rules
def command(weights: str | None, threads: int, memory: int, rules: RulesOption) -> None:
    """Answer requests for hints, as JSON lines in and out.

    A request has an id, a position's text, and a time or iterations. It may have moves to ask about, and
    "updates": true for interim answers. {"id": ID, "cancel": true} ends one early. The answer is the object
    of `gourdian hint --json` with the id, or the id and an error.

    \b
    Example:
      jq -Rsc '{id: 1, position: ., time: 1}' examples/midgame.toml | gourdian engine
    """
    if rules.given == "-":
        raise gourdian.GourdianError("the requests come on standard input, so --rules needs a file")
    _check_files(rules.given, weights)
    new_engine = partial(gourdian.Engine, threads, memory=memory, weights=weights)

    def answer(request: Request) -> None:
        state = rules.record(request.position, "position").state_to_advise()
        if "iterations" not in request.search:
            _analyse(kept, request, state, threads)
            return
        with new_engine() as fresh:  # so that the answer does not depend on earlier requests
            _analyse(fresh, request, state, threads)

    with new_engine() as kept, stop_on_signals() as stop:
        for request in Requests(_standard_input(), stop):
            if (error := request.error or _error_of(partial(answer, request))) is not None:
                click.echo(json.dumps({"id": request.id, "error": error}))


def _check_files(rules: str | None, weights: str | None) -> None:
    """No request has yet said which game is meant, so it is enough that they suit one."""
    faults = []
    for game, players in ((game, count) for game, kind in GAMES.items() for count in kind.seat_counts):
        try:
            state = gourdian.new(game, players=players, deal=0, rules=rules)
            if weights is not None:
                gourdian.hint(state, iterations=1, weights=weights, explain=False)
        except gourdian.GourdianError as fault:
            faults.append(fault)
        else:
            return
    raise faults[0]


def _analyse(engine: gourdian.Engine, request: Request, state: gourdian.State, threads: int) -> None:
    def send(hint: gourdian.Hint, *, final: bool) -> None:
        fields = {"id": request.id, "final": final, "cancelled": request.is_set(), **hint_fields(state, hint)}
        seed = request.search.get("seed", 0)
        report_json(fields, variant_of(state).rules, seed=seed, threads=threads, seconds=hint.seconds)

    search = request.search if "iterations" in request.search else {"time": DEFAULT_SECONDS, **request.search}
    on_update = partial(send, final=False) if request.wants_updates else None
    send(engine.analyse(state, **search, on_update=on_update, stop=request), final=True)


def _error_of(work: Callable[[], None]) -> str | None:
    try:
        work()
    except gourdian.GourdianError as fault:
        return str(fault)
    except MemoryError:
        return "there is not enough memory; try a lower --memory"
    except OSError:
        raise  # the output has gone, so nobody is left to tell
    except Exception as fault:
        return f"the engine failed on this request, which is a bug: {fault!r}"
    return None


def _standard_input() -> IO[bytes]:
    """With a buffer of its own: Python aborts at exit if a thread is still waiting on that of `sys.stdin`."""
    if sys.stdin is None:
        raise gourdian.GourdianError("standard input is closed")
    stream = sys.stdin.buffer
    return open(stream.fileno(), "rb", closefd=False) if isinstance(stream, io.BufferedReader) else stream
