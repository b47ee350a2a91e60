"""What is wrong with the repository that a home lives in: what it shows to all, and a workflow that is too old."""

from collections.abc import Iterator

from digest.config.home import Home
from digest.ingest.sources import files
from digest.runtime.github import WORKFLOW, is_on_actions, is_public_repository

RENEW = f"To renew it, delete {WORKFLOW}, run `digest init --github` with this release, then commit and push."


def repository_problems(home: Home) -> Iterator[str]:
    if is_public_repository():
        yield from (f"This repository is public. {exposure}" for exposure in exposures(home))
    if is_on_actions():
        yield from unserved(home)


def exposures(home: Home) -> Iterator[str]:
    """What a public repository would show. The lines are public too, so they name nobody."""
    config, remedy = home.config, "Make the repository private, or"
    if home.passed_over or not all(reader.public for reader in config.readers):
        yield f"Private readers get no picks or mail there. {remedy} set public = true for each who agrees to it."
    mail = config.mail
    addresses = [*mail.to, *mail.weekly_to, mail.sender, mail.username, *(reader.email for reader in config.readers)]
    if "@" in "".join(addresses):
        secrets = "DIGEST_MAIL_TO, DIGEST_MAIL_SENDER, DIGEST_SMTP_USERNAME or DIGEST_READER_EMAILS"
        yield f"digest.toml or readers/ shows an email address. {remedy} move it to the secret {secrets}."
    if emails := [path.name for path in files.in_inbox(home) if files.is_email(path)]:
        yield f"inbox/{emails[0]} is an email, and shows who got it. {remedy} remove the file, also from git's history."


def unserved(home: Home) -> Iterator[str]:
    """The settings that the home's workflow is too old for."""
    if home.config.editor.review and lacks(home, "drafts"):
        yield f"The workflow is too old to save drafts. {RENEW}"
    if home.config.chats and lacks(home, "DIGEST_CHAT"):
        yield f"The workflow is too old to post to chats. {RENEW}"


def lacks(home: Home, word: str) -> bool:
    """Whether the home has a workflow, and that never uses the word."""
    return (home.root / WORKFLOW).is_file() and word.encode() not in (home.root / WORKFLOW).read_bytes()
