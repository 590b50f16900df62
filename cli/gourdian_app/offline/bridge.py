"""What the worker's script calls. `worker/python.js` has the same names as types."""

import json
import os
import traceback
from pathlib import Path
from typing import Any

import numpy  # noqa: F401 (every search needs it, and importing it would make one slice long)

from gourdian_app.application import ACTIONS, Application
from gourdian_app.offline.mirror import Mirror
from gourdian_app.offline.templates import use_compiled_templates

# WebAssembly never gives memory back, so a page stays as large as its searches have ever made it.
SEARCH_MEGABYTES = 32
_FAILURE = {"error": "Something went wrong in Gourdian. Every move so far is saved.", "kind": "failed"}


class Request:
    def __init__(self, application: Application, action: str, body: str) -> None:
        self.is_quick = action not in ACTIONS or ACTIONS[action].queue is None
        self.is_answered = False
        self._work = application.respond(action, body)

    def advance(self) -> str | None:
        """Work for one slice. Gives an update or the answer as JSON, if there is one."""
        try:
            update = next(self._work)
        except StopIteration as end:
            update, self.is_answered = end.value, True
        except Exception:
            traceback.print_exc()
            update, self.is_answered = _FAILURE, True
        return None if update is None else json.dumps(update)

    def close(self) -> None:
        self._work.close()


class Bridge:
    def __init__(self, folder: str) -> None:
        os.environ["XDG_CONFIG_HOME"], os.environ["GOURDIAN_CACHE"] = f"{folder}/config", f"{folder}/fits"
        use_compiled_templates()
        self._mirror = Mirror(Path(folder))
        self._application = Application(self._mirror.store, memory=SEARCH_MEGABYTES, threads=1)
        self.changes = self._mirror.changes

    def request(self, action: str, body: str) -> Request:
        return Request(self._application, action, body)

    def compare(self, stored: str) -> str:
        return json.dumps(self._mirror.compare(dict(json.loads(stored))))

    def load(self, key: str, version: str, saved_at: float, contents: Any) -> None:
        """`contents` is a Uint8Array."""
        self._mirror.load(key, version, saved_at, contents.to_bytes())
