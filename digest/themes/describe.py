"""Finds the name and keywords that are true of a group of papers."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from digest.themes.names import clarity, share_a_word
from digest.themes.usage import ABOUT, Rows, Usage, Values, code_of

# A second phrase joins a name if it raises the chance that the name is true of a member by this much, and if this
# share of the papers about it are members.
SECOND_ADDS = 0.05
# Each half of a name must be the subject of so many of the members, and of this share of them.
HALF_PAPERS, HALF_SHARE = 4, 0.2
SECOND_BELONGS = 0.45
LONGEST_PAIR = 48
KEYWORDS = 6


@dataclass(frozen=True)
class Description:
    key: str
    chances: Values  # for each member, that it is about the phrase
    precision: float  # how much of the phrase's use lies within the group
    clarity: float

    @property
    def worth(self) -> float:
        """To be true of the members counts for more than to be true of them alone."""
        return float(self.chances.mean() * (self.precision * self.clarity) ** 0.5)


def descriptions(members: Rows, keys: Sequence[str], usage: Usage, peers: Rows | None = None) -> list[Description]:
    """The phrases that several members are about, the best first. `peers` are the papers to tell them from."""
    is_peer = np.ones(usage.count, bool) if peers is None else np.isin(np.arange(usage.count), peers)
    found = []
    for key in keys:
        use = usage.of(key)
        if clear := clarity(key, use):
            chances = use.among(members)
            if np.count_nonzero(chances) >= 2:
                found.append(Description(key, chances, chances.sum() / use.chances[is_peer[use.rows]].sum(), clear))
    return sorted(found, key=lambda description: (-description.worth, description.key))


def with_second(first: Description, ranked: Sequence[Description], taken: Container[int]) -> tuple[Description, ...]:
    """Adds the phrase that the members left over are about, if there is one."""

    def adds(other: Description) -> float:
        return float((other.chances - first.chances).clip(min=0).mean() * other.clarity**0.5)

    fitting = [
        other
        for other in ranked
        if other.precision >= SECOND_BELONGS
        and (other.chances >= ABOUT).sum() >= max(HALF_PAPERS, HALF_SHARE * len(other.chances))
        and len(first.key + other.key) <= LONGEST_PAIR
        and code_of(other.key) not in taken
        and not share_a_word(first.key, other.key)
    ]
    second = max(fitting, key=adds, default=None)
    return (first, second) if second and adds(second) >= SECOND_ADDS else (first,)


def keywords(name: Sequence[str], ranked: Sequence[Description]) -> list[str]:
    """The next best phrases that say something new."""
    chosen: list[str] = []
    used = {word for key in name for word in key.split()}
    for description in ranked:
        split = description.key.split()
        if len(chosen) < KEYWORDS and len(set(split) - used) * 2 >= len(split):
            chosen.append(description.key)
            used.update(split)
    return chosen
