"""Creating, updating and checking the translations of packs."""

import os
import sysconfig
from dataclasses import dataclass, replace
from pathlib import Path

from abdsl.authoring.translation_files import updated
from abdsl.diagnostics.model import UsageError
from abdsl.files import write_whole
from abdsl.i18n.language_codes import best_match, locale_named, normal_code
from abdsl.i18n.messages import shipped
from abdsl.i18n.originals import originals
from abdsl.i18n.pofile import PoFile
from abdsl.i18n.translations import Coverage, coverage, po_files, po_path, read_translation
from abdsl.i18n.unknown_icons import unknown_icons_in_translation
from abdsl.packs.catalog import Catalog
from abdsl.packs.disk import real, shown
from abdsl.packs.sources import Pack


@dataclass(frozen=True)
class Translation:
    """The state of one pack in one language. `file` is `None` if there is none yet."""

    pack: str
    lang: str
    path: Path
    file: PoFile | None
    coverage: Coverage
    written: bool = False


def survey(catalog: Catalog, lang: str | None = None) -> list[Translation]:
    """How far each pack asked for is translated: into `lang`, or into each language that it has."""
    found = []
    for pack in map(catalog.sources.__getitem__, catalog.sources.named):
        codes = list(po_files(pack)) if lang is None else [_code(pack, lang)]
        found += [_state(catalog, pack, code) for code in codes]
    if not found:
        raise UsageError(
            "there is no translation yet; start one with `--lang`, as in `--lang pt_BR`"
        )
    return found


def update(catalog: Catalog, lang: str | None = None) -> list[Translation]:
    """Create or update the PO files that `survey` looks at. If one is broken, none is written."""
    drafts = []
    for state in survey(catalog, lang):
        pack = catalog.sources[state.pack]
        text = _draft(catalog, pack, state)
        changed = state.file is None or text != state.file.text
        if changed:
            _check_writable(pack, state.path)
        drafts.append((pack, state, text if changed else None))
    for _, state, draft in drafts:
        if draft is not None:
            write_whole(state.path, draft)
    return [_state(catalog, pack, old.lang, draft is not None) for pack, old, draft in drafts]


def _code(pack: Pack, lang: str) -> str:
    """`pt` means the Portuguese that is there already; `pt_PT` starts another."""
    code = normal_code(lang) or ""
    if code in po_files(pack):
        return code
    if "_" not in code and (kin := best_match(code, po_files(pack)) or best_match(code, shipped())):
        return kin
    if locale_named(code) is None:
        raise UsageError(f"`{lang}` is not the code of a language; use one such as de, fr or pt_BR")
    return code


def _state(catalog: Catalog, pack: Pack, code: str, written: bool = False) -> Translation:
    path = po_path(pack, code)
    file = read_translation(pack, path) if os.path.lexists(path) else None
    covered = coverage(originals(catalog, pack.id), file, code)
    if file is not None:
        faults = unknown_icons_in_translation(catalog, pack.id, file)
        covered = replace(covered, faulty=tuple(faults))
    return Translation(pack.id, code, path, file, covered, written)


def _draft(catalog: Catalog, pack: Pack, state: Translation) -> str:
    def place(file: str) -> str:
        return Path(os.path.relpath(file, shown(pack.root or Path()))).as_posix()

    return updated(state.file, originals(catalog, pack.id), state.lang, pack.manifest.name, place)


def _check_writable(pack: Pack, path: Path) -> None:
    name = pack.manifest.name
    if real(path).is_relative_to(real(Path(sysconfig.get_path("purelib")))):
        raise UsageError(
            f"`{name}` is installed with abdsl, so the next upgrade would delete its translation\n"
            f"Copy {pack.root} to a folder of your own, and translate that."
        )
    if pack.root is not None and not real(path).is_relative_to(real(pack.root)):
        raise UsageError(f"{shown(path.parent)} is a link out of the pack `{name}`")
