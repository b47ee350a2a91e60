"""The Jinja environment. A template in the home's `templates/` replaces the built-in one of that name."""

import html
import traceback
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    Environment,
    FileSystemLoader,
    MemcachedBytecodeCache,
    StrictUndefined,
    TemplateError,
    select_autoescape,
)
from markupsafe import Markup

from digest.errors import UsageError
from digest.publish.mathml import mathml
from digest.runtime.bundle import RESOURCES
from digest.text.latex import plain, spans
from digest.text.latex_math import math_as_text
from digest.text.words import capitalised, printable


class _Compiled(dict[str, bytes]):
    """Templates, compiled once in a process. Jinja checks each against its source."""

    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self[key] = value


_COMPILED: Any = _Compiled()


class Templates:
    def __init__(self, home: Path, **shared: Any) -> None:
        self._environment = Environment(
            loader=FileSystemLoader([home / "templates", RESOURCES / "templates"], encoding="utf-8-sig"),
            autoescape=select_autoescape(("html", "xml", "opml", "svg")),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=MemcachedBytecodeCache(_COMPILED),
        )
        self._environment.globals.update(shared)
        self._environment.filters.update(
            plain=plain, capitalised=capitalised, spans=spans, mathml=mathml, math_as_text=math_as_text,
            long_date=long_date, short_date=short_date, month=month_name, counted=counted,
            single_quoted=single_quoted,
        )  # fmt: skip

    def render(self, name: str, /, **values: Any) -> str:
        try:
            return printable(self._environment.get_template(name).render(values))
        except (TemplateError, UnicodeDecodeError, TypeError) as error:
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.endswith(".py")
            ]
            place = f"{frames[-1].filename.rpartition('templates/')[2]}, line {frames[-1].lineno}" if frames else name
            raise UsageError(
                f"templates/{place}: {error}. Mend the template, or remove it to use the built-in one."
            ) from None


def single_quoted(text: str) -> Markup:
    """As an attribute's value. JSON is a third shorter so than with each of its quotation marks escaped."""
    return Markup("'{}'".format(html.escape(text, quote=False).replace("'", "&#39;")))


@cache
def long_date(day: str) -> str:
    return f"{date.fromisoformat(day):%A}, {int(day[8:])} {month_name(day)}"


@cache
def short_date(day: str) -> str:
    return f"{int(day[8:10])} {date.fromisoformat(day[:10]):%b %Y}"


@cache
def month_name(month: str) -> str:
    return f"{date.fromisoformat(month[:7] + '-01'):%B %Y}"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
