"""Checks a home from end to end, and changes nothing."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from typing import Literal, NamedTuple

from digest.archive.store import Archive, reading
from digest.config.home import Home
from digest.config.settings import Chat, Source
from digest.curate.drafts import Drafts
from digest.deliver import smtp
from digest.deliver.addresses import recipients, sender
from digest.deliver.channels import chat
from digest.enrich.writer.model import LanguageModel
from digest.errors import DigestError, InputError, describe
from digest.ingest.sources import files
from digest.ingest.sources.live import fetch_dump
from digest.ingest.sources.web import Web
from digest.operate.status import is_stale, waiting_drafts
from digest.publish.swap import refuse_foreign_files
from digest.publish.templating import counted
from digest.ranking.interests import Matcher
from digest.ranking.likes import Likes
from digest.run.advice import advice, exposures, repository_problems
from digest.runtime.github import WORKFLOW


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "PROBLEM"]
    subject: str
    text: str


class _AdviceError(Exception):
    """Worth knowing, but the job works."""


def examine(home: Home, now: datetime) -> Iterator[Finding]:
    has_config = (home.root / "digest.toml").exists()
    checks: dict[str, Callable[[], str]] = {
        "config": lambda: "digest.toml is valid." if has_config else "no digest.toml; `digest init` writes one.",
        "archive": partial(_with_archive, home, _archive),
        "runs": partial(_with_archive, home, partial(_runs, home, now)),
        "drafts": partial(_with_archive, home, partial(_drafts, home, now)),
        "inbox": partial(_with_archive, home, partial(_inbox, home, now)),
        **{f"source {source.label}": partial(_source, home, source, now) for source in home.config.sources},
        "interests": partial(_with_archive, home, partial(_interests, home)),
        "readers": partial(_with_archive, home, partial(_readers, home)),
        **({"writer": partial(_writer, home)} if home.config.writer.url else {}),
        "site": partial(_site, home),
        **({"repository": partial(_repository, home)} if (home.root / WORKFLOW).exists() else {}),
        "mail": partial(_mail, home),
        **{f"chat {each.label}": partial(_chat, home, each) for each in home.config.chats},
    }
    for subject, check in checks.items():
        try:
            yield Finding("ok", subject, check())
        except _AdviceError as note:
            yield Finding("note", subject, str(note))
        except (DigestError, OSError) as error:
            yield Finding("PROBLEM", subject, describe(error, home.root))


def _with_archive(home: Home, check: Callable[[Archive], str]) -> str:
    with reading(home) as archive:
        return check(archive)


def _archive(archive: Archive) -> str:
    commits = archive.log.commits()
    for commit in commits:
        archive.log.read(commit)
    counts = archive.counts()
    papers = sum(day.total() for day in counts.values())
    return f"{papers} papers in {len(counts)} editions; all {len(commits)} files are whole."


def _runs(home: Home, now: datetime, archive: Archive) -> str:
    runs = archive.runs(1)
    if not runs:
        raise _AdviceError("the job has not run yet; start it with `digest run`.")
    if is_stale(runs, home, now):
        raise _AdviceError(f"the job last ran on {runs[0].at[:10]}; check its schedule.")
    if runs[0].errors:
        raise _AdviceError(f"the last run had a failure: {runs[0].errors[0]}")
    if notes := list(advice(home, archive, home.today(now))):
        raise _AdviceError(" | ".join(notes))
    return f"the last run was {runs[0].status}."


def _drafts(home: Home, now: datetime, archive: Archive) -> str:
    for day in archive.drafts():
        Drafts(home, archive, now).approval(day)
    if waiting := waiting_drafts(home, archive):
        raise _AdviceError(" | ".join(waiting))
    return "none waits."


def _inbox(home: Home, now: datetime, archive: Archive) -> str:
    known = archive.dumps()
    found = (files.inspect(path, home, None, home.today(now), known) for path in files.in_inbox(home))
    waiting = [file for file in found if file.hash not in known]
    if errors := [error for file in waiting if (error := files.load(file, home, known).error)]:
        raise InputError(" | ".join(errors[:5]))
    return f"{len(waiting)} new dumps are waiting."


def _source(home: Home, source: Source, now: datetime) -> str:
    with closing(Web()) as web:
        dump = fetch_dump(source, None, home.today(now), home.today(now), web, home.config.fields)
    if dump.error:
        raise InputError(dump.error.removeprefix(f"{source.label}: "))
    if not dump.entries:
        raise _AdviceError("it answers, but with no paper for the last days; check its categories or query.")
    return f"it answers with {len(dump.entries)} records."


def _interests(home: Home, archive: Archive) -> str:
    interests = home.config.interests
    if not interests.has_interests:
        return "none is set. To choose the top papers, add keywords or a library export under [interests]."
    likes = Likes(home, archive).of(interests.likes)
    unknown = list(Matcher(interests, archive.themes() | archive.topics()).unknown_subjects())
    if unknown:
        raise _AdviceError(" | ".join(unknown))
    return (
        f"{counted(len(interests.keywords), 'keyword')} and {counted(len(likes), 'liked paper')} choose the top papers."
    )


def _readers(home: Home, archive: Archive) -> str:
    if home.problems:
        raise InputError(" | ".join(home.problems))
    addressed = {recipient.reader for find in (recipients, chat.recipients) for recipient in find(home.config)[0]}
    subjects = archive.themes() | archive.topics()
    for reader in home.config.readers:
        Likes(home, archive).of((*reader.likes, *reader.dislikes))
        if reader not in addressed and not reader.public:
            raise _AdviceError(
                f"{reader.name} gets nothing: add an address to DIGEST_READER_EMAILS, or set public = true."
            )
        if unknown := [f"{reader.name} {line}" for line in Matcher(reader, subjects).unknown_subjects()]:
            raise _AdviceError(" | ".join(unknown))
    return f"{len(home.config.readers)} listed."


def _writer(home: Home) -> str:
    with closing(LanguageModel(home.config.writer)) as model:
        if not model.ask('Reply with JSON only: {"word": "..."}.', "Name a colour.", ["word"]):
            raise _AdviceError("it answers, but not with the JSON that it was asked for; try another model.")
    return f"{home.config.writer.model} answers."


def _site(home: Home) -> str:
    refuse_foreign_files(home.public)
    if not home.config.site_url:
        raise _AdviceError("set [site] url in digest.toml, so that feeds and email link to it. On GitHub it is found.")
    with closing(Web()) as web:
        try:
            web.get(f"{home.config.site_url}status/last-run.json", bytes, pause=0, timeout=10)
        except InputError as error:
            raise _AdviceError(
                f"{home.config.site_url} does not serve this digest yet: {str(error).split(';')[0]}."
            ) from None
    return f"{home.config.site_url} is up."


def _repository(home: Home) -> str:
    if problems := list(repository_problems(home)):
        raise InputError(" | ".join(problems))
    if shown := list(exposures(home)):
        raise _AdviceError(f"if it is public, each run ends red. {' | '.join(shown)}")
    return "it holds no address, email or private reader, so it may be public."


def _mail(home: Home) -> str:
    if not home.config.mail.host:
        return "not set up, which is fine; each edition still has its email.eml."
    sender(home.config)
    with smtp.connect(home.config.mail):
        found, problems = recipients(home.config)
    if problems:
        raise InputError(" | ".join(problems))
    server = "the server takes the login" if home.config.mail.username else "the server answers, and no login is set"
    if not found:
        raise _AdviceError(f"{server}, but there is no recipient; set DIGEST_MAIL_TO.")
    return f"{server}; {counted(len(found), 'recipient')}."


def _chat(home: Home, settings: Chat) -> str:
    chat.address_of(settings)
    if problems := [problem for problem in chat.recipients(home.config)[1] if f" {settings.label}:" in problem]:
        raise InputError(problems[0])
    return f"it has its URL. To see a message there, use `digest send --test {settings.label}`."
