"""Applies a commit's events to the index. Each kind of event has one method."""

import json
import sqlite3
from collections.abc import Sequence
from functools import singledispatchmethod
from typing import Any, NamedTuple

from digest.archive import events
from digest.archive.checksums import note_papers_of
from digest.archive.database import packed
from digest.archive.index import Index
from digest.archive.subjects import PAPERS_FOR_A_PAGE, TOPICS_A_PAPER
from digest.archive.upgrade import without_liked_titles, without_private_parts
from digest.model import Failure, Json, Paper, Run, Work

_UNSEEN = ("held", "cut")  # by any reader


class Row(NamedTuple):
    """Of the table `papers`."""

    n: int
    id: str
    edition: str
    theme: str | None
    state: str
    commit_no: int


class Replay(Index):
    def __init__(self, db: sqlite3.Connection, commit_no: int) -> None:
        super().__init__(db)
        self.commit_no, self.at = commit_no, ""
        self.draft: str | None = None  # the day of the draft that the rest of this commit goes into

    @singledispatchmethod
    def apply(self, event: events.Event) -> None:
        raise NotImplementedError(event.kind)

    def _put(self, table: str, *values: Any) -> None:
        self._rows(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", *values)

    def _papers(self, condition: str, *values: Any) -> list[Row]:
        rows = self._rows(f"SELECT {', '.join(Row._fields)} FROM papers WHERE {condition} ORDER BY n", *values)
        return list(map(Row._make, rows))

    def _with_ids(self, *ids: str) -> list[Row]:
        """Some may be missing, where the commit that brought them was reverted."""
        return self._papers("id IN ?", ids)

    @apply.register
    def _on_commit(self, event: events.Committed) -> None:
        self.at = event.at

    # Editions

    def _touch(self, day: str, is_news: bool = True) -> None:
        """Opens an edition, unless it is still a draft. Only news makes its feed entry count as updated."""
        if day not in self.drafts():
            self._rows("INSERT OR IGNORE INTO editions (day, updated_at) VALUES (?, ?)", day, self.at)
        if is_news:
            self._rows("UPDATE editions SET updated_at = ? WHERE day = ?", self.at, day)

    def _touch_paper(self, paper: Row) -> None:
        self._rows("UPDATE papers SET updated_at = ? WHERE n = ?", self.at, paper.n)
        if paper.state not in _UNSEEN:
            self._touch(paper.edition)
            if opened := self._value("SELECT edition FROM entries WHERE paper = ? AND feed = 'late'", paper.n):
                self._touch(opened)

    def _first_commit(self, day: str) -> Any:
        """That of the commit that published the edition; None if none has."""
        return self._value("SELECT first_commit FROM editions WHERE day = ?", day)

    def _latest_day(self) -> str:
        return self._value("SELECT max(edition) FROM papers WHERE state = 'listed'") or ""

    def _counts_changed(self) -> None:
        self._rows("UPDATE editions SET lacks_trends = 1 WHERE day = ?", self._latest_day())

    @apply.register
    def _on_hold(self, event: events.EditionHeld) -> None:
        self.draft = event.day
        self._rows("INSERT OR IGNORE INTO drafts VALUES (?, ?)", event.day, self.at)

    @apply.register
    def _on_draft(self, event: events.DraftWritten) -> None:
        self._put("written_drafts", event.version, packed(event.to_json()))

    @apply.register
    def _on_approve(self, event: events.EditionApproved) -> None:
        self._rows("DELETE FROM drafts WHERE day = ?", event.day)
        for paper in self._papers("state = 'held' AND edition = ?", event.day):
            self._publish(paper)
        for version, revised, day in self._rows("SELECT n, paper, revised_on FROM versions WHERE draft = ?", event.day):
            is_refused = revised in event.unrevised
            self._rows("UPDATE versions SET draft = ? WHERE n = ?", "refused" if is_refused else None, version)
            if not is_refused:
                self._touch_paper(*self._with_ids(revised))
                self._touch(day or event.day, is_news=False)

    @apply.register
    def _on_arrange(self, event: events.EditionArranged) -> None:
        self._put("arrangements", event.day, event.note, event.order, event.title)
        if self._first_commit(event.day):
            self._touch(event.day)

    @apply.register
    def _on_top(self, event: events.TopChosen) -> None:
        self._put("tops", event.day, event.to_json(), self.commit_no)

    @apply.register
    def _on_opening(self, event: events.OpeningWritten) -> None:
        self._put("openings", event.day, event.theme, event.text, event.papers)

    @apply.register
    def _on_feature(self, event: events.PaperFeatured) -> None:
        if event.day:
            self._put("features", event.id, event.day, event.note, self.commit_no)
            self._touch(event.day)
        else:
            for (day,) in self._rows("DELETE FROM features WHERE paper = ? RETURNING day", event.id):
                self._touch(day)

    # Papers

    @apply.register
    def _on_paper(self, event: events.PaperAdded) -> None:
        fields = without_private_parts(event.paper.to_json())
        paper = Paper.from_json(fields)
        if not paper.text or self._with_ids(paper.id):
            return  # it was a mail's footer; or two clones published it, and git merged them
        columns = {
            "id": paper.id,
            "edition": paper.edition,
            "theme": paper.theme,
            "state": "revision" if paper.replacement else "held",
            "commit_no": self.commit_no,
            "source": paper.source,
            "updated_at": self.at,
            "lacks_subjects": not (paper.is_nested or paper.replacement),
        }
        places = ", ".join("?" for _ in columns)
        self._rows(f"INSERT INTO papers ({', '.join(columns)}) VALUES ({places})", *columns.values())
        (row,) = self._with_ids(paper.id)
        self._set_themes(row, paper.themes or [paper.theme])
        self._db.executemany("INSERT OR IGNORE INTO related VALUES (?, ?)", [(o, paper.edition) for o in paper.related])
        if paper.replacement:
            self._add_version(row, paper.source, fields, paper.edition, self.draft)
            return
        self._add_version(row, paper.source, fields)
        if not self.draft:
            self._publish(row)

    def _publish(self, paper: Row) -> None:
        """Lists it as this commit's news. If its edition is out already, it is a late paper, and opens the next."""
        day = paper.edition
        self._rows("INSERT OR IGNORE INTO editions (day) VALUES (?)", day)
        if self._first_commit(day) is None:
            self._rows("UPDATE editions SET first_commit = ?, first_at = ? WHERE day = ?", self.commit_no, self.at, day)
            if day >= self._latest_day():
                self._rows("UPDATE entries SET edition = ? WHERE feed IN ('late', 'notices') AND edition IS NULL", day)
        elif self._first_commit(day) != self.commit_no:
            self._put("entries", paper.n, "late", "", None, self.commit_no)
        self._rows("UPDATE editions SET size = size + 1, updated_at = ?, lacks_trends = 1 WHERE day = ?", self.at, day)
        self._rows(
            "UPDATE papers SET state = 'listed', commit_no = ?, updated_at = ? WHERE n = ?",
            self.commit_no,
            self.at,
            paper.n,
        )
        self._put("entries", paper.n, "papers", "", day, self.commit_no)
        self._enter_theme_feeds(paper._replace(commit_no=self.commit_no))
        self._support_themes(paper)

    def _add_version(
        self, paper: Row, source: str, fields: Json, revised_on: str | None = None, draft: str | None = None
    ) -> None:
        self._put("versions", None, paper.id, source, revised_on, draft, packed(fields))
        if revised_on and not draft:
            self._touch(revised_on, is_news=False)
        notice = fields.get("notice")
        is_new = notice and self._rows(
            "INSERT OR IGNORE INTO notices VALUES (?, ?, ?) RETURNING 1", paper.id, notice, source
        )
        if is_new and paper.state == "listed" and paper.commit_no < self.commit_no:
            # Readers have had the paper. The edition that this commit opens tells them, or else the next one.
            day = self._latest_day()
            opened = day if self._first_commit(day) == self.commit_no else None
            self._put("entries", paper.n, "notices", notice, opened, self.commit_no)

    @apply.register
    def _on_update(self, event: events.PaperUpdated) -> None:
        for paper in self._with_ids(event.id):
            draft = self.draft if event.set.get("abstract") and paper.state in ("listed", "revision") else None
            self._add_version(paper, event.source, without_private_parts(event.set), event.revised_on, draft)
            if not draft and event.source != events.UPGRADE:
                self._touch_paper(paper)

    @apply.register
    def _on_edit(self, event: events.PaperEdited) -> None:
        for paper in self._with_ids(event.id):
            self._put("edits", paper.id, event.texts)
            self._touch_paper(paper)

    @apply.register
    def _on_cut(self, event: events.PapersCut) -> None:
        for paper in self._with_ids(*event.ids):
            if paper.state == "listed":
                self._remove(paper, "cut")
            if paper.state in ("listed", "held"):
                self._rows("UPDATE papers SET state = 'cut' WHERE n = ?", paper.n)

    @apply.register
    def _on_put_back(self, event: events.PapersPutBack) -> None:
        """In an edition that is out, a paper takes its place on the site, and enters no feed or message as news."""
        for paper in (paper for paper in self._with_ids(*event.ids) if paper.state == "cut"):
            first_commit = self._first_commit(paper.edition)
            if first_commit in (None, self.commit_no):
                self._publish(paper)
                continue
            if not self._rows("SELECT 1 FROM removed WHERE id = ? AND reason = 'cut'", paper.id):
                self._rows("UPDATE editions SET size = size + 1 WHERE day = ?", paper.edition)
                self._rows("UPDATE papers SET commit_no = ? WHERE n = ?", first_commit, paper.n)
            self._rows("UPDATE papers SET state = 'listed', lacks_topics = 1 WHERE n = ?", paper.n)
            self._touch_paper(paper._replace(state="listed"))
            self._support_themes(paper)
            self._counts_changed()

    def _remove(self, paper: Row, reason: str) -> None:
        self._touch_paper(paper)
        if paper.state in _UNSEEN:
            self._rows("INSERT OR IGNORE INTO removed VALUES (?, ?, 'unpublished')", paper.id, paper.edition)
        else:
            self._put("removed", paper.id, paper.edition, reason)
        self._rows("UPDATE papers SET state = 'withdrawn' WHERE n = ?", paper.n)
        self._rows("DELETE FROM members WHERE paper = ? AND level = 'topic'", paper.n)
        self._counts_changed()
        self._drop_empty_drafts()

    def _drop_empty_drafts(self) -> None:
        waiting = (
            "SELECT edition FROM papers WHERE state = 'held' UNION SELECT draft FROM versions WHERE draft NOT NULL"
        )
        self._rows(f"DELETE FROM drafts WHERE day NOT IN ({waiting})")

    @apply.register
    def _on_withdraw(self, event: events.PaperWithdrawn) -> None:
        for paper in self._with_ids(event.id):
            self._remove(paper, "withdrawn")

    @apply.register
    def _on_undo(self, event: events.DumpUndone) -> None:
        source = event.hash
        for paper in self._papers("source = ? AND state != 'withdrawn'", source):
            self._remove(paper, "undone")
            for table in ("versions", "notices", "definitions", "members", "entries"):
                self._rows(f"DELETE FROM {table} WHERE paper IN (?, ?)", paper.id, paper.n)  # each has one
            self._rows("DELETE FROM papers WHERE n = ?", paper.n)
        revised = "SELECT paper FROM versions WHERE source = ?"
        for paper in self._papers(f"state != 'withdrawn' AND id IN ({revised})", source):
            self._touch_paper(paper)
            self._rows("DELETE FROM versions WHERE paper = ? AND source = ?", paper.id, source)
            gone = self._column("DELETE FROM notices WHERE paper = ? AND source = ? RETURNING notice", paper.id, source)
            self._rows("DELETE FROM entries WHERE paper = ? AND subject IN ?", paper.n, gone)
        self._drop_empty_drafts()
        # Later dumps may hold the same papers, dropped then as repeats.
        since = self._value("SELECT commit_no FROM dumps WHERE hash = ?", source)
        self._rows("UPDATE dumps SET state = 'reread' WHERE state = 'read' AND matches AND commit_no >= ?", since)
        self._rows("INSERT OR IGNORE INTO dumps (hash) VALUES (?)", source)
        self._rows("UPDATE dumps SET state = 'undone' WHERE hash = ?", source)

    # Themes and topics

    def _set_themes(self, paper: Row, themes: Sequence[str | None]) -> None:
        self._rows("DELETE FROM members WHERE paper = ? AND level = 'theme'", paper.n)
        for place, theme in enumerate(dict.fromkeys(filter(None, themes))):
            self._keep_known(theme, "theme")
            self._put("members", paper.n, theme, "theme", paper.edition, -place, True)

    def _support_themes(self, paper: Row) -> None:
        """A heading has a page at once."""
        themes = "SELECT subject FROM members WHERE paper = ?"
        self._rows(f"UPDATE subjects SET support = support + 1 WHERE id IN ({themes})", paper.n)
        headings = "?2, (SELECT json_extract(data, '$.within') FROM subjects WHERE id = ?2)"
        self._rows(
            f"UPDATE subjects SET support = max(support, ?1) WHERE id IN ({headings})", PAPERS_FOR_A_PAGE, paper.theme
        )

    def _enter_theme_feeds(self, paper: Row) -> None:
        for (theme,) in self._rows("SELECT subject FROM members WHERE paper = ? AND level = 'theme'", paper.n):
            self._enter_feeds(paper, theme)

    def _enter_feeds(self, paper: Row, subject: str) -> None:
        """The subject's own feed, and those of the subjects that have been merged into it by now."""
        merged = self._rows("SELECT id FROM subjects WHERE json_extract(data, '$.merged_into') = ?", subject)
        for (feed,) in [(subject,), *merged]:
            self._put("entries", paper.n, feed, subject, paper.edition, paper.commit_no)

    def _keep_known(self, subject: str, level: str) -> None:
        """The file that founded it may be lost. It has no name then, until its papers give it one."""
        self._rows("INSERT OR IGNORE INTO subjects VALUES (?1, ?2, json_object('id', ?1), 0)", subject, level)

    def _patch(self, subject: str, level: str, fields: Json) -> None:
        insert = "INSERT INTO subjects (id, level, data) VALUES (?1, ?2, ?3)"
        self._rows(f"{insert} ON CONFLICT DO UPDATE SET data = json_patch(data, ?3)", subject, level, fields)

    @apply.register
    def _on_theme(self, theme: events.ThemeSet) -> None:
        fields = theme.to_json()
        merged_into = fields.pop("merged_into", None)
        self._patch(theme.id, theme.kind, fields)
        if fields.get("pinned") or merged_into:
            give_a_page = "UPDATE subjects SET support = max(support, ?) WHERE id IN (?, ?)"
            self._rows(give_a_page, PAPERS_FOR_A_PAGE, theme.id, merged_into)
        # Two clones may have merged in a chain or a ring, and each merged subject must lead to one that was not.
        target = self._value("SELECT subject FROM merge_targets WHERE id = ?", merged_into)
        if target and target != theme.id:
            for (member,) in self._rows("SELECT id FROM merge_targets WHERE ? IN (id, subject)", theme.id):
                self._patch(member, theme.kind, {"merged_into": target})
                note_papers_of(self._db, member)  # they count as the other's from now on
            self._counts_changed()

    def _move(self, paper: Row, theme: str | None, themes: Sequence[str] | None = None) -> None:
        """Unless its `themes` are given, the paper then belongs to this one and the one above it."""
        above = self._value("SELECT json_extract(data, '$.within') FROM subjects WHERE id = ?", theme)
        self._set_themes(paper, [theme, above or None] if themes is None else themes)
        self._rows("UPDATE papers SET theme = ? WHERE n = ?", theme, paper.n)
        if paper.state == "listed":
            self._support_themes(paper._replace(theme=theme))

    @apply.register
    def _on_move(self, event: events.PaperMoved) -> None:
        for paper in self._with_ids(event.id):
            self._move(paper, event.theme)
            self._rows("UPDATE papers SET moved = 1 WHERE n = ?", paper.n)
            if paper.state == "listed" and not event.quietly:
                themes = "SELECT id FROM subjects WHERE level = 'theme'"
                self._rows(f"DELETE FROM entries WHERE paper = ? AND subject IN ({themes})", paper.n)
                self._enter_theme_feeds(paper)
            self._touch_paper(paper)
        self._counts_changed()

    @apply.register
    def _on_regroup(self, event: events.PapersRegrouped) -> None:
        members = event.members or {}
        for paper in self._with_ids(*event.themes, *members):
            self._move(paper, event.themes.get(paper.id, paper.theme), members.get(paper.id))
            if paper.id in members:
                self._rows("UPDATE papers SET lacks_subjects = 0 WHERE n = ?", paper.n)
        self._counts_changed()

    @apply.register
    def _on_topic_papers(self, event: events.TopicFilled) -> None:
        self._keep_known(event.id, "topic")
        reviewed = self._value("SELECT value FROM meta WHERE key = 'reviewed'") or 0
        topics = "paper = ?1 AND level = 'topic'"
        strongest = f"SELECT subject FROM members WHERE {topics} ORDER BY strength DESC, subject LIMIT {TOPICS_A_PAPER}"
        for paper in (paper for paper in self._with_ids(*event.papers) if paper.state == "listed"):
            before = self._value("SELECT strength FROM members WHERE paper = ? AND subject = ?", paper.n, event.id)
            strength = max(event.papers[paper.id], before or 0)
            self._put("members", paper.n, event.id, "topic", paper.edition, strength, True)
            self._rows(f"UPDATE members SET is_current = subject IN ({strongest}) WHERE {topics}", paper.n)
            if paper.commit_no > reviewed:  # it comes out with this topic
                self._enter_feeds(paper, event.id)
        self._counts_changed()

    @apply.register
    def _on_reviewed(self, event: events.Reviewed) -> None:
        """A paper that comes out muted stays out of the feed of every paper, so that unmuting brings no backlog."""
        reviewed = self._value("SELECT value FROM meta WHERE key = 'reviewed'") or 0
        muted = {subject.id for subject in (self.themes() | self.topics()).values() if subject.muted}
        for paper in self.by_number(row.n for row in self._papers("commit_no > ?", reviewed)) if muted else ():
            if not muted.isdisjoint([*paper.themes, self.first_topic(paper.id)]):
                self._rows("DELETE FROM entries WHERE feed = 'papers' AND paper = ?", self._with_ids(paper.id)[0].n)
        self._rows("UPDATE papers SET lacks_topics = 0 WHERE lacks_topics AND +state != 'held' AND +state != 'cut'")
        self._put("meta", "reviewed", self.commit_no)
        self._rows("INSERT OR IGNORE INTO meta VALUES ('first_reviewed', ?)", self.commit_no)

    @apply.register
    def _on_trends(self, event: events.TrendsMarked) -> None:
        self._put("trends", event.day, event.marks)
        self._rows("UPDATE editions SET lacks_trends = 0 WHERE day = ?", event.day)

    # Runs and readers

    @apply.register
    def _on_dump(self, dump: events.DumpRead) -> None:
        if self._rows("UPDATE dumps SET state = 'read' WHERE hash = ? AND state != 'undone' RETURNING 1", dump.hash):
            return
        matches = [(dump.day, outcome.paper, dump.name) for outcome in dump.dropped if outcome.paper]
        self._db.executemany("INSERT OR IGNORE INTO repeats VALUES (?, ?, ?)", matches)
        self._put(
            "dumps", dump.hash, dump.name, dump.day, self.commit_no, dump.repeats, len(matches), *dump.last, "read"
        )

    @apply.register
    def _on_cursor(self, event: events.SourceRead) -> None:
        self._put("cursors", event.source, event.cursor)

    @apply.register
    def _on_lookup(self, event: events.PaperLookedUp) -> None:
        tries = self._value("SELECT tries FROM lookups WHERE paper = ?", event.id) or 0
        self._put("lookups", event.id, tries + 1, self.at[:10])

    @apply.register
    def _on_checked(self, event: events.PapersChecked) -> None:
        self._rows("UPDATE papers SET checked_on = ? WHERE id IN ?", self.at[:10], event.ids)

    @apply.register
    def _on_loss(self, event: events.LossAccepted) -> None:
        self._counts_changed()

    @apply.register
    def _on_run(self, run: events.RunEnded) -> None:
        self._put("runs", self.commit_no, run.to_json())

    @apply.register
    def _on_failure(self, event: events.StepFailed) -> None:
        for commit_no, data in self._rows("SELECT commit_no, data FROM runs ORDER BY commit_no DESC LIMIT 1"):
            run = Run.from_json(json.loads(data)).with_failures([Failure(event.failure_kind, event.message)])
            self._put("runs", commit_no, run.to_json())

    @apply.register
    def _on_picks(self, event: events.Picked) -> None:
        """Picks for other interests give way. Format 1 recorded no interests: its picks stand, if there were any."""
        if event.interests:
            other = "reader = ? AND day = ? AND interests != ? AND (interests != '' OR data = '[]')"
            self._rows(f"DELETE FROM picks WHERE {other}", event.reader, event.day, event.interests)
        self._put("picks", event.reader, event.day, self.commit_no, without_liked_titles(event.picks), event.interests)

    @apply.register
    def _on_like(self, event: events.LikeFetched) -> None:
        self.keep_like(event.id, Work(title=event.title, abstract=event.abstract))

    @apply.register
    def _on_delivery(self, event: events.DeliveryTried) -> None:
        self._put("deliveries", event.to, event.issue, event.outcome, self.commit_no)

    @apply.register
    def _on_recipients(self, event: events.RecipientsListed) -> None:
        """Once a secret is lost nobody can tell who is who. What went to anyone then counts as sent to all."""
        before = self.recipients()
        self._put("meta", "recipients", event.to_json())
        if event.renamed:
            for old, new in event.renamed.items():
                self._rows("UPDATE OR REPLACE deliveries SET recipient = ? WHERE recipient = ?", new, old)
        elif before and before.secret != event.secret:
            copy = (
                "INSERT OR REPLACE INTO deliveries SELECT ?, issue, outcome, commit_no FROM deliveries "
                "WHERE recipient IN ? ORDER BY outcome != 'deferred', outcome = 'sending'"
            )
            for key in event.keys:
                self._rows(copy, key, before.keys)
            self._rows("DELETE FROM deliveries WHERE recipient IN ?", before.keys)
