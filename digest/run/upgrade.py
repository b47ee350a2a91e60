"""Adds what an earlier release did not store. `archive/upgrade.py` takes out what it should not have."""

from digest.archive.events import UPGRADE, Event, PapersRegrouped, PaperUpdated, changing
from digest.archive.index import Index
from digest.config.home import Home
from digest.enrich.summaries import SUMMARY_FIELDS, summarise
from digest.runtime.progress import track

# So many old papers are given their subjects in one commit, each among the others.
PAPERS_AT_ONCE = 1500


def upgrades(index: Index, home: Home) -> list[Event]:
    """The next step, as one commit. No event if there is none."""
    return _remade_summaries(index) or _themes_in_the_outline(index, home) or _subjects_of_old_papers(index, home)


def _remade_summaries(index: Index) -> list[Event]:
    """For headlines that were cut out of clauses. The operator's corrections lie over these, and so they stay."""
    papers = map(summarise, track(index.with_old_headlines(), "Remaking headlines"))
    return [PaperUpdated(paper.id, UPGRADE, {name: vars(paper)[name] for name in SUMMARY_FIELDS}) for paper in papers]


def _themes_in_the_outline(index: Index, home: Home) -> list[Event]:
    themes = index.themes()
    old = [theme for theme in themes.values() if theme.subject and not theme.field]
    if not old:
        return []
    from digest.themes.upgrade import moved_over  # here, since it loads scikit-learn

    return list(changing(themes, sorted(moved_over(old, index, home), key=lambda theme: bool(theme.merged_into))))


def _subjects_of_old_papers(index: Index, home: Home) -> list[Event]:
    """Each keeps its heading. One that the operator moved gains only the theme above that."""
    papers = index.by_number(index.lacking("subjects", "listed", "held", "cut")[:PAPERS_AT_ONCE])
    if not papers:
        return []
    from digest.themes.assign import assign_themes

    themes, moved, ids = index.themes(), index.moved_by_hand(), {paper.id for paper in papers}
    others = [paper for paper in index.context() if paper.id not in ids][: PAPERS_AT_ONCE - len(papers)]
    grouping = assign_themes(papers, others, themes, index, home, papers[0].edition)
    found = {paper.id: paper.themes for paper in grouping.papers if paper.id not in moved}
    now = themes | {theme.id: theme for theme in grouping.themes}
    members = {}
    for paper in papers:
        own = [paper.theme, now[paper.theme].within] if paper.theme else []
        members[paper.id] = [theme for theme in (*own, *found.get(paper.id, ())) if theme]
    return [*changing(themes, grouping.themes), PapersRegrouped({}, members)]
