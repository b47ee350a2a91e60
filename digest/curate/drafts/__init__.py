"""An edition as a text file in `drafts/`, for the editor to cut, order and introduce.

The papers are in the archive, and so is what the file said when Digest wrote it. Approving applies the difference
between that and the file that came back. So whatever else has changed meanwhile stays changed.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from digest.archive.events import DraftWritten, EditionHeld
from digest.archive.periods import week_of
from digest.archive.store import Archive
from digest.config.home import Home
from digest.curate.change import Change
from digest.curate.drafts.deciding import Decision
from digest.curate.drafts.reading import Draft, LineError, read_draft
from digest.curate.drafts.writing import END, DraftWriter
from digest.errors import UsageError
from digest.model import content_hash
from digest.publish.templating import counted
from digest.text.decode import read_text

# An earlier release stored no copy of what it wrote. Its files give the number of the latest paper that they showed.
_OLD_VERSION = re.compile(r"Version (\d+)\. Leave this line: it tells which papers you were shown\.")


class Drafts:
    def __init__(self, home: Home, archive: Archive, now: datetime) -> None:
        self._home, self._archive, self._now = home, archive, now
        self._subjects = content_hash(repr(home.subjects).encode())

    def path(self, day: str) -> Path:
        return self._home.drafts / f"{day}.md"

    def meant(self, day: str | None) -> str:
        """Without a date, the edition that waits, or else the one that has a file."""
        waiting, weeks = self._archive.drafts(), {week_of(day).key for day in self._archive.counts()}
        if day and day not in {*waiting, *weeks} and not self._archive.candidates(day):
            raise UsageError(f"There is no edition or draft of {day}. `digest status` names a draft that waits.")
        files = [path.stem for path in sorted(self._home.drafts.glob("????-*.md"))]
        written = [name for name in files if name in weeks or self._archive.candidates(name)]
        days = [day] if day else list(waiting)[:1] or written
        if not days:
            raise UsageError("No draft waits. To correct a published edition, start with `digest draft DATE`.")
        if days[1:]:
            raise UsageError(f"There are drafts of {' and '.join(days)}. Give the date of one.")
        return days[0]

    def write(self, day: str, with_cut_papers: bool = False) -> None:
        """Writes the file, or brings it up to date with the papers and themes as they are now."""
        with self._named(day):
            text, draft, written = self._read(day)
            if written.subjects != self._subjects and day in self._archive.drafts():
                from digest.curate.regrouping import regroup  # here, since it loads scikit-learn

                moves = regroup(self._archive, self._home, since="9").events
                self._archive.commit("changes", [EditionHeld(day), *moves], self._now)
            writer = self._writer(day)
            text, written = writer.updated(text, draft, written, Decision(self._archive, draft, written).themes)
            if with_cut_papers:
                text = writer.with_cut_papers(text, _parsed(text, written), written)
        if not self._archive.written_draft(written.version):
            self._archive.commit("changes", [written], self._now)
        if not self.path(day).exists() or text != read_text(self.path(day)):
            self._home.drafts.mkdir(exist_ok=True)
            pending = self._home.drafts / ".pending"
            pending.write_text(text, encoding="utf-8")
            pending.replace(self.path(day))

    def approval(self, day: str) -> Change:
        """Papers that the file has not got yet go out as they are."""
        with self._named(day):
            return Decision(self._archive, *self._read(day)[1:]).change()

    def check(self, day: str) -> None:
        """Before an approval. An editor's program may have saved an older copy over a file that a run had added to."""
        with self._named(day):
            written = self._read(day)[2]
        unseen = self._writer(day).unseen(written)
        if unseen or written.subjects != self._subjects:
            self.write(day)
        if unseen:
            raise UsageError(
                f"drafts/{day}.md lacked {counted(len(unseen), 'paper')} that came after it was written. "
                'They are in it now, marked "added later". Look at them, and approve again.'
            )

    def discard(self, day: str) -> None:
        self.path(day).unlink(missing_ok=True)

    def _writer(self, day: str) -> DraftWriter:
        return DraftWriter(self._archive, day, self._subjects)

    def _read(self, day: str) -> tuple[str, Draft, DraftWritten]:
        """The file's text, what that says, and what it said when it was written."""
        path = self.path(day)
        if path.with_suffix(".md.txt").exists():  # as Notepad's "Save as" names it
            raise UsageError(f"drafts/{day}.md.txt may hold your edits. Rename it to {day}.md, or delete it.")
        if not path.exists():
            text, written = self._writer(day).whole()
            return text, _parsed(text, written), written
        text = read_text(path, only_unicode=True)
        written = self._as_written(day, text)
        return _OLD_VERSION.sub("", text), _parsed(text, written), written

    def _as_written(self, day: str, text: str) -> DraftWritten:
        if text.startswith(r"{\rtf"):
            raise LineError(1, "the file is rich text. In TextEdit, choose Format > Make Plain Text, and save it.")
        end = END.search(text)
        if end and (written := self._archive.written_draft(end[1])) and written.day == day:
            return written
        if old := _OLD_VERSION.search(text):
            now, candidates = self._writer(day).now, self._archive.candidates(day)
            seen = {paper for paper, candidate in candidates.items() if candidate.number <= int(old[1])}
            return replace(now, lines={paper: line for paper, line in now.lines.items() if paper in seen})
        problem = 'is not whole: it lacks the last line that Digest wrote, "Version … ends here"'
        remedy = "Restore it from a whole copy; or delete it, and `digest draft` writes it anew."
        raise LineError(text.count("\n") + 1, f"the file {problem if text.strip() else 'is empty'}. {remedy}")

    @contextmanager
    def _named(self, day: str) -> Iterator[None]:
        try:
            yield
        except LineError as error:
            raise UsageError(f"drafts/{day}.md, {error} Nothing in it was applied.") from None


def _parsed(text: str, written: DraftWritten) -> Draft:
    outside_comments = re.sub(r"(?s)<!--.*?-->", "", text)
    left_behind = [line.remark for paper, line in written.lines.items() if paper not in outside_comments]
    return read_draft(text, written.lines, list(filter(None, left_behind)))
