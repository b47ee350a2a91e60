"""Writes an edition as a draft, and brings a draft up to date without changing a word of the editor's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from digest.archive.events import DraftWritten, Line
from digest.archive.index import Index
from digest.archive.periods import period_of
from digest.curate.drafts.reading import REVISED, Draft, escaped
from digest.model import Paper
from digest.publish.issues import title_of
from digest.publish.templating import Templates
from digest.publish.views import Card
from digest.ranking.order import laid_out, ranking_of
from digest.runtime.bundle import RESOURCES
from digest.text.latex import plain
from digest.text.words import capitalised

# A paper that fits its theme less than this is flagged. That is about one in ten.
DOUBTFUL_FIT = 0.75
CUT = "cut"

_END = "<!-- Version {} ends here. Leave this line: it shows that the file is whole. -->"
END = re.compile(r"\n*<!\W+Version (\w{8}) ends here\..*>")
_REVISED = "Revised abstracts: delete a line to keep the old one"
_CUT_OPENS = "<!-- These papers are cut. To put one back, move its line up, under a heading."
_CUT_LIST = re.compile(r"(?s)\n*<!\W+These papers are cut\..*?\n\W+>[ \t]*(?=\n|$)")


class DraftWriter:
    def __init__(self, index: Index, day: str, subjects: str) -> None:
        self._day, self._themes, self._moved = day, index.themes(), index.moved_by_hand()
        candidates, revisions = index.candidates(day), index.revisions_in(day)
        self._papers = {paper.id: paper for paper in (*revisions, *(each.paper for each in candidates.values()))}
        note, order, title = index.arrangement(day)
        self._top = index.chosen(day)
        groups = defaultdict(list)
        for each in candidates.values():
            groups[CUT if each.state == "cut" else each.paper.theme].append(each.paper)
        layout = laid_out(groups, order, ranking_of(index, day), self._themes)
        self._sections = {key: section for section, parts in layout.items() for key in parts}
        headings = {paper.id: key for parts in layout.values() for key, ranked in parts.items() for paper in ranked}
        headings |= {paper.id: REVISED for paper in revisions if paper.id not in headings}
        remarks = {feature.paper: feature.note for feature in index.features(day, day)}
        lines = {}
        for key, heading in headings.items():
            headline, takeaway = plain(self._papers[key].headline), capitalised(plain(self._papers[key].takeaway or ""))
            lines[key] = Line(heading, headline, remarks.get(key, ""), takeaway, key in self._top)
        names = {key: self._themes[key].as_on(day).name for key in (*layout, *groups) if key and key != CUT}
        self.now = DraftWritten(day, title, note, names, lines, subjects)

    def whole(self) -> tuple[str, DraftWritten]:
        added = {paper: self._text_of(paper) for paper, line in self.now.lines.items() if line.heading != CUT}
        opening = Templates(RESOURCES).render("draft.md", draft=self.now, name=title_of(period_of(self._day)))
        return _ended(self._with_added(opening.rstrip().split("\n"), added, {}), self.now), self.now

    def unseen(self, written: DraftWritten) -> list[str]:
        """The papers that have come since the draft was written."""
        return [paper for paper, line in self.now.lines.items() if paper not in written.lines and line.heading != CUT]

    def updated(
        self, text: str, draft: Draft, written: DraftWritten, themes: Sequence[str | None]
    ) -> tuple[str, DraftWritten]:
        """With the unseen papers, and with each that has a new theme moved there, unless the editor has placed it.

        `themes` has the id that each of the draft's headings stands for.
        """
        lines: list[str | None] = list(text.split("\n"))
        shown, present = dict(written.lines), {entry.id for entry in draft.entries}
        added = {paper: self._text_of(paper, "added later") for paper in self.unseen(written) if paper not in present}
        for entry in draft.entries:
            was, now = shown.get(entry.id), self.now.lines.get(entry.id)
            if was and now and entry.is_top == was.is_top != now.is_top:  # chosen anew, and left alone by the editor
                lines[entry.line - 1] = self._with_top_mark(lines[entry.line - 1] or "", entry.id)
                shown[entry.id] = was._replace(is_top=now.is_top)
        ends = {theme: heading.last_line for theme, heading in zip(themes, draft.headings, strict=True)}
        for theme, heading in zip(themes, draft.headings, strict=True):
            moving = [entry for entry in heading.entries if self._has_left(entry.id, theme, written)]
            for entry in moving:
                added[entry.id] = "\n".join(filter(None, lines[entry.line - 1 : entry.last_line]))
                lines[entry.line - 1 : entry.last_line] = [None] * (entry.last_line - entry.line + 1)
                shown[entry.id] = shown[entry.id]._replace(heading=self.now.lines[entry.id].heading)
            if moving == heading.entries != [] and theme not in self.now.names:
                lines[heading.line - 1] = None
                ends.pop(theme, None)
        shown |= {paper: line for paper, line in self.now.lines.items() if paper not in shown}
        written = replace(written, names=self.now.names | written.names, lines=shown, subjects=self.now.subjects)
        return _ended(self._with_added(lines, added, ends), written), written

    def _has_left(self, paper: str, theme: str | None, written: DraftWritten) -> bool:
        was, now = written.lines.get(paper), self.now.lines.get(paper)
        return bool(was and now and was.heading == theme and now.heading not in (theme, CUT))

    def _top_mark(self, paper_id: str) -> str:
        reason = re.sub(r"[\[\]]", "", self._top[paper_id])
        return f"TOP: {reason}" if reason else "TOP"

    def _with_top_mark(self, line: str, paper_id: str) -> str:
        """The paper's line, with the mark that it should have now at the end of its bracket."""
        mark = f", {escaped(self._top_mark(paper_id))}" if paper_id in self._top else ""
        return re.sub(r"(?:,? TOP\b[^\[\]]*?)?(\\?\]\s*)$", lambda end: mark + end[1], line, count=1)

    def _with_added(self, text: Sequence[str | None], added: dict[str, str], ends: dict[str | None, int]) -> str:
        """`ends` has the last line under each heading that the text has."""
        lines, by_heading = list(text), defaultdict(list)
        for paper, entry in added.items():
            by_heading[self.now.lines[paper].heading].append(entry)
        # A subheading that is new follows all that its section has.
        for key in sorted(by_heading, key=lambda key: key not in ends):
            section, entries = self._sections.get(key, key), by_heading[key]
            if key not in ends and section not in ends:
                lines.append(f"\n## {self._heading(section)}\n")
                ends[section] = len(lines)
            if key not in ends:
                ends[key] = max(end for other, end in ends.items() if self._sections.get(other, other) == section)
                entries = [f"\n### {self._heading(key)}\n", *entries]
            lines[ends[key] - 1] = "\n".join(filter(None, [lines[ends[key] - 1], *entries]))
        return "\n".join(line for line in lines if line is not None)

    def _heading(self, key: str | None) -> str:
        return f"{escaped(_REVISED if key == REVISED else self.now.names[key])} [{key}]" if key else "Other"

    def with_cut_papers(self, text: str, draft: Draft, written: DraftWritten) -> str:
        """With a comment at its end that lists the papers that it lacks."""
        present = {entry.id for entry in draft.entries}
        lines = [self._text_of(paper) for paper in self.now.lines if paper not in present]
        text = END.sub("", _CUT_LIST.sub("", text)).rstrip("\n")
        return _ended("\n".join([text, "", _CUT_OPENS, *lines, "-->"]) if lines else text, written)

    def _text_of(self, paper_id: str, *flags: str) -> str:
        paper, line = self._papers[paper_id], self.now.lines[paper_id]
        facts: Iterable[str] = [paper.id, *Card(paper).source.split(" · "), *flags, *self._doubts(paper)]
        if line.is_top:
            facts = [*facts, self._top_mark(paper_id)]
        if line.heading == REVISED:
            facts = [paper.id, f"now reads: {plain(paper.abstract or '')}"]
        bracket = re.sub(r"[\[\]]", "", ", ".join(filter(None, facts)))
        words = " || ".join(escaped(text) for text in (line.headline, line.takeaway) if text)
        return f"- {words} [{escaped(bracket)}]" + (f"\n  {line.remark}" if line.remark else "")

    def _doubts(self, paper: Paper) -> Iterator[str]:
        theme = self._themes.get(paper.theme or "")
        if paper.notice:
            yield Card(paper).notice.upper()
        if not paper.headline_clarity:
            yield "CHECK the headline"
        if theme and theme.muted:
            yield "muted"
        elif theme and paper.fit < DOUBTFUL_FIT and paper.id not in self._moved:
            yield "CHECK the theme"


def _ended(text: str, written: DraftWritten) -> str:
    text = re.sub(r"\n{3,}", "\n\n", END.sub("", text)).rstrip("\n")
    return f"{text}\n\n{_END.format(written.version)}\n"
