"""The licences of the software inside the page, which must go wherever it goes."""

import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from abdsl.downloads.runtime import Download

_IN_PYODIDE = (
    "Its files are included unchanged. Its licence is at https://mozilla.org/MPL/2.0/. It contains "
    "CPython, copyright the Python Software Foundation, under the PSF License Version 2 "
    "(https://docs.python.org/3/license.html, which also has the notices of the libraries inside "
    "CPython), and the runtime of Emscripten, under the MIT licence "
    "(https://github.com/emscripten-core/emscripten/blob/main/LICENSE)."
)


def notices(pyodide: Download) -> list[str]:
    """One for each piece of software."""
    return [_of("abdsl"), f"{pyodide.notice}\n\n{_IN_PYODIDE}", _of("PyYAML"), *_of_python()]


def _of_python() -> list[str]:
    """Pyodide comes without Python's licence, so the text is that of the Python that is running."""
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    found = (file for place in places if (file := Path(place, "LICENSE.txt")).is_file())
    return [file.read_text("utf-8", "replace") for file in found][:1]


def _of(name: str) -> str:
    installed = distribution(name)
    texts = (file.read_text() for file in installed.files or () if file.name == "LICENSE")
    return "\n\n".join([f"{name} {installed.version}, MIT.", *texts]).strip()
