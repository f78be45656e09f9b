"""Running Typst: a staging folder that holds all it may read, and its errors as ours.

Content reaches a template only as JSON, so nothing that a designer types can act as markup.
"""

import hashlib
import json
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import typst

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span, UsageError, in_order
from abdsl.diagnostics.suggest import closest, listed
from abdsl.export.fonts import Font, fonts_by_name
from abdsl.export.iconset import IconSet
from abdsl.export.packfiles import font_files
from abdsl.export.pictures import printable
from abdsl.export.theme import Theme, style_of, theme_of
from abdsl.export.typesetter import TypesettingError, fonts_in, typeset, typeset_apart
from abdsl.packs.art import EXPORT_AGAIN
from abdsl.packs.catalog import Catalog, Picture

_MOST_GLYPHS_NAMED = 5
_MISSING_GLYPH = re.compile(r"could not be displayed.*\n.*glyphs\.typ:(\d+):")
_FONT_HELP = (
    "put a font that has it in a folder `fonts` in the pack, or name a folder with `--fonts`"
)


class Press:
    """Turns a template of abdsl/export/templates and some data into pages. Use it in `with`."""

    def __init__(self, catalog: Catalog, font_folders: Sequence[Path] = (), lang: str = "en"):
        for folder in font_folders:
            if not folder.is_dir():
                raise UsageError(f"there is no font folder `{folder}`")
        self.catalog = catalog
        self.icons = IconSet(catalog)
        self._font_folders = font_folders
        self._lang = re.split("[-_]", lang)[0].lower()
        self._pictures: dict[Picture, str] = {}
        self._first_use: dict[str, Picture] = {}
        self._has_glyph: dict[str, bool] = {}
        self._folder = TemporaryDirectory(prefix="abdsl-")
        self._root = Path(self._folder.name, "root")
        _copy(files("abdsl.export") / "templates", self._root)
        (self._root / "staged").mkdir()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    @property
    def theme(self) -> Theme:
        """The look of the last pack that was named."""
        sources = self.catalog.sources
        return theme_of(sources[sources.named[-1]])

    def look(self, theme: Theme) -> dict[str, Any]:
        """A theme as `look` in common.typ takes it."""
        title, text = (self._named_fonts[n.casefold()] for n in (theme.title_font, theme.text_font))
        return {
            "colours": theme.colours,
            "title_font": title._asdict(),
            "text_font": text._asdict(),
        }

    def stage(self, content: str | bytes, suffix: str = ".svg") -> str:
        """Put a file where templates can read it. Its path depends on its content alone."""
        data = content.encode() if isinstance(content, str) else content
        name = f"staged/{hashlib.sha256(data).hexdigest()[:24]}{suffix}"
        if not (self._root / name).exists():
            (self._root / name).write_bytes(data)
        return "/" + name

    def picture(self, picture: Picture) -> str:
        """Stage a pack's `art` or `icon`, and give its path for `image`."""
        if picture not in self._pictures:
            with self.showing_source():
                data, suffix, words = printable(self.catalog, picture)
            if lacking := self._lacking([words])[0]:
                message = f"no font has the character {lacking}, which is in `{picture.file}`"
                help = f"turn its text into paths, or {_FONT_HELP}"
                raise self.error([Diagnostic(Code.MISSING_GLYPH, message, picture.span, help)])
            self._pictures[picture] = self.stage(data, suffix)
            self._first_use.setdefault(self._pictures[picture], picture)
        return self._pictures[picture]

    @cached_property
    def icon_paths(self) -> dict[str, str]:
        """The staged path of every icon, by key."""
        return {
            key: self.picture(source) if isinstance(source, Picture) else self.stage(source)
            for key, source in self.icons.sources.items()
        }

    def check_glyphs(self, texts: Iterable[tuple[str, Span]]) -> None:
        """Raise `ContentError` for each text with a character that would print as a box."""
        unusual = [(text, span) for text, span in texts if not _is_plain(text)]
        lacking = self._lacking([text for text, _ in unusual])
        problems = [
            Diagnostic(Code.MISSING_GLYPH, f"no font has the character {names}", span, _FONT_HELP)
            for names, (_, span) in zip(lacking, unusual, strict=True)
            if names
        ]
        if problems:
            raise self.error(problems)

    @cached_property
    def font_digest(self) -> str:
        """It changes when any font does that the packs or the user have brought."""
        paths = sorted({each.path for each in self._fonts.fonts() if each.path})
        return hashlib.sha256(b"".join(Path(path).read_bytes() for path in paths)).hexdigest()

    def can_set(self, text: str) -> bool:
        """Whether the fonts have every character of `text`."""
        return not self._lacking([text])[0]

    def error(self, diagnostics: Iterable[Diagnostic]) -> ContentError:
        """An exception that shows `diagnostics` against the packs' text."""
        return ContentError(in_order(diagnostics), self.catalog.sources.texts())

    def pdf(self, template: str, data: Mapping[str, Any], *, tagged: bool = False) -> bytes:
        """A PDF, the same for the same input. Tags help screen readers but triple the size."""
        return self.run(template, data, format="pdf", pdf_tags=tagged)[0]

    def pngs(self, template: str, data: Mapping[str, Any], ppi: float) -> list[bytes]:
        """One PNG for each page."""
        return self.run(template, data, format="png", ppi=ppi)

    def run(
        self, template: str, data: Mapping[str, Any], *, trusted: bool = True, **options: Any
    ) -> list[bytes]:
        """What Typst gives with `options`. A template that runs a pack's code is not `trusted`."""
        lang = self._lang if re.fullmatch("[a-z]{2,3}", self._lang) else "en"
        job = {
            "theme": self.look(self.theme),
            "icons": self.icon_paths,
            "made_up": [key for key in self.icon_paths if self.icons.is_made_up(key)],
            "lang": lang,
        }
        inputs = {"job": json.dumps(job), "data": json.dumps(data)}
        try:
            if trusted:
                return typeset(self._root, template, self._fonts, inputs, **options)
            return typeset_apart(self._root, template, self._font_places, inputs, **options)
        except TypesettingError as error:
            if "image" in error.problem or "SVG" in error.problem:
                self._blame_pictures()
            raise

    def _blame_pictures(self) -> None:
        """Typst does not say which picture it could not read, so each is tried alone."""
        probe = self.stage("#image(sys.inputs.path, width: 1cm)", ".typ")
        problems = []
        for path, picture in self._first_use.items():
            try:
                typeset(self._root, probe, self._fonts, {"path": path}, format="pdf")
            except TypesettingError as error:
                message = f"`{picture.file}` cannot be printed: {error.problem}"
                problems.append(Diagnostic(Code.ART, message, picture.span, EXPORT_AGAIN))
        if problems:
            raise self.error(problems) from None

    def _lacking(self, texts: Sequence[str]) -> list[str]:
        """For each text, the first of its characters that no font has, named for a message."""
        unusual = {c for text in texts for c in set(text) if not _is_plain(c)}
        if untried := sorted(unusual.difference(self._has_glyph)):
            missing = self._missing(untried)
            self._has_glyph |= {c: c not in missing for c in untried}
        found = ([c for c in dict.fromkeys(t) if not self._has_glyph.get(c, True)] for t in texts)
        return [listed(list(map(_described, f[:_MOST_GLYPHS_NAMED]))) if f else "" for f in found]

    def _missing(self, characters: list[str]) -> set[str]:
        """Typst's own fonts cannot be opened from here, but its PDF/A output refuses a box."""
        lines = "".join(f'#"a\\u{{{ord(c):x}}}" \\\n' for c in characters)
        (self._root / "glyphs.typ").write_text(f"#set page(height: auto)\n{lines}", "utf-8")
        try:
            typeset(self._root, "glyphs.typ", self._fonts, {}, format="pdf", pdf_standards="a-2b")
        except TypesettingError as error:
            return {characters[int(line) - 2] for line in _MISSING_GLYPH.findall(error.report)}
        return set()

    @cached_property
    def _pack_fonts(self) -> list[Path]:
        with self.showing_source():
            return [path for pack in self.catalog.sources.packs for path in font_files(pack)]

    @cached_property
    def _font_places(self) -> list[str]:
        # One folder for each file, since Typst reads a folder in whatever order the disk has.
        folders = []
        for number, path in enumerate(self._pack_fonts):
            folder = Path(self._folder.name, "fonts", str(number))
            folder.mkdir(parents=True)
            shutil.copyfile(path, folder / f"font{path.suffix.lower()}")
            folders.append(folder)
        return [str(each) for each in (*folders, *self._font_folders)]

    @cached_property
    def _fonts(self) -> typst.Fonts:
        return fonts_in(self._font_places)

    @cached_property
    def _named_fonts(self) -> dict[str, Font]:
        fonts = fonts_by_name(self._fonts)
        if problems := list(self._unknown_families(list(fonts))):
            raise self.error(problems)
        return {name.casefold(): font for name, font in fonts.items()}

    def _unknown_families(self, families: list[str]) -> Iterator[Diagnostic]:
        known = {family.casefold() for family in families}
        for pack in self.catalog.sources.packs:
            for key in ("title_font", "text_font"):
                name = style_of(pack).get(key)
                if name and name.casefold() not in known:
                    near = closest(name, families)
                    choices = [f"`{each}`" for each in ([near] if near else sorted(families)[:12])]
                    help = f"use {listed(choices)}, or add its file to the pack's font folder"
                    span = pack.manifest.span_of("style", key)
                    yield Diagnostic(Code.STYLE, f"there is no font named `{name}`", span, help)

    @contextmanager
    def showing_source(self) -> Iterator[None]:
        """Faults raised inside are shown against the packs' text."""
        try:
            yield
        except ContentError as error:
            texts = {**self.catalog.sources.texts(), **error.texts}
            raise ContentError(in_order(error.diagnostics), texts) from None


def _copy(folder: Traversable, target: Path) -> None:
    target.mkdir()
    for entry in folder.iterdir():
        if entry.is_dir():
            _copy(entry, target / entry.name)
        else:
            (target / entry.name).write_bytes(entry.read_bytes())


def _is_plain(text: str) -> bool:
    return text.isascii() and text.replace("\n", "").replace("\t", "").isprintable()


def _described(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return code if unicodedata.category(character)[0] in "CM" else f"`{character}` ({code})"
