-- A batch is a commit's place in the archive. Its state is a hash of all commits up to it.
CREATE TABLE commits (batch INTEGER PRIMARY KEY, name TEXT, size INTEGER, state TEXT, at TEXT);
CREATE TABLE meta (key TEXT PRIMARY KEY, value);

-- state: listed, revision (first met as one), withdrawn, held (in a draft), cut (by the editor).
-- carried: the edition that a late paper opens, '' until then. came_muted: it stays out of the feed of every paper.
-- lacks: "title", "public title" (for a paper from a public list), or "abstract" beside a DOI.
-- feed_theme: whose feed has it. moved: by hand, so it stays put. old_headline: an earlier release derived it.
-- text_row: its latest row in `texts`. id_kind: the id by which it is checked for a retraction.
CREATE TABLE papers (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, edition TEXT, theme TEXT, state TEXT, batch INTEGER,
    source TEXT, carried TEXT, lacks TEXT, feed_theme TEXT, moved INTEGER DEFAULT 0, old_headline INTEGER, text_row INTEGER,
    updated_at TEXT, id_kind TEXT, came_muted INTEGER DEFAULT 0, checked_on TEXT DEFAULT ''
);
CREATE INDEX papers_by_edition ON papers (state, edition, theme);
CREATE INDEX papers_by_theme ON papers (theme, state, edition);
CREATE INDEX papers_by_feed ON papers (feed_theme, state, edition);
CREATE INDEX papers_by_batch ON papers (batch);
CREATE INDEX papers_by_source ON papers (source);
CREATE INDEX papers_by_text ON papers (text_row, state, edition, theme, id);
CREATE INDEX papers_outdated ON papers (n) WHERE old_headline;
CREATE INDEX papers_carried ON papers (carried) WHERE carried IS NOT NULL;

-- A paper is its first version with each later one laid over it. data: JSON, compressed.
-- draft: the day of the draft in which a revised abstract waits, unseen by readers; "refused" once it is turned down.
CREATE TABLE versions (
    n INTEGER PRIMARY KEY AUTOINCREMENT, paper TEXT, source TEXT, revised_on TEXT, draft TEXT, data BLOB
);
CREATE INDEX versions_waiting ON versions (draft) WHERE draft IS NOT NULL;
CREATE INDEX versions_by_paper ON versions (paper);
CREATE INDEX versions_revised ON versions (revised_on) WHERE revised_on IS NOT NULL;

-- It keeps no text, so no row can be deleted. One that is out of date has no paper.
CREATE VIRTUAL TABLE texts USING fts5(headline, abstract, authors, others, content='', tokenize="ascii tokenchars '_'");
-- told_in: the edition that tells of it; '' until there is one, and NULL for a paper that came with its notice.
CREATE TABLE notices (paper TEXT, notice TEXT, source TEXT, told_in TEXT, PRIMARY KEY (paper, notice));
CREATE TABLE edits (paper TEXT PRIMARY KEY, data TEXT);
CREATE TABLE edited_titles (paper TEXT, title TEXT, PRIMARY KEY (paper, title));
CREATE TABLE openings (day TEXT, theme TEXT, text TEXT, papers TEXT, PRIMARY KEY (day, theme));

CREATE TABLE related (other TEXT, edition TEXT, PRIMARY KEY (other, edition)) WITHOUT ROWID;
-- reason: withdrawn, undone, cut; or unpublished, for a paper that went before any reader had it.
CREATE TABLE removed (id TEXT, edition TEXT, reason TEXT, PRIMARY KEY (edition, id));

-- For each thing that changes.py names, the state of the last commit that changed it.
CREATE TABLE stamps (thing TEXT PRIMARY KEY, stamp TEXT) WITHOUT ROWID;

