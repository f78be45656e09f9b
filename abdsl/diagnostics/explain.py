"""What each code means, with a wrong and a right example, from the files in explanations/.

`abdsl explain`, SARIF output and docs/reference/diagnostics.md all come from here. To renew the
page: `python -m abdsl.diagnostics.explain > docs/reference/diagnostics.md`.
"""

import sys
import textwrap
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from abdsl.diagnostics.model import UsageError

EXAMPLE_FILE = "example.abd"
_FENCES = {"abd": "abd", "yaml": "yaml", "csv": "csv", "po": "po", "svg": "xml"}
_WIDTH = 88


@dataclass(frozen=True)
class Explanation:
    """One code. An example is the text of each of its files, by path."""

    code: str
    title: str
    text: str
    wrong: Mapping[str, str]
    right: Mapping[str, str]
    command: str
    """What to run in the example's folder, after `abdsl`, to see the report."""

    def as_text(self) -> str:
        """For a terminal."""
        parts = [f"{self.code}: {self.title}"]
        parts += [textwrap.fill(paragraph, _WIDTH) for paragraph in self._paragraphs()]
        for heading, _, text in self._examples():
            parts += [heading, textwrap.indent(text, "    ")]
        return "\n\n".join(parts)

    def as_markdown(self) -> str:
        """For a page, without its heading."""
        parts = list(self._paragraphs())
        for heading, path, text in self._examples():
            parts += [heading, f"```{_FENCES.get(path.rpartition('.')[2], '')}\n{text}\n```"]
        return "\n\n".join(parts)

    def _paragraphs(self) -> Iterator[str]:
        yield from self.text.strip().split("\n\n")
        if not self.command.startswith("validate"):
            yield f"It is reported by `abdsl {self.command}`."

    def _examples(self) -> Iterator[tuple[str, str, str]]:
        for verdict, example in (("Wrong", self.wrong), ("Right", self.right)):
            for path, text in example.items():
                # Files that the two examples share are shown once.
                if example is self.wrong or self.wrong.get(path) != text:
                    place = "" if example.keys() == {EXAMPLE_FILE} else f", in `{path}`"
                    yield f"{verdict}{place}:", path, text.strip("\n")


@cache
def explanations() -> dict[str, Explanation]:
    """Every explanation, by code, in order."""
    entries: dict[str, Any] = {}
    for file in files("abdsl.diagnostics").joinpath("explanations").iterdir():
        if file.name.endswith(".toml"):
            entries |= tomllib.loads(file.read_text(encoding="utf-8"))
    return {code: _explanation(code, entries[code]) for code in sorted(entries)}


def _explanation(code: str, entry: dict[str, Any]) -> Explanation:
    wrong, right = (
        {EXAMPLE_FILE: entry[side]} if isinstance(entry[side], str) else entry[side]
        for side in ("wrong", "right")
    )
    command = entry.get("command", "validate .")
    return Explanation(code, entry["title"], entry["text"], wrong, right, command)


def explanation_of(typed: str) -> Explanation:
    """The explanation of a code as someone typed it: `E012`, `e12`. Raises `UsageError`."""
    code = typed.strip().strip("[]").upper()
    found = explanations().get(code[:1] + code[1:].zfill(3))
    if found is None:
        raise UsageError(f"there is no code `{typed}`; `abdsl explain` lists them all")
    return found


_INTRODUCTION = """\
# Diagnostics

<!-- Written by `python -m abdsl.diagnostics.explain`; edit abdsl/diagnostics/explanations/. -->

Every report has a code that never changes its meaning, and `abdsl explain CODE` prints its section
of this page. An error (`E…`) stops content from being played or printed. A warning (`W…`) fails
only `abdsl validate --strict`, and is shown only for the packs that you name. A few warnings are
only advice about how a pack prints, and say so; they fail nothing.

## Silencing a warning

Write `# allow` and the code in a comment, on the line that the warning points at or just above
it. A reason may follow. It silences that code on that line only, and never an error.

```abd
paragraph attic:  # allow W030, the cave comes next week
  > Dust, and a smell of apples.
  succeed
```

## Codes

| code | meaning |
|---|---|"""


def manual() -> str:
    """The text of docs/reference/diagnostics.md."""
    every = explanations().values()
    rows = [f"| [{each.code}](#{each.code.lower()}) | {each.title} |" for each in every]
    sections = [f"## {e.code}\n\n**{e.title}**\n\n{e.as_markdown()}" for e in every]
    return "\n\n".join(["\n".join([_INTRODUCTION, *rows]), *sections]) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(manual().encode())
