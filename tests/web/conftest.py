import pytest
from browser import chromium
from web.packs import exported, fair


@pytest.fixture(scope="package")
def _browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def browser(_browser):
    """Its pages are closed after each test."""
    before = _browser.contexts
    yield _browser
    for context in set(_browser.contexts) - set(before):
        context.close()


@pytest.fixture(scope="package")
def fair_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    return exported(fair(folder), folder / "play.html")
