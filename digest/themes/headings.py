"""The headings that a pool's papers can go under: the outline's subjects and fields, and then phrases."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from digest.model import Theme
from digest.themes.ids import new_id
from digest.themes.names import keys_of
from digest.themes.pool import Pool
from digest.themes.usage import Rows

NO_FIELD = "Other subjects"


class Headings:
    """Each is known by its column in `fits`."""

    def __init__(self, pool: Pool, themes: Mapping[str, Theme]) -> None:
        self.pool, self.themes, self.outline = pool, themes, pool.outline
        self.fits = pool.subject_fits()
        self.phrases: dict[int, tuple[str, ...]] = {}
        self.names = [subject.name for subject in self.outline.subjects]
        self._by_name = {theme.name.lower(): theme for theme in themes.values()}
        self._by_name |= {theme.subject.lower(): theme for theme in themes.values()}
        for theme in themes.values():
            if theme.phrases and (theme.is_edited or not self.outline.is_replaced):
                self.add_phrase(theme.subject, keys_of(theme, pool.usage.glossary))

    def add_phrase(self, name: str, keys: tuple[str, ...]) -> int:
        self.phrases[column := len(self.names)] = keys
        self.names.append(name)
        self.fits = np.column_stack([self.fits, self.pool.phrase_fit(keys)])
        return column

    def theme_of(self, column: int) -> Theme | None:
        return self._by_name.get(self.names[column].lower())

    def lineage(self, column: int) -> list[int]:
        return [column] if column in self.phrases else self.outline.lineage(column)

    def is_narrow(self, column: int) -> bool:
        return column in self.phrases or bool(self.outline.subjects[column].within)

    def is_operators(self, column: int) -> bool:
        theme = self.theme_of(column)
        return column in self.outline.operators or bool(theme and theme.is_edited)

    def described(self, theme: Theme, column: int, members: Rows) -> Theme:
        """The theme as it is under this heading, but for its name."""
        name = self.names[column]
        theme = replace(theme, subject=name, keywords=self.pool.keywords(members, name))
        if column in self.phrases:
            return replace(theme, phrases=self.phrases[column], field=self.field_of(members))
        subject = self.outline.subjects[column]
        return replace(theme, phrases=(), field=subject.field, about=subject.about)

    def field_of(self, members: Rows) -> str:
        fits = self.fits[members, : self.outline.first_field].sum(axis=0)
        return self.outline.subjects[fits.argmax()].field if fits.max() > len(members) / 2 else NO_FIELD

    def found(self, column: int, members: Rows, day: str) -> Theme:
        name = self.names[column]
        theme = Theme(id=new_id("theme", name, self.themes), name=name, founded_on=day)
        self._by_name[name.lower()] = theme = self.described(theme, column, members)
        return theme
