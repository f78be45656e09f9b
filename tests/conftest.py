"""Settings for all tests."""

import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# An internal error should fail a test with its traceback, not be reported politely.
os.environ["ABDSL_DEBUG"] = "1"

# The cache of parsed packs is on, as it is for users, but it is not the developer's own.
_CACHE = tempfile.TemporaryDirectory(prefix="abdsl-cache-")
os.environ["ABDSL_CACHE"] = _CACHE.name

# Many tests start abdsl anew, and none of them should have to compile it again.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", ""):
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(_CACHE.name, "bytecode"))

# A shell ignores Ctrl-C for a job in the background, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=3000, derandomize=False, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session")
def _small_content(tmp_path_factory):
    def left_out(folder, names):
        kept = ("pack.yaml", "goods.abd", "starting.abd", "icons")
        return [name for name in names if Path(folder).name == "base" and name not in kept]

    content = tmp_path_factory.mktemp("content")
    shutil.copytree(Path(__file__).parents[1] / "content/base", content / "base", ignore=left_out)
    return content


@pytest.fixture
def small_base(_small_content, monkeypatch):
    """The bundled `base` has only its goods and starting cards, and so loads at once."""
    monkeypatch.setattr("abdsl.packs.disk.files", lambda package: _small_content)
