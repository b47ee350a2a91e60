"""Applies a commit's events to the index. Each kind of event has one method."""

import json
import sqlite3
from dataclasses import dataclass, replace
from functools import singledispatchmethod
from typing import Any, cast

from digest.archive import changes, events
from digest.archive.changes import Changes
from digest.archive.database import packed, unpacked
from digest.archive.index import Index
from digest.archive.papers import PaperQueries
from digest.archive.upgrade import without_private_parts
from digest.model import Failure, Json, Paper, Run
from digest.text.abbreviations import defined_terms

TOPICS_A_PAPER = 3

_BY_ID = "SELECT n FROM papers WHERE id = ?1"
_BY_IDS = "SELECT n FROM papers WHERE id IN (SELECT value FROM json_each(?1))"
_HEADLINE_FIELDS = {"title", "derived_headline", "key_phrase", "written_headline", "notice"}
_LATEST_EDITION = "(SELECT max(edition) FROM papers WHERE state = 'listed')"


def _lacking(paper: Paper) -> str | None:
    if not paper.abstract:
        return "abstract" if paper.doi else None
    if paper.title:
        return None
    return "public title" if paper.is_public else "title"


@dataclass
class Replay:
    db: sqlite3.Connection
    batch: int
    changes: Changes
    at: str = ""
    draft: str | None = None  # the day of the draft that the rest of this commit goes into

    @singledispatchmethod
    def apply(self, event: events.Event) -> None:
        raise NotImplementedError(event.kind)

    def finish(self) -> None:
        self._sql(
            "UPDATE subjects SET is_held = 0 WHERE is_held AND (json_array_length(data, '$.pinned') "
            "OR EXISTS (SELECT 1 FROM papers WHERE theme = subjects.id AND state = 'listed') "
            "OR id IN (SELECT subject FROM standing WHERE subject != id))"
        )

    def _sql(self, statement: str, *values: Any) -> sqlite3.Cursor:
        return self.db.execute(statement, values)

    def _touch(self, day: str, news: bool = True) -> None:
        """Opens an edition, or changes it. Only news makes its feed entry count as updated."""
        if self._sql("SELECT 1 FROM drafts WHERE day = ? AND day NOT IN (SELECT day FROM editions)", day).fetchone():
            return
        self._open(day, news)

    def _open(self, day: str, news: bool) -> None:
        self._sql("INSERT OR IGNORE INTO editions (day, updated_at) VALUES (?, ?)", day, self.at)
        if news:
            self._sql("UPDATE editions SET updated_at = ? WHERE day = ?", self.at, day)
        self.changes.mark(changes.issue(day))

    def _touch_paper(self, paper: str, headline_too: bool = False, news: bool = True) -> None:
        shown = "id = ? AND state NOT IN ('held', 'cut')"
        for days in self._sql(f"SELECT edition, carried FROM papers WHERE {shown}", paper).fetchall():
            for day in filter(None, days):
                self._touch(day, news)
        self._sql("UPDATE papers SET updated_at = ? WHERE id = ? AND ?", self.at, paper, news)
        self.changes.mark_papers(_BY_ID, paper)
        if headline_too:
            self.changes.mark_links_to(paper)

    def _forget_terms(self, paper: str) -> None:
        for table in ("terms", "phrases"):
            self._sql(f"DELETE FROM {table} WHERE paper = (SELECT n FROM papers WHERE id = ?)", paper)

    def _note(self, key: str, value: object) -> None:
        self._sql("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)

    @apply.register
    def _on_commit(self, event: events.Committed) -> None:
        self.at = event.at

    @apply.register
    def _on_paper(self, event: events.PaperAdded) -> None:
        paper = Paper.from_json(without_private_parts(event.paper.to_json()))
        if not paper.text:
            return  # it was a mail's footer
        if self._sql("SELECT 1 FROM papers WHERE id = ?", paper.id).fetchone():
            return  # two clones published it, and git merged them
        self._sql(
            "INSERT INTO papers (id, edition, theme, feed_theme, state, batch, source, lacks, old_headline, "
            "updated_at) VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            *(paper.id, paper.edition, paper.theme, "revision" if paper.replacement else "held"),
            *(self.batch, paper.source, _lacking(paper)),
            paper.derived_headline is not None and paper.key_phrase is None,
            self.at,
        )
        self._keep_known(paper.theme, "theme")
        if paper.replacement:
            self._touch(paper.edition, news=False)
        elif not self.draft:
            self._publish(paper)
        revised_on, draft = (paper.edition, self.draft) if paper.replacement else (None, None)
        self._add_version(paper.id, paper.source, revised_on, draft, paper.to_json())
        self.db.executemany("INSERT OR IGNORE INTO related VALUES (?, ?)", [(o, paper.edition) for o in paper.related])

    def _publish(self, paper: Paper) -> None:
        """Lists it as this commit's news. If its edition is out already, it is a late paper."""
        day = paper.edition
        self._open(day, news=True)
        if (first_batch := self._first_batch(day)) is None:
            first_batch = self.batch
            self._sql("UPDATE editions SET first_batch = ?, first_at = ? WHERE day = ?", self.batch, self.at, day)
            self._sql(f"UPDATE papers SET carried = ?1 WHERE carried = '' AND ?1 >= {_LATEST_EDITION}", day)
            self._sql(f"UPDATE notices SET told_in = ?1 WHERE told_in = '' AND ?1 >= {_LATEST_EDITION}", day)
        self._sql("UPDATE editions SET size = size + 1 WHERE day = ?", day)
        carried = None if first_batch == self.batch else ""
        self._sql(
            "UPDATE papers SET batch = ?, carried = ?, updated_at = ? WHERE id = ?",
            self.batch,
            carried,
            self.at,
            paper.id,
        )
        self._list(paper)

    def _list(self, paper: Paper) -> None:
        if not self._has_papers(paper.edition):
            self.changes.mark_charts(paper.edition)
        self._sql("UPDATE papers SET state = 'listed' WHERE id = ?", paper.id)
        self._add_definitions(paper.id, paper.text)
        self.changes.mark_days([paper.edition], changes.papers)
        if paper.theme:
            self.changes.mark(changes.subject(paper.theme), changes.feed(paper.theme))
        self.changes.mark_links_to(paper.id)  # it may come again, after an undo or a cut

    def _first_batch(self, day: str) -> int | None:
        (batch,) = self._sql("SELECT max(first_batch) FROM editions WHERE day = ?", day).fetchone()
        return cast(int | None, batch)

    def _papers_in_state(self, state: str, condition: str, value: str) -> list[Paper]:
        ids = self._sql(f"SELECT id FROM papers WHERE {condition} AND state = '{state}'", value)
        return PaperQueries(self.db).in_any_state(paper for (paper,) in ids.fetchall())

    @apply.register
    def _on_hold(self, event: events.EditionHeld) -> None:
        self.draft = event.day
        self._sql("INSERT OR IGNORE INTO drafts VALUES (?, ?)", event.day, self.at)

    @apply.register
    def _on_approve(self, event: events.EditionApproved) -> None:
        self._sql("DELETE FROM drafts WHERE day = ?", event.day)
        self.changes.mark(changes.RUNS)
        for paper in self._papers_in_state("held", "edition = ?1", event.day):
            self._publish(paper)
        self.changes.mark_papers("SELECT n FROM papers WHERE batch = ?1", self.batch)
        waiting = self._sql("SELECT n, paper, source, revised_on, data FROM versions WHERE draft = ?", event.day)
        for version, revised, source, revised_on, data in waiting.fetchall():
            is_refused = revised in event.unrevised
            self._sql("UPDATE versions SET draft = ? WHERE n = ?", "refused" if is_refused else None, version)
            if not is_refused:
                self._show_update(events.PaperUpdated(revised, source, unpacked(data), revised_on))

    @apply.register
    def _on_draft(self, event: events.DraftWritten) -> None:
        self._sql("INSERT OR IGNORE INTO written_drafts VALUES (?, ?)", event.version, packed(event.to_json()))

    @apply.register
    def _on_cut(self, event: events.PapersCut) -> None:
        ids = json.dumps(event.ids)
        self._sql(f"UPDATE papers SET state = 'cut' WHERE n IN ({_BY_IDS}) AND state = 'held'", ids)
        for paper in self._papers_in_state("listed", f"n IN ({_BY_IDS})", ids):
            self._remove(paper.id, "cut", state="cut")

    @apply.register
    def _on_put_back(self, event: events.PapersPutBack) -> None:
        """In an edition that is out, a paper takes its place on the site, and enters no feed or message as news."""
        for paper in self._papers_in_state("cut", f"n IN ({_BY_IDS})", json.dumps(event.ids)):
            if (first_batch := self._first_batch(paper.edition)) in (None, self.batch):
                self._publish(paper)
                continue
            if not self._sql("SELECT 1 FROM removed WHERE id = ? AND reason = 'cut'", paper.id).fetchone():
                self._sql("UPDATE editions SET size = size + 1 WHERE day = ?", paper.edition)
                self._sql(
                    "UPDATE papers SET batch = ?, feed_theme = NULL, came_muted = 1 WHERE id = ?", first_batch, paper.id
                )
            self._list(paper)
            self._sql(f"INSERT OR IGNORE INTO put_back {_BY_ID}", paper.id)
            self._touch_paper(paper.id)
            self._note("counts_changed", True)

    @apply.register
    def _on_arrange(self, event: events.EditionArranged) -> None:
        row = (event.day, event.note, json.dumps(event.order))
        self._sql("INSERT OR REPLACE INTO arrangements VALUES (?, ?, ?)", *row)
        if self._first_batch(event.day):
            self._touch(event.day)

    def _has_papers(self, day: str) -> bool:
        return bool(self._sql("SELECT 1 FROM papers WHERE state = 'listed' AND edition = ?", day).fetchone())

    def _keep_known(self, subject: str | None, level: str) -> None:
        """The file that founded it may be lost. It has no name then, until its papers give it one."""
        if subject:
            self._sql("INSERT OR IGNORE INTO subjects VALUES (?1, ?2, json_object('id', ?1), NULL, 0)", subject, level)

    def _add_definitions(self, paper: str, text: str) -> None:
        insert = "INSERT OR IGNORE INTO definitions SELECT n, ?, ? FROM papers WHERE id = ? AND state = 'listed'"
        self.db.executemany(insert, [(*pair, paper) for pair in defined_terms(text)])

    def _add_version(self, paper: str, source: str, revised_on: str | None, draft: str | None, data: Json) -> None:
        self.changes.texts_to_index.add(paper)
        if kind := next((kind for kind in ("arxiv", "pmid", "doi") if data.get(kind)), None):
            self._sql("UPDATE papers SET id_kind = ifnull(id_kind, ?) WHERE id = ?", kind, paper)
        if notice := data.get("notice"):
            self._add_notice(paper, notice, source)
        self._sql("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?)", paper, source, revised_on, draft, packed(data))

    def _add_notice(self, paper: str, notice: str, source: str) -> None:
        """If readers have had the paper, the edition that this commit opens tells them, or else the next one."""
        (was_out,) = self._sql(
            "SELECT batch < ? AND state = 'listed' FROM papers WHERE id = ?", self.batch, paper
        ).fetchone()
        opened = self._sql(f"SELECT day FROM editions WHERE first_batch = ? AND day = {_LATEST_EDITION}", self.batch)
        (day,) = opened.fetchone() or ("",)
        self._sql("INSERT OR IGNORE INTO notices VALUES (?, ?, ?, ?)", paper, notice, source, day if was_out else None)

    @apply.register
    def _on_update(self, event: events.PaperUpdated) -> None:
        (state,) = self._sql("SELECT max(state) FROM papers WHERE id = ?", event.id).fetchone()
        if not state:
            return  # the commit that brought the paper was reverted
        draft = self.draft if event.set.get("abstract") and state in ("listed", "revision") else None
        self._add_version(event.id, event.source, event.revised_on, draft, without_private_parts(event.set))
        if not draft:
            self._show_update(event)

    def _show_update(self, event: events.PaperUpdated) -> None:
        self.changes.texts_to_index.add(event.id)
        if event.set.keys() & {"title", "abstract"}:
            self._forget_terms(event.id)
            self._add_definitions(event.id, event.set.get("abstract") or "")
        self._touch_paper(event.id, not _HEADLINE_FIELDS.isdisjoint(event.set), news=event.source != events.UPGRADE)
        if event.set.keys() & {"key_phrase", "title"}:
            self._sql("UPDATE papers SET old_headline = 0 WHERE id = ?", event.id)
        if event.set.keys() & {"title", "abstract", "doi", "is_public"}:
            paper = PaperQueries(self.db).paper(event.id)
            self._sql("UPDATE papers SET lacks = ? WHERE id = ?", paper and _lacking(paper), event.id)
        if event.revised_on:
            self._touch(event.revised_on, news=False)

    @apply.register
    def _on_edit(self, event: events.PaperEdited) -> None:
        self._sql(
            "INSERT INTO edits VALUES (?1, ?2) ON CONFLICT DO UPDATE SET data = json_patch(data, ?2)",
            *(event.id, json.dumps(event.texts)),
        )
        self._forget_terms(event.id)
        self._touch_paper(event.id, headline_too=True)
        if title := event.texts.get("title"):
            self._sql("INSERT OR IGNORE INTO edited_titles VALUES (?, ?)", event.id, title)
            self._sql("UPDATE papers SET lacks = NULL WHERE id = ? AND lacks != 'abstract'", event.id)
        self.changes.texts_to_index.add(event.id)
        self.changes.mark(changes.LABELS)

    @apply.register
    def _on_opening(self, event: events.OpeningWritten) -> None:
        row = (event.day, event.theme, event.text, json.dumps(event.papers))
        self._sql("INSERT OR REPLACE INTO openings VALUES (?, ?, ?, ?)", *row)
        self._touch(event.day, news=False)

    @apply.register
    def _on_dump(self, dump: events.DumpRead) -> None:
        self.changes.mark(changes.issue(dump.day))  # it tells how many repeats were dropped
        self._sql("DELETE FROM dumps WHERE hash = ? AND state = 'undone'", dump.hash)  # it comes under another date
        matches = sum(bool(outcome.paper) for outcome in dump.dropped)
        self._sql(
            "INSERT INTO dumps VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'read') ON CONFLICT DO UPDATE SET state = 'read'",
            *(dump.hash, dump.name, dump.day, self.batch, dump.repeats, matches, *dump.last),
        )

    @apply.register
    def _on_cursor(self, event: events.SourceRead) -> None:
        self._sql("INSERT OR REPLACE INTO cursors VALUES (?, ?)", event.source, event.cursor)

    @apply.register
    def _on_theme(self, theme: events.ThemeSet) -> None:
        is_founded = not self._sql("SELECT 1 FROM subjects WHERE id = ?", theme.id).fetchone()
        self._patch(theme.id, theme.kind, replace(theme, merged_into=None).to_json())
        if is_founded:
            self.changes.mark(changes.subject(theme.id), changes.feed(theme.id))
        elif theme.to_json().keys() - {"id", "phrases"}:  # no page shows the phrases
            self.changes.mark_edited(theme.id)
        if theme.field or theme.pinned is not None:
            self._note("counts_changed", True)
        if theme.merged_into:
            self._merge(theme.id, theme.merged_into, theme.kind)

    def _patch(self, subject: str, level: str, fields: Json) -> None:
        self._sql(
            "INSERT INTO subjects VALUES (?1, ?2, ?3, NULL, ?4) ON CONFLICT DO UPDATE SET data = json_patch(data, ?3)",
            *(subject, level, json.dumps(fields), bool(self.draft)),
        )

    def _merge(self, subject: str, into: str, level: str) -> None:
        """Two clones may have merged in a chain or a ring, and each merged subject must lead to a standing one."""
        merged_into = "json_extract(data, '$.merged_into')"
        for (standing,) in self._sql(f"SELECT ifnull({merged_into}, id) FROM subjects WHERE id = ?", into).fetchall():
            family = self._sql(
                f"SELECT id FROM subjects WHERE ?1 IN (id, {merged_into}) AND ?1 != ?2", subject, standing
            )
            for (member,) in family.fetchall():
                self._patch(member, level, {"merged_into": standing})
                self._sql("UPDATE subjects SET merged_batch = ifnull(merged_batch, ?) WHERE id = ?", self.batch, member)
                self.changes.mark_merged(member)
        self._note("counts_changed", True)

    @apply.register
    def _on_move(self, event: events.PaperMoved) -> None:
        self.changes.mark_papers(_BY_ID, event.id)
        self._sql("UPDATE papers SET theme = ?, moved = 1 WHERE id = ?", event.theme, event.id)
        if not event.quietly:
            self._sql("UPDATE papers SET feed_theme = theme WHERE id = ?", event.id)
        self._touch_paper(event.id)
        self._note("counts_changed", True)

    @apply.register
    def _on_regroup(self, event: events.PapersRegrouped) -> None:
        ids = json.dumps(list(event.themes))
        self.changes.mark_subjects_of(_BY_IDS, ids)
        self.db.executemany("UPDATE papers SET theme = ?2 WHERE id = ?1", event.themes.items())
        self.changes.mark_papers(_BY_IDS, ids)
        self._note("counts_changed", True)

    @apply.register
    def _on_topic_papers(self, event: events.TopicFilled) -> None:
        self._keep_known(event.id, "topic")
        (reviewed,) = self._sql("SELECT ifnull(max(value), 0) FROM meta WHERE key = 'reviewed'").fetchone()
        rows = self._sql(
            "SELECT n, edition, batch, value, theme FROM json_each(?) CROSS JOIN papers ON papers.id = key "
            "WHERE +state = 'listed'",
            json.dumps(event.papers),
        ).fetchall()
        self.db.executemany(
            "INSERT INTO topic_papers VALUES (?, ?, ?, ?, ?, ?, 1) "
            "ON CONFLICT DO UPDATE SET strength = max(strength, excluded.strength)",
            [(n, event.id, strength, day, batch, batch > reviewed) for n, day, batch, strength, _ in rows],
        )
        strongest = (
            f"SELECT topic FROM topic_papers WHERE paper = ?1 ORDER BY strength DESC, topic LIMIT {TOPICS_A_PAPER}"
        )
        ousting = f"UPDATE topic_papers SET held = NOT held WHERE paper = ?1 AND held != (topic IN ({strongest}))"
        for number, *_ in rows:
            ousted = self._sql(f"{ousting} RETURNING topic", number)
            self.changes.mark(*(changes.subject(topic) for (topic,) in ousted))
        self._note("counts_changed", True)
        self.changes.mark(changes.subject(event.id), *(changes.subject(theme) for *_, theme in rows if theme))
        self.changes.mark_days((day for _, day, *_ in rows), changes.topics)
        if came_out_with_it := {day for _, day, batch, *_ in rows if batch > reviewed}:
            self.changes.mark(changes.feed(event.id), *map(changes.issue, came_out_with_it))

    @apply.register
    def _on_trends(self, event: events.TrendsMarked) -> None:
        self._sql("INSERT OR REPLACE INTO trends VALUES (?, ?)", event.day, json.dumps(event.marks))
        self.changes.mark(changes.issue(event.day))

    @apply.register
    def _on_reviewed(self, event: events.Reviewed) -> None:
        muted = "SELECT s.id FROM standing s JOIN subjects m ON m.id = s.subject WHERE json_extract(m.data, '$.muted')"
        first_topic = (
            "SELECT topic FROM topic_papers WHERE paper = n AND at_first ORDER BY strength DESC, topic LIMIT 1"
        )
        self._sql(
            f"UPDATE papers SET came_muted = 1 WHERE (theme IN ({muted}) OR ({first_topic}) IN ({muted})) "
            "AND batch > (SELECT ifnull(max(value), 0) FROM meta WHERE key = 'reviewed')"
        )
        self._note("reviewed", self.batch)
        self._sql("DELETE FROM put_back")
        self._sql("INSERT OR IGNORE INTO meta VALUES ('first_reviewed', ?)", self.batch)
        self._note("counts_changed", False)

    def _remove(self, paper: str, reason: str, state: str = "withdrawn") -> None:
        self._touch_paper(paper, headline_too=True)
        unshown = "FROM papers WHERE id = ?1 AND state IN ('held', 'cut')"
        self._sql(f"INSERT OR IGNORE INTO removed SELECT id, edition, 'unpublished' {unshown}", paper)
        shown = "FROM papers WHERE id = ?1 AND state NOT IN ('held', 'cut')"
        self._sql(f"INSERT OR REPLACE INTO removed SELECT id, edition, ?2 {shown}", paper, reason)
        self._forget_terms(paper)
        for table in ("topic_papers", "definitions"):
            self._sql(f"DELETE FROM {table} WHERE paper = (SELECT n FROM papers WHERE id = ?)", paper)
        self._note("counts_changed", True)
        self.changes.mark(changes.LABELS)
        self._sql("UPDATE papers SET state = ? WHERE id = ?", state, paper)
        waiting = (
            "SELECT edition FROM papers WHERE state = 'held' UNION SELECT draft FROM versions WHERE draft NOT NULL"
        )
        self._sql(f"DELETE FROM drafts WHERE day NOT IN ({waiting})")
        for (day,) in self._sql("SELECT edition FROM papers WHERE id = ?", paper).fetchall():
            if not self._has_papers(day):
                self.changes.mark_charts(day)

    @apply.register
    def _on_withdraw(self, event: events.PaperWithdrawn) -> None:
        self._remove(event.id, "withdrawn")

    @apply.register
    def _on_undo(self, event: events.DumpUndone) -> None:
        source = event.hash
        for (paper,) in self._sql("SELECT id FROM papers WHERE source = ? AND state != 'withdrawn'", source).fetchall():
            self._remove(paper, "undone")
            self._sql("DELETE FROM versions WHERE paper = ?", paper)
            self._sql("DELETE FROM papers WHERE id = ?", paper)
        changed = "source = ? AND paper IN (SELECT id FROM papers WHERE state != 'withdrawn')"
        for (paper,) in self._sql(f"SELECT paper FROM versions WHERE {changed}", source).fetchall():
            self._touch_paper(paper, headline_too=True)
            self._forget_terms(paper)
            self.changes.texts_to_index.add(paper)
        for (day,) in self._sql("SELECT day FROM dumps WHERE hash = ? AND day IS NOT NULL", source).fetchall():
            self.changes.mark(changes.issue(day))
        self._sql(f"DELETE FROM versions WHERE {changed}", source)
        self._sql("DELETE FROM notices WHERE source = ? OR paper NOT IN (SELECT id FROM papers)", source)
        # Later dumps may hold the same papers, dropped then as repeats.
        since = "(SELECT batch FROM dumps WHERE hash = ?1)"
        self._sql(f"UPDATE dumps SET state = 'reread' WHERE state = 'read' AND matches AND batch >= {since}", source)
        self._sql(
            "INSERT INTO dumps (hash, state) VALUES (?, 'undone') ON CONFLICT DO UPDATE SET state = 'undone'", source
        )

    @apply.register
    def _on_lookup(self, event: events.PaperLookedUp) -> None:
        self._sql(
            "INSERT INTO lookups VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET tries = tries + 1, day = ?2",
            *(event.id, self.at[:10]),
        )

    @apply.register
    def _on_checked(self, event: events.PapersChecked) -> None:
        self._sql(f"UPDATE papers SET checked_on = ?2 WHERE n IN ({_BY_IDS})", json.dumps(event.ids), self.at[:10])

    @apply.register
    def _on_loss(self, event: events.LossAccepted) -> None:
        self._note("counts_changed", True)

    @apply.register
    def _on_run(self, run: events.RunEnded) -> None:
        self._sql("INSERT INTO runs VALUES (?, ?)", self.batch, json.dumps(run.to_json()))
        self.changes.mark(changes.RUNS)

    @apply.register
    def _on_failure(self, event: events.StepFailed) -> None:
        for batch, data in self._sql("SELECT batch, data FROM runs ORDER BY batch DESC LIMIT 1").fetchall():
            run = Run.from_json(json.loads(data)).with_failures([Failure(event.failure_kind, event.message)])
            self._sql("UPDATE runs SET data = ? WHERE batch = ?", json.dumps(run.to_json()), batch)
        self.changes.mark(changes.RUNS)

    @apply.register
    def _on_picks(self, event: events.Picked) -> None:
        if event.interests:
            outdated = "interests != ?3 AND (interests != '' OR data = '[]')"
            self._sql(
                f"DELETE FROM picks WHERE reader = ?1 AND day = ?2 AND {outdated}",
                event.reader,
                event.day,
                event.interests,
            )
        row = (event.reader, event.day, self.batch, json.dumps(event.picks), event.interests)
        self._sql("INSERT OR REPLACE INTO picks VALUES (?, ?, ?, ?, ?)", *row)
        self.changes.mark(changes.reader(event.reader))

    @apply.register
    def _on_like(self, event: events.LikeFetched) -> None:
        self._sql("INSERT OR REPLACE INTO likes VALUES (?, ?, ?)", event.id, event.title, event.abstract)

    @apply.register
    def _on_feature(self, event: events.PaperFeatured) -> None:
        if event.day:
            self._sql(
                "INSERT OR REPLACE INTO features VALUES (?, ?, ?, ?)", event.id, event.day, event.note, self.batch
            )
        for (day,) in self._sql("SELECT day FROM features WHERE paper = ?", event.id).fetchall():
            self._touch(day, news=event.day in (day, None))
        self._sql("DELETE FROM features WHERE paper = ? AND ?", event.id, not event.day)

    @apply.register
    def _on_delivery(self, event: events.DeliveryTried) -> None:
        self._sql(
            "INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?)",
            event.to,
            event.issue,
            event.outcome,
            self.batch,
        )

    @apply.register
    def _on_recipients(self, event: events.RecipientsListed) -> None:
        """Under a new secret nobody can tell who is who. What went to anyone counts as sent to all, so that nobody gets
        a repeat. If the list is as long as before, each recipient also takes over the rows of their place in it."""
        before = Index(self.db).recipients()
        self._note("recipients", json.dumps(event.to_json()))
        if not before or before.secret == event.secret:
            return
        rows = "INTO deliveries SELECT ?, issue, outcome, batch FROM deliveries WHERE recipient"
        for key in event.keys:
            of_anyone = "IN (SELECT value FROM json_each(?)) ORDER BY outcome = 'deferred'"
            self._sql(f"INSERT OR IGNORE {rows} {of_anyone}", key, json.dumps(before.keys))
        if len(before.keys) == len(event.keys):
            self.db.executemany(f"INSERT OR REPLACE {rows} = ?", zip(event.keys, before.keys, strict=True))
