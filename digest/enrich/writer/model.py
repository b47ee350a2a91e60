"""One question to an OpenAI-compatible server. Each is a conversation of its own, with no tools."""

import json
import os
import re
from collections.abc import Sequence

from digest.config.settings import Writer
from digest.errors import InputError
from digest.runtime.transport import Transport
from digest.text.words import clean

KEY_VARIABLE = "DIGEST_WRITER_KEY"
MOST_TOKENS = 500
LONGEST_SOURCE = 6000
LARGEST_REPLY = 2**20


class LanguageModel:
    def __init__(self, settings: Writer) -> None:
        self._settings, self.language = settings, settings.language
        self._url = settings.url.rstrip("/").removesuffix("/chat/completions")
        self._url += "/chat/completions" if "/" in self._url.partition("://")[2] else "/v1/chat/completions"
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        self._transport = Transport(LARGEST_REPLY)

    def close(self) -> None:
        self._transport.close()

    def ask(self, task: str, source: str, fields: Sequence[str]) -> dict[str, str]:
        """Empty where the model rambles."""
        schema = {
            "type": "object",
            "properties": {field: {"type": "string"} for field in fields},
            "required": list(fields),
            "additionalProperties": False,
        }
        question = {
            "model": self._settings.model,
            "messages": [{"role": "system", "content": task}, {"role": "user", "content": source[:LONGEST_SOURCE]}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "text", "strict": True, "schema": schema},
            },
            "temperature": 0,
            "max_tokens": MOST_TOKENS,
        }
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        reply = self._transport.send("POST", self._url, question, headers, self._settings.timeout)
        try:
            said = json.loads(reply)["choices"][0]["message"]["content"] or ""
        except (ValueError, LookupError, TypeError):
            raise InputError("answered with no chat completion; check its url in digest.toml") from None
        return {} if self._key and self._key in said else _fields_of(str(said))


def _fields_of(said: str) -> dict[str, str]:
    """A model may wrap its JSON in a code fence, or think aloud before it."""
    found = re.search(r"\{.*\}", said.rpartition("</think>")[2], re.S)
    try:
        return {
            name: clean(text) for name, text in json.loads(found[0] if found else "{}").items() if isinstance(text, str)
        }
    except ValueError:
        return {}
