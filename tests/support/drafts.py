"""Edits a draft as a person would, line by line."""

import re

DAY = "2026-01-05"
REVIEW = "[editor]\nreview = true\n"


class DraftFile:
    def __init__(self, home, day=DAY):
        self.path = home.root / f"drafts/{day}.md"

    @property
    def text(self):
        return self.path.read_text()

    @property
    def ids(self):
        return re.findall(r"\[(p[\da-f]{11})", self.text)

    def line(self, words):
        return next(line for line in self.text.split("\n") if words in line)

    def id_of(self, words):
        return re.search(r"\[(p[\da-f]{11})", self.line(words))[1]

    def replace(self, old, new):
        assert old in self.text
        self.path.write_text(self.text.replace(old, new, 1))

    def cut(self, words):
        self.replace((line := self.line(words)) + "\n", "")
        return line

    def put_under(self, words, line):
        self.replace(self.line(words), f"{self.line(words)}\n{line}")

    def move(self, words, under):
        self.put_under(under, self.cut(words))

    def reword(self, words, headline):
        line = self.line(words)
        self.replace(line, f"- {headline} {line[line.rindex('[') :]}")

    def introduce(self, note):
        self.replace("\n## ", f"\n{note}\n\n## ")
