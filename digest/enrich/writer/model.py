"""One question to an OpenAI-compatible server. Each is a conversation of its own, with no tools."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress

from digest.config.settings import Writer
from digest.errors import InputError, RefusedError, TryAgainError
from digest.model import Json
from digest.runtime.github import quoted
from digest.runtime.transport import Transport
from digest.text.words import clean

KEY_VARIABLE = "DIGEST_WRITER_KEY"
# A model that cannot be kept from thinking spends most of its tokens on that.
MOST_TOKENS, MOST_TOKENS_THINKING = 500, 6000
LONGEST_SOURCE = 6000
LARGEST_REPLY = 2**20

_NOT_JSON = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class LanguageModel:
    def __init__(self, settings: Writer) -> None:
        self._settings, self.language = settings, settings.language
        self._url = settings.url.rstrip("/").removesuffix("/chat/completions")
        self._url += "/chat/completions" if "/" in self._url.partition("://")[2] else "/v1/chat/completions"
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        self._transport = Transport(LARGEST_REPLY)
        # Servers differ in which of these they take. One that is refused is left out from then on.
        self._options: Json = {"max_tokens": MOST_TOKENS, "temperature": 0, "reasoning_effort": "none"}
        self._is_plain = False

    def close(self) -> None:
        self._transport.close()

    def ask(self, task: str, source: str, fields: Sequence[str]) -> dict[str, str] | None:
        """Empty where the model rambles, and None where it says nothing."""
        schema = {
            "type": "object",
            "properties": {field: {"type": "string"} for field in fields},
            "required": list(fields),
            "additionalProperties": False,
        }
        question = {
            "model": self._settings.model,
            "messages": [{"role": "system", "content": task}, {"role": "user", "content": source[:LONGEST_SOURCE]}],
        }
        if not self._is_plain:
            shape = {"name": "text", "strict": True, "schema": schema}
            self._options["response_format"] = {"type": "json_schema", "json_schema": shape}
        said = self._said(question)
        if not said and self._allow_thinking():
            said = self._said(question)
        if not said:
            return None
        return {} if self._key and self._key in said else _fields_of(said)

    def _said(self, question: Json) -> str:
        """Without what it thought aloud."""
        reply = self._reply(question)
        try:
            message = json.loads(reply)["choices"][0]["message"]
            if message.get("refusal"):
                raise InputError(f"refused{self._quoted(str(message['refusal']))}")
            return re.sub(r"(?s)^.*</think>|<think>.*", "", message["content"] or "").strip()
        except _NOT_JSON:
            raise InputError("answered with no chat completion; check its url in digest.toml") from None

    def _reply(self, question: Json) -> bytes:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            return self._transport.send("POST", self._url, question | self._options, headers, self._settings.timeout)
        except (RefusedError, TryAgainError) as error:
            reason = _reason_in(error.body)
            if error.status in (400, 422) and self._do_without(reason):
                return self._reply(question)
            raise InputError(f"{error}{self._quoted(reason)}") from None

    def _do_without(self, reason: str) -> bool:
        """Leaves out the options that the reason names, or else all of them. False if there is none left."""
        refused = [option for option in ("max_tokens", "temperature", "reasoning_effort") if option in self._options]
        refused = [option for option in refused if option in reason or option.removesuffix("_effort") in reason.lower()]
        for option in refused:
            value = self._options.pop(option)
            if option == "max_tokens":
                self._options["max_completion_tokens"] = value
        if not refused and not self._is_plain:
            self._is_plain, self._options = True, {}
            return True
        return bool(refused)

    def _allow_thinking(self) -> bool:
        """Whether there was more room to give."""
        cap = "max_tokens" if "max_tokens" in self._options else "max_completion_tokens"
        if is_low := self._options.get(cap) == MOST_TOKENS:
            self._options[cap] = MOST_TOKENS_THINKING
        return bool(is_low)

    def _quoted(self, reason: str) -> str:
        """A server may repeat the key, or its two ends, and the url."""
        ends = (self._key[:6], self._key[-4:], "://") if self._key else ("://",)
        shown = ("…" if any(end in word for end in ends) else word for word in clean(reason[:2000]).split())
        return quoted(" ".join(shown))


def _reason_in(body: bytes) -> str:
    """OpenAI and llama.cpp nest it under `error`, and Ollama has it there as text."""
    with suppress(*_NOT_JSON):
        error = json.loads(body)["error"]
        return error if isinstance(error, str) else f"{error['message']} {error.get('param') or ''}".strip()
    text = body.decode(errors="replace")
    return "" if text.lstrip().startswith("<") else text


def _fields_of(said: str) -> dict[str, str]:
    """A model may wrap its JSON in a code fence."""
    with suppress(*_NOT_JSON):
        found = json.loads(said[said.index("{") : said.rindex("}") + 1])
        return {name: clean(text) for name, text in found.items() if isinstance(text, str)}
    return {}
