"""Failures that the operator can act on. The command prints them on one line, with no traceback."""

import errno
import os
from pathlib import Path
from typing import Literal


class DigestError(Exception):
    exit_status = 1


class UsageError(DigestError):
    """A wrong argument or setting."""

    exit_status = 2


# All that the public status page says of a source's failure.
Cause = Literal["empty", "binary", "error page", "unreachable", "refused"]


class InputError(DigestError):
    """A dump or source that cannot be read. The run goes on with the others."""

    def __init__(self, message: str, cause: Cause | None = None) -> None:
        super().__init__(message)
        self.cause = cause


class RefusedError(InputError):
    """A service's final answer."""

    def __init__(self, message: str, status: int, body: bytes) -> None:
        super().__init__(message, "refused")
        self.status, self.body = status, body


class NotFoundError(RefusedError):
    """HTTP 404."""


class TryAgainError(InputError):
    """Unless it is a `NoAnswerError`, the service has not acted on the request."""

    def __init__(self, message: str, wait: float = 0, status: int = 0, body: bytes = b"") -> None:
        super().__init__(message, "error page" if status else "unreachable")
        self.wait, self.status, self.body = wait, status, body


class NoAnswerError(TryAgainError):
    """The request went out, and no whole answer came back."""


class UnreachableError(InputError):
    """It was tried again, and still fails."""


def describe(error: Exception, home: Path) -> str:
    """One line that names no folder above the home, since it may be published."""
    if isinstance(error, OSError):
        path = Path(os.fsdecode(error.filename or home)).absolute()
        place = path.relative_to(home.absolute()).as_posix() if path.is_relative_to(home.absolute()) else path.name
        remedy = "Free some space" if error.errno == errno.ENOSPC else "Check the folder and its permissions"
        return f"Cannot use {'the home' if place == '.' else place}: {error.strerror}. {remedy}, then run again."
    return " ".join(str(error).split("\n"))
