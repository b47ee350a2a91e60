"""The headings that a pool's papers can go under: the outline's subjects, and then phrases."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from digest.model import Theme, new_id
from digest.themes.names import keys_of
from digest.themes.pool import Pool
from digest.themes.usage import Rows, Values

NO_FIELD = "Other subjects"
OTHER = -1  # in place of a column
BARELY_FITS, FITS_WELL = 0.5, 0.8


def best_columns(fits: Values, least: float) -> Rows:
    return np.where(fits.max(axis=1) >= least, fits.argmax(axis=1), OTHER)


class Headings:
    """Each is known by its column in `fits`."""

    def __init__(self, pool: Pool, themes: Mapping[str, Theme]) -> None:
        self.pool, self.themes, self.outline = pool, themes, pool.outline
        self.fits = pool.subject_fits()
        self.phrases: dict[int, tuple[str, ...]] = {}
        self.used: dict[str, Theme] = {}  # as `theme_for` left them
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

    def broad_of(self, column: int) -> int:
        """Itself, unless it is a narrow subject."""
        return column if column in self.phrases or column == OTHER else int(self.pool.broad[column])

    def own_evidence(self, row: int) -> Values:
        """For each heading, how far a paper's own words speak for it, whatever its neighbours' do."""
        return np.append(self.pool.own[row], self.fits[row, len(self.outline.subjects) :] >= 1)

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
        fits = self.fits[members, : len(self.outline.subjects)].sum(axis=0)
        return self.outline.subjects[fits.argmax()].field if fits.max() > len(members) / 2 else NO_FIELD

    def theme_for(self, column: int, members: Rows, day: str) -> Theme:
        """The heading's theme, which is founded if there is none, as is the broad one above it."""
        name, broad = self.names[column], self.broad_of(column)
        theme = self.theme_of(column)
        theme = theme or self.described(
            Theme(id=new_id("theme", name, self.themes), name=name, founded_on=day), column, members
        )
        if broad != column and not theme.within:
            theme = replace(theme, within=self.theme_for(broad, members, day).id)
        self._by_name[name.lower()] = self.used[theme.id] = theme
        return theme