-- size: papers ever listed.
CREATE TABLE editions (
    day TEXT PRIMARY KEY, updated_at TEXT, first_at TEXT, first_batch INTEGER, size INTEGER DEFAULT 0
);
CREATE TABLE drafts (day TEXT PRIMARY KEY, since TEXT);
CREATE TABLE written_drafts (version TEXT PRIMARY KEY, data BLOB);
-- The papers that were put back into a published edition, until they have been given their topics.
CREATE TABLE put_back (paper INTEGER PRIMARY KEY);
CREATE TABLE arrangements (day TEXT PRIMARY KEY, note TEXT, papers TEXT);
-- is_held: a draft founded it, and nothing published has it yet.
CREATE TABLE subjects (id TEXT PRIMARY KEY, level TEXT, data TEXT, merged_batch INTEGER, is_held INTEGER);
CREATE INDEX subjects_held ON subjects (id) WHERE is_held;
CREATE VIEW standing AS SELECT id, ifnull(json_extract(data, '$.merged_into'), id) AS subject FROM subjects;
-- A merged subject's papers count as the other's. subject: '' for "Other".
CREATE TABLE counts (
    level TEXT, subject TEXT, edition TEXT, papers INTEGER, PRIMARY KEY (level, subject, edition)
) WITHOUT ROWID;
CREATE INDEX counts_by_edition ON counts (edition);
CREATE TABLE trends (day TEXT PRIMARY KEY, data TEXT);

-- at_first: the paper came out with this topic, so its edition and the topic's feed show it. held: it is among the
-- paper's three strongest now.
CREATE TABLE topic_papers (
    paper INTEGER, topic TEXT, strength REAL, edition TEXT, batch INTEGER, at_first INTEGER, held INTEGER,
    PRIMARY KEY (paper, topic)
) WITHOUT ROWID;
CREATE INDEX topic_papers_by_topic ON topic_papers (topic, edition, held, at_first, batch);

-- state: read, reread (after an undo of another dump), undone.
CREATE TABLE dumps (
    hash TEXT PRIMARY KEY, name TEXT, day TEXT, batch INTEGER, repeats INTEGER, matches INTEGER, last_paper TEXT,
    last_place INTEGER, state TEXT
);
CREATE INDEX dumps_by_day ON dumps (day);
CREATE TABLE cursors (source TEXT PRIMARY KEY, cursor TEXT);
CREATE TABLE lookups (paper TEXT PRIMARY KEY, tries INTEGER, day TEXT);
CREATE TABLE runs (batch INTEGER PRIMARY KEY, data TEXT);
CREATE TABLE picks (reader TEXT, day TEXT, batch INTEGER, data TEXT, interests TEXT, PRIMARY KEY (reader, day, batch));
CREATE TABLE likes (id TEXT PRIMARY KEY, title TEXT, abstract TEXT);
CREATE TABLE features (paper TEXT, day TEXT, note TEXT, batch INTEGER, PRIMARY KEY (paper, day));
CREATE TABLE deliveries (recipient TEXT, issue TEXT, outcome TEXT, batch INTEGER, PRIMARY KEY (recipient, issue));

-- Without a rowid, the key's columns must come first and in order, or SQLite 3.40 reports the table as damaged.
CREATE TABLE definitions (paper INTEGER, short TEXT, long TEXT, PRIMARY KEY (paper, short, long)) WITHOUT ROWID;
CREATE TABLE abbreviations (short TEXT, long TEXT, papers INTEGER, PRIMARY KEY (short, long)) WITHOUT ROWID;
CREATE TRIGGER count_definition AFTER INSERT ON definitions BEGIN
    INSERT INTO abbreviations VALUES (new.short, new.long, 1) ON CONFLICT DO UPDATE SET papers = papers + 1;
END;
CREATE TRIGGER discount_definition AFTER DELETE ON definitions BEGIN
    UPDATE abbreviations SET papers = papers - 1 WHERE short = old.short AND long = old.long;
END;

-- Filled on demand, by dedupe and by themes, so that a build alone does not pay for them.
CREATE TABLE keys (key INTEGER, version INTEGER, PRIMARY KEY (key, version)) WITHOUT ROWID;
CREATE TABLE terms (paper INTEGER PRIMARY KEY, edition TEXT, data BLOB);
CREATE TABLE phrases (paper INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE pool (kind TEXT, key TEXT, data BLOB, PRIMARY KEY (kind, key));
