"""An edition as a text file in `drafts/`, for the editor to cut, order and introduce.

The papers are in the archive, and the file holds the editor's wishes until they are approved. So Digest only ever adds
lines to a file that is there.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from digest.archive.events import Event
from digest.archive.index import Index
from digest.config.home import Home
from digest.curate.change import Change
from digest.curate.drafts.deciding import Decision
from digest.curate.drafts.reading import LineError, read_draft
from digest.curate.drafts.writing import DraftWriter
from digest.errors import UsageError
from digest.publish.templating import counted
from digest.text.decode import read_text


class Drafts:
    def __init__(self, home: Home, index: Index) -> None:
        self._home, self._index = home, index

    def path(self, day: str) -> Path:
        return self._home.drafts / f"{day}.md"

    def meant(self, day: str | None) -> str:
        """Without a date, the edition that waits, or else the one that has a file."""
        if day and not self._index.candidates(day):
            raise UsageError(f"There is no edition or draft of {day}. `digest status` names a draft that waits.")
        written = [path.stem for path in sorted(self._home.drafts.glob("????-??-??.md"))]
        days = [day] if day else list(self._index.drafts())[:1] or list(filter(self._index.candidates, written))
        if not days:
            raise UsageError("No draft waits. To correct a published edition, start with `digest draft DATE`.")
        if days[1:]:
            raise UsageError(f"There are drafts of {' and '.join(days)}. Give the date of one.")
        return days[0]

    def write(self, day: str, with_cut_papers: bool = False) -> None:
        """Writes the file, or adds the papers that have come since it was written."""
        with self._named(day):
            text = self._text(day, with_cut_papers)
        if not self.path(day).exists() or text != read_text(self.path(day)):
            self._home.drafts.mkdir(exist_ok=True)
            (pending := self._home.drafts / ".pending").write_text(text, encoding="utf-8")
            pending.replace(self.path(day))

    def approval(self, day: str) -> Change:
        """Papers that the file has not got yet go out as they are."""
        with self._named(day):
            return Decision(self._index, day, read_draft(self._text(day))).change()

    def events_of(self, day: str) -> Sequence[Event]:
        return self.approval(day).events

    def refuse_unseen(self, day: str) -> None:
        """An editor's program may have saved an older copy over the file, after a run had added to it."""
        if not self.path(day).exists():
            return
        with self._named(day):
            unseen = DraftWriter(self._index, day).unseen(read_draft(read_text(self.path(day))))
        if unseen:
            self.write(day)
            raise UsageError(
                f"drafts/{day}.md lacked {counted(len(unseen), 'paper')} that came after it was written. "
                'They are in it now, marked "added later". Look at them, and approve again.'
            )

    def discard(self, day: str) -> None:
        self.path(day).unlink(missing_ok=True)

    def _text(self, day: str, with_cut_papers: bool = False) -> str:
        writer, path = DraftWriter(self._index, day), self.path(day)
        if path.with_suffix(".md.txt").exists():  # as Notepad's "Save as" names it
            raise UsageError(f"drafts/{day}.md.txt may hold your edits. Rename it to {day}.md, or delete it.")
        text = read_text(path) if path.exists() else writer.whole()
        draft = read_draft(text)
        text = writer.joined(text, draft, Decision(self._index, day, draft).themes)
        return writer.with_cut_papers(text, read_draft(text)) if with_cut_papers else text

    @contextmanager
    def _named(self, day: str) -> Iterator[None]:
        try:
            yield
        except LineError as error:
            raise UsageError(f"drafts/{day}.md, {error} Nothing in it was applied.") from None
