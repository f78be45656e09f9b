"""Finding the PO files of packs, and saying how well each covers its pack."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Label, Span, UsageError, fault
from abdsl.diagnostics.suggest import listed
from abdsl.i18n import pofile
from abdsl.i18n.language_codes import ENGLISH, best_match, normal_code
from abdsl.i18n.messages import Language, language, shipped
from abdsl.i18n.originals import Original, originals
from abdsl.i18n.pofile import Key, PoFile
from abdsl.i18n.quotes import curled
from abdsl.i18n.unknown_icons import unknown_icons_in_translation
from abdsl.packs.catalog import Catalog
from abdsl.packs.disk import real, shown
from abdsl.packs.sources import Pack, Sources

_EXCERPT = 40


def po_files(pack: Pack) -> dict[str, Path]:
    """The translations that a pack has, by language."""
    if pack.root is None:
        return {}
    found = {}
    for path in sorted((pack.root / "locale").glob("*.po")):
        name = path.stem.removeprefix(_prefix(pack))
        if path.stem.startswith(_prefix(pack)) and "." not in name and (code := normal_code(name)):
            found[code] = path
    return found


def po_path(pack: Pack, code: str) -> Path:
    """Where a pack's translation into a language is, or belongs."""
    if pack.root is None:
        raise UsageError(f"the pack `{pack.manifest.name}` is not on disk")
    return po_files(pack).get(code, pack.root / "locale" / f"{_prefix(pack)}{code}.po")


def _prefix(pack: Pack) -> str:
    """Lone files may share a folder, so each one's translations carry its name."""
    return f"{pack.id}." if pack.lone_file else ""


def read_translation(pack: Pack, path: Path) -> PoFile:
    """One of a pack's PO files. Raises `ContentError` if it is broken."""
    where = Span.start_of(shown(path))
    # Errors quote their line, so a link could make CI print any file on the machine.
    if pack.root is not None and not real(path).is_relative_to(real(pack.root)):
        raise fault(Code.UNREADABLE, "this is a link out of its pack", where)
    if not path.is_file():
        raise fault(Code.UNREADABLE, "this is not an ordinary file", where)
    return pofile.read(path)


def known_language(sources: Sources, name: str) -> str:
    """The code that `name` asks for, among those of abdsl and of the packs."""
    known = sorted({*shipped(), *(code for pack in sources.packs for code in po_files(pack))})
    if code := best_match(name, known):
        return code
    raise UsageError(
        f"there is no language `{name}` here; the known ones are {listed(known, 'and')}\n"
        "`abdsl translate PACK --lang CODE` starts a translation into another."
    )


@dataclass(frozen=True)
class Coverage:
    """How much of a pack's text a PO file translates. A stale text was translated once."""

    total: int
    missing: tuple[Diagnostic, ...]
    stale: tuple[Diagnostic, ...]
    unused: tuple[Diagnostic, ...]
    faulty: tuple[Diagnostic, ...] = ()
    """Markup in the translation that cannot be printed."""

    @property
    def translated(self) -> int:
        """How many texts will be printed in translation."""
        return self.total - len(self.missing) - len(self.stale)

    @property
    def gaps(self) -> tuple[Diagnostic, ...]:
        """All that is left for a translator to do."""
        return (*self.faulty, *self.stale, *self.missing, *self.unused)

    def __str__(self) -> str:
        gaps = {"missing": self.missing, "stale": self.stale, "unused": self.unused}
        gaps["faulty"] = self.faulty
        counts = [f"{len(found)} {word}" for word, found in gaps.items() if found]
        return ", ".join([f"{self.translated} of {self.total} texts translated", *counts])


