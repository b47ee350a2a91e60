"""Fictional abstracts, in any number, on a few clear subjects."""

import random

from digest.enrich.summaries.headline import headline_of
from digest.enrich.summaries.sentences import Abstract

SUBJECTS = {
    "battery degradation": "lithium cathode anode electrolyte voltage capacity charging cell pack plating cycle",
    "coral reefs": "bleaching heatwave larvae algae lagoon fish diver ocean polyp nursery current",
    "speech recognition": "audio speaker transcript accent whisper microphone phoneme dialect caption noise voice",
    "robot grasping": "gripper finger suction object wrist friction bin tactile clutter arm payload",
    "exoplanet atmospheres": "transit spectrum star haze orbit eclipse telescope methane cloud flare limb",
    "wildfire smoke": "plume particle ember forest pollution sensor wind drought filter burn soot",
}

# The theme that the outline has for each.
THEMES = ("Batteries", "Coral reefs", "Speech recognition", "Robot manipulation", "Exoplanets", "Air pollution")
# Wildfire smoke is of forests as much as of the air, so it stands under the broader theme.
HEADINGS = (*THEMES[:5], "Pollution")


def abstract(number, subject=None, words=None):
    subject = subject or list(SUBJECTS)[number % len(SUBJECTS)]
    chance = random.Random(f"{subject}{number}")

    def some():
        return " of the ".join(chance.sample((words or SUBJECTS[subject]).split(), 2))

    return (
        f"Work on {subject} is held back by the {some()} and the {some()}. "
        f"We propose Fict{number}X, a model for {subject} that links the {some()} to the {some()}. "
        f"It joins the {some()} with the {some()}, and the {some()} with the {some()}. "
        f"In trial {number} it improves the {some()} by {chance.randint(2, 90)}%."
    )


def abstracts(count, start=0, subject=None, words=None):
    return [abstract(number, subject, words) for number in range(start, start + count)]


def dump(texts):
    return "Fictional papers\n\n" + "\n\n".join(texts) + "\n"


def derive_headline(abstract):
    return headline_of(Abstract(abstract)).text
