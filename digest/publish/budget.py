"""Which editions are slimmed, so that the site keeps within `[site] max_mb`.

That depends on the archive and the settings alone, so a build from nothing slims the same ones.
"""

from digest.archive.periods import days_after
from digest.publish.publication import Publication

# In bytes, from a year of arXiv: a paper and an edition, in full and slim, with their share of search and the weeks.
FULL_PAPER, SLIM_PAPER = 7700, 2100
FULL_EDITION, SLIM_EDITION = 40_000, 30_000
# The most that the page and feeds of a theme or topic take on average, and what each of their papers adds until then.
SUBJECT, PAPER_IN_SUBJECTS = 80_000, 6000


def last_slim_day(publication: Publication, excess: int = 0) -> str:
    """Empty if none is. The latest never is. `excess` is by how many bytes an estimate has proved too low."""
    site, days = publication.site, publication.days
    by_age = days_after(days[-1], -site.full_days) if site.full_days and days else ""
    if not site.max_mb:
        return by_age
    papers = sum(publication.sizes.values())
    size = excess + papers * FULL_PAPER + len(days) * FULL_EDITION
    size += min(len(publication.subjects) * SUBJECT, papers * PAPER_IN_SUBJECTS)
    by_size = ""
    for day in days[:-1]:
        if size <= site.max_mb * 10**6:
            break
        size -= publication.sizes[day] * (FULL_PAPER - SLIM_PAPER) + FULL_EDITION - SLIM_EDITION
        by_size = day
    return max(by_age, by_size)
