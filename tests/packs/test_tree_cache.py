"""Bundled packs are read from the cache when that is safe, and from their source otherwise."""

import os
from pathlib import Path

import pytest

from abdsl.packs import assemble, tree_cache
from abdsl.packs.assemble import build_catalog
from abdsl.packs.discovery import read_sources
from abdsl.syntax import nodes as n


@pytest.fixture
def cache(tmp_path, monkeypatch, small_base):
    monkeypatch.setenv("ABDSL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "trees"


@pytest.fixture
def build(monkeypatch):
    """Builds `base`, and gives all its nodes with their places, and whether it was parsed."""
    parsed, with_scope = [], assemble._with_scope
    monkeypatch.setattr(assemble, "_with_scope", lambda *a: parsed.append(1) or with_scope(*a))

    def run(unsaved=None):
        parsed.clear()
        catalog, faults = build_catalog(read_sources(["base"], unsaved))
        assert faults == []
        files = catalog.files["base"]
        nodes = [(type(x), vars(x)) for file in files for x in n.walk(*file.declarations)]
        return (nodes, [file.comments for file in files], dict(catalog.spellings)), bool(parsed)

    return run


def test_the_second_reading_is_the_same_and_parses_nothing(cache, build):
    first, was_parsed = build()
    assert was_parsed
    assert build() == (first, False)


def test_other_text_or_other_code_is_read_afresh(cache, build, monkeypatch):
    build()
    path, text = next(iter(read_sources(["base"])["base"].files.items()))
    assert build({Path(path).resolve(): text + '\nresource salt "Salt"\n'})[1]
    assert not build()[1]
    monkeypatch.setattr(tree_cache, "code_fingerprint", lambda: "another build")
    assert build()[1]


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-40], lambda data: data.replace(b"Scout", b"Spout"), lambda data: b""],
)
def test_a_damaged_file_is_replaced(cache, build, damage):
    first, _ = build()
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes().replace(b'"scout"', b'"spout"')))
    assert build() == (first, True)
    assert build() == (first, False)


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="needs owners and modes")
def test_a_file_that_others_could_have_written_is_not_used(cache, build, monkeypatch):
    build()
    (file,) = cache.iterdir()
    file.chmod(0o666)
    assert build()[1]
    assert not build()[1]
    monkeypatch.setattr(os, "getuid", lambda: file.stat().st_uid + 1)
    assert build()[1]


def test_a_folder_that_cannot_be_written_is_no_fault(cache, build):
    cache.parent.write_text("a file in the way")
    assert build()[1]
    assert build()[1]


def test_it_can_be_switched_off(cache, build, monkeypatch, tmp_path):
    monkeypatch.setenv("ABDSL_CACHE", "off")
    monkeypatch.chdir(tmp_path)
    build()
    assert list(tmp_path.iterdir()) == []
