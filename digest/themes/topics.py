"""Finds topics, and the papers of each.

A topic is a phrase, and its papers are those that are about it. A paper belongs the more strongly, the likelier that
is and the rarer and clearer the phrase. The next topic is the phrase that would say most about papers that their
present topics say little of. It then gathers its papers from the whole corpus.
"""

import heapq
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from digest.archive.index import Index
from digest.archive.periods import days_after
from digest.archive.subjects import TOPICS_A_PAPER
from digest.model import PINNED, Theme, Topic, new_id
from digest.text.keys import bare_name
from digest.text.mentions import mentions
from digest.themes.analysis import candidates
from digest.themes.corpus import Corpus, Twins
from digest.themes.names import is_name, keys_of, without_vaguer_words
from digest.themes.usage import ABOUT, Rows, Use, Values

# topics <= MOST_TOPICS * papers ** GROWTH. Past ORDINARY_TOPICS, only new subjects get one.
MOST_TOPICS, ORDINARY_TOPICS, GROWTH = 11.0, 10.6, 0.38
# A topic starts with FEWEST_PAPERS, or a HANDFUL in a LARGE_ARCHIVE. A term of art needs one fewer.
FEWEST_PAPERS, HANDFUL, LARGE_ARCHIVE = 3, 5, 2000
# A topic that an editor would not name so, as earlier releases made them, goes on at this share of its strength.
UNCLEAR = 0.3
# A phrase that more of the papers are about is the field, not a topic in it. Among few papers, any share will do.
BROADEST, ALWAYS_NARROW = 0.3, 20
# So is one that this share of the papers mention, mostly in passing, as they do "machine learning".
COMMON = 0.04
# A term of art is seldom used in passing, so a lower chance will do than for other phrases.
ABOUT_A_TERM = 0.06
# Above 1, so that a paper's first topic is rather a sure one than a rare one.
CHANCE_POWER = 1.3
# In bits: about what one paper gains from a fitting topic.
LEAST_GAIN = 1.0
# A subject is new if this share of its papers came within so many days, and they are clearly about it.
NEW_SHARE, NEW_DAYS, NEW_KEYNESS = 0.7, 14, 0.4
# A phrase repeats a topic if shared papers >= INSIDE * the phrase's, and >= MOST_OF * the topic's.
INSIDE, MOST_OF = 0.8, 0.6
# Topics are sought in the phrases of so many of the latest papers.
PAPERS_READ = 3000


@dataclass(frozen=True)
class Claim:
    rows: Rows
    strengths: Values


