"""Which editions are slimmed, so that the site keeps within `[site] max_mb`.

That is estimated before the build, from the archive and the settings alone, so a build from nothing slims the same.
"""

from statistics import fmean

from digest.archive.periods import days_after
from digest.publish.publication import Publication

# In bytes, a little above those of a year of arXiv. Each has its share of search and of the weeks.
FULL_PAPER, SLIM_PAPER = 3000, 2300
FULL_EDITION, SLIM_EDITION = 40_000, 30_000
SUBJECT, PAPER_IN_SUBJECTS = 45_000, 4000
# The style sheets, the scripts and the lists; and what a paper takes in the main feeds, while it is in them.
AT_LEAST, PAPER_IN_FEEDS, FEEDS = 600_000, 8000, 7_000_000
# A full edition has each byte of a paper's text so many times: on its card, in its summary and in the index.
COPIES = 2
SAMPLE = 500


def last_slim_day(publication: Publication) -> str:
    """Empty if none is. The latest never is."""
    site, days = publication.site, publication.days
    by_age = days_after(days[-1], -site.full_days) if site.full_days and days else ""
    if not site.max_mb or not days:
        return by_age
    papers = sum(publication.sizes.values())
    full_paper = FULL_PAPER + COPIES * _mean_text(publication, papers)
    size = AT_LEAST + papers * full_paper + len(days) * FULL_EDITION
    size += min(FEEDS, papers * PAPER_IN_FEEDS) + min(len(publication.subjects) * SUBJECT, papers * PAPER_IN_SUBJECTS)
    by_size = ""
    for day in days[:-1]:
        if size <= site.max_mb * 10**6:
            break
        size -= publication.sizes[day] * (full_paper - SLIM_PAPER) + FULL_EDITION - SLIM_EDITION
        by_size = day
    return max(by_age, by_size)


def _mean_text(publication: Publication, papers: int) -> float:
    """In bytes. The sample's step doubles only now and then, so the mean hardly moves from day to day."""
    step = 2 ** (papers // SAMPLE).bit_length()
    sample = publication.archive.by_number(range(1, papers + 1, step))
    return fmean([len(f"{paper.text}{''.join(paper.authors)}".encode()) for paper in sample] or [0])
