"""The operator's edits to a theme or topic."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from digest.archive.events import PapersRegrouped, TopicFilled, changing
from digest.archive.index import Index
from digest.config.subjects import LONGEST_NAME
from digest.curate.change import Change, family_of, find_subject, is_other, move_line, named
from digest.errors import UsageError
from digest.model import PINNED, Level, Theme, Topic, new_id
from digest.text.mentions import mentions
from digest.text.words import clean, words


def checked_name(level: Level, name: str) -> str:
    if not 0 < len(clean(name)) <= LONGEST_NAME:
        raise UsageError(f"A {level}'s name needs 1 to {LONGEST_NAME} characters.")
    return clean(name)


def _setting(subjects: Mapping[str, Theme], changed: Iterable[Theme], summary: str) -> Change:
    return Change(list(changing(subjects, changed)), summary)


def rename(index: Index, level: Level, wanted: str, name: str) -> Change:
    subjects, subject, name = index.subjects(level), find_subject(index, level, wanted), checked_name(level, name)
    other = named(subjects, name)
    if other and other != subject:
        remedy = f"To join the two, use `digest {level}s merge`."
        raise UsageError(f'{level.capitalize()} {other.id} is called "{name}" already. {remedy}')
    return _setting(subjects, [replace(subject, name=name, fixed=True)], f'Renamed "{subject.name}" to "{name}".')


def _merge_with_other(index: Index, wanted: str, into: str) -> Change:
    """The papers themselves move, since "Other" is no theme: it has no id, page or feed."""
    if is_other(index, wanted):
        target = find_subject(index, "theme", into)
        moved = {paper.id: target.id for paper in index.listed() if not paper.theme}
        return Change([PapersRegrouped(dict(moved))], f'Moved the {len(moved)} papers of "Other" to "{target.name}".')
    theme = find_subject(index, "theme", wanted)
    papers = [paper for paper in index.listed() if theme.id in paper.themes]
    members = {paper.id: [other for other in paper.themes if other != theme.id] for paper in papers}
    emptied = PapersRegrouped({paper.id: None for paper in papers if paper.theme == theme.id}, members)
    dissolving = changing(index.themes(), [replace(theme, dissolved=True)])
    return Change([*dissolving, emptied], f'Merged "{theme.name}" into "Other".')


def merge(index: Index, level: Level, wanted: str, into: str) -> Change:
    if level == "theme" and (is_other(index, wanted) or is_other(index, into)):
        return _merge_with_other(index, wanted, into)
    subjects = index.subjects(level)
    subject, target = find_subject(index, level, wanted), find_subject(index, level, into)
    if subject == target:
        raise UsageError(f'Both are the {level} "{subject.name}"; name two different {level}s.')
    merged = (replace(member, merged_into=target.id) for member in family_of(subject, subjects))
    return _setting(
        subjects, [*merged, replace(target, dissolved=False)], f'Merged "{subject.name}" into "{target.name}".'
    )


def mute(index: Index, level: Level, wanted: str, muted: bool) -> Change:
    subject = find_subject(index, level, wanted)
    summary = f'{"Muted" if muted else "Unmuted"} "{subject.name}".'
    return _setting(index.subjects(level), [replace(subject, muted=muted)], summary)


def pin(index: Index, level: Level, wanted: str, keywords: Sequence[str], past: bool) -> Change:
    """The keywords replace all that the subject had, also those that came with a merge."""
    pinned = tuple(clean(keyword) for listed in keywords for keyword in listed.split(",") if words(keyword))
    subjects = index.subjects(level)
    subject = named(subjects, wanted) if pinned else find_subject(index, level, wanted)
    kind = Topic if level == "topic" else Theme
    subject = subject or kind(id=new_id(level, wanted, subjects), name=checked_name(level, wanted))
    others = [replace(member, pinned=()) for member in family_of(subject, subjects) if member != subject]
    summary = f'New papers that mention {" or ".join(pinned)} go to "{subject.name}" ({subject.id}).'
    change = _setting(
        subjects,
        [replace(subject, pinned=pinned, dissolved=subject.dissolved and not pinned), *others],
        summary if pinned else f'Unpinned "{subject.name}".',
    )
    return _with_past_papers(change, index, subject, pinned) if past and pinned else change


def _with_past_papers(change: Change, index: Index, subject: Theme, keywords: Sequence[str]) -> Change:
    stay = index.moved_by_hand() if subject.noun == "theme" else set()
    outside = (p for p in index.listed() if subject.id not in (*p.themes, *p.topics) and p.id not in stay)
    papers = [paper for paper in outside if any(mentions(paper.text, keyword) for keyword in keywords)]
    ids = [paper.id for paper in papers]
    event = (
        TopicFilled(subject.id, dict.fromkeys(ids, PINNED))
        if subject.noun == "topic"
        else PapersRegrouped(dict.fromkeys(ids, subject.id))
    )
    themes = index.themes()
    moves = [move_line(paper, themes.get(paper.theme or ""), subject) for paper in papers]
    return Change([*change.events, event], f"{change.summary} So do {len(papers)} of the past ones.", moves)
