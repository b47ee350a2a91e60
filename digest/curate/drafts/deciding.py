"""What the editor changed in a draft, as the events that `edit`, `feature`, `move` and `rename` make."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from digest.archive import events
from digest.archive.index import Index
from digest.curate.change import Change, move_line, named
from digest.curate.drafts.reading import REVISED, Draft, Entry, Heading, LineError, is_same_text
from digest.curate.drafts.writing import CUT
from digest.curate.papers import LONGEST, LONGEST_NOTE
from digest.curate.subjects import checked_name
from digest.errors import UsageError
from digest.model import Theme, new_id
from digest.publish.templating import counted
from digest.ranking.order import BY_THE_EDITOR, MOST
from digest.text.latex import plain


class Decision:
    def __init__(self, index: Index, draft: Draft, written: events.DraftWritten) -> None:
        self._index, self._day, self._draft, self._written = index, written.day, draft, written
        self._candidates, self._before = index.candidates(self._day), index.themes()
        self._themes = dict(self._before)
        self._lines: list[str] = []
        self.themes = [self._theme_of(heading) for heading in draft.headings]  # by heading; None is "Other"

    def change(self) -> Change:
        kept, shown = list(self._entries()), self._written.lines
        present = {entry.id for entry in self._draft.entries}
        deleted = [paper for paper, line in shown.items() if paper not in present and line.heading != CUT]
        is_cut = {paper for paper, each in self._candidates.items() if each.state == "cut"}
        cut = [paper for paper in deleted if paper in self._candidates and paper not in is_cut]
        back = [entry.id for entry, _ in kept if entry.id in is_cut and shown[entry.id].heading == CUT]
        unrevised = [paper for paper in deleted if shown[paper].heading == REVISED]
        for verb, papers in (("Put back", back), ("Cut", cut), ("Keep the old abstract of", unrevised)):
            self._lines += [f"{verb} {paper}: {shown[paper].headline}" for paper in papers]

        # Papers are corrected while they are out of sight, and featured once their edition is there.
        made: list[events.Event] = list(events.changing(self._before, self._themes.values()))
        for entry, theme in kept:
            made += [*self._moving(entry, theme), *self._rewording(entry), *self._new_takeaway(entry)]
        made += self._topping([entry for entry, _ in kept])
        if cut:
            made.append(events.PapersCut(tuple(cut)))
        if is_held := self._day in self._index.drafts():
            made.append(events.EditionApproved(self._day, tuple(unrevised)))
        if back:
            made.append(events.PapersPutBack(tuple(back)))
        made += [event for entry, _ in kept for event in self._featuring(entry)]
        made += self._arranging([entry.id for entry, _ in kept], is_changed=bool(made))

        verb, count = "goes out with" if is_held else "has", len(self._candidates) - len(is_cut) - len(cut) + len(back)
        summary = f"The edition of {self._day} {verb} {count} of its {counted(len(self._candidates), 'paper')}."
        if not self._candidates:
            summary = f"{self._day} has your changes."
        return Change(made, summary if made else f"The edition of {self._day} stays as it is.", self._lines)

    def _entries(self) -> Iterator[tuple[Entry, str | None]]:
        """Without revisions, and without the papers that have been withdrawn or undone since the draft was written."""
        for heading, theme in zip(self._draft.headings, self.themes, strict=True):
            for entry in heading.entries:
                if entry.id not in self._written.lines and entry.id not in self._index.taken_out_of(self._day):
                    problem = f"{entry.id} is no paper of this edition, as this file was written."
                    raise LineError(entry.line, f"{problem} Mend the id, or delete the line.")
                if entry.id in self._candidates and entry.id in self._written.lines and theme != REVISED:
                    yield entry, theme

    def _theme_of(self, heading: Heading) -> str | None:
        """A name that is known means that theme. Any other renames the theme that the heading was, or founds one."""
        if heading.id == REVISED:
            return REVISED
        own = self._before.get(heading.id or "") or self._orphaned_by(heading)
        shown = self._written.names.get(own.id, "") if own else ""
        own = own and self._themes[own.merged_into or own.id]
        names = (shown, own.name, own.subject, *(former.name for former in own.former)) if own else ()
        if own and any(is_same_text(heading.name, name) for name in names if name):
            return None if own.dissolved else own.id
        known = named(self._themes, heading.name)
        if not heading.entries or (known and known != own):
            return known.id if known and not known.dissolved else None
        if heading.name.lower() == "other":
            return None
        with _on_line(heading.line):
            name = checked_name("theme", heading.name)
        theme = own or Theme(id=new_id("theme", name, self._themes), name=name)
        self._lines.append(f'Rename "{own.name}" to "{name}", in every edition' if own else f'Start the theme "{name}"')
        self._themes[theme.id] = replace(theme, name=name, fixed=True, dissolved=False)
        return theme.id

    def _orphaned_by(self, heading: Heading) -> Theme | None:
        """Where a heading was retyped with its id left out: the one theme of its papers, if that has no heading."""
        themes = {self._candidates[e.id].paper.theme for e in heading.entries if e.id in self._candidates}
        theme = self._before.get(themes.pop() or "") if len(themes) == 1 else None
        others = (other for other in self._draft.headings if other is not heading)
        if theme and any(theme.id == other.id or theme.name.lower() == other.name.lower() for other in others):
            return None
        return theme and (theme if self._themes[theme.id] == theme else None)

    def _moving(self, entry: Entry, theme: str | None) -> Iterator[events.Event]:
        paper, state, _ = self._candidates[entry.id]
        was = self._before.get(self._written.lines[entry.id].heading or "")
        shown_under = (was.merged_into or was.id) if was and not was.dissolved else None
        if theme != paper.theme and (theme != shown_under or state == "cut"):
            way = (self._themes.get(paper.theme or ""), self._themes.get(theme or ""))
            self._lines.append(f"Move {move_line(paper, *way)}")
            yield events.PaperMoved(paper.id, theme, quietly=state != "held")

    def _rewording(self, entry: Entry) -> Iterator[events.Event]:
        """A headline that the paper once had by itself is no edit: a look-up may have found its title meanwhile."""
        paper = self._candidates[entry.id].paper
        shown = (self._written.lines[entry.id].headline, plain(paper.headline))
        if any(is_same_text(entry.headline, text) for text in shown) or not (entry.headline or paper.editors_headline):
            return
        if any(is_same_text(entry.headline, plain(own)) for own in self._index.own_headlines(paper.id)):
            return
        if len(entry.headline) > LONGEST["headline"]:
            raise LineError(
                entry.line, f"a headline of your own may have {LONGEST['headline']} characters. Shorten it."
            )
        self._lines.append(f"Reword {paper.id}: {entry.headline or 'back to its own headline'}")
        yield events.PaperEdited(paper.id, {"headline": entry.headline})

    def _new_takeaway(self, entry: Entry) -> Iterator[events.Event]:
        if entry.takeaway is not None and not is_same_text(entry.takeaway, self._written.lines[entry.id].takeaway):
            if len(entry.takeaway) > LONGEST["takeaway"]:
                raise LineError(entry.line, f"a takeaway may have {LONGEST['takeaway']:,} characters. Shorten it.")
            self._lines.append(f"New takeaway for {entry.id}: {entry.takeaway or 'back to its own'}")
            yield events.PaperEdited(entry.id, {"takeaway": entry.takeaway})

    def _topping(self, entries: list[Entry]) -> Iterator[events.Event]:
        """The editor's choices come first, in the file's order. Digest's own give way to them."""
        changed = [entry for entry in entries if entry.is_top != self._written.lines[entry.id].is_top]
        if not changed:
            return
        top = self._index.top(self._day) or events.TopChosen(self._day, {})
        reasons = dict(top.papers)
        for entry in changed:
            self._lines.append(f"{'Add' if entry.is_top else 'Drop'} the top paper {entry.id}")
            if entry.is_top:
                reasons[entry.id] = BY_THE_EDITOR
            else:
                reasons.pop(entry.id, None)
        editors = {entry.id: BY_THE_EDITOR for entry in entries if reasons.get(entry.id) == BY_THE_EDITOR}
        if len(editors) > MOST:
            raise LineError(changed[-1].line, f"you gave more than {MOST} papers TOP. Take it out of one's bracket.")
        kept = {entry.id for entry in entries}
        yield replace(top, papers=editors | {paper: why for paper, why in reasons.items() if paper in kept})

    def _featuring(self, entry: Entry) -> Iterator[events.Event]:
        if is_same_text(entry.remark, self._written.lines[entry.id].remark):
            return
        for other in self._draft.entries:
            remark = self._written.lines[other.id].remark if other.id in self._written.lines else ""
            if remark and not other.remark and remark in entry.remark:
                raise LineError(entry.last_line, f"this remark was on the paper of line {other.line}. Move it there.")
        if len(entry.remark) > LONGEST_NOTE:
            raise LineError(entry.line + 1, f"a remark may have {LONGEST_NOTE} characters. Shorten it.")
        self._lines.append(f"Feature {entry.id}: {entry.remark}" if entry.remark else f"Stop featuring {entry.id}")
        yield events.PaperFeatured(entry.id, self._day if entry.remark else None, entry.remark)

    def _arranging(self, order: list[str], is_changed: bool) -> Iterator[events.Event]:
        """With any change the order is stored, or the themes would be sorted anew by their sizes."""
        note, stored_order, title = self._index.arrangement(self._day)
        if order not in (stored_order, [paper for paper in self._written.lines if paper in order]):
            self._lines.append("Keep the file's order")
            is_changed = True
        if not is_same_text(self._draft.note, self._written.note) and self._draft.note != note:
            note, is_changed = self._draft.note, True
            self._lines.append("Open with the note" if note else "Take the note away")
        if not is_same_text(self._draft.title, self._written.title) and self._draft.title != title:
            title, is_changed = self._draft.title[: LONGEST["headline"]], True
            self._lines.append(f"Title it: {title}")
        if is_changed:
            yield events.EditionArranged(self._day, note, tuple(order), title)


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise LineError(line, str(error)) from None
