"""Authors' names, as databases write them and as citations need them."""

import re
from functools import lru_cache

from digest.text.forms import folded_words

_INITIALS = r"(?:[^\W\da-z_]\.?[ -]?){1,4}"
_FAMILY_THEN_INITIALS = re.compile(rf"(?P<family>[^\s.]*[a-z][^.]*?) (?P<given>{_INITIALS})")
_INITIALS_THEN_FAMILY = re.compile(rf"(?P<given>{_INITIALS})(?<= )(?P<family>.*[a-z].*)")
_PARTICLE = re.compile(r" (?=(?:[a-z]{2,5}|Van|Von|De|Del|Di|Da|Dos|Le|La|El|Al) )")
_SEPARATOR = "[;|\uff1b\uff0c\u3001]"  # the last three are Chinese
_GROUP = re.compile(r"(?i)\b(?:and|for|of|group|consortium|team|collaboration|committee|lab|network|organi[sz]ation)\b")
_SUFFIX = re.compile(r",? (?:Jr\.?|Sr\.?|II|III|IV)$")
_SUFFIX_ANYWHERE = re.compile(r",? (Jr\.?|Sr\.?|III|IV)(?=,|$)")


def given_name_first(name: str) -> str:
    """From "Example, Ada", "Example A." or "Example, Jr., Ada"."""
    name = name.removeprefix("null ")  # as some databases write a missing given name
    if "," in name and (suffix := _SUFFIX_ANYWHERE.search(name)):
        return f"{given_name_first(name[: suffix.start()] + name[suffix.end() :])} {suffix[1]}"
    family, _, given = (part.strip() for part in name.partition(","))
    if given:
        return name if "," in given else f"{given} {family}".removeprefix("null ")
    match = _FAMILY_THEN_INITIALS.fullmatch(name)
    is_reversed = match and match["given"].isupper() and not _SUFFIX.search(name) and not _GROUP.search(name)
    return f"{match['given'].strip()} {match['family']}" if match and is_reversed else name


def family_and_given(name: str) -> tuple[str, str]:
    """Without a suffix such as "Jr.". A group has no given name."""
    if _GROUP.search(name) or " " not in name:
        return name, ""
    name = given_name_first(_SUFFIX.sub("", name))
    match = _INITIALS_THEN_FAMILY.fullmatch(name)
    if match and match["given"].isupper() and "." not in match["family"]:
        given, family = match["given"].strip(), match["family"]
    elif particle := _PARTICLE.search(name):
        given, family = name[: particle.start()], name[particle.end() :]
    else:
        given, _, family = name.rpartition(" ")
    return family, given


def suffix_of(name: str) -> str:
    match = _SUFFIX.search(name)
    return match[0].lstrip(", ") if match and not _GROUP.search(name) else ""


def split_names(text: str) -> list[str]:
    text = re.sub(r" ?\([^()]*\)", "", re.sub(r" ?\([^()]*\)", "", text))  # affiliations, which may nest
    if re.search(_SEPARATOR, text):
        return re.split(_SEPARATOR, text)
    names: list[str] = []
    for part in re.split(r",? (?:and|&) ", text):
        pieces = [piece.strip() for piece in part.split(",")]
        if len(pieces) == 2 and not all(" " in piece for piece in pieces):
            names.append(part)  # Surname, Given
            continue
        for piece in pieces:
            if names and re.fullmatch(r"(?:[A-Z]\.[ -]?)+|Jr\.?", piece):
                names[-1] += f", {piece}"
            else:
                names.append(piece)
    return names


def is_same_person(one: str, other: str) -> bool:
    """Whether `one`, such as "W. Wang", may mean `other`: Wei Wang, but not Li Wang. "Wang" means any."""
    (whole, family, given), (other_whole, other_family, other_given) = _name_parts(one), _name_parts(other)
    if whole == other_whole:  # in either order, and in any script
        return bool(whole)
    if family != other_family or (given and not other_given):
        return False
    return "".join(given) == "".join(other_given) or all(map(_may_be_one_name, given, other_given))


def _may_be_one_name(one: str, other: str) -> bool:
    return one[0] == other[0] if len(one) == 1 or len(other) == 1 else one == other


@lru_cache(maxsize=20_000)
def _name_parts(name: str) -> tuple[list[str], str, list[str]]:
    """All its words in the order of the alphabet, the family name without "van" or "de", and the given names."""
    family, given = family_and_given(given_name_first(name))
    initials_apart = re.sub(r"\b[A-Z]{2,3}\b", lambda initials: " ".join(initials[0]), given)  # "JR Smith"
    family = "".join(folded_words(re.sub(r"^(?:(?:[a-z]{2,3}|Van|Von|De) )+", "", family)))
    return sorted(folded_words(name)), family, folded_words(initials_apart)
