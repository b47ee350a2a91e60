"""Brings what an earlier release stored up to date as it is read. The archive's files stay as they are."""

import re
import textwrap
from collections.abc import Sequence

from digest.model import Json, Pick
from digest.text.private import public_links, public_text

LONGEST_HEADLINE = 140


def without_private_parts(fields: Json) -> Json:
    """Some of a paper's fields, less the footers and the personal links that were once let through."""
    public = dict(fields)
    if fields.get("links"):
        public["links"] = public_links(fields["links"])
    if fields.get("abstract") and (abstract := public_text(fields["abstract"])) != fields["abstract"]:
        public["abstract"] = abstract
        for name in ("takeaway", "result", "derived_headline"):
            sentence = public_text(fields.get(name) or "")
            public[name] = sentence if sentence and sentence.rstrip("…") in abstract else None
        if fields.get("derived_headline") and not public["derived_headline"]:
            # With no key phrase, it is made anew by the next run.
            public |= {"derived_headline": textwrap.shorten(abstract, LONGEST_HEADLINE), "key_phrase": None}
    return public


def without_liked_titles(picks: Sequence[Pick]) -> list[Pick]:
    """A reason once named the liked paper that a pick is close to."""
    return [pick._replace(why=re.sub("like “.*”", "close to your library", pick.why)) for pick in picks]
