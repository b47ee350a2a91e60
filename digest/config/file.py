"""Reads `digest.toml`, `subjects.toml` and readers' files, and says what is wrong with them and where."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from digest.config.settings import Config, Reader, SourceKinds
from digest.config.subjects import OutlineSubject, SubjectsFile
from digest.errors import UsageError
from digest.text.decode import read_text

LARGEST_READER = LARGEST_SUBJECTS = 2**20


def load_config(path: Path, source_kinds: SourceKinds) -> Config:
    if not path.exists():
        return Config()
    try:
        text = read_text(path)
        return Config.model_validate(settings := tomllib.loads(text), context=source_kinds)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(
            f'{path.name}: {error}. Settings look like  title = "My digest",  with straight quotes.'
        ) from None
    except ValidationError as error:
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise UsageError(f"{path.name}{_explain(problems[0], text, settings, source_kinds)}") from None


def load_subjects(path: Path) -> SubjectsFile | None:
    if not path.exists():
        return None
    if path.stat().st_size > LARGEST_SUBJECTS:
        raise UsageError(f"{path.name} is larger than {LARGEST_SUBJECTS >> 20} MB; shorten it.")
    example = 'A subject is  [[subjects]]  with  name = "Kelp"  and  terms = ["kelp forest"]  under it.'
    try:
        return SubjectsFile.model_validate(tomllib.loads(text := read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path.name}: {error}. {example} Use straight quotes.") from None
    except ValidationError as error:
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        keys = [part for part in problem["loc"] if isinstance(part, str)]
        message = _in_words(problem)
        if problem["type"] == "extra_forbidden":
            message = f"is not among {', '.join((OutlineSubject if keys[1:] else SubjectsFile).model_fields)}"
        place = f", line {_line_of(problem['loc'], text)}: {keys[-1]}" if keys else ":"
        raise UsageError(f"{path.name}{place} {message}. {example}") from None


def load_reader(path: Path) -> Reader:
    """Its name is the file's. It may come from anyone, so it names no file outside the home."""
    place = f"readers/{path.name}"
    try:
        if path.stat().st_size > LARGEST_READER:
            raise UsageError(f"{place} is larger than {LARGEST_READER >> 20} MB; shorten it.")
        settings = tomllib.loads(text := read_text(path))
        if isinstance(table := settings.get("readers"), list) and len(table) == len(settings) == 1:
            settings = table[0] if isinstance(table[0], dict) else settings  # as copied from digest.toml
        reader = Reader.model_validate(settings | {"name": path.stem})
    except tomllib.TOMLDecodeError as error:
        raise UsageError(
            f'{place}: {error}. Settings look like  keywords = ["coral"],  with straight quotes.'
        ) from None
    except ValidationError as error:
        problem = {**error.errors()[0], "loc": ("readers", *error.errors()[0]["loc"][:1])}
        raise UsageError(f"{place}{_explain(problem, text, settings, {})}".replace(": readers.", ": ")) from None
    if any(Path(like).is_absolute() or ".." in Path(like).parts for like in (*reader.likes, *reader.dislikes)):
        raise UsageError(f"{place}: a file of likes must lie in the home.")
    return reader


def _in_words(problem: Any) -> str:
    """What follows a key's name, as in "title is empty"."""
    match problem["type"]:
        case "missing":
            return "is missing"
        case "too_short" | "string_too_short":
            return "is empty"
        case "too_long" | "string_too_long":
            return f"is longer than {problem['ctx']['max_length']} characters"
    return str(problem["msg"]).removeprefix("Value error, ").removeprefix("Input ")


def _explain(problem: Any, text: str, settings: dict[str, Any], source_kinds: SourceKinds) -> str:
    """Never repeats the value, which may be an address or hold a token."""
    keys = [part for part in problem["loc"] if isinstance(part, str)]
    message = _in_words(problem)
    if not keys:
        return f": {message}."
    if problem["type"] == "extra_forbidden" and keys[:-1] == ["sources"]:
        kind = settings["sources"][problem["loc"][1]]["type"].lower()
        message = _not_of_this_kind(keys, kind, source_kinds)
    elif problem["type"] == "extra_forbidden":
        message = f"is not a setting. {_suggest(keys)}"
    elif problem["type"] == "tuple_type" and len(keys) == 1:
        message = f"is a list: write [[{keys[0]}]]"
    said = f", line {_line_of(problem['loc'], text)}: {'.'.join(keys)} {message}".rstrip(".")
    return said if "?" in message else f"{said}."


def _not_of_this_kind(keys: list[str], kind: str, source_kinds: SourceKinds) -> str:
    if owners := [f'"{name}"' for name, other in source_kinds.items() if keys[-1] in other.model_fields]:
        return (
            f'is a setting of type {" or ".join(owners)}, not of "{kind}". '
            "Narrow this source with include or include_categories"
        )
    return f"is not a setting. {_suggest(keys, list(source_kinds[kind].model_fields))}"


def _suggest(keys: list[str], known: list[str] | None = None) -> str:
    sections = {"": list(Config.model_fields)}
    for name, field in Config.model_fields.items():
        kind = next(iter(get_args(field.annotation)), field.annotation)
        sections[name] = list(getattr(kind, "model_fields", ()))
    known = known or sections.get(".".join(keys[:-1]), [])
    if keys == ["chats", "url"]:
        return "A chat's URL is a secret: put it in the environment variable DIGEST_CHATS, as name=URL"
    if keys[-1] == "password":
        return "Put the password in the environment variable DIGEST_SMTP_PASSWORD"
    if (home := next((name for name, names in sections.items() if keys[-1] in names), None)) is not None:
        return f"Did you mean to put it {f'under [{home}]' if home else 'at the top of the file'}?"
    if close := difflib.get_close_matches(keys[-1].lower(), known, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"The settings here are: {', '.join(known)}"


def _line_of(location: tuple[str | int, ...], text: str) -> int:
    position, pattern = 0, re.compile("")
    for part in location:
        if isinstance(part, str):
            pattern = re.compile(rf"^[^#\n=]*?\b{re.escape(part)}\b[\"']?\s*[=\].]", re.M)
        for _ in range(part if isinstance(part, int) else 1):
            match = pattern.search(text, position)
            position = match.end() if match else position
    return text.count("\n", 0, position) + 1
