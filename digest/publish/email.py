"""An issue as an email, with no recipient in it."""

import email.policy
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from email.headerregistry import Address
from email.message import EmailMessage
from itertools import chain

import css_inline

from digest.archive.periods import Week
from digest.errors import UsageError
from digest.publish.briefing import in_brief
from digest.publish.personal import brief_forms
from digest.publish.publication import Publication
from digest.publish.templating import counted, short_date
from digest.publish.views import Issue

# Gmail clips a message near 102 kB. This counts the HTML part as sent, in quoted-printable.
HTML_BYTES = 88_000
# About the least that a paper takes, as a link with its inlined styles.
LINK_BYTES = 300
BRIEF_WORDS = 580
# With its heading, the briefing stays under 500 words.
BRIEFING_WORDS, BRIEFED_THEMES = 470, 16
SHORT_EMAIL = 25
_POLICY = email.policy.SMTP


def compose(publication: Publication, issue: Issue, footer: str = "", html_bytes: int = HTML_BYTES) -> EmailMessage:
    subject, render = _subject(publication, issue), publication.templates.render
    issue = _with_briefing(issue)
    whole_forms = issue.abridgements(takeaways_up_to=SHORT_EMAIL, most_papers=html_bytes // LINK_BYTES)
    for form in chain(_brief(publication, issue, footer) if issue.in_brief else (), whole_forms):
        html = render("email/message.html", issue=form, subject=subject, footer=footer)
        if len(html) < html_bytes and len((part := _html_part(html)).as_bytes()) < html_bytes:
            break
    else:
        raise UsageError(f"templates/email/message.html is over {html_bytes:,} bytes with no paper in it; shorten it.")
    message = EmailMessage(_POLICY)
    message["Subject"] = header_text(subject)
    # The file is public, so it names no real address. Sending puts in the operator's.
    message["From"] = Address(header_text(publication.site.title), "digest", "digest.invalid")
    message["Date"] = publication.updated(issue.period)
    message["Message-ID"] = message_id(publication, issue.key, "digest.invalid")
    message.set_content(
        publication.templates.render("email/message.txt", issue=form, footer=footer), cte="quoted-printable"
    )
    # A fixed boundary, so that a rebuild changes no byte. Quoted-printable text cannot hold this one.
    message.make_alternative(boundary="=_digest")
    message.attach(part)
    return message


def _with_briefing(issue: Issue) -> Issue:
    """A short email is its own briefing, and so are a reader's picks."""
    if issue.in_brief or issue.picks or len(issue.themes) < 2 or issue.total <= SHORT_EMAIL:
        return issue
    above = [issue.note.source, issue.written_opening]
    above += [f"{card.headline} {card.reason} {card.takeaway}" for card in issue.featured]
    return replace(
        issue, briefing=in_brief(issue.themes[:BRIEFED_THEMES], BRIEFING_WORDS - len(" ".join(above).split()))
    )


def _brief(publication: Publication, issue: Issue, footer: str) -> Iterator[Issue]:
    """The forms that are short enough; where the editor's notes alone are too long, the shortest."""
    for form in (forms := list(brief_forms(issue))):
        text = publication.templates.render("email/message.txt", issue=form, footer=footer)
        html = publication.templates.render("email/message.html", issue=form, subject="", footer=footer)
        shown = re.sub(r"(?s)<head>.*</head>|<[^>]*>", " ", html)
        if max(len(text.split()), len(shown.split())) < BRIEF_WORDS or form is forms[-1]:
            yield form


def header_text(text: str) -> str:
    """Text that looks like an encoded word would be decoded, line breaks and all."""
    return text.replace("=?", "=\u2060?")


def message_id(publication: Publication, key: str, domain: str) -> str:
    return f"<{publication.feed_id(f'mail/{key}').rpartition(':')[2]}@{domain}>"


def _html_part(html: str) -> EmailMessage:
    part = EmailMessage(_POLICY)
    part.set_content(css_inline.inline(html, load_remote_stylesheets=False), subtype="html", cte="quoted-printable")
    return part


def _subject(publication: Publication, issue: Issue) -> str:
    when = issue.title if isinstance(issue.period, Week) else short_date(issue.key)
    if picks := issue.picks:
        best = textwrap.shorten(picks[0].headline, 120, placeholder="…") + f" {picks[0].sign}".rstrip()
        more = f" (and {counted(len(picks) - 1, 'more pick')})" if len(picks) > 1 else ""
        return f"{publication.site.title}, {when}: {best}{more}"
    themes = textwrap.shorten(issue.main_themes, 110, placeholder="…")
    papers = counted(issue.total, "paper")
    return f"{publication.site.title}, {when}: " + (f"{themes} ({papers})" if themes else papers)
