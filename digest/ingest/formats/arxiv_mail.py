"""The text of arXiv's daily announcement."""

import re
from collections.abc import Iterator

from digest.config.settings import Fields
from digest.ingest.formats.records import Found, unwrap
from digest.model import Skip
from digest.text.latex import plain

_START = re.compile(r"^\\\\ *\narXiv:(\S+)(.*)", re.M)


def _unquoted(text: str) -> str:
    return re.sub(r"^(?:> ?)+", "", text, flags=re.M) if re.search(r"^[> ]+arXiv:", text, re.M) else text


def recognises(head: str) -> bool:
    return bool(_START.search(_unquoted(head)))


def read(text: str, fields: Fields) -> Iterator[Found | Skip]:
    parts = _START.split(_unquoted(text))
    for arxiv, body in zip(parts[1::3], parts[3::3], strict=True):
        end = re.search(r"^\\\\ *\( *http", body, re.M)
        if not end:
            yield Skip(f"arXiv:{arxiv}", "cut off before its end")
            continue
        header, *abstract = re.split(r"^\\\\ *$", body[: end.start()], maxsplit=1, flags=re.M)
        given = {
            name: unwrap(value.split("\n")) for name, value in re.findall(r"^([\w-]+): (.*(?:\n +.*)*)", header, re.M)
        }
        given["Authors"] = plain(given.get("Authors", ""))
        given["Date"] = re.sub(r"\s*\(.*", "", given.get("Date", ""), flags=re.S)
        given["arxiv_comment"] = given.pop("Comments", "")
        given |= {"arxiv": arxiv, "abstract": unwrap("".join(abstract).split("\n"))}
        yield Found(f"arXiv:{arxiv}", given, replacement="replaced with revised version" in header)
