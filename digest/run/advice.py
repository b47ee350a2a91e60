"""What an operator should hear of: undated files, silent sources, and what a public repository shows."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from digest.archive.index import Index
from digest.archive.periods import is_too_far_ahead
from digest.config.home import Home
from digest.ingest.sources import files
from digest.runtime.github import is_public_repository

# A source is flagged after so many days without a new paper, and so many times the longest of its recent gaps.
FEWEST_SILENT_DAYS, TIMES_USUAL, GAPS = 7, 3, 30
# With no more arrivals than this to go by, it is given the second number of days.
TOO_FEW, DAYS_OF_GRACE = 2, 30


def untitled_advice(count: int) -> str:
    lacking = "1 paper has" if count == 1 else f"{count} papers have"
    return (
        f"{lacking} no title. To send their opening words to Hugging Face and arXiv, which may know them, use "
        "`digest run --look-up FILE`, or set [lookup] arxiv = true."
    )


def advice(home: Home, index: Index, today: str, published: Sequence[str] = ()) -> Iterator[str]:
    is_first_edition = len(index.counts()) < 2 and today in published[-1:]
    undated = _undated_files(index, today) if is_first_edition else 0
    if undated > 1:
        remedy = "To give a file an edition of its own, put its date in its name, as in 2026-01-05.txt."
        yield f"{undated} files have no date, so they became one edition, today's. {remedy}"
    for dump in index.dumps().values():
        if dump.state != "undone" and is_too_far_ahead(dump.day, today):
            remedy = f"Use `digest undo {dump.hash}`, then run the file again with the right --date."
            yield f"{dump.name} was published under {dump.day}, which is in the future. {remedy}"
    for name, silent in silences(home, index, today).items():
        yield f"{name} has brought no new paper for {silent} days, far longer than is usual for it. Check it."


def _undated_files(index: Index, day: str) -> int:
    files = [dump.name for dump in index.dumps().values() if dump.day == day and not index.cursor(dump.name)]
    return sum(not re.search(r"20\d\d", name) for name in files)


def silences(home: Home, index: Index, today: str) -> dict[str, int]:
    """The sources that have brought nothing for unusually long, each with the number of days."""
    arrivals, watched = index.arrival_days(), {}
    for source in home.config.sources:
        first_run = (index.cursor(source.label) or today)[:10]
        watched[source.label] = arrivals.get(source.label, [first_run])
    in_inbox = sorted({day for name, days in arrivals.items() if name.startswith("inbox/") for day in days})
    if len(in_inbox) > TOO_FEW:
        watched["The inbox"] = in_inbox
    found = {}
    for name, days in watched.items():
        dates = [date.fromisoformat(day) for day in (*days[-GAPS:], today)]
        *gaps, silent = ((later - earlier).days for earlier, later in pairwise(dates))
        allowed = TIMES_USUAL * max(gaps) if len(days) > TOO_FEW else DAYS_OF_GRACE
        if silent > max(FEWEST_SILENT_DAYS, allowed):
            found[name] = silent
    return found


def repository_problems(home: Home) -> Iterator[str]:
    if is_public_repository():
        yield from (f"This repository is public. {exposure}" for exposure in exposures(home))


def exposures(home: Home) -> Iterator[str]:
    """What a public repository would show. The lines are public too, so they name nobody."""
    config, remedy = home.config, "Make the repository private, or"
    if home.passed_over or not all(reader.public for reader in config.readers):
        yield f"Private readers get no picks or mail there. {remedy} set public = true for each who agrees to it."
    mail = config.mail
    addresses = [*mail.to, *mail.weekly_to, mail.sender, mail.username, *(reader.email for reader in config.readers)]
    if "@" in "".join(addresses):
        secrets = "DIGEST_MAIL_TO, DIGEST_MAIL_SENDER, DIGEST_SMTP_USERNAME or DIGEST_READER_EMAILS"
        yield f"digest.toml or readers/ shows an email address. {remedy} move it to the secret {secrets}."
    if emails := [path.name for path in files.in_inbox(home) if files.is_email(path)]:
        yield f"inbox/{emails[0]} is an email, and shows who got it. {remedy} remove the file, also from git's history."
