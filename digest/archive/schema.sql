-- commit_no is a commit's place in the archive.
CREATE TABLE commits (commit_no INTEGER PRIMARY KEY, name TEXT, size INTEGER, at TEXT);
CREATE TABLE meta (key TEXT PRIMARY KEY, value);

-- Papers

CREATE TABLE papers (
    n INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT UNIQUE,
    edition TEXT,
    theme TEXT,  -- the heading that it stands under
    state TEXT,  -- listed, held (in a draft), cut (by the editor), withdrawn, or revision (first met as one)
    commit_no INTEGER,
    source TEXT,
    updated_at TEXT,
    moved INTEGER DEFAULT 0,  -- by hand, so it stays put
    lacks_topics INTEGER DEFAULT 1,
    lacks_subjects INTEGER,  -- an earlier release gave it a heading alone
    checked_on TEXT DEFAULT '',  -- for a retraction
    -- checksums.py works out the rest from the paper's fields.
    lacks TEXT,  -- "title", or "abstract" beside a DOI
    old_headline INTEGER,  -- an earlier release derived it
    id_kind TEXT,  -- by which it is checked
    text_key INTEGER,  -- its row in `analyses`
    search_key INTEGER,  -- a hash of its row in `texts`
    text_row INTEGER,
    checksum INTEGER,  -- a hash of all that a page may show of it
    link_checksum INTEGER  -- the same for a link to it
);
CREATE INDEX papers_by_edition ON papers (state, edition, theme);
CREATE INDEX papers_by_commit ON papers (commit_no);
CREATE INDEX papers_by_source ON papers (source);
CREATE INDEX papers_by_text ON papers (text_row, state, edition, id);
CREATE INDEX papers_outdated ON papers (n) WHERE old_headline;
CREATE INDEX papers_without_topics ON papers (n) WHERE lacks_topics;
CREATE INDEX papers_without_subjects ON papers (n) WHERE lacks_subjects;

-- A paper is its first version with each later one laid over it. data: JSON, compressed.
-- draft: the day of the draft in which a revised abstract waits, unseen by readers; "refused" once it is turned down.
CREATE TABLE versions (
    n INTEGER PRIMARY KEY AUTOINCREMENT, paper TEXT, source TEXT, revised_on TEXT, draft TEXT, data BLOB
);
CREATE INDEX versions_by_paper ON versions (paper);
CREATE INDEX versions_waiting ON versions (draft) WHERE draft IS NOT NULL;
CREATE INDEX versions_revised ON versions (revised_on) WHERE revised_on IS NOT NULL;
CREATE TABLE edits (paper TEXT, data TEXT);
CREATE INDEX edits_by_paper ON edits (paper);
CREATE TABLE notices (paper TEXT, notice TEXT, source TEXT, PRIMARY KEY (paper, notice));
-- The editions that link to a paper as related to one of theirs.
CREATE TABLE related (other TEXT, edition TEXT, PRIMARY KEY (other, edition)) WITHOUT ROWID;
-- reason: withdrawn, undone, cut; or unpublished, for a paper that went before any reader had it.
CREATE TABLE removed (id TEXT, edition TEXT, reason TEXT, PRIMARY KEY (edition, id));
-- It keeps no text, so no row can be deleted. One that is out of date has no paper.
CREATE VIRTUAL TABLE texts USING fts5(headline, abstract, authors, others, content='', tokenize="ascii tokenchars '_'");

-- Themes and topics

