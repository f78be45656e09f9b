import pytest


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    """The folder of saved games, which is never the real user's."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path / "data" / "games"
