"""Names a group of papers by the noun phrase that best tells it from the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from digest.text.words import singular, stem, words
from digest.themes.phrases import Mention, mentions

Key = tuple[str, ...]

# People name a subject in two or three words; one word must be far more telling to win.
LENGTH_BONUS = {1: 0.42, 2: 1.0, 3: 1.15, 4: 1.0}
# A word in more of the pool than this describes the whole digest, not one theme.
COMMON = 0.4
BACKGROUND_SAMPLE = 800
KEYWORDS = 6
# Below the first score a group has no subject to speak of; above the second, one word is name enough.
LEAST_SCORE = 0.085
CLEAR_SCORE = 0.25


@dataclass(frozen=True)
class _Candidate:
    key: Key
    phrase: str
    papers: frozenset[int]
    score: float


class Namer:
    def __init__(self, pool: Sequence[str], taken: Iterable[str]) -> None:
        sample = pool[:: len(pool) // BACKGROUND_SAMPLE + 1]
        counts = Counter(key for text in sample for key in {mention.key for mention in mentions(text)})
        self._share = {key: count / len(sample) for key, count in counts.items()}
        self._pool_size = len(pool)
        self._taken = [_stems(name) for name in taken]

    def name(self, texts: Sequence[str], group_size: int, distinct: bool) -> tuple[str, tuple[str, ...]] | None:
        """A name unlike any given before, and keywords; None where the papers share no phrase.

        A group that is not `distinct` from the themes around it needs a clear name, and its own first choice.
        """
        ranked = _spell_out(self._candidates(texts, group_size))
        free = [candidate for candidate in ranked[:40] if not self._is_taken(candidate.phrase)]
        if not free or free[0].score < LEAST_SCORE:
            return None
        if not distinct and (free[0].score < CLEAR_SCORE or free[0] is not ranked[0]):
            return None
        name = _choose(free[:8], len(texts))
        self._taken.append(_stems(name))
        keywords: list[str] = []
        used = set(_stems(name))
        for candidate in ranked:
            if len(keywords) < KEYWORDS and len(_stems(candidate.phrase) - used) * 2 >= len(candidate.key):
                keywords.append(candidate.phrase)
                used |= _stems(candidate.phrase)
        first = name.split()[0].split("-")[0]
        return (name[0].upper() + name[1:] if first.islower() else name), tuple(keywords)

    def _candidates(self, texts: Sequence[str], group_size: int) -> list[_Candidate]:
        found: defaultdict[Key, list[tuple[int, Mention]]] = defaultdict(list)
        for number, text in enumerate(texts):
            for mention in mentions(text):
                found[mention.key].append((number, mention))
        ranked = []
        for key, uses in found.items():
            papers = frozenset(number for number, _ in uses)
            closes = sum(mention.closes_run for _, mention in uses) / len(uses)
            if len(papers) < 2 or closes < 0.3 or self._is_common(key, group_size):
                continue
            if len(key) == 1 and (len(key[0]) < 3 or sum(mention.as_noun for _, mention in uses) < 0.4 * len(uses)):
                continue
            phrase = _usual_spelling([mention for _, mention in uses])
            opens = sum(mention.opens_run for _, mention in uses) / len(uses)
            early = len({number for number, mention in uses if mention.early})
            recall = (len(papers) + early - 1) / (2 * len(texts))
            in_group = len(papers) / len(texts) * group_size
            precision = in_group / max(in_group, self._share.get(key, 0) * self._pool_size)
            emphasis = min(len(uses) / len(papers), 3) ** 0.3 * (1 if early else 0.7)
            length = LENGTH_BONUS[min(len(key), 4)] if " " in phrase else LENGTH_BONUS[1]
            whole = min(1.0, 0.4 + closes) * (min(1.0, 0.3 + 2 * opens) if len(key) > 1 else 1)
            ranked.append(_Candidate(key, phrase, papers, recall * precision**0.7 * emphasis * length * whole))
        return sorted(ranked, key=lambda candidate: (-candidate.score, candidate.key))

    def _is_common(self, key: Key, group_size: int) -> bool:
        limit = max(COMMON, 1.5 * group_size / self._pool_size)
        return all(self._share.get((word,), 0) > limit for word in key)

    def _is_taken(self, phrase: str) -> bool:
        stems = _stems(phrase)
        return any(stems <= other or len(stems & other) >= 0.66 * len(stems | other) for other in self._taken)


def _spell_out(ranked: Sequence[_Candidate]) -> list[_Candidate]:
    """Gives an abbreviation's place to its long form, so that "VLMs" and "vision-language models" are one name."""
    long_forms = {"".join(word[0] for word in c.key): c for c in reversed(ranked) if len(c.key) > 1}
    spelled: dict[Key, _Candidate] = {}
    for candidate in ranked:
        long = long_forms.get(candidate.phrase.removesuffix("s").lower()) if _is_abbreviation(candidate) else None
        long = long or candidate
        spelled.setdefault(long.key, replace(long, score=candidate.score))
    return list(spelled.values())


def _choose(candidates: Sequence[_Candidate], size: int) -> str:
    best = candidates[0]
    if " " not in best.phrase and best.score < CLEAR_SCORE:
        # One everyday word says too little: take a phrase that is nearly as good, or else a second word.
        phrases = [other for other in candidates if " " in other.phrase and other.score >= 0.6 * best.score]
        best = max(phrases, key=lambda other: (len(other.papers), other.score), default=best)
    best = max(
        (other for other in candidates if set(best.key) <= set(other.key) and best.papers <= other.papers),
        key=lambda other: len(other.key) * (other.score >= 0.9 * best.score),
    )
    vague = " " not in best.phrase and best.score < CLEAR_SCORE
    for other in candidates:
        second_subject = len(best.papers) <= size / 2 and len(other.papers - best.papers) >= max(3, size / 5)
        if (
            (vague or second_subject)
            and other.score >= 0.6 * best.score
            and len(best.phrase + other.phrase) <= 42
            and not (_is_abbreviation(best) or _is_abbreviation(other))  # one may only spell out the other
            and not _stems(best.phrase) & _stems(other.phrase)
        ):
            return f"{best.phrase} and {other.phrase}"
    return best.phrase


def _is_abbreviation(candidate: _Candidate) -> bool:
    return len(candidate.key) == 1 and sum(map(str.isupper, candidate.phrase)) >= 2


def _stems(phrase: str) -> frozenset[str]:
    return frozenset(stem(singular(word)) for word in words(phrase) if word != "and")


def _usual_spelling(uses: Sequence[Mention]) -> str:
    """The commonest form in running text, in lower case where any author writes it so."""
    surfaces = [mention.surface for mention in uses if mention.natural_case] or [mention.surface for mention in uses]
    counts = Counter(surface.lower() for surface in surfaces)
    usual = max(counts, key=lambda form: (counts[form] * (2 if form.endswith("s") else 1), form))
    variants = [surface.split() for surface in surfaces if surface.lower() == usual]
    spelled = []
    for forms in zip(*variants, strict=True):
        lower = forms[0].lower()
        spelled.append(lower if forms.count(lower) * 4 >= len(forms) else Counter(forms).most_common(1)[0][0])
    return " ".join(spelled)
