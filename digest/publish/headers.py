"""Folds an email's headers. Python's own folding can lose a space, or the quotes around a name."""

import base64
import re
import textwrap
from collections.abc import Iterator
from email.policy import EmailPolicy
from email.utils import formataddr
from typing import Any

# So many bytes, as an encoded word after "Subject: ", fill a line of 76 characters.
BYTES_A_WORD = 39
LINE = 76


class _Folding(EmailPolicy):
    def fold(self, name: str, value: Any) -> str:
        if name == "Subject":
            lines = _lines_of(str(value))
        elif name == "From":
            lines = _sender_lines(value.addresses[0].display_name, value.addresses[0].addr_spec)
        else:  # folded short, a long address or id would be encoded, and so break
            return str(EmailPolicy.fold(self.clone(max_line_length=900), name, value))
        return f"{name}: " + f"{self.linesep} ".join(lines) + self.linesep

    def fold_binary(self, name: str, value: Any) -> bytes:
        return self.fold(name, value).encode("utf-8", "surrogateescape")


POLICY = _Folding(linesep="\r\n", max_line_length=LINE)


def header_text(text: str) -> str:
    """Text that looks like an encoded word would be decoded, line breaks and all."""
    return " ".join(text.split()).replace("=?", "=\u2060?")


def _sender_lines(name: str, address: str) -> list[str]:
    if name.isascii() and address.isascii():
        return [formataddr((name, address))]
    return [*_encoded_words(name), f"<{address}>"]


def _lines_of(text: str) -> list[str]:
    lines = textwrap.wrap(text, LINE - len("Subject: "), break_long_words=False, break_on_hyphens=False)
    return lines if text.isascii() and all(len(line) < LINE for line in lines) else list(_encoded_words(text))


def _encoded_words(text: str) -> Iterator[str]:
    """Each ends after a space where it can, since some programs show one between them."""
    while text:
        part = text.encode()[:BYTES_A_WORD].decode(errors="ignore")
        if part != text:
            part = re.sub(r"(?<= )\S+$", "", part)
        yield f"=?utf-8?b?{base64.b64encode(part.encode()).decode()}?="
        text = text[len(part) :]
