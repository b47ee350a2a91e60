"""An issue as an email, with no recipient in it."""

import email.policy
import textwrap
from email.headerregistry import Address
from email.message import EmailMessage

import css_inline

from digest.errors import UsageError
from digest.period import Week
from digest.publish.publication import Publication
from digest.publish.templating import counted, short_date
from digest.publish.views import Issue

# Gmail clips a message near 102 kB. This counts the HTML part as sent, in quoted-printable.
HTML_BYTES = 88_000
# About the least that a paper takes, as a link with its inlined styles.
LINK_BYTES = 300
_POLICY = email.policy.SMTP


def compose(publication: Publication, issue: Issue, footer: str = "", html_bytes: int = HTML_BYTES) -> EmailMessage:
    subject = _subject(publication, issue)
    for form in issue.abridgements(takeaways_up_to=25, most_papers=html_bytes // LINK_BYTES):
        html = publication.templates.render("email/message.html", issue=form, subject=subject, footer=footer)
        if len(html) < html_bytes and len((part := _html_part(html)).as_bytes()) < html_bytes:
            break
    else:
        raise UsageError(f"templates/email/message.html is over {html_bytes:,} bytes with no paper in it; shorten it.")
    message = EmailMessage(_POLICY)
    message["Subject"] = subject
    # The file is public, so it names no real address. Sending puts in the operator's.
    message["From"] = Address(publication.site.title, "digest", "digest.invalid")
    message["Date"] = publication.updated(issue.period)
    message["Message-ID"] = message_id(publication, issue.key, "digest.invalid")
    message.set_content(
        publication.templates.render("email/message.txt", issue=form, footer=footer), cte="quoted-printable"
    )
    message.make_alternative(
        boundary="=_digest"
    )  # fixed, so that a rebuild changes no byte; quoted-printable cannot hold it
    message.attach(part)
    return message


def message_id(publication: Publication, key: str, domain: str) -> str:
    return f"<{publication.feed_id(f'mail/{key}').rpartition(':')[2]}@{domain}>"


def _html_part(html: str) -> EmailMessage:
    part = EmailMessage(_POLICY)
    part.set_content(css_inline.inline(html, load_remote_stylesheets=False), subtype="html", cte="quoted-printable")
    return part


def _subject(publication: Publication, issue: Issue) -> str:
    when = issue.title if isinstance(issue.period, Week) else short_date(issue.key)
    themes = textwrap.shorten(issue.main_themes, 110, placeholder="…")
    papers = counted(issue.total, "paper")
    return f"{publication.site.title}, {when}: " + (f"{themes} ({papers})" if themes else papers)
