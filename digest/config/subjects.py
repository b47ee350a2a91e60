"""A file of subjects: one of the outline's own, or the operator's `subjects.toml`."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from digest.config.settings import Settings, Text

LONGEST_NAME = 80


def _listed(value: object) -> object:
    """Terms come as a list, or as one text with commas between."""
    return [term for term in value.split(",") if term.strip()] if isinstance(value, str) else value


Terms = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class OutlineSubject(Settings):
    name: Annotated[Text, Field(min_length=1, max_length=LONGEST_NAME)]
    within: Text = ""  # the broad subject above it
    field: Text = ""  # else the file's
    about: Text = ""
    terms: Terms = ()  # terms of art, each of which tells the subject
    words: Terms = ()  # everyday words, which only hint at it
    categories: Terms = ()  # a source's own, such as "astro-ph"; else those of the broad subject, or the file's


class SubjectsFile(Settings):
    field: Text = ""
    categories: Terms = ()
    replace: bool = False
    subjects: tuple[OutlineSubject, ...] = ()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        seen = {"other"}
        for name in (subject.name for subject in self.subjects):
            if name.lower() in seen:
                raise ValueError(f'"{name}" is taken; give each subject its own name, and none "Other"')
            seen.add(name.lower())
        if self.replace and not self.subjects:
            raise ValueError("replace = true needs subjects to put in the outline's place")
        return self
