"""The optional packages, and what to say when one is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from gourdian.errors import GourdianError


class _MissingExtraError(GourdianError, ImportError):
    """A command reports it as one message, and a program can catch it as an ImportError."""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """For the imports that need the packages of an extra."""
    try:
        yield
    except ImportError as cause:
        raise _MissingExtraError(
            f"{purpose} needs the extra {extra!r} ({cause}); pip install 'gourdian[{extra}]'"
        ) from None
