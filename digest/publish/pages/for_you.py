"""What `site/js/for-you.js` needs to rank the latest editions in the reader's browser."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from digest.archive.periods import Day
from digest.model import Paper, Theme
from digest.publish.incremental.targets import File, Target, json_file
from digest.publish.layout import page
from digest.publish.publication import Publication
from digest.publish.views import Card
from digest.text.forms import DIGITS, folded_words, term_hash
from digest.text.keys import root
from digest.text.vocabulary import STOP_WORDS

EDITIONS = 7
TERMS_A_PAPER = 46
TOPICS_OFFERED = 12
# A word that opens the text counts for three, and one that comes so many words later for two.
OPENING_WORDS = 12


def targets(publication: Publication) -> Iterator[Target]:
    days = publication.days[-EDITIONS:]
    for day in days:
        topics = publication.inputs.topics[day]
        inputs = publication.inputs.issue(Day(day)), topics, publication.inputs.subjects(topics)
        yield Target(f"for-you/{day}", inputs, partial(_edition, publication, day))
    yield Target("for-you", publication.inputs.anything, partial(_index, publication, days))
    new_file = _new_file_link(publication)
    interests = partial(page, publication, "interests/", "interests", "Your interests", new_file=new_file)
    yield Target(f"interests {new_file}", [], interests)


def _index(publication: Publication, days: list[str]) -> File:
    recent = publication.totals("topic", min(days, default=""))
    topics = [topic for topic, _ in publication.listed("topic") if topic.id in recent and not topic.muted]
    topics.sort(key=lambda topic: -recent[topic.id])
    offered = [(topic.id, topic.name) for topic in topics[:TOPICS_OFFERED]]
    return json_file("for-you/index.json", {"days": days, "offered": offered, "merged": publication.merges})


def _new_file_link(publication: Publication) -> str:
    """GitHub's form for a new file in the home, where the home is a repository there."""
    repository = publication.site.repository or os.environ.get("GITHUB_REPOSITORY")
    branch = os.environ.get("BRANCH") or os.environ.get("GITHUB_REF_NAME") or "main"
    return f"https://github.com/{repository}/new/{branch}" if repository else ""


def _edition(publication: Publication, day: str) -> File:
    listed = list(publication.archive.listed(day, day))
    terms = strongest_terms([paper.text for paper in listed])
    shown = {Card(p): own for p, own in zip(listed, terms, strict=True) if not (p.notice or publication.is_muted(p))}
    subjects = {card: _subjects_of(publication, card.paper) for card in shown}
    names = {subject.id: subject.name for own in subjects.values() for subject in own}
    places = {subject: place for place, subject in enumerate(names)}
    papers = [
        (card.paper.id, card.headline, card.sign, [places[subject.id] for subject in subjects[card]], shown[card])
        for card in shown
    ]
    return json_file(f"for-you/{day}.json", {"subjects": list(names.items()), "papers": papers})


def _subjects_of(publication: Publication, paper: Paper) -> list[Theme]:
    """Its themes and topics, as their pages list it."""
    subjects = (publication.subjects[subject] for subject in (*paper.themes, *paper.topics))
    return [subject for subject in subjects if subject.is_shown and not subject.muted]


def strongest_terms(texts: Sequence[str]) -> Iterator[str]:
    """For each text. A term is three digits, and its count one more."""
    counts = list(map(_counts, texts))
    holders = Counter(term for count in counts for term in count)
    # A term that only one paper has is mostly a name of its own, so it must not crowd out the others.
    rarity = {term: math.log(1 + len(texts) / n) * (0.4 if n == 1 else 1) for term, n in holders.items()}
    for count in counts:
        best = sorted(count.items(), key=lambda item: -(1 + math.log(item[1])) * rarity[item[0]])[:TERMS_A_PAPER]
        numbers = (term_hash(term) % 64**3 * 64 + min(63, round(3 * n)) for term, n in best)
        yield "".join(DIGITS[number >> shift & 63] for number in numbers for shift in (18, 12, 6, 0))


def _counts(text: str) -> dict[str, float]:
    counts: dict[str, float] = {}
    content = (word for word in folded_words(text) if word not in STOP_WORDS and not word.isdigit())
    for place, term in enumerate(map(root, content)):
        counts[term] = counts.get(term, 0) + 1 + 2 / (1 + place / OPENING_WORDS)
    return counts
