"""One language server for all the tests of it."""

import pytest
from authoring.editor import Editor

from support import write


@pytest.fixture(scope="session")
def _running_editor():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(_running_editor):
    yield _running_editor
    _running_editor.close(*_running_editor.texts)


@pytest.fixture
def marsh(tmp_path):
    """The folder of a pack that has nothing but a manifest."""
    return write(tmp_path / "misty marsh", {"pack.yaml": "name: marsh\n"})


@pytest.fixture
def uri(marsh):
    """A file of that pack that has never been saved."""
    return (marsh / "névoa.abd").as_uri()