class TopicFinder:
    def __init__(self, index: Index, corpus: Corpus, fresh: Rows) -> None:
        self._corpus, self._fresh, self._day = corpus, fresh, corpus.days[-1]
        self._topics = index.topics()
        self._keys = candidates(index, corpus.papers(fresh[-PAPERS_READ:]), corpus.glossary)
        self._phrases = {topic.id: keys_of(topic, corpus.glossary) for topic in self._topics.values()}
        self._usage = corpus.usage
        self._paper_topics = _PaperTopics(index, corpus)
        self._is_fresh = np.isin(np.arange(corpus.size), fresh)
        self._is_recent = corpus.editions >= bisect_right(corpus.days, days_after(self._day, -NEW_DAYS))
        self._themes = {bare_name(theme.name) for theme in index.themes().values() if theme.is_shown}
        self.changed: dict[str, Theme] = {}

    def run(self, papers_ever: int) -> Mapping[str, Mapping[str, float]]:
        """The papers that each topic gains."""
        for topic, keys in self._phrases.items():
            claim = self._claim(keys)
            is_fresh = self._is_fresh[claim.rows]
            self._paper_topics.offer(topic, Claim(claim.rows[is_fresh], claim.strengths[is_fresh]))
        self._follow_pins()
        twins = Twins(self._corpus, self._phrases)
        self._merge_spelled_out()
        fitting = [key for key in self._keys if self._may_be_topic(key) and not self._join_twin(key, twins)]
        if self._usage.count < LARGE_ARCHIVE:
            fitting = without_vaguer_words(fitting, self._usage)
        unclear = sum(not self._is_name(keys[0]) for keys in self._phrases.values() if keys)
        new_subjects = [key for key in fitting if self._is_new(key)]
        self._found_up_to(MOST_TOPICS * papers_ever**GROWTH + unclear, new_subjects, twins)
        self._found_up_to(ORDINARY_TOPICS * papers_ever**GROWTH + unclear, fitting, twins)
        return self._paper_topics.gained()

    def _found_up_to(self, most_topics: float, keys: Sequence[str], twins: Twins) -> None:
        by_gain = self._by_gain(keys)
        while len(self._phrases) + 1 <= most_topics:
            key = next(by_gain, None)
            if not key:
                return
            if not self._join_twin(key, twins):
                self._found(key, twins)

    def _claim(self, keys: Sequence[str]) -> Claim:
        use = self._usage.of(*keys)
        if not len(use.rows):
            return Claim(use.rows, np.zeros(0))
        is_about = use.chances >= (ABOUT_A_TERM if keys[0] in self._corpus.outline.terms_of_art else ABOUT)
        bits = math.log2(1 + self._usage.count / use.chances.sum())
        clear = 1 if self._is_name(keys[0]) else UNCLEAR
        return Claim(use.rows[is_about], (use.chances[is_about] ** CHANCE_POWER * bits * clear).round(1))

    def _may_be_topic(self, key: str) -> bool:
        count = self._usage.count
        fewest = FEWEST_PAPERS if count < LARGE_ARCHIVE else HANDFUL
        if key in self._corpus.outline.terms_of_art:
            fewest -= 1
        use = self._usage.of(key)
        is_background = len(use.rows) > max(ALWAYS_NARROW, COMMON * count) and use.keyness < NEW_KEYNESS
        if is_background or not self._is_name(key):
            return False
        return fewest <= len(self._claim([key]).rows) <= max(ALWAYS_NARROW, BROADEST * count)

    def _is_name(self, key: str) -> bool:
        return is_name(key, self._usage.of(key), self._corpus.outline)

    def _is_new(self, key: str) -> bool:
        use: Use = self._usage.of(key)
        recent = use.about[self._is_recent[use.about]]
        if use.keyness < NEW_KEYNESS or len(recent) < max(HANDFUL, NEW_SHARE * len(use.about)):
            return False
        # While the archive is young, everything came lately.
        return bool(recent[0] > self._usage.count / 2)

    def _by_gain(self, keys: Sequence[str]) -> Iterator[str]:
        """The greatest first. A gain only shrinks as others are chosen, so few must be worked out again."""
        queue = [(-math.inf, key) for key in keys]
        while queue:
            key = heapq.heappop(queue)[1]
            claim = self._claim([key])
            gain = self._paper_topics.gain(claim)
            if gain < LEAST_GAIN:
                continue
            if queue and gain < -queue[0][0]:
                heapq.heappush(queue, (-gain, key))
            elif not self._paper_topics.has_topic_like(claim):
                yield key

    def _found(self, key: str, twins: Twins) -> None:
        """Founds a topic for this phrase, unless a theme has its name, or it is a modifier such as "low-light"."""
        name = self._corpus.name_for(key)
        topic = Topic(id=new_id("topic", key, self._phrases), name=name, subject=name, phrases=(key,))
        is_modifier = " " not in name and "-" in name and self._usage.of(key).ends_run < 0.6
        if bare_name(name) not in self._themes and not is_modifier:
            self.changed[topic.id] = replace(topic, founded_on=self._day)
            self._phrases[topic.id] = (key,)
            self._paper_topics.offer(topic.id, self._claim([key]))
            twins.add(topic.id, key)

    def _join_twin(self, key: str, twins: Twins) -> bool:
        """Makes the phrase another spelling of the topic that it names, if there is one."""
        topic = twins.topic_of(key)
        if topic and key not in self._phrases[topic]:
            self._phrases[topic] += (key,)
            self.changed[topic] = replace(self.changed.get(topic) or self._topics[topic], phrases=self._phrases[topic])
            self._paper_topics.offer(topic, self._claim(self._phrases[topic]))
        return bool(topic)

    def _merge_spelled_out(self) -> None:
        """A topic may have been founded for an abbreviation before any paper had spelled it out."""
        first: dict[str, str] = {}
        for topic in sorted(self._topics.values(), key=lambda topic: (not topic.is_edited, -len(topic.name))):
            for key in self._phrases[topic.id][:1] if not topic.merged_into else ():
                if first.setdefault(key, topic.id) != topic.id and not topic.is_edited:
                    self.changed[topic.id] = replace(topic, merged_into=first[key])

    def _follow_pins(self) -> None:
        pinned = [topic for topic in self._topics.values() if topic.pinned]
        texts = {paper.id: paper.text for paper in self._corpus.papers(self._fresh)} if pinned else {}
        ids = self._corpus.ids(self._fresh) if pinned else {}
        for topic in pinned:
            rows = [row for row, paper in ids.items() if any(mentions(texts[paper], word) for word in topic.pinned)]
            self._paper_topics.offer(topic.id, Claim(np.array(rows, np.intp), np.full(len(rows), PINNED)))


