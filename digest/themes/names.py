"""Names a group of papers by the noun phrase that best tells it from the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from digest.text.words import phrase_key, stem, words
from digest.themes.phrases import Mention, mentions

Key = tuple[str, ...]

# People name a subject in two or three words; one word must be far more telling to win.
LENGTH_BONUS = {1: 0.42, 2: 1.0, 3: 1.15, 4: 1.0}
# A word in more of the pool than this describes the whole digest, not one theme.
COMMON = 0.4
BACKGROUND_SAMPLE = 800
KEYWORDS = 6
# Below the first score (times its size, up to 12) a group has no subject; above the second, one word is name enough.
LEAST_SCORE = 0.4
CLEAR_SCORE = 0.2


@dataclass(frozen=True)
class _Candidate:
    key: Key
    phrase: str
    papers: frozenset[int]
    score: float
    is_broad: bool  # most papers that use it are outside the group


class Namer:
    def __init__(self, pool: Sequence[str], taken: Iterable[str]) -> None:
        self._sample = [phrase_key(text) for text in pool[:: len(pool) // BACKGROUND_SAMPLE + 1]]
        self._holders: defaultdict[str, set[int]] = defaultdict(set)
        for number, text in enumerate(self._sample):
            for word in text.split():
                self._holders[word].add(number)
        self._pool_size = len(pool)
        self._taken = [_stems(name) for name in taken]

    def name(self, texts: Sequence[str], group_size: int, distinct: bool) -> tuple[str, tuple[str, ...]] | None:
        """A name unlike any given before, and keywords; None where the papers share no phrase.

        A group that is not `distinct` from the themes around it needs a clear name, and its own first choice.
        """
        ranked = _spell_out(self._candidates(texts, group_size))
        free = [candidate for candidate in ranked[:40] if not self._is_taken(candidate.phrase)]
        if not free or free[0].score * min(group_size, 12) < LEAST_SCORE:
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
        holders = Counter(word for text in texts for word in _words_of(text))
        # How well each word alone marks the group. A phrase of two papers can name ten if one of its words runs
        # through them all.
        shares = {word: count / len(texts) for word, count in holders.items() if count > 1}
        marks = {w: share * self._precision(self._share((w,)), share, group_size) ** 0.5 for w, share in shares.items()}
        ranked = []
        for key, uses in found.items():
            if uses[0][0] == uses[-1][0]:  # one paper's own phrase
                continue
            papers = frozenset(number for number, _ in uses)
            said = [mention for _, mention in uses]
            if not key or not _is_noun_phrase(said) or self._is_common(key, group_size):
                continue
            early = len({number for number, mention in uses if mention.early})
            recall = (0.5 * len(papers) + 1.5 * early - 0.5) / (2 * len(texts))
            precision = self._precision(self._share(key), len(papers) / len(texts), group_size)
            emphasis = min(len(uses) / len(papers), 3) ** 0.3
            phrase = _usual_spelling(said)
            mark = max(marks[word] for word in key)
            score = (recall * precision) ** 0.7 * mark * emphasis * _form(phrase, said)
            if len(papers) == 2 and early < 2:  # two passing mentions, as of a metric, are no subject
                score *= 0.5
            ranked.append(_Candidate(key, phrase, papers, score, is_broad=precision < 0.45))
        return sorted(ranked, key=lambda candidate: (-candidate.score, candidate.key))

    def _share(self, key: Key) -> float:
        """How much of the pool uses a word or phrase."""
        holders = set.intersection(*(self._holders[word] for word in key))
        phrase = f" {' '.join(key)} "
        return (sum(phrase in self._sample[n] for n in holders) if key[1:] else len(holders)) / len(self._sample)

    def _precision(self, share_of_pool: float, share_of_group: float, group_size: int) -> float:
        """How many of the papers that use a word or phrase are in this group."""
        in_group = share_of_group * group_size
        return in_group / max(in_group, share_of_pool * self._pool_size)

    def _is_common(self, key: Key, group_size: int) -> bool:
        limit = max(COMMON, 1.5 * group_size / self._pool_size)
        return all(self._share((word,)) > limit for word in key)

    def _is_taken(self, phrase: str) -> bool:
        stems = _stems(phrase)
        return any(stems <= other or len(stems & other) >= 0.66 * len(stems | other) for other in self._taken)


def _is_noun_phrase(said: Sequence[Mention]) -> bool:
    key = said[0].key
    if len(key) == 1 and (len(key[0]) < 3 or fmean(mention.as_noun for mention in said) < 0.4):
        return False
    return fmean(mention.closes_run for mention in said) >= 0.3


def _form(phrase: str, said: Sequence[Mention]) -> float:
    """How much the phrase looks like a name: of a good length, and whole rather than a piece of a longer one."""
    length = len(said[0].key) if " " in phrase else 1
    opens, closes = fmean(mention.opens_run for mention in said), fmean(mention.closes_run for mention in said)
    return LENGTH_BONUS[min(length, 4)] * min(1.0, 0.4 + closes) * (min(1.0, 0.3 + 2 * opens) if length > 1 else 1)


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
        phrases = [other for other in candidates if " " in other.phrase and other.score >= 0.45 * best.score]
        best = max(phrases, key=lambda other: (len(other.papers), other.score), default=best)
    best = max(
        (other for other in candidates if set(best.key) <= set(other.key) and best.papers <= other.papers),
        key=lambda other: len(other.key) * (other.score >= 0.9 * best.score),
    )
    vague = (" " not in best.phrase or best.is_broad) and best.score < CLEAR_SCORE
    for other in candidates:
        second_subject = len(best.papers) <= size / 2 and len(other.papers - best.papers) >= max(3, size / 5)
        if (
            (vague or second_subject)
            and other.score >= (0.4 if vague else 0.6) * best.score
            and len(best.phrase + other.phrase) <= 42
            and not (_is_abbreviation(best) or _is_abbreviation(other))  # one may only spell out the other
            and not _stems(best.phrase) & _stems(other.phrase)
        ):
            return f"{best.phrase} and {other.phrase}"
    return best.phrase


def _words_of(text: str) -> set[str]:
    return {word for mention in mentions(text) for word in mention.key}


def _is_abbreviation(candidate: _Candidate) -> bool:
    return len(candidate.key) == 1 and sum(map(str.isupper, candidate.phrase)) >= 2


def _stems(phrase: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(phrase) if word != "and")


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