def coverage(texts: Iterable[Original], file: PoFile | None, code: str) -> Coverage:
    """What `file` lacks of `texts`, and what it has that they no longer need."""
    wanted = {each.key: each for each in texts}
    finished = file.finished() if file else {}
    begun = dict(_begun(file)) if file else {}
    orphans: dict[str, list[Span]] = {}
    for key, span in begun.items():
        if key not in wanted:
            orphans.setdefault(key[0], []).append(span)
    missing, stale = [], []
    for key, text in wanted.items():
        if key in finished:
            continue
        if key in begun:
            message = f"the {code} translation of {_excerpt(text.text)} is not finished"
            help = "check it against the original, fill in every form, and delete its `fuzzy` mark"
            labels = (Label(text.span, "the original is here"),)
            stale.append(Diagnostic(Code.STALE_TRANSLATION, message, begun[key], help, labels))
        elif orphans.get(text.context):
            message = f"{_excerpt(text.text)} has changed since it was translated into {code}"
            labels = (Label(orphans[text.context].pop(0), "the old translation is here"),)
            stale.append(Diagnostic(Code.STALE_TRANSLATION, message, text.span, _run(code), labels))
        else:
            message = f"{_excerpt(text.text)} has no {code} translation"
            missing.append(Diagnostic(Code.MISSING_TRANSLATION, message, text.span))
    message = "the text that this translates is no longer in the pack"
    spans = (span for left in orphans.values() for span in left)
    unused = tuple(Diagnostic(Code.STALE_TRANSLATION, message, span, _run(code)) for span in spans)
    return Coverage(len(wanted), tuple(missing), tuple(stale), unused)


def _begun(file: PoFile) -> Iterator[tuple[Key, Span]]:
    for message in file.messages:
        if message.id and any(map(str.strip, pofile.forms_of(message))):
            yield pofile.key_of(message), file.span_of(message)


def _run(code: str) -> str:
    return f"`abdsl translate --lang {code}` brings the file up to date"


def _excerpt(text: str) -> str:
    line = " ".join(text.split())
    return f"`{line if len(line) <= _EXCERPT else line[: _EXCERPT - 1].rstrip() + '…'}`"


@dataclass(frozen=True, eq=False)
class Translations:
    """The words of abdsl and of all the packs of a catalog, in one language."""

    catalog: Catalog
    language: Language
    """abdsl's own words."""
    packs: Mapping[str, Language]
    files: Mapping[str, PoFile] = field(default_factory=dict)
    """The PO file of each pack, if it was read from disk."""
    for_print: bool = False
    """Whether quotes and apostrophes are curled."""

    @classmethod
    def read(cls, catalog: Catalog, code: str) -> "Translations":
        """What the PO files on disk have. Raises `ContentError` if one is broken."""
        files = {}
        for pack in catalog.sources.packs:
            paths = po_files(pack)
            if found := best_match(code, paths):
                file = files[pack.id] = read_translation(pack, paths[found])
                if faults := unknown_icons_in_translation(catalog, pack.id, file):
                    raise ContentError(faults, {file.file: file.text})
        packs = {pack: Language.of(code, file) for pack, file in files.items()}
        return cls(catalog, language(code), packs, files)

    def as_data(self) -> dict[str, Any]:
        """All the words as JSON, for a place that has neither the files nor Babel."""
        packs = {pack: each.as_data() for pack, each in self.packs.items()}
        return {"abdsl": self.language.as_data(), "packs": packs}

    @classmethod
    def from_data(cls, catalog: Catalog, data: Mapping[str, Any]) -> "Translations":
        """The translations that `as_data` gave."""
        packs = {pack: Language.from_data(each) for pack, each in data["packs"].items()}
        return cls(catalog, Language.from_data(data["abdsl"]), packs)

    @property
    def code(self) -> str:
        """The code of the language."""
        return self.language.code

    def find(self, packs: Iterable[str], key: Key) -> tuple[Language, tuple[str, ...]] | None:
        """The forms of the first translation that one of `packs` has, with all of that pack's."""
        for pack in packs:
            if pack in self.packs and (forms := self.packs[pack].messages.get(key)):
                return self.packs[pack], forms
        return None

    def text(self, packs: Iterable[str], context: str, text: str) -> str:
        """`text` as the first of `packs` translates it, or else as it is."""
        found = self.find(packs, (context, text))
        return self.typeset(found[1][0]) if found else self.typeset(text, ENGLISH)

    def typeset(self, text: str, code: str | None = None) -> str:
        """`text` with the quotes of this language, or of another, if it is for print."""
        return curled(text, code or self.code) if self.for_print else text

    @cached_property
    def coverages(self) -> Mapping[str, Coverage]:
        """How well each pack that was asked for is translated."""
        return {
            pack: coverage(originals(self.catalog, pack), self.files.get(pack), self.code)
            for pack in self.catalog.sources.named
        }
