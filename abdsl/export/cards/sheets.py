"""Sheets of cards, as a PDF.

Each card is drawn once, and stamped wherever it is needed. A stamp is clipped to its own edge, so
nothing on one card can reach the next.
"""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ContentStream,
    DictionaryObject,
    IndirectObject,
    NameObject,
    StreamObject,
)

from abdsl.export.cards.cardpress import CardPress
from abdsl.export.cards.faces import Printing, backs_of, faces_of, sides_of
from abdsl.export.cards.progress import Progress, unwatched
from abdsl.export.cards.revisions import METADATA_KEY, Box, as_metadata, revise
from abdsl.export.cards.sheet_layout import MM_PER_INCH, Layout, Place, Stroke
from abdsl.export.press import Press
from abdsl.export.printed import title_of
from abdsl.wording import Wording

_POINTS = 72 / MM_PER_INCH
_COSINE_AND_SINE = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


class _Card(NamedTuple):
    """The stamps for one card that is cut out."""

    front: IndirectObject
    back: IndirectObject | None = None


@dataclass(frozen=True)
class Sheets:
    """A finished export. With no card to print, `pdf` is empty."""

    pdf: bytes
    cards: int
    pages: int
    surplus: Sequence[tuple[str, int]]
    """The titles of earlier cards that are no longer needed, and how many of each."""
    loose_sides: int = 0
    """How many of the cards are other sides, printed after their fronts for want of backs."""


def card_sheets(
    wording: Wording,
    numbers: Mapping[str, str],
    layout: Layout,
    printing: Printing,
    progress: Progress = unwatched,
    earlier: Box | None = None,
) -> Sheets:
    """The cards of the named packs, apart from those that are already in the `earlier` box."""
    faces = faces_of(wording, numbers, printing.only)
    book = _Book(layout)
    with Press(wording.catalog, printing.fonts, wording.lang) as press:
        with press.showing_source():
            whole = not printing.only
            revision = revise(wording, numbers, faces, layout.size, earlier or {}, whole)
        if not (faces := revision.faces):
            return Sheets(b"", 0, 0, revision.surplus)
        cards = CardPress(press, layout.size, layout.bleed, printing.low_ink)
        sides = sides_of(faces)
        cards.scale_pictures(sides, printing.scaling)
        with progress(len(sides)) as advance:
            drawn = (stamp for pdf in cards.pdfs(sides, advance) for stamp in book.stamps(pdf))
            stamps = dict(zip(sides, drawn, strict=True))
        wanted = backs_of(faces) if layout.backs != "none" else ()
        backs = {back: next(book.stamps(cards.back_pdf(back))) for back in wanted}
    pile: list[_Card] = []
    for face in faces:
        if layout.backs == "none":
            pile += [_Card(stamps[side]) for side in face.sides] * face.count
        else:
            behind = stamps[face.reverse] if face.reverse else backs[face.back]
            pile += [_Card(stamps[face], behind)] * face.count
    for start in range(0, len(pile), len(layout.places)):
        book.add_sheet(pile[start : start + len(layout.places)])
    pdf = book.finished({"/Title": title_of(wording), METADATA_KEY: as_metadata(revision.box)})
    loose = len(pile) - sum(face.count for face in faces)
    return Sheets(pdf, len(pile), book.pages, revision.surplus, loose)


class _Book:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._writer = PdfWriter()
        self._writer.pdf_header = "%PDF-1.7"

    @property
    def pages(self) -> int:
        return len(self._writer.pages)

    def stamps(self, pdf: bytes) -> Iterator[IndirectObject]:
        """Each page of `pdf` as a form, which is PDF's word for a drawing that can be reused."""
        reader = PdfReader(io.BytesIO(pdf))
        for page in reader.pages:
            form = page["/Contents"].clone(self._writer)
            assert isinstance(form, StreamObject) and form.indirect_reference
            form[NameObject("/Type")] = NameObject("/XObject")
            form[NameObject("/Subtype")] = NameObject("/Form")
            form[NameObject("/BBox")] = page.mediabox
            form[NameObject("/Resources")] = page.raw_get("/Resources").clone(self._writer)
            yield form.indirect_reference
        self._writer.reset_translation(reader)  # or the writer would hold on to every batch

    def add_sheet(self, cards: Sequence[_Card]) -> None:
        layout = self._layout
        placed = list(zip(layout.places, cards, strict=False))
        fronts = [(place, card.front) for place, card in placed]
        behind = [(layout.behind(place), card.back) for place, card in placed if card.back]
        marks = self._strokes("0 G .25 w", layout.crop_marks(len(cards)))
        # A dark line on a light one shows on a frame of any colour.
        marks += self._strokes("1 G .6 w", layout.crosses(len(cards)))
        marks += self._strokes("0 G .2 w", layout.crosses(len(cards)))
        if layout.backs == "fold":
            fold = self._strokes(".4 G .3 w [4 3] 0 d", [layout.fold])
            self._add_page(fronts + behind, marks + fold)
            return
        self._add_page(fronts, marks)
        if behind:
            self._add_page(behind, "")

    def finished(self, metadata: dict[str, str]) -> bytes:
        self._writer.metadata = {"/Creator": "abdsl", **metadata}
        preferences = self._writer.create_viewer_preferences()
        preferences[NameObject("/PrintScaling")] = NameObject("/None")
        if self._layout.backs in _DUPLEX:
            preferences[NameObject("/Duplex")] = NameObject(_DUPLEX[self._layout.backs])
        result = io.BytesIO()
        self._writer.write(result)
        return result.getvalue()

    def _add_page(self, stamps: Sequence[tuple[Place, IndirectObject]], marks: str) -> None:
        page = self._writer.add_blank_page(*(side * _POINTS for side in self._layout.sheet))
        names = {NameObject(f"/Card{n}"): stamp for n, (_, stamp) in enumerate(stamps)}
        resources = DictionaryObject({NameObject("/XObject"): DictionaryObject(names)})
        page[NameObject("/Resources")] = resources
        drawing = "".join(
            f"q {self._matrix(place)} cm /Card{n} Do Q\n" for n, (place, _) in enumerate(stamps)
        )
        content = ContentStream(None, self._writer)
        content.set_data((drawing + marks).encode())
        page.replace_contents(content)

    def _matrix(self, place: Place) -> str:
        cosine, sine = _COSINE_AND_SINE[place.turn]
        across, up = (side / 2 + self._layout.bleed for side in self._layout.size)
        corner = place.x - cosine * across - sine * up, place.y - sine * across + cosine * up
        return f"{cosine} {-sine} {sine} {cosine} {self._point(*corner)}"

    def _strokes(self, pen: str, strokes: Iterable[Stroke]) -> str:
        path = "".join(f"{self._point(*s[:2])} m {self._point(*s[2:])} l\n" for s in strokes)
        return f"q {pen}\n{path}S Q\n"

    def _point(self, x: float, y: float) -> str:
        return f"{x * _POINTS:.3f} {(self._layout.sheet.height - y) * _POINTS:.3f}"
