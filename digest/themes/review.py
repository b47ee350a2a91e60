"""After papers are published: brings topics and trends up to date with them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from digest.archive.events import Event, Reviewed, TopicFilled, TrendsMarked, changing
from digest.archive.index import Index
from digest.archive.papers import Unreviewed
from digest.config.home import Home
from digest.model import Theme


def review(index: Index, home: Home) -> list[Event]:
    """The next thing that is left to do, as one commit. No event if there is none."""
    held, topics = index.held_themes(), index.topics()
    themes = {theme.id: theme for theme in index.themes().values() if theme.id not in held}
    if old := [theme for theme in themes.values() if theme.subject and not theme.field]:
        from digest.themes.upgrade import moved_over

        return list(changing(themes, sorted(moved_over(old, index, home), key=lambda t: bool(t.merged_into))))
    if tidying := [*_merged_twins(themes), *_merged_twins(topics), *_giving_way(topics, themes)]:
        return tidying
    fresh = index.unreviewed()
    return list(_topics_and_trends(index, home, themes, fresh)) if fresh or index.have_counts_changed() else []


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


def _giving_way(topics: Mapping[str, Theme], themes: Mapping[str, Theme]) -> Iterator[Event]:
    """A topic is not shown beside a theme of the same name."""
    names = {theme.bare_name: theme.id for theme in themes.values() if theme.stands}
    standing = (topic for topic in topics.values() if not topic.merged_into)
    return changing(topics, (replace(topic, shown_as=names.get(topic.bare_name, "")) for topic in standing))


def _topics_and_trends(
    index: Index, home: Home, themes: dict[str, Theme], fresh: Sequence[Unreviewed]
) -> Iterator[Event]:
    from digest.themes.corpus import Corpus
    from digest.themes.topics import TopicFinder
    from digest.themes.trends import find_marks

    corpus, topics = Corpus(index, home), index.topics()
    if fresh:
        finder = TopicFinder(index, corpus, corpus.rows_of(paper.number for paper in fresh))
        gained = finder.run(index.size())
        yield from changing(topics, finder.changed.values())
        yield from (TopicFilled(topic, dict(papers)) for topic, papers in gained.items())
        topics |= finder.changed
    marks = find_marks(index, corpus, themes | topics, {paper.edition for paper in fresh})
    yield from (TrendsMarked(period, marked) for period, marked in marks.items())
    yield Reviewed()
