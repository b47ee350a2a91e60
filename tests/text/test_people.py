import json

import pytest

from benchmarks.data import arxiv_year
from digest.text.people import is_same_person


@pytest.mark.parametrize(
    ("typed", "author", "is_meant"),
    [
        ("W. Wang", "Wei Wang", True),
        ("W. Wang", "Li Wang", False),
        ("Wang, W.", "Wei Wang", True),
        ("Wang W", "Wang, Wei", True),
        ("Wei Wang", "Wen Wang", False),
        ("Wei Wang", "Wang Wei", True),
        ("Wang", "Li Wang", True),
        ("S. Smith", "John Smith", False),
        ("Zoe van der Author", "Zoë Van Der Author", True),
        ("王伟", "王伟", True),
        ("王伟", "王芳", False),
    ],
)
def test_a_name_as_people_type_it(typed, author, is_meant):
    assert is_same_person(typed, author) == is_meant


@pytest.mark.usefixtures("shared")
def test_real_names_match_themselves_and_an_initial_only_its_own():
    with arxiv_year() as days:
        lines = [line for day in days[-5:] for line in day.read_text().split("\n") if line]
    names = {name for line in lines for name in json.loads(line)["authors"] if any(map(str.isalpha, name))}
    assert [name for name in names if not is_same_person(name, name)] == []
    found = {name for name in names if is_same_person("W. Wang", name)}
    assert found
    assert found == {name for name in names if name.startswith("W") and name.endswith(" Wang")}