class _PaperTopics:
    """Each paper's strongest topics, as they are stored and as they change today."""

    def __init__(self, index: Index, corpus: Corpus) -> None:
        self._corpus = corpus
        self._places: defaultdict[str, int] = defaultdict(lambda: len(self._places))
        self._topics = np.full((corpus.size, TOPICS_A_PAPER), -1)
        self._strengths = np.zeros(self._topics.shape)
        self._is_gained = np.zeros(self._topics.shape, bool)
        numbers, topics, strengths = index.memberships(int(corpus.numbers[0]))
        rows = corpus.numbers.searchsorted(np.array(numbers, np.intp))
        slots = np.arange(len(rows)) - rows.searchsorted(rows)
        self._topics[rows, slots] = [self._places[topic] for topic in topics]
        self._strengths[rows, slots] = strengths

    def gain(self, claim: Claim) -> float:
        return float((claim.strengths - self._strengths[claim.rows].max(axis=1)).clip(min=0).sum())

    def has_topic_like(self, claim: Claim) -> bool:
        shared = np.bincount(self._topics[claim.rows].ravel() + 1)[1:]
        near = np.flatnonzero(shared >= INSIDE * len(claim.rows))
        return any(shared[place] >= MOST_OF * (self._topics == place).sum() for place in near)

    def offer(self, topic: str, claim: Claim) -> None:
        """Each paper takes the topic in place of its weakest, if it is stronger."""
        has_it = self._topics[claim.rows] == self._places[topic]
        slots = np.where(has_it, -1, self._strengths[claim.rows]).argmin(axis=1)
        taken = claim.strengths > self._strengths[claim.rows, slots]
        taken &= ~has_it.any(axis=1) | (claim.strengths == PINNED)
        at = claim.rows[taken], slots[taken]
        self._topics[at] = self._places[topic]
        self._strengths[at] = claim.strengths[taken]
        self._is_gained[at] = True

    def gained(self) -> dict[str, dict[str, float]]:
        topics, found = list(self._places), defaultdict[str, dict[str, float]](dict)
        ids = self._corpus.ids(np.flatnonzero(self._is_gained.any(axis=1)))
        for row, slot in np.argwhere(self._is_gained):
            found[topics[self._topics[row, slot]]][ids[row]] = float(self._strengths[row, slot])
        return dict(sorted(found.items()))
