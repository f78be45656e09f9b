"""Starting a pack from the files in starter/."""

import contextlib
import json
import os
import re
import unicodedata
from importlib.resources import files
from pathlib import Path
from string import Template

from abdsl.diagnostics.model import UsageError
from abdsl.files import write_whole
from abdsl.packs.disk import real
from abdsl.packs.manifest import BASE, MANIFEST, namespace
from abdsl.syntax.vocabulary import composed

# The templates have other names, because packaging leaves hidden files out.
_TEMPLATES = {
    MANIFEST: "manifest.yaml",
    "cards.abd": "cards.abd",
    "story.abd": "story.abd",
    ".github/workflows/check.yml": "workflow.yml",
    ".gitattributes": "gitattributes.txt",
}
_LONGEST_NAME = 100


def create_pack(folder: Path) -> list[Path]:
    """Make a pack named after `folder`, and return its files. Raises `UsageError`.

    The folder may exist if all that it holds is hidden, as in a fresh clone.
    """
    name = composed(real(folder).name)
    _check_name(name)
    _check_free(folder)
    values = {"name": _yaml_text(name), "title": _yaml_text(_title(name))}
    written: list[Path] = []
    try:
        for target, template in _TEMPLATES.items():
            text = files("abdsl.authoring").joinpath("starter", template).read_text("utf-8")
            text = Template(text).substitute(values) if target == MANIFEST else text
            write_whole(folder / target, text)
            written.append(folder / target)
    except BaseException:
        # Half a pack would stand in the way of the next attempt.
        for path in written:
            with contextlib.suppress(OSError):
                path.unlink()
        raise
    return written


def _check_name(name: str) -> None:
    unprintable = any(unicodedata.category(c) in ("Cc", "Cs", "Cn", "Zl", "Zp") for c in name)
    if unprintable or not any(c.isalnum() for c in name):
        raise UsageError("a pack's name needs a letter or a digit, and only printable characters")
    if len(name) > _LONGEST_NAME:
        raise UsageError(f"a pack's name has at most {_LONGEST_NAME} characters")
    if namespace(name) == BASE:
        raise UsageError(f"`{BASE}` is the pack that yours builds on; choose another name")


def _check_free(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise UsageError(f"`{folder}` exists already; choose another name")
    visible = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    taken = [folder / target for target in _TEMPLATES if os.path.lexists(folder / target)]
    if in_the_way := [*taken, *visible]:
        raise UsageError(
            f"`{folder}` exists already and holds `{in_the_way[0].relative_to(folder)}`; "
            "nothing was written, so choose another name or an empty folder"
        )


def _title(name: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^-_\s]+", name))


def _yaml_text(text: str) -> str:
    """`text` as YAML, in quotes unless every reader would take it for these very words."""
    is_plain = re.fullmatch(r"[^\W\d][\w -]{4,}\w", text)  # longer than `no`, `null` and `false`
    return text if is_plain else json.dumps(text, ensure_ascii=False)
