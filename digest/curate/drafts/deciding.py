"""What a draft comes to: the same events that `edit`, `feature`, `move` and `rename` make, with a line on each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from digest.archive import events
from digest.archive.index import Index
from digest.curate.change import Change, move_line
from digest.curate.drafts.reading import Draft, Entry, Heading, LineError, is_same_text
from digest.curate.finding import named
from digest.curate.papers import LONGEST, LONGEST_NOTE
from digest.curate.subjects import checked_name
from digest.errors import UsageError
from digest.model import Paper, Theme
from digest.publish.leads import laid_out
from digest.publish.templating import counted
from digest.text.latex import plain
from digest.themes.ids import new_id


class Decision:
    def __init__(self, index: Index, day: str, draft: Draft) -> None:
        self._index, self._day, self._draft = index, day, draft
        self._candidates, self._before = index.candidates(day), index.themes()
        self._themes = dict(self._before)
        self._lines: list[str] = []
        self.themes = [self._theme_of(heading) for heading in draft.headings]  # by heading; None is "Other"

    def change(self) -> Change:
        kept = {entry.id: (entry, theme) for entry, theme in self._entries()}
        cut = [each.paper for each in self._candidates.values() if each.state != "cut" and each.paper.id not in kept]
        back = [self._candidates[paper].paper for paper in kept if self._candidates[paper].state == "cut"]
        self._lines += [f"Put back {paper.id}: {plain(paper.headline)}" for paper in back]
        self._lines += [f"Cut {paper.id}: {plain(paper.headline)}" for paper in cut]

        # Papers are corrected while they are out of sight, and featured once their edition is there.
        made: list[events.Event] = list(events.changing(self._before, self._themes.values()))
        for entry, theme in kept.values():
            made += [*self._moving(entry, theme), *self._rewording(entry)]
        if cut:
            made.append(events.PapersCut(tuple(paper.id for paper in cut)))
        if is_held := self._day in self._index.drafts():
            made.append(events.EditionApproved(self._day))
        if back:
            made.append(events.PapersPutBack(tuple(paper.id for paper in back)))
        made += self._featuring([entry for entry, _ in kept.values()])
        made += self._arranging(list(kept), is_changed=bool(made))

        verb = "goes out with" if is_held else "has"
        summary = f"The edition of {self._day} {verb} {len(kept)} of its {counted(len(self._candidates), 'paper')}."
        return Change(made, summary if made else f"The edition of {self._day} stays as it is.", self._lines)

    def _entries(self) -> Iterator[tuple[Entry, str | None]]:
        """Without the papers that have been withdrawn or undone since the draft was written."""
        gone = self._index.taken_out_of(self._day)
        for heading, theme in zip(self._draft.headings, self.themes, strict=True):
            for entry in heading.entries:
                if entry.id in self._candidates:
                    yield entry, theme
                elif entry.id not in gone:
                    raise LineError(
                        entry.line, f"{entry.id} is no paper of this edition. Mend the id, or delete the line."
                    )

    def _theme_of(self, heading: Heading) -> str | None:
        """A name that is known means that theme. Any other renames the theme that the heading was, or founds one."""
        own = self._before.get(heading.id or "") or self._orphaned_by(heading)
        own = own and self._themes[own.merged_into or own.id]
        names = (own.name, own.subject, *(former.name for former in own.former)) if own else ()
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
        if paper.theme != theme:
            way = (self._themes.get(paper.theme or ""), self._themes.get(theme or ""))
            self._lines.append(f"Move {move_line(paper, *way)}")
            yield events.PaperMoved(paper.id, theme, quietly=state != "held")

    def _rewording(self, entry: Entry) -> Iterator[events.Event]:
        """A headline that the paper once had by itself is no edit: a look-up may have found its title meanwhile."""
        paper = self._candidates[entry.id].paper
        if is_same_text(entry.headline, plain(paper.headline)) or not (entry.headline or paper.editors_headline):
            return
        if any(is_same_text(entry.headline, plain(own)) for own in self._index.own_headlines(paper.id)):
            return
        if len(entry.headline) > LONGEST["headline"]:
            raise LineError(
                entry.line, f"a headline of your own may have {LONGEST['headline']} characters. Shorten it."
            )
        self._lines.append(f"Reword {paper.id}: {entry.headline or 'back to its own headline'}")
        yield events.PaperEdited(paper.id, {"headline": entry.headline})

    def _featuring(self, entries: list[Entry]) -> Iterator[events.Event]:
        before = {feature.paper: feature.note for feature in self._index.features(self._day, self._day)}
        for entry in (entry for entry in entries if not is_same_text(entry.remark, before.get(entry.id, ""))):
            if len(entry.remark) > LONGEST_NOTE:
                raise LineError(entry.line + 1, f"a remark may have {LONGEST_NOTE} characters. Shorten it.")
            self._lines.append(f"Feature {entry.id}: {entry.remark}" if entry.remark else f"Stop featuring {entry.id}")
            yield events.PaperFeatured(entry.id, self._day if entry.remark else None, entry.remark)

    def _arranging(self, order: list[str], is_changed: bool) -> Iterator[events.Event]:
        """With any change the order is stored, or the themes would be sorted anew by their sizes."""
        note, stored_order = self._index.arrangement(self._day)
        groups: dict[str | None, list[Paper]] = {}
        for paper in (self._candidates[paper].paper for paper in order):
            groups.setdefault(paper.theme, []).append(paper)
        is_reordered = order != [paper.id for pairs in laid_out(groups, stored_order).values() for paper, _ in pairs]
        if is_reordered and order != stored_order:
            self._lines.append("Keep the file's order")
        elif not is_changed and self._draft.note == note:
            return
        if self._draft.note != note:
            self._lines.append("Open with the note" if self._draft.note else "Take the note away")
        yield events.EditionArranged(self._day, self._draft.note, tuple(order))


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise LineError(line, str(error)) from None
