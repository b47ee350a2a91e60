import json
import re

import pytest

from digest.text.mentions import mentions


@pytest.mark.parametrize(
    ("phrase", "text", "count"),
    [
        ("C++", "Vitamin C, and C#", 0),
        ("C++", "Written in C++.", 1),
        ("tumour", "Tumor growth, and other tumors", 2),
        ("robot manipulation", "Robotic manipulation", 1),
        ("GPUs", "On one GPU", 1),
        ("gpu", "On two GPUs", 1),
        ("finetuning", "We fine-tune it", 1),
        ("pre-training", "Pretrained models", 1),
        ("POS", "Camera poses", 0),
        ("art", "Smart articles", 0),
        ("珊瑚", "保护珊瑚礁", 1),
        ("", "Anything", 0),
        ("rats", "The rate at which a rat rated ratings of rats", 2),
        ("cars", "Care and caring in a car", 1),
        ("news", "New work", 0),
        ("new", "The news", 0),
        ("plan", "Planes that plan, and planning", 2),
        ("organ", "Organic organizations", 0),
        ("rat model", "A rate model", 0),
        ("mouse", "In mice", 1),
        ("analysis", "Two analyses", 1),
        ("virus", "Viruses", 1),
        ("anaemia", "Anemia", 1),
        ("study", "Studies, studied and studying", 3),
    ],
)
def test_a_phrase_is_found_in_its_forms_and_no_others(phrase, text, count):
    assert mentions(text, phrase) == count


def test_a_word_finds_only_its_own_forms_in_real_abstracts(shared):
    texts = [json.loads(line)["abstract"] for line in (shared / "fields/medrxiv.jsonl").read_bytes().splitlines()]
    own_forms = {
        "rats": "rats?",
        "cars": "cars?",
        "news": "news",
        "cat": "cats?",
        "men": "m[ae]n",
        "mask": "mask(s|ed|ing)?",
        "hospital": "hospitals?",
        "nurse": "nurs(es?|ed|ing)",
        "animal": "animals?",
        "pain": "pain(s|ed)?",
    }
    for word, forms in own_forms.items():
        holding = [text for text in texts if re.search(rf"(?i)\b{forms}\b", text)]
        assert [text for text in texts if mentions(text, word)] == holding, word


def test_rules_use_it(home):
    home.configure('[inbox]\ninclude = ["C++", "tumour"]')
    home.add([{"title": title, "doi": f"10.5555/{n}"} for n, title in enumerate(["Vitamin C", "Tumor growth"])])
    assert [paper["title"] for paper in home.papers()] == ["Tumor growth"]
