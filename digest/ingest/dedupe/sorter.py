"""Sorts one edition's records into new, seen, revised and skipped. It decides, and writes nothing."""

from dataclasses import dataclass, replace
from itertools import count

from digest.archive.index import DumpRow, Index
from digest.ingest.cleaning.retractions import gravest
from digest.ingest.dedupe.compare import (
    have_other_authors,
    have_other_ids,
    is_cut_from,
    is_excerpt,
    share_a_notice,
    why_same,
)
from digest.ingest.dedupe.fingerprints import bare, exact_keys, paper_id
from digest.ingest.dedupe.memory import Memory
from digest.ingest.dedupe.revisions import is_revised
from digest.model import Dump, Json, Outcome, Paper, Record, Skip, Work
from digest.text.kinds import in_order
from digest.text.links import all_links, link_key
from digest.text.words import is_cut

_FILLABLE = ("title", "abstract", "authors", "date", "arxiv", "doi", "pmid", "categories", "upvotes")
_CITATION = ("venue", "volume", "issue", "pages")
_COMPLETES = "completes a text that was cut short"
_CUT_SHORT = "a copy that is cut short"


@dataclass(frozen=True)
class Update:
    before: Paper
    changes: Json
    source: str
    revised: bool


class Sorter:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.memory = Memory(index)
        self.new: dict[str, Paper] = {}
        self.updates: list[Update] = []
        self._repeated: dict[str, None] = {}

    def seen_before(self) -> list[Paper]:
        """The archive's papers that came again."""
        return list(filter(None, (self.memory.paper(paper) for paper in self._repeated if paper not in self.new)))

    def sort_out(self, dump: Dump, earlier: DumpRow | None = None) -> list[Outcome]:
        """`earlier` is the last file read under this name, which may have been this one, unfinished."""
        outcomes = {}
        # A notice may stand before the paper that it is about.
        in_turn = sorted(enumerate(dump.entries), key=lambda pair: bool(getattr(pair[1], "announces", None)))
        for place, entry in in_turn:
            if isinstance(entry, Record):
                tail = earlier.last_paper if earlier and earlier.last_place == place else None
                outcomes[place] = self._sort(entry, dump, tail, is_last=place == len(dump.entries) - 1)
            else:
                reason = entry.reason if isinstance(entry, Skip) else "it was not fetched"
                outcomes[place] = Outcome(entry.place, "skipped", reason)
        return [outcomes[place] for place in sorted(outcomes)]

    def _sort(self, record: Record, dump: Dump, tail: str | None, is_last: bool) -> Outcome:
        is_only_a_notice = record.announces and not record.notice
        if is_only_a_notice and (outcome := self._announce(record, dump)):
            return outcome
        paper, why = self._match(record, tail, is_last)
        if paper:
            return self._repeat(record, paper, why, dump)
        return self._announce(record, dump) or self._add(self._without_notice(record, dump), dump)

    def _announce(self, record: Record, dump: Dump) -> Outcome | None:
        """Marks the papers that a notice is about. None if the record is a paper after all."""
        said = record.announces
        if not said:
            return None
        papers = self.memory.named(said, record)
        if not said.is_sure:  # an earlier copy of the record itself is no paper that it could be about
            papers = [paper for paper in papers if record.notice or bare(paper.title) != bare(record.title)]
        if not said.notice and (papers or said.is_sure):
            return Outcome(record.place, "skipped", "it is an erratum or a correction, not a paper")
        for paper in papers:
            if gravest(paper.notice, said.notice) != paper.notice:
                self._update(paper, {"notice": said.notice}, dump, revised=False)
        if papers:
            return Outcome(
                record.place, "skipped", f'it is a notice; its paper is marked "{said.notice}"', papers[0].id
            )
        return (
            Outcome(record.place, "skipped", "it is a notice about a paper that is not here") if said.is_sure else None
        )

    def _match(self, record: Record, tail: str | None, is_last: bool) -> tuple[Paper | None, str]:
        if tail and (paper := self.memory.paper(tail)) and is_cut_from(paper.text, record.text):
            return paper, _COMPLETES
        for found_by, paper in self.memory.candidates(record):
            why = why_same(record, paper, found_by)
            if why or _agree(record, paper):
                if is_cut_from(record.abstract, paper.abstract) and (is_last or _breaks_off(record)):
                    return paper, _CUT_SHORT
                if is_cut_from(paper.abstract, record.abstract) and _breaks_off(paper) and not why:
                    return paper, _COMPLETES
            if why:
                return paper, why
        return None, ""

    def _without_notice(self, record: Record, dump: Dump) -> Record:
        """A text that comes under a second title, and is about neither, is the abstract of neither."""
        key = exact_keys(record).get("text") if record.title else None
        holders = map(self.memory.paper, self.memory.holders(key) if key else ())
        sharing = [paper for paper in holders if paper and share_a_notice(record, paper)]
        for paper in (paper for paper in sharing if bare(paper.abstract) == bare(record.abstract)):
            self._update(paper, dict.fromkeys(("abstract", "takeaway", "result")), dump, revised=False)
        return replace(record, abstract=None) if sharing else record

    def _update(self, paper: Paper, changes: Json, dump: Dump, revised: bool) -> None:
        self.memory.remember(replace(paper, **changes))
        self.updates.append(Update(paper, changes, dump.hash, revised))

    def _add(self, record: Record, dump: Dump) -> Outcome:
        unused = next(id_ for salt in count() if not self.memory.paper(id_ := paper_id(record, salt)))
        paper = Paper.from_json(record.to_json() | {"id": unused, "edition": dump.day, "source": dump.hash})
        self.new[paper.id] = paper
        self.memory.remember(paper)
        if record.replacement:
            return Outcome(record.place, "revised", "a new version of a paper older than this archive", paper.id)
        return Outcome(record.place, "new", paper=paper.id)

    def _repeat(self, record: Record, paper: Paper, why: str, dump: Dump) -> Outcome:
        if self._index.is_withdrawn(paper.id):
            return Outcome(record.place, "seen", f"withdrawn; {why}", paper.id)
        self._repeated[paper.id] = None
        # A backfill brings older versions, which must not replace the newer.
        is_partial = why == _CUT_SHORT or is_excerpt(record.abstract, paper.abstract)
        may_revise = why == _COMPLETES or (not is_partial and dump.day >= paper.edition)
        revision = self._revision(record, paper, retitle=record.replacement or why == _COMPLETES) if may_revise else {}
        changes = missing_facts(record, paper) | revision
        if not is_partial and is_excerpt(paper.abstract, record.abstract) and not _was_unfinished(paper, why):
            changes, revision = changes | {"abstract": record.abstract}, {}  # the fuller text wins, and is no news
            if len(record.authors) > len(paper.authors):
                changes["authors"] = record.authors
        if paper.replacement and paper.id in self.new and not record.replacement:
            self.new[paper.id] = paper = replace(paper, replacement=False)  # another source brings it as new
            self.memory.remember(paper)
            return Outcome(record.place, "new", paper=paper.id)
        if changes:
            self._update(paper, changes, dump, revised=bool(revision))
        return Outcome(record.place, "revised" if revision else "seen", why, paper.id)

    def _revision(self, record: Record, paper: Paper, retitle: bool) -> Json:
        """The texts that this paper has never had. Sources differ on titles, so a title alone is seldom a revision."""
        keys = exact_keys(record)
        unknown = {
            kind for kind in ("text", "title") if kind in keys and paper.id not in self.memory.holders(keys[kind])
        }
        is_changed = "text" in unknown and paper.abstract and is_revised(record, paper)
        changes: Json = {"abstract": record.abstract} if is_changed else {}
        if "title" in unknown and (changes or retitle):
            changes["title"] = record.title
        return changes


