"""Reads `digest.toml`, `subjects.toml` and readers' files, and says what is wrong with them and where."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from digest.config.settings import Config, Reader, Settings, SourceKinds
from digest.config.subjects import SubjectsFile
from digest.errors import UsageError
from digest.model import Json
from digest.text.decode import read_text

LARGEST = 2**20

S = TypeVar("S", bound=Settings)


def load_config(path: Path, kinds: SourceKinds) -> Config:
    return _load(path, path.name, Config, 'title = "My digest"', kinds) if path.exists() else Config()


def load_subjects(path: Path) -> SubjectsFile | None:
    example = '[[subjects]]  with  name = "Kelp"  and  terms = ["kelp forest"]  under it'
    return _load(path, path.name, SubjectsFile, example, {}) if path.exists() else None


def load_reader(path: Path) -> Reader:
    """Its name is the file's. It may come from anyone, so it names no file outside the home."""
    reader = _load(path, place := f"readers/{path.name}", Reader, 'keywords = ["coral"]', {})
    if any(
        Path(like).is_absolute() or like.startswith("~") or ".." in Path(like).parts
        for like in (*reader.likes, *reader.dislikes)
    ):
        raise UsageError(f"{place}: a file of likes must lie in the home.")
    return reader


def _load(path: Path, place: str, model: type[S], example: str, kinds: SourceKinds) -> S:
    if path.stat().st_size > LARGEST:
        raise UsageError(f"{place} is larger than {LARGEST >> 20} MB; shorten it.")
    try:
        settings = tomllib.loads(text := read_text(path))
        if model is Reader:
            match settings:
                case {"readers": [dict() as table], **rest} if not rest:  # as copied from digest.toml
                    settings = table
            settings["name"] = path.stem
        return model.model_validate(settings, context=kinds)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{place}: {error}. Settings look like  {example},  with straight quotes.") from None
    except ValidationError as error:
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise UsageError(f"{place}{_explain(problem, text, settings, model, kinds)}") from None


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


def _explain(problem: Any, text: str, settings: Json, model: type[Settings], kinds: SourceKinds) -> str:
    """Never repeats the value, which may be an address or hold a token."""
    keys = [part for part in problem["loc"] if isinstance(part, str)]
    message = _in_words(problem)
    if not keys:
        return f": {message}."
    if problem["type"] == "extra_forbidden" and keys[:-1] == ["sources"]:
        kind = settings["sources"][problem["loc"][1]]["type"].lower()
        message = _not_of_this_kind(keys[-1], kind, kinds)
    elif problem["type"] == "extra_forbidden":
        message = f"is not a setting. {_suggest(keys, model)}"
    elif problem["type"] == "tuple_type" and len(keys) == 1:
        message = f"is a list: write [[{keys[0]}]]"
    said = f", line {_line_of(problem['loc'], text)}: {'.'.join(keys)} {message}".rstrip(".")
    return said if "?" in message else f"{said}."


def _not_of_this_kind(key: str, kind: str, kinds: SourceKinds) -> str:
    if owners := " or ".join(f'"{name}"' for name, other in kinds.items() if key in other.model_fields):
        return f'is a setting of type {owners}, not of "{kind}". Narrow this source with include or include_categories'
    return f"is not a setting. {_suggest([key], kinds[kind])}"


def _suggest(keys: list[str], model: type[Settings]) -> str:
    sections = {"": list(model.model_fields)}
    for name, field in model.model_fields.items():
        kind = next(iter(get_args(field.annotation)), field.annotation)
        sections[name] = list(getattr(kind, "model_fields", ()))
    known = sections.get(".".join(keys[:-1]), [])
    if keys == ["chats", "url"]:
        return "A chat's URL is a secret: put it in the environment variable DIGEST_CHATS, as name=URL"
    if keys[-1] == "password":
        return "Put the password in the environment variable DIGEST_SMTP_PASSWORD"
    home = next((name for name, names in sections.items() if keys[-1] in names), None)
    if home is not None:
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
