"""One run of Typst: in this process, or for a pack's own template in a child that is held short.

A template is a program, and may be a stranger's. Typst keeps it inside the staging folder, but
does not stop it from running for ever or from filling the memory.
"""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import AbdslError


class TypesettingError(AbdslError):
    """Typst stopped. `report` is all that it said, for a caller that knows its template."""

    def __init__(self, problem: str, report: str = "") -> None:
        super().__init__(f"the pages could not be set: {problem}")
        self.problem, self.report = problem, report


def fonts_in(folders: Sequence[str]) -> typst.Fonts:
    """Typst's own fonts and those in `folders`. The system's would make results differ."""
    return typst.Fonts(False, True, list(folders))


def typeset(
    root: Path, template: str, fonts: typst.Fonts, inputs: dict[str, str], **options: Any
) -> list[bytes]:
    """The files that a template below `root` gives: one PDF, or an image for each page."""
    nowhere = root.with_name("no-packages")
    try:
        compiler = typst.Compiler(
            root / template.lstrip("/"),
            root=root,
            font_paths=fonts,
            ignore_system_fonts=True,
            sys_inputs=inputs,
            package_path=nowhere,
            package_cache_path=nowhere,
        )
        result = compiler.compile(timestamp=0, **options)
    except typst.TypstError as error:
        raise TypesettingError(error.message, error.diagnostic) from None
    assert result is not None  # It is only without a result when it is given a file to write.
    return result if isinstance(result, list) else [result]


def typeset_apart(
    root: Path, template: str, folders: Sequence[str], inputs: dict[str, str], **options: Any
) -> list[bytes]:
    """As `typeset`, within the limits of time and memory for a pack's template."""
    with TemporaryDirectory(dir=root.parent) as out:
        order = {
            "root": str(root),
            "template": template,
            "folders": folders,
            "out": out,
            "inputs": inputs,
            "options": options,
            "memory": limits.TEMPLATE_MEMORY,
        }
        try:
            # With -P, no module is taken from the current folder, which may be the pack's.
            child = subprocess.run(
                [sys.executable, "-P", "-m", __name__],
                input=json.dumps(order).encode(),
                capture_output=True,
                timeout=limits.TEMPLATE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            problem = f"it ran past the limit of {limits.TEMPLATE_SECONDS} seconds"
            raise TypesettingError(problem) from None
        if child.returncode != 0:
            most = limits.TEMPLATE_MEMORY // limits.MIB
            raise TypesettingError(f"it crashed, or ran past the limit of {most} MiB of memory")
        if child.stdout:
            raise TypesettingError(*json.loads(child.stdout))
        return [page.read_bytes() for page in sorted(Path(out).iterdir())]


def _serve(order: Mapping[str, Any]) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (order["memory"], order["memory"]))
    root, fonts = Path(order["root"]), fonts_in(order["folders"])
    try:
        pages = typeset(root, order["template"], fonts, order["inputs"], **order["options"])
    except TypesettingError as error:
        print(json.dumps([error.problem, error.report]))
        return
    for number, page in enumerate(pages):
        Path(order["out"], f"{number:06}").write_bytes(page)


if __name__ == "__main__":
    _serve(json.load(sys.stdin))
