"""Helpers for all tests: content from a string, packs on disk, and the command line."""

import contextlib
import io
import json
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from textwrap import dedent

from abdsl.checks.validation import validate_sources
from abdsl.packs.discovery import read_sources
from abdsl.packs.manifest import implied_manifest, read_manifest
from abdsl.packs.sources import Pack
from abdsl.syntax.parser import parse
from abdsl_cli.main import main

ROOT = Path(__file__).parent.parent
FILE = "test.abd"

_parse_once = lru_cache(maxsize=256)(parse)


@cache
def _base(full):
    sources = read_sources([ROOT / "content" / "base"])
    if full:
        return sources
    base = sources["base"]
    fixed = {p: text for p, text in base.files.items() if Path(p).stem in ("goods", "starting")}
    return replace(sources, packs=(replace(base, files=fixed),))


def report_of(text, *, rules="", full_base=False):
    """Validate `text` as the pack `test`, over only the goods and starting cards of base.

    `rules` is YAML flow text such as `rounds: 2, row_size: 3`.
    """
    sources = _base(full_base)
    manifest, manifest_text = implied_manifest("test", FILE), None
    if rules:
        manifest_text = f"name: test\nrules: {{{rules}}}\n"
        manifest = read_manifest(manifest_text, "pack.yaml", "test")
    pack = Pack(manifest, {FILE: dedent(text).lstrip("\n")}, ("base",), None, manifest_text)
    sources = replace(sources, packs=(*sources.packs, pack), named=("test",))
    return validate_sources(sources, _parse_once)


def report_at(path):
    """Validate the pack at `path`, over only the goods and starting cards of base."""
    sources = read_sources([path])
    packs = tuple(_base(False)["base"] if pack.id == "base" else pack for pack in sources.packs)
    return validate_sources(replace(sources, packs=packs), _parse_once)


def catalog_of(text="", **options):
    """The catalog of sound content; see `report_of`."""
    return report_of(text, **options).sound_catalog()


def errors_of(text, **options):
    """The errors in `text`; see `report_of`."""
    return [d for d in report_of(text, **options).diagnostics if d.severity == "error"]


@cache
def bundled(*names):
    """The catalog of bundled packs."""
    paths = [ROOT / "content" / name for name in names]
    return validate_sources(read_sources(paths), _parse_once).sound_catalog()


def write(folder, files):
    """Write `{relative path: text or bytes}` below `folder`, and return the folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        path.write_bytes(data)
    return Path(folder)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run_cli(*arguments):
    """Run `abdsl` in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([str(argument) for argument in arguments])
    return Run(status, out.getvalue(), err.getvalue())