-- support: how many papers it was ever published with. It has a page once that is enough.
CREATE TABLE subjects (id TEXT PRIMARY KEY, level TEXT, data TEXT, support INTEGER DEFAULT 0);
CREATE INDEX subjects_merged ON subjects (json_extract(data, '$.merged_into'));
-- For each, itself or the one that it was merged into.
CREATE VIEW merge_targets AS SELECT id, ifnull(json_extract(data, '$.merged_into'), id) AS subject FROM subjects;
-- What a paper belongs to. is_current: false for a topic that three stronger ones have ousted.
CREATE TABLE members (
    paper INTEGER, subject TEXT, level TEXT, edition TEXT, strength REAL, is_current INTEGER,
    PRIMARY KEY (paper, subject)
) WITHOUT ROWID;
CREATE INDEX members_by_subject ON members (subject, edition, is_current);
-- What each feed has carried. feed: a subject's id, or "papers". subject: differs in the feed of one that was merged.
-- The edition's own feed entry also carries "late" papers and "notices", whose edition is NULL until one opens.
CREATE TABLE entries (
    paper INTEGER, feed TEXT, subject TEXT, edition TEXT, commit_no INTEGER, PRIMARY KEY (paper, feed, subject)
) WITHOUT ROWID;
CREATE INDEX entries_by_feed ON entries (feed, edition, commit_no);
CREATE TABLE trends (day TEXT PRIMARY KEY, data TEXT);
-- Without a rowid, the key's columns must come first and in order, or SQLite 3.40 reports the table as damaged.
CREATE TABLE definitions (paper TEXT, short TEXT, long TEXT, PRIMARY KEY (paper, short, long)) WITHOUT ROWID;
CREATE INDEX definitions_by_term ON definitions (short, long);

-- Editions

-- size: papers ever listed.
CREATE TABLE editions (
    day TEXT PRIMARY KEY, updated_at TEXT, first_at TEXT, first_commit INTEGER, size INTEGER DEFAULT 0,
    lacks_trends INTEGER DEFAULT 0
);
CREATE TABLE drafts (day TEXT PRIMARY KEY, since TEXT);
CREATE TABLE written_drafts (version TEXT PRIMARY KEY, data BLOB);
CREATE TABLE arrangements (day TEXT PRIMARY KEY, note TEXT, papers TEXT, title TEXT);
CREATE TABLE tops (day TEXT PRIMARY KEY, data TEXT, commit_no INTEGER);
CREATE TABLE openings (day TEXT, theme TEXT, text TEXT, papers TEXT, PRIMARY KEY (day, theme));
CREATE TABLE features (paper TEXT, day TEXT, note TEXT, commit_no INTEGER, PRIMARY KEY (paper, day));
-- For each edition, how many papers stand under a "heading" ('' is "Other"), belong to a "theme" or "topic", or are in a
-- "feed"; and the sum of their checksums. A merged subject's papers count as the other's.
CREATE TABLE counts (
    level TEXT, subject TEXT, edition TEXT, papers INTEGER, checksum INTEGER, PRIMARY KEY (level, subject, edition)
) WITHOUT ROWID;
CREATE INDEX counts_by_edition ON counts (edition);

-- Runs and readers

-- state: read, reread (after an undo of another dump), undone.
CREATE TABLE dumps (
    hash TEXT PRIMARY KEY, name TEXT, day TEXT, commit_no INTEGER, repeats INTEGER, matches INTEGER, last_paper TEXT,
    last_place INTEGER, state TEXT
);
CREATE INDEX dumps_by_day ON dumps (day);
-- The papers that a dump brought again.
CREATE TABLE repeats (day TEXT, paper TEXT, name TEXT, PRIMARY KEY (day, paper, name)) WITHOUT ROWID;
CREATE TABLE cursors (source TEXT PRIMARY KEY, cursor TEXT);
CREATE TABLE lookups (paper TEXT PRIMARY KEY, tries INTEGER, day TEXT);
CREATE TABLE runs (commit_no INTEGER PRIMARY KEY, data TEXT);
CREATE TABLE picks (reader TEXT, day TEXT, commit_no INTEGER, data TEXT, interests TEXT, PRIMARY KEY (reader, day, commit_no));
CREATE TABLE likes (id TEXT PRIMARY KEY, title TEXT, abstract TEXT);
CREATE TABLE deliveries (recipient TEXT, issue TEXT, outcome TEXT, commit_no INTEGER, PRIMARY KEY (recipient, issue));

-- Filled on demand, by dedupe and by themes, so that a build alone does not pay for them.

CREATE TABLE keys (key INTEGER, version INTEGER, PRIMARY KEY (key, version)) WITHOUT ROWID;
-- The parts are those of themes/analysis.py. An older paper keeps only those that are still asked for.
CREATE TABLE analyses (text_key INTEGER UNIQUE, strongest BLOB, phrases BLOB, subjects BLOB, weights BLOB, terms BLOB);
