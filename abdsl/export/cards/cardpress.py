"""Faces and backs as pages, one page each, for sheets and images alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.export.cards import frames
from abdsl.export.cards.decks import Look
from abdsl.export.cards.faces import Back, Face
from abdsl.export.cards.fit_errors import back_misfit, long_words, misfits, texts_of
from abdsl.export.cards.progress import Advance, Progress, unheard
from abdsl.export.cards.sheet_layout import Size
from abdsl.export.packfiles import Template, template_of
from abdsl.export.pictures import is_large
from abdsl.export.press import Press
from abdsl.export.scenes import deck_scene, scene
from abdsl.export.theme import theme_of
from abdsl.export.typesetter import TypesettingError
from abdsl.packs.catalog import Picture

BATCH = 36
"""Cards in one run of Typst, which holds its last ten runs in memory and tells of no progress."""

# The pack's template follows on the same line, so that Typst's line numbers are the designer's.
_PRELUDE = '#import "/cards/helpers.typ": fitted, icon;'


@dataclass(frozen=True)
class CardPress:
    """Draws cards of one size. Its methods raise `ContentError` for cards that cannot print."""

    press: Press
    size: Size
    bleed: float = 0
    low_ink: bool = False

    def pdfs(self, faces: Sequence[Face], advance: Advance) -> Iterator[bytes]:
        """PDF files that between them have a page for each face, in order."""
        return self._fronts(faces, advance, format="pdf", pdf_tags=False)

    def pngs(self, faces: Sequence[Face], advance: Advance, ppi: float) -> Iterator[bytes]:
        """An image of each face."""
        return self._fronts(faces, advance, format="png", ppi=ppi)

    def scale_pictures(self, faces: Sequence[Face], progress: Progress) -> None:
        """Do the slow part of printing `faces` now, where it can be watched."""
        pictures = {(art.pack, art.file): art for face in faces if (art := face.source.art)}
        with self.press.showing_source():
            large = [each for each in pictures.values() if is_large(self.press.catalog, each)]
        if large:
            with progress(len(large)) as advance:
                for picture in large:
                    self.press.picture(picture)
                    advance(1)

    def check(self, faces: Sequence[Face]) -> None:
        """Find every fault now, before the first of many files is written."""
        for _ in self.pdfs(faces, unheard):
            pass

    def back_pdf(self, back: Back) -> bytes:
        """A page with a back."""
        return self._back(back, format="pdf", pdf_tags=False)

    def back_png(self, back: Back, ppi: float) -> bytes:
        """An image of a back."""
        return self._back(back, format="png", ppi=ppi)

    def _fronts(self, faces: Sequence[Face], advance: Advance, **options: Any) -> Iterator[bytes]:
        texts = [(text, face.span) for face in faces for text in texts_of(face)]
        for pack in dict.fromkeys(face.pack for face in faces):
            texts.append((self._edition(pack), self._manifest_span(pack, "name")))
        self.press.check_glyphs(texts)
        problems: list[Diagnostic] = []
        for pack, batch in _batches(faces):
            with self.press.showing_source():
                template = template_of(self.press.catalog.sources[pack])
            try:
                yield from self._run(pack, template, batch, options)
            except TypesettingError as error:
                found = misfits(error.report, batch, self.size, self._manifest_span(pack, "name"))
                if not found:
                    raise self._blamed(error, pack, template) from None
                problems += found
            advance(len(batch))
        if problems:
            raise self.press.error(problems)

    def _run(
        self, pack: str, template: Template | None, faces: list[Face], options: dict[str, Any]
    ) -> list[bytes]:
        data = self._setting(pack, [face.look for face in faces])
        title = faces[0].pack_title
        data["pack_title"] = title
        # A title that no font can set gives way to the pack's name, as one that is too long does.
        data["imprint"] = self._edition(pack, title if self.press.can_set(title) else "")
        data["cards"] = [self._card(face) for face in faces]
        if template:
            data["template"] = self.press.stage(_PRELUDE + template.source, ".typ")
            data["images"] = {each.file: self.press.picture(each) for each in template.images}
        return self.press.run("cards/fronts.typ", data, trusted=template is None, **options)

    def _card(self, face: Face) -> dict[str, Any]:
        art = face.source.art
        return {
            **face.content,
            "look": face.look.name,
            "art": self._art(art),
            "scene": None if art else scene(face.source, self.low_ink, face.look.genre),
            "long_words": long_words(face),
        }

    def _art(self, art: Picture | None) -> dict[str, str | None] | None:
        return {"path": self.press.picture(art), "keep": art.keep} if art else None

    def _back(self, back: Back, **options: Any) -> bytes:
        deck = self.press.catalog.decks.get(back.deck)
        span = deck.span if deck else self._manifest_span(back.pack)
        self.press.check_glyphs([(back.title, span)])
        data = self._setting(back.pack, [back.look]) | {
            "look": back.look.name,
            "title": back.title,
            "secret": bool(deck and deck.secret),
            "art": None if self.low_ink else self._art(back.art),
            "scene": deck_scene(back.kind, back.deck, self.low_ink, back.look.genre),
        }
        try:
            return self.press.run("cards/backs.typ", data, **options)[0]
        except TypesettingError as error:
            if "misfit|" not in error.problem:
                raise
        raise self.press.error([back_misfit(back, self.size, span)])

    def _setting(self, pack: str, looks: Sequence[Look]) -> dict[str, Any]:
        theme = theme_of(self.press.catalog.sources[pack])
        return {
            "width": self.size.width,
            "height": self.size.height,
            "bleed": self.bleed,
            "unit": frames.unit_of(self.size),
            "side": frames.SIDE,
            "foot": frames.FOOT,
            "low_ink": self.low_ink,
            "theme": self.press.look(theme),
            "edition": self._edition(pack),
            "kinds": {
                look.name: frames.dressing(look, theme, self.size, self.bleed, self.low_ink)
                for look in dict.fromkeys(looks)
            },
        }

    def _edition(self, pack: str, title: str = "") -> str:
        manifest = self.press.catalog.sources[pack].manifest
        return f"{title or manifest.name} {manifest.version or ''}".strip()

    def _manifest_span(self, pack: str, *path: str) -> Span:
        return self.press.catalog.sources[pack].manifest.span_of(*path)

    def _blamed(self, error: TypesettingError, pack: str, template: Template | None) -> Exception:
        if template is None:
            return error
        span = self._manifest_span(pack, "style", "template")
        if place := re.search(r"staged[/\\]\w+\.typ:(\d+):(\d+)", error.report):
            line = int(place[1])
            column = int(place[2]) + 1 - (len(_PRELUDE) if line == 1 else 0)
            span = Span(template.path, line, column, line, column + 1)
        message = f"the card template failed: {error.problem.splitlines()[0][:300]}"
        fault = self.press.error([Diagnostic(Code.STYLE, message, span)])
        fault.texts[template.path] = template.source
        return fault


def _batches(faces: Sequence[Face]) -> Iterator[tuple[str, list[Face]]]:
    for pack, group in groupby(faces, key=lambda face: face.pack):
        run = list(group)
        for start in range(0, len(run), BATCH):
            yield pack, run[start : start + BATCH]
