"""What the sources' readers share."""

import json
import os
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from urllib.parse import quote

from digest.config.settings import Fields
from digest.errors import InputError
from digest.ingest.formats.json_dialects import in_plain_fields
from digest.ingest.formats.records import make_record
from digest.model import Entry, Json

T = TypeVar("T")

SHORTEST_SECRET = 6
_SECRET_NAME = re.compile("TOKEN|KEY|SECRET|PASS|AUTH|WEBHOOK|CHAT", re.I)


def from_json(take: Callable[[Any], T]) -> Callable[[bytes], T]:
    """A reply in which `take` does not find what it looks for is a login page, an error or the like."""

    def read(body: bytes) -> T:
        try:
            return take(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise InputError("is not the list of papers that the service should send") from None

    return read


def works_as_entries(works: Iterable[Json], place: str) -> list[Entry]:
    return [make_record(f"{place} record {n}", in_plain_fields(work), Fields()) for n, work in enumerate(works, 1)]


def holds_secret(text: str, url: str) -> bool:
    """Ours are the secret variables that start with DIGEST_, and those that the source's url names."""
    names = (
        name
        for name in os.environ
        if (name.startswith("DIGEST_") or f"${{{name}}}" in url) and _SECRET_NAME.search(name)
    )
    secrets = [secret for name in names if len(secret := os.environ[name].strip()) >= SHORTEST_SECRET]
    return any(
        form.lower() in text.lower()
        for secret in secrets
        for form in (secret, quote(secret, safe=""), repr(secret)[1:-1])
    )