def missing_facts(record: Work, paper: Paper) -> Json:
    """What a repeat knows and the paper lacks."""
    facts = {name: value for name in _FILLABLE if (value := getattr(record, name)) and not getattr(paper, name)}
    facts |= _citation_facts(record, paper)
    if gravest(paper.notice, record.notice) != paper.notice:
        facts["notice"] = record.notice
    known_dois = (paper.doi or record.doi, *paper.other_dois)
    if dois := [doi for doi in (record.doi, *record.other_dois) if doi and doi not in known_dois]:
        facts["other_dois"] = (*paper.other_dois, *dois)
    known = set(map(link_key, all_links(paper)))
    unknown = [url for url in record.links if link_key(url) not in known]
    if links := [url for url in unknown if not (paper.links and "arxiv.org/" in url)]:
        facts["links"] = (*paper.links, *links)
    return facts


def _citation_facts(record: Work, paper: Paper) -> Json:
    """A journal's citation replaces a preprint server's, and a preprint takes nothing from a journal's."""
    was_preprint, is_preprint = "preprint" in paper.kinds, "preprint" in record.kinds
    kinds = {*paper.kinds, *record.kinds}
    if was_preprint and record.venue and not is_preprint:
        wanted = {name: getattr(record, name) for name in _CITATION}
        kinds.discard("preprint")
    elif is_preprint and paper.venue and not was_preprint:
        wanted = {}
        kinds.discard("preprint")
    else:
        wanted = {name: getattr(paper, name) or getattr(record, name) for name in _CITATION}
    wanted["kinds"] = in_order(kinds)
    wanted["guessed_kinds"] = in_order(kinds - {*paper.stated_kinds, *record.stated_kinds})
    return {name: value for name, value in wanted.items() if value != getattr(paper, name)}


def _agree(record: Work, paper: Work) -> bool:
    same_title = not record.title or not paper.title or record.title == paper.title
    return same_title and not have_other_ids(record, paper) and not have_other_authors(record, paper)


def _was_unfinished(paper: Paper, why: str) -> bool:
    """Whether it was read from a file that was still being written."""
    return why == _COMPLETES and not is_cut(paper.abstract or "")


def _breaks_off(work: Work) -> bool:
    return not (work.abstract or "").endswith((".", "!", "?", "。")) or (work.abstract or "").endswith("...")
