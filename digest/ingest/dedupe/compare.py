"""Decides whether a record and a known paper are one work.

It errs towards keeping both: to drop a real paper is worse than to show a repeat.
"""

import re
import unicodedata
from difflib import SequenceMatcher

from digest.ingest.cleaning.boilerplate import is_on_the_subject
from digest.ingest.dedupe.fingerprints import bare, bare_words, trigrams
from digest.ingest.dedupe.look_alikes import swap_a_title_word, swap_their_subject, title_their_own_subjects
from digest.model import Work
from digest.text.forms import folded_words
from digest.text.keys import stem
from digest.text.kinds import PREPRINT_DOI
from digest.text.people import family_and_given
from digest.text.terms import is_english
from digest.text.vocabulary import STOP_WORDS
from digest.text.words import is_cut, sentences

# The share of word trigrams (Jaccard) from which two abstracts are one paper: with nothing else to go by, under
# one title, and where the titles speak against it. Sister papers written from one template reach about 0.45.
SAME_PAPER = 0.5
SAME_PAPER_SAME_TITLE = 0.1
SAME_PAPER_IN_DOUBT = 0.75
SAME_PAPER_AS_PREPRINT = 0.4
# An abstract that was written anew keeps this share of its content words. Another paper's of the field has fewer.
REWRITTEN = 0.25
LONGEST_TEASER = 400
DISTINCTIVE_TITLE_WORDS = 3
# In words. A shorter text under two titles may be a publisher's "No abstract is available".
LONGEST_STOCK_TEXT = 25
SHORTEST_MAIN_TITLE, ALIKE_TITLES = 20, 0.93

_IDS = {"arxiv": "arXiv id", "pmid": "PubMed id", "doi": "DOI"}
_NUMBER = re.compile(r"\d+|[ivx]{1,4}")
# What `bare` drops, though it tells titles apart: "CD4+" and "CD4-", "x < 1" and "x > 1", "C#".
_SIGN = re.compile(r"[+#<>±≤≥]|(?<=\w)[-\u2212](?=[ )/,]|$)(?! and | or )|(?<=[ (])[-\u2212](?=[\d)])")


def why_same(record: Work, paper: Work, found_by: str) -> str | None:
    """The evidence that the two are one work, or None."""
    titled = bool(record.title and paper.title)
    same_title = titled and bare(record.title) == bare(paper.title) and _signs(record) == _signs(paper)
    other_title = titled and not same_title
    if record.doi in paper.other_dois or paper.doi in record.other_dois:
        return "a preprint and its journal version"
    overlap = text_overlap(record, paper)
    has_an_excerpt = is_excerpt(record.abstract, paper.abstract) or is_excerpt(paper.abstract, record.abstract)
    if found_by in _IDS:
        is_one = same_title and (has_an_excerpt or len(_words(record.title)) >= DISTINCTIVE_TITLE_WORDS)
        return f"same {_IDS[found_by]}" if is_one or _id_holds(record, paper, found_by, other_title) else None
    if overlap >= SAME_PAPER_SAME_TITLE and _are_versions(record, paper, overlap, same_title):
        return "a preprint and its journal version"
    is_short = len(bare_words(record.abstract or "")) < LONGEST_STOCK_TEXT
    # One database names a group, and another its members. That does not outweigh a title and a whole text.
    is_copy = same_title and overlap >= SAME_PAPER_IN_DOUBT and not share_a_notice(record, paper)
    if have_other_ids(record, paper) or (have_other_authors(record, paper) and not is_copy):
        return None
    if other_title and (is_short or share_a_notice(record, paper)):
        return None
    if other_title and (_are_numbered_apart(record, paper) or swap_a_title_word(record, paper)):
        return None
    if found_by == "text":
        return "same text"
    if same_title and has_an_excerpt and _title_suffices(record, paper):
        return "same title"
    if not (record.abstract and paper.abstract):
        return "same title" if same_title and _title_suffices(record, paper) else None
    if other_title and bare(record.title) == bare(paper.title):  # they differ by a sign, as sister papers do
        return None
    needed = SAME_PAPER_SAME_TITLE if same_title else SAME_PAPER_IN_DOUBT if other_title else SAME_PAPER
    if overlap < needed or (not same_title and _share_only_boilerplate(record.abstract, paper.abstract)):
        return None
    return None if swap_their_subject(record, paper, years_only=same_title) else f"{overlap:.0%} the same text"


