import pytest
from browser import chromium
from web.packs import exported, fair


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def fair_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    return exported(fair(folder), folder / "play.html")
