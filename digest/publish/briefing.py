"""An issue in two minutes: what each theme holds, its leads, and their key results, as far as the words reach."""

from collections.abc import Sequence
from dataclasses import replace

from digest.publish.views import Card, Section
from digest.text.words import has_figure

# A longer result is left to the paper's own place.
LONGEST_RESULT = 45
TOPICS_SHOWN = 3


def in_brief(sections: Sequence[Section], words: int, most_leads: int = 1) -> list[Section]:
    """Every section keeps its name. Then each in turn gets a lead, its topics, a result, and a second lead."""
    brief = [replace(section, cards=[], topics=[], written="") for section in sections]
    words -= sum(_words(section.name) + 2 for section in sections)

    def fits(*texts: str) -> bool:
        nonlocal words
        if (needed := sum(map(_words, texts))) > words:
            return False
        words -= needed
        return True

    def add_leads(rank: int) -> None:
        for place, section in enumerate(sections):
            for card in section.sound_cards[rank : rank + 1] if len(brief[place].cards) == rank else ():
                if fits(card.teaser[0], "a link", card.reason):
                    brief[place] = replace(brief[place], cards=[*brief[place].cards, card])

    def add_results(rank: int) -> None:
        for place, section in enumerate(brief):
            for card in section.cards[rank : rank + 1]:
                if (result := _key_result(card)) and fits(result):
                    brief[place] = replace(section, cards=[*section.cards[:rank], replace(card, key_result=result)])

    add_leads(0)
    for place, section in enumerate(sections):
        topics = [pair for pair in section.topics if pair[1] > 1][:TOPICS_SHOWN] or section.topics[:2]
        if fits(*(f"{topic.name} {count} ·" for topic, count in topics)):
            brief[place] = replace(brief[place], topics=topics)
        if fits(section.written and f"✦ Model-written {section.written}"):
            brief[place] = replace(brief[place], written=section.written)
    add_results(0)
    for rank in range(1, most_leads):
        add_leads(rank)
        add_results(rank)
    return brief


def _key_result(card: Card) -> str:
    """Beside a derived headline, the takeaway is often the result itself."""
    result = card.result or (card.takeaway if has_figure(card.takeaway) else "")
    return result if _words(result) <= LONGEST_RESULT else ""


def _words(text: str) -> int:
    return len(text.split())