def _id_holds(record: Work, paper: Work, kind: str, other_title: bool) -> bool:
    """An id is strong evidence, but not against the text: a supplement has one DOI, and a link may be wrong."""
    if other_title and kind == "doi" and _differ(record.pmid, paper.pmid):
        return False
    if text_overlap(record, paper) >= SAME_PAPER_SAME_TITLE:
        are_sisters = swap_a_title_word(record, paper) and title_their_own_subjects(record, paper)
        return not (other_title and (have_other_authors(record, paper) or (kind == "doi" and are_sisters)))
    if other_title and _titles_agree(record, paper) and not swap_a_title_word(record, paper):
        return not are_unrelated(record, paper) or not have_other_authors(record, paper)
    if other_title and (kind == "doi" or have_other_authors(record, paper)):
        return False
    if record.abstract and paper.abstract:
        return not are_unrelated(record, paper)
    return not (other_title and _words(record.text).isdisjoint(_words(paper.text)))


def are_unrelated(one: Work, other: Work) -> bool:
    """Whether two abstracts in one language share less of their words than any rewriting does."""
    texts = [work.abstract or "" for work in (one, other)]
    if not all(texts) or len({is_english(list(bare_words(text))) for text in texts}) > 1:
        return False
    shorter, longer = sorted(map(_words, texts), key=len)
    return len(shorter & longer) < REWRITTEN * len(shorter)


def text_overlap(one: Work, other: Work) -> float:
    return _jaccard(trigrams(one.abstract or ""), trigrams(other.abstract or ""))


def have_other_ids(one: Work, other: Work) -> bool:
    return _differ(one.arxiv, other.arxiv) or _differ(one.doi, other.doi) or _differ(one.pmid, other.pmid)


def have_other_authors(one: Work, other: Work) -> bool:
    """Whether both name authors, and no family name of either stands among the other's names."""

    def spelled(name: str) -> str:
        return re.sub("(?<=[aou])e", "", "".join(folded_words(name)))  # "Müller" and "Mueller"

    def families(work: Work) -> set[str]:
        return {spelled(family_and_given(name)[0]) for name in work.authors[:100]}

    def names(work: Work) -> set[str]:
        parts = {spelled(word) for name in work.authors[:100] for word in bare_words(name) if len(word) > 1}
        return families(work) | parts

    is_shared = families(one) & names(other) or families(other) & names(one)
    return bool(one.authors and other.authors and not is_shared)


def _signs(work: Work) -> list[str]:
    """A title's signs, and its vowel marks in scripts such as Devanagari and Thai. Latin accents are only spelling."""
    title = unicodedata.normalize("NFKD", work.title or "")
    marks = [sign for sign in title if sign > "\u036f" and unicodedata.category(sign).startswith("M")]
    return [sign.replace("\u2212", "-") for sign in _SIGN.findall(title)] + marks


def share_a_notice(record: Work, paper: Work) -> bool:
    """Whether the record's text, which the paper has or once had much of, is about neither of their titles."""
    titles = [_words(work.title) for work in (record, paper)]
    is_foreign = (len(title) >= 2 and not is_on_the_subject(" ".join(title), record.abstract or "") for title in titles)
    return all(is_foreign) and _jaccard(*titles) < 0.5


def _titles_agree(one: Work, other: Work) -> bool:
    """One database drops the subtitle, and another adds a translation."""
    shorter, longer = sorted((bare(one.title), bare(other.title)), key=len)
    is_within = len(shorter) >= SHORTEST_MAIN_TITLE and shorter in longer
    is_alike = SequenceMatcher(None, shorter, longer).ratio() >= ALIKE_TITLES
    return not _are_numbered_apart(one, other) and (is_within or is_alike)


def _are_numbered_apart(one: Work, other: Work) -> bool:
    numbers = [{word for word in bare_words(work.title or "") if _NUMBER.fullmatch(word)} for work in (one, other)]
    return all(numbers) and numbers[0] != numbers[1]


