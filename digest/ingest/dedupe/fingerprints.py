"""What stays the same when a text comes again in another form: case, wrapping, quotes, accents, stripped LaTeX."""

import hashlib
import re
import zlib
from functools import lru_cache

from digest.model import Work
from digest.text.forms import GREEK
from digest.text.words import words

# Two texts that share half their word trigrams share about ten of their 16 smallest trigram hashes.
SKETCH_SIZE = 16
OPENING_WORDS = 6

_COMMAND_NAME = re.compile(
    r"\\[A-Za-z]+(?=\{)|(?:text(?:bf|it|tt|sc|rm|sf)?|emph|underline|math[a-z]{2,4})(?=\{)|\\(?:it|bf|em|rm|tt)\b"
    r"|\\[\"'`^~]|[{}]",
    re.I,
)
_SYMBOLS = {ord(form): f" {name} " for letter, name in GREEK.items() for form in (letter, letter.upper())}
_SYMBOLS[ord("×")] = " times "


@lru_cache(maxsize=4096)
def bare_words(text: str) -> tuple[str, ...]:
    text = text if text.isascii() else text.translate(_SYMBOLS)
    return tuple(words(_COMMAND_NAME.sub("", text) if re.search(r"[\\{}]", text) else text))


def bare(text: str | None) -> str:
    return "".join(bare_words(text or ""))


@lru_cache(maxsize=256)
def trigrams(text: str) -> frozenset[int]:
    split = bare_words(text)
    grams = map(" ".join, zip(split, split[1:], split[2:], strict=False))
    return frozenset(map(zlib.crc32, map(str.encode, grams)))


@lru_cache(maxsize=1024)  # a new paper's is looked up, remembered and then filed
def sketch(text: str) -> list[int]:
    return sorted(trigrams(text))[:SKETCH_SIZE]


def key(kind: str, value: str) -> int:
    """Negative, so that it cannot be taken for a trigram's hash."""
    return -int.from_bytes(hashlib.blake2b(f"{kind}:{value}".encode(), digest_size=7).digest())


def exact_keys(work: Work) -> dict[str, int]:
    values = {
        "arxiv": work.arxiv,
        "doi": work.doi,
        "pmid": work.pmid,
        "text": bare(work.abstract),
        "title": bare(work.title),
        "opening": "".join(bare_words(work.abstract or "")[:OPENING_WORDS]),
    }
    return {kind: key(kind, value) for kind, value in values.items() if value}


def version_keys(work: Work) -> list[int]:
    return [key("doi", doi) for doi in work.other_dois]


def all_keys(work: Work) -> list[int]:
    return [*exact_keys(work).values(), *version_keys(work), *sketch(work.abstract or "")]


def paper_id(work: Work, salt: int = 0) -> str:
    text = f"{bare(work.abstract or work.title)}{salt or ''}"
    return "p" + hashlib.sha256(text.encode()).hexdigest()[:11]
