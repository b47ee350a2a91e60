"""After papers are published: brings topics and trends up to date with them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from digest.archive.events import Event, Reviewed, TopicFilled, TrendsMarked, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.model import Theme
from digest.text.keys import bare_name
from digest.themes.trends import find_movements


def review(index: Index, home: Home) -> list[Event]:
    """The next thing that is left to do, as one commit. No event if there is none."""
    themes, topics = index.themes(), index.topics()
    if tidying := [*_merged_twins(themes), *_merged_twins(topics), *_giving_way(topics, themes, index.with_pages())]:
        return tidying
    if fresh := index.lacking("topics", "listed"):
        return list(_topics(index, home, fresh))
    changed = index.lacking_trends()
    return (
        [TrendsMarked(period, movements) for period, movements in find_movements(index, changed).items()]
        if changed
        else []
    )


def _merged_twins(subjects: Mapping[str, Theme]) -> Iterator[Event]:
    """Two clones that both ran may each have founded a theme or topic for one subject. The older stands."""
    first: dict[object, Theme] = {}
    for subject in sorted(subjects.values(), key=lambda subject: (subject.founded_on, subject.id)):
        if (subject.phrases or subject.about) and not (subject.merged_into or subject.has_operators_name):
            keys = (subject.name.lower(), frozenset(key.replace(" ", "") for key in subject.phrases) or subject.id)
            if twin := next((first[key] for key in keys if key in first), None):
                yield from changing(subjects, [replace(subject, merged_into=twin.id)])
            else:
                first |= dict.fromkeys(keys, subject)


def _giving_way(topics: Mapping[str, Theme], themes: Mapping[str, Theme], with_pages: set[str]) -> Iterator[Event]:
    """A topic is not shown beside a theme of the same name."""
    names = {bare_name(theme.name): theme.id for theme in themes.values() if theme.is_shown and theme.id in with_pages}
    unmerged = (topic for topic in topics.values() if not topic.merged_into)
    return changing(topics, (replace(topic, shown_as=names.get(bare_name(topic.name), "")) for topic in unmerged))


def _topics(index: Index, home: Home, fresh: Sequence[int]) -> Iterator[Event]:
    from digest.themes.corpus import Corpus  # here, so that a quiet run does not load numpy
    from digest.themes.topics import TopicFinder

    corpus = Corpus(index, home)
    finder = TopicFinder(index, corpus, corpus.rows_of(fresh))
    gained = finder.run(index.size())
    yield from changing(index.topics(), finder.changed.values())
    yield from (TopicFilled(topic, dict(papers)) for topic, papers in gained.items())
    yield Reviewed()