def _are_versions(one: Work, other: Work, overlap: float, same_title: bool) -> bool:
    """Under two ids, and often two titles: it takes the same authors, and much of the same text."""
    if one.doi == other.doi or _differ(one.arxiv, other.arxiv) or not (_is_preprint(one) or _is_preprint(other)):
        return False
    families = [{bare(family_and_given(name)[0]) for name in work.authors} for work in (one, other)]
    if len(families[0] & families[1]) * 2 < max(1, *map(len, families)) or _are_numbered_apart(one, other):
        return False
    if swap_a_title_word(one, other) and title_their_own_subjects(one, other):
        return False
    one_is_preprint = _is_preprint(one) != _is_preprint(other)
    needed = SAME_PAPER_SAME_TITLE if same_title else SAME_PAPER_AS_PREPRINT
    return overlap >= (needed if one_is_preprint else SAME_PAPER_IN_DOUBT) and not share_a_notice(one, other)


def _is_preprint(work: Work) -> bool:
    return "preprint" in work.kinds or bool(PREPRINT_DOI.match(work.doi) if work.doi else work.arxiv)


def _title_suffices(record: Work, paper: Work) -> bool:
    """Many papers are called "Editorial" or "Letter to the editor", so under such a title all else must agree."""
    if _differ(record.volume, paper.volume) or _are_years_apart(record, paper):
        return False
    if len(_words(record.title)) >= DISTINCTIVE_TITLE_WORDS:
        return True
    links_differ = record.links and paper.links and set(record.links).isdisjoint(paper.links)
    dates_differ = record.date and paper.date and not (record.date in paper.date or paper.date in record.date)
    is_long = len(bare_words(record.title or "")) > DISTINCTIVE_TITLE_WORDS
    return not (links_differ or dates_differ) and (is_long or not (record.abstract or paper.abstract))


def _are_years_apart(one: Work, other: Work) -> bool:
    """A journal may print a paper in the year after it was online, and long after its preprint."""
    years = [int(year[0]) for work in (one, other) if (year := re.match(r"\d{4}", work.date or ""))]
    if len(years) < 2 or _is_preprint(one) != _is_preprint(other):
        return False
    in_other_venues = _differ(bare(one.venue)[:1], bare(other.venue)[:1])  # a name may be abbreviated
    return abs(years[0] - years[1]) > (0 if in_other_venues else 1)


def is_cut_from(part: str | None, whole: str | None) -> bool:
    start, complete = bare(part), bare(whole)
    return bool(start) and len(start) < len(complete) and complete.startswith(start)


def is_excerpt(text: str | None, fuller: str | None) -> bool:
    """Whether a text only stands in for the other: a snippet with its ellipsis, or a teaser of a sentence or two."""
    if not (text and fuller):
        return False
    if is_cut(text):
        return len(fuller.strip(".… ")) > len(text.strip(".… "))
    return len(text) < min(LONGEST_TEASER, len(fuller) / 2) and len(sentences(text)) <= 2 and not is_cut(fuller)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _jaccard(one: frozenset[object], other: frozenset[object]) -> float:
    return len(one & other) / (len(one | other) or 1)


def _words(*texts: str | None) -> frozenset[str]:
    return frozenset(stem(word) for text in texts for word in bare_words(text or "") if word not in STOP_WORDS)


def _share_only_boilerplate(one: str, other: str) -> bool:
    """Whether each text has a subject of its own beside what they share.

    What a revision rewrites is still about the rest of the abstract. Under a shared licence or funding notice,
    each text's own sentences use words that the other never does.
    """
    return _has_own_subject(one, other) and _has_own_subject(other, one)


def _has_own_subject(text: str, other: str) -> bool:
    known = trigrams(other)
    own = [s for s in sentences(text) if len(trigrams(s) & known) < 0.8 * len(trigrams(s)) and "://" not in s]
    own_words = _words(*own)
    foreign = own_words - _words(other)
    return len(foreign) >= 3 and len(foreign) >= 0.6 * len(own_words)
