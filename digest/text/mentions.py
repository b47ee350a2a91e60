"""Whether a text holds a phrase: as whole words, in any case, number, spelling or hyphenation."""

import re
from functools import lru_cache
from itertools import accumulate

from digest.text.words import term_words

# After a letter these are part of a name, as in "C++", "C#" and "A*".
_SIGNS = {"+": "plus", "#": "sharp", "*": "star"}
_SIGN = re.compile(r"(?<=[^\W\d])(?:\+{1,2}|#|\*)(?![\w*])")


def mentions(text: str, phrase: str) -> bool:
    (letters, edges), wanted = _run_together(text), _run_together(phrase)[0]
    start = letters.find(wanted) if wanted else -1
    while start >= 0:
        if start in edges and start + len(wanted) in edges:
            return True
        start = letters.find(wanted, start + 1)
    return False


@lru_cache(maxsize=3000)
def _run_together(text: str) -> tuple[str, frozenset[int]]:
    """Its words with nothing between them, and where each starts or ends."""
    split = term_words(_SIGN.sub(lambda signs: "".join(map(_SIGNS.__getitem__, signs[0])), text))
    return "".join(split), frozenset(accumulate(map(len, split), initial=0))
