"""Writes an edition as a draft, and adds papers to a draft without touching a line that is there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from digest.archive.drafts import Candidate
from digest.archive.index import Index
from digest.curate.drafts.reading import VERSION, Draft, escaped
from digest.model import Paper, Theme
from digest.publish.leads import laid_out
from digest.publish.templating import long_date
from digest.publish.views import Card
from digest.text.latex import plain

# A paper that fits its theme less than this is flagged. That is about one in ten.
DOUBTFUL_FIT = 0.75

_HELP = """\
<!-- The edition of {title}. Edit this file as you wish, and save it.

  - Write a note below this comment, above the first heading. *Emphasis* and [links](https://example.org) work.
  - Delete a paper's line to cut it. Move the line to change its theme or its place.
  - Reword a headline, and leave its [bracket] as it is. CHECK there marks what Digest was unsure of.
  - Reword a heading to rename the theme for good. A heading of your own starts a new theme.
  - Indent a remark under a paper to feature the paper, with your remark.

  `digest serve --draft` shows the result, and `digest approve {day}` publishes it. On GitHub, commit this file
  and run the workflow with "approve". In a public repository, this file is public.

  Version {version}. Leave this line: it tells which papers you were shown. -->
"""
_CUT_OPENS = "<!-- These papers are cut. To put one back, move its line up, under a heading."
_CUT_LIST = re.compile(r"(?s)\n*<!\W+These papers are cut\..*?\n\W+>[ \t]*(?=\n|$)")


class DraftWriter:
    def __init__(self, index: Index, day: str) -> None:
        self._day, self._themes, self._moved = day, index.themes(), index.moved_by_hand()
        self._arrangement = index.arrangement(day)
        self._remarks = {feature.paper: feature.note for feature in index.features(day, day)}
        self.candidates = index.candidates(day)
        self._version = max((each.number for each in self.candidates.values()), default=0)

    def whole(self) -> str:
        papers = [each.paper for each in self.candidates.values() if each.state != "cut"]
        sections = (self._section(theme, lines) for theme, lines in self._lines_by_theme(papers).items())
        return "\n\n".join(filter(None, [self._help(), self._arrangement.note, *sections])) + "\n"

    def unseen(self, draft: Draft) -> list[Paper]:
        """The papers that have come since the draft was written."""
        present, version = {entry.id for entry in draft.entries}, draft.version
        later = (each for each in self.candidates.values() if version is not None and each.number > version)
        return [each.paper for each in later if each.paper.id not in present and each.state != "cut"]

    def joined(self, text: str, draft: Draft, themes: Sequence[str | None]) -> str:
        """With the unseen papers. `themes` has the id that each of the draft's headings stands for."""
        lines = text.rstrip("\n").split("\n")
        ends = {theme: heading.last_line for theme, heading in zip(themes, draft.headings, strict=True)}
        for theme, added in self._lines_by_theme(self.unseen(draft), "added later").items():
            if theme in ends:
                lines[ends[theme] - 1] += "\n" + "\n".join(added)
            else:
                lines.append(f"\n{self._section(theme, added)}")
        text = "\n".join(lines) + "\n"
        if draft.version is None:
            return f"{self._help()}\n\n{text}"
        return VERSION.sub(str(self._version), text, count=1)

    def with_cut_papers(self, text: str, draft: Draft) -> str:
        """With a comment at its end that lists the papers that it lacks."""
        present = {entry.id for entry in draft.entries}
        cut: Iterable[Candidate] = (each for each in self.candidates.values() if each.paper.id not in present)
        lines = [self._line(each.paper) for each in cut]
        text = _CUT_LIST.sub("", text).rstrip("\n") + "\n"
        return "\n".join([text, _CUT_OPENS, *lines, "-->", ""]) if lines else text

    def _help(self) -> str:
        return _HELP.format(title=long_date(self._day), day=self._day, version=self._version).strip()

    def _lines_by_theme(self, papers: Iterable[Paper], *flags: str) -> Mapping[str | None, list[str]]:
        groups = defaultdict(list)
        for paper in papers:
            groups[paper.theme].append(paper)
        ranked = laid_out(groups, self._arrangement.order)
        return {theme: [self._line(paper, *flags) for paper, _ in pairs] for theme, pairs in ranked.items()}

    def _section(self, theme: str | None, lines: Sequence[str]) -> str:
        heading = f"{escaped(self._themes[theme].as_on(self._day).name)} [{theme}]" if theme else "Other"
        return "\n".join([f"## {heading}", "", *lines])

    def _line(self, paper: Paper, *flags: str) -> str:
        facts = [
            paper.id,
            *Card(paper).source.split(" · "),
            *flags,
            *self._doubts(paper, self._themes.get(paper.theme or "")),
        ]
        bracket = re.sub(r"[\[\]]", "", ", ".join(filter(None, facts)))
        remark = f"\n  {remark}" if (remark := self._remarks.get(paper.id)) else ""
        return f"- {escaped(plain(paper.headline))} [{escaped(bracket)}]{remark}"

    def _doubts(self, paper: Paper, theme: Theme | None) -> Iterable[str]:
        if paper.notice:
            yield Card(paper).notice.upper()
        if not paper.headline_clarity:
            yield "CHECK the headline"
        if theme and theme.muted:
            yield "muted"
        elif theme and paper.fit < DOUBTFUL_FIT and paper.id not in self._moved:
            yield "CHECK the theme"
