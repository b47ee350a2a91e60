"""An issue as an email, with no recipient in it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from email.headerregistry import Address
from email.message import EmailMessage
from functools import partial

import css_inline

from digest.archive.periods import Week
from digest.errors import UsageError
from digest.publish.headers import POLICY, header_text
from digest.publish.issue import SMALL_DAY, Issue
from digest.publish.note import NO_NOTE
from digest.publish.publication import Publication
from digest.publish.templating import counted, short_date

# Gmail clips a message near 102 kB. This counts the HTML part as sent, in quoted-printable.
HTML_BYTES = 88_000
# About the least that a paper takes, as a link with its inlined styles.
LINK_BYTES = 300
# A full email has each paper's summary up to so many papers.
SUMMARIES_IN_FULL = 25
# A larger week's bulletin lists titles. Its editions have the summaries.
SUMMARIES_IN_A_WEEK = 300
# What can be read in a few minutes. The editor's note comes on top.
MOST_WORDS = 880
# So many papers that were added to an earlier edition are named in a large day's email.
LATE_TITLES = 10


def compose(publication: Publication, issue: Issue, footer: str = "", slim: bool = False) -> EmailMessage:
    """A slim edition's email is short, and leads to the site even if that has no URL."""
    issue, hosted = replace(issue, is_short=issue.is_short or slim), slim or bool(publication.home.config.site_url)
    subject, render = _subject(publication, issue), partial(publication.templates.render, footer=footer, hosted=hosted)
    for form in _forms(issue, partial(render, "email/message.txt")):
        html = render("email/message.html", issue=form, subject=subject)
        if len(html) < HTML_BYTES and len((part := _html_part(html)).as_bytes()) < HTML_BYTES:
            break
    else:
        raise UsageError(f"templates/email/message.html is over {HTML_BYTES:,} bytes with no paper in it; shorten it.")
    message = EmailMessage(POLICY)
    message["Subject"] = header_text(subject)
    # The file is public, so it names no real address. Sending puts in the operator's.
    message["From"] = Address(header_text(publication.site.title), "digest", "digest.invalid")
    message["Date"] = publication.updated(issue.period)
    message["Message-ID"] = message_id(publication, issue.key, "digest.invalid")
    message.set_content(render("email/message.txt", issue=form), cte="quoted-printable")
    # A fixed boundary, so that a rebuild changes no byte. Quoted-printable text cannot hold this one.
    message.make_alternative(boundary="=_digest")
    message.attach(part)
    if form.unshown and not (hosted and issue.is_short):
        message.make_mixed(boundary="=_bulletin")
        name = f"digest-{issue.key}.html"
        message.add_attachment(bulletin(publication, issue), subtype="html", filename=name, cte="quoted-printable")
    return message


def _forms(issue: Issue, as_text: Callable[..., str]) -> Iterator[Issue]:
    """Ever shorter ones."""
    most_papers = HTML_BYTES // LINK_BYTES
    if not (issue.is_short and issue.is_large):
        yield from issue.abridgements(SMALL_DAY if issue.is_short else SUMMARIES_IN_FULL, most_papers)
        return
    # A reader's picks stay, whatever else must go.
    opening = [each if each.picked else replace(each, cards=each.cards[:LATE_TITLES]) for each in issue.opening]
    *forms, shortest = replace(issue.by_best_titles(), opening=()).abridgements(0, most_papers)
    for form in (replace(form, opening=opening) for form in forms):
        if len(as_text(issue=replace(form, note=NO_NOTE)).split()) <= MOST_WORDS:
            yield form
    yield replace(shortest, opening=opening)
    yield shortest


def bulletin(publication: Publication, issue: Issue, slim: bool = False) -> str:
    """Every paper, in one HTML file that needs no other. A slim one leads to the page beside it instead."""
    return publication.templates.render(
        "email/bulletin.html",
        issue=issue,
        slim=slim,
        by_titles=isinstance(issue.period, Week) and issue.total > SUMMARIES_IN_A_WEEK,
        site_url=publication.home.config.site_url,
    )


def message_id(publication: Publication, key: str, domain: str) -> str:
    return f"<{publication.feed_id(f'mail/{key}').rpartition(':')[2]}@{domain}>"


def _html_part(html: str) -> EmailMessage:
    part = EmailMessage(POLICY)
    part.set_content(css_inline.inline(html, load_remote_stylesheets=False), subtype="html", cte="quoted-printable")
    return part


def _subject(publication: Publication, issue: Issue) -> str:
    when = issue.title if isinstance(issue.period, Week) else short_date(issue.key)
    cards = issue.picks or issue.top
    if not cards:
        return f"{publication.site.title}, {when}: {issue.editors_title or counted(issue.total, 'paper')}"
    story = f"{cards[0].headline} {cards[0].sign}".rstrip()
    others, noun = (len(cards) - 1, "more pick") if issue.picks else (issue.total - 1, "more paper")
    story += f" (and {counted(others, noun)})" if others > 0 else ""
    return f"{publication.site.title}, {when}: {story if issue.picks else issue.editors_title or story}"
