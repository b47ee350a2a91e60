"""After papers are published: brings names, topics and trends up to date with them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from digest.archive.events import Event, Reviewed, TopicFilled, TrendsMarked, changing
from digest.archive.index import Index
from digest.archive.papers import Unreviewed
from digest.archive.subjects import Activity
from digest.model import Theme
from digest.runtime.cores import SecondCore


def review(index: Index, second_core: SecondCore) -> list[Event]:
    """No event if nothing has changed. An archive from before topics is reviewed as a whole."""
    fresh, merges = index.unreviewed(), [*_merged_twins(index.themes()), *_merged_twins(index.topics())]
    if not (fresh or merges or index.have_counts_changed()):
        return []
    return merges or _reviewed(index, fresh, second_core)


def _merged_twins(subjects: Mapping[str, Theme]) -> Iterator[Event]:
    """Two clones that both ran may each have founded a theme or topic for one subject. The older stands."""
    first: dict[object, Theme] = {}
    for subject in sorted(subjects.values(), key=lambda subject: (subject.founded_on, subject.id)):
        if subject.phrases and not (subject.merged_into or subject.has_operators_name):
            keys = (subject.name.lower(), frozenset(key.replace(" ", "") for key in subject.phrases))
            if twin := next((first[key] for key in keys if key in first), None):
                yield from changing(subjects, [replace(subject, merged_into=twin.id)])
            else:
                first |= dict.fromkeys(keys, subject)


def _reviewed(index: Index, fresh: Sequence[Unreviewed], second_core: SecondCore) -> list[Event]:
    from digest.themes.trends import find_marks

    themes = index.activity("theme")
    latest = sorted(map(max, themes.values()))[-1:]
    events = list(_names_and_topics(index, fresh, themes, latest[0])) if fresh else []
    with index.supposing(events):
        topics = index.activity("topic")
    days = sorted({*(paper.edition for paper in fresh), *latest})
    marks = second_core.submit(partial(find_marks, themes, topics, days))()
    return [*events, *(TrendsMarked(*marked) for marked in marks.items()), Reviewed()]


def _names_and_topics(index: Index, fresh: Sequence[Unreviewed], themes: Activity, day: str) -> Iterator[Event]:
    from digest.themes.corpus import Corpus
    from digest.themes.revise import have_grown, revise_names
    from digest.themes.topics import TopicFinder

    corpus = Corpus(index)
    grown = have_grown(themes, Counter(paper.theme for paper in fresh))
    yield from changing(index.themes(), revise_names(index, corpus, grown, day))
    finder = TopicFinder(index, corpus, corpus.rows_of(paper.number for paper in fresh), day)
    gained = finder.run(index.size())
    yield from changing(index.topics(), finder.changed.values())
    yield from (TopicFilled(topic, dict(papers)) for topic, papers in gained.items())
