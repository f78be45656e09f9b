"""What the book, the kit and the graph share on their way to the press."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any
from unicodedata import bidirectional

from abdsl.diagnostics.model import Span
from abdsl.export.cards.decks import deck_of, look_of
from abdsl.export.paper import A4, Paper
from abdsl.export.press import Press
from abdsl.export.scenes import deck_scene, scene
from abdsl.export.theme import style_of
from abdsl.packs.catalog import Card, Catalog, Cave, Picture
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Wording, as_json, parts_as_json
from abdsl.wording.text import Part

_WRITTEN_FROM_THE_RIGHT = frozenset(
    {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "syr", "ug", "ur", "yi"}
)


@dataclass(frozen=True)
class Art:
    """A staged picture, and the side of it that a crop must spare."""

    path: str
    keep: str | None = None


@dataclass(frozen=True)
class Cover:
    """The data of cover.typ: the pack's own picture, or else one for above and one for below."""

    subtitle: str
    authors: list[str]
    notice: str
    pictures: list[Art]


@dataclass(frozen=True)
class Pages:
    """Sets the templates that are built on pages.typ. Give it a wording that is `for_print`."""

    press: Press
    wording: Wording
    paper: Paper = A4
    low_ink: bool = False

    def pdf(self, template: str, **own: object) -> bytes:
        """A template's pages, given its `own` data in any form that `as_data` takes."""
        return self.press.pdf(template, self._data(own))

    def pngs(self, template: str, ppi: float, **own: object) -> list[bytes]:
        """The same pages as images."""
        return self.press.pngs(template, self._data(own), ppi)

    def _data(self, own: Mapping[str, object]) -> dict[str, Any]:
        data = {
            "paper": [self.paper.width, self.paper.height],
            "low_ink": self.low_ink,
            "from_right": reads_from_the_right(self.wording),
            "title": title_of(self.wording),
            "edition": edition_of(self.wording),
            **as_data(own),
        }
        check_characters(self.press, data)
        texts = (each for each in leaves(data) if isinstance(each, str) and not each.isascii())
        two_ways = any(bidirectional(c) in ("R", "AL") for c in set("".join(texts)))
        return {**data, "two_ways": two_ways}

    def art(self, picture: Picture | None) -> Art | None:
        """A pack's picture, unless ink is to be saved."""
        return (
            Art(self.press.picture(picture), picture.keep) if picture and not self.low_ink else None
        )

    def picture(self, entry: Card | Cave) -> Art:
        """The picture that a card has on its face."""
        source = self.wording.catalog.translations.catalog
        original = source.cards.get(entry.key) or source.caves[entry.key]
        if own := self.art(entry.art):
            return own
        genre = look_of(source, entry.kind, deck_of(source, original)).genre
        return Art(self.press.stage(scene(original, self.low_ink, genre)), "middle")

    def cover(self, subtitle: str, above: str, below: str) -> Cover:
        """A cover with the pack's own picture, or else with those of two kinds of card."""
        catalog = self.wording.catalog
        manifests = [catalog.sources[pack].manifest for pack in named_packs(catalog)]
        authors = list(dict.fromkeys(name for each in manifests for name in each.authors))
        notice = self.wording.gettext("Unofficial content for Above and Below")
        own = self.art(cover_of(catalog))
        pictures = [own] if own else [self._scenery(above), self._scenery(below)]
        return Cover(subtitle, authors, notice, pictures)

    def _scenery(self, kind: str) -> Art:
        """The picture of a card of that kind, the pack's own if it has any."""
        catalog = self.wording.catalog
        cards: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
        if found := [card for card in cards if card.kind == kind]:
            named = catalog.sources.named
            return self.picture(min(found, key=lambda c: (c.pack not in named, not c.art)))
        return Art(self.press.stage(deck_scene(kind, "", self.low_ink)), "middle")


def as_data(value: object) -> Any:
    """`value` as JSON data for a template or a script.

    A dataclass becomes a dictionary of its fields, and of its class's `type` if it has one.
    """
    if isinstance(value, Line):
        return as_json([value])[0]
    if isinstance(value, Part):
        return parts_as_json([value])[0]
    if is_dataclass(value):
        names = (*(["type"] if hasattr(value, "type") else []), *(f.name for f in fields(value)))
        return {name: as_data(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: as_data(each) for key, each in value.items()}
    return [as_data(each) for each in value] if isinstance(value, list | tuple) else value


def icons_in(data: object) -> set[str]:
    """The keys of the icons in the worded text of JSON data."""
    parts = (each for each in leaves(data) if isinstance(each, dict))
    return {part["key"] for part in parts if part.get("type") == "icon"}


def reads_from_the_right(wording: Wording) -> bool:
    """Whether the language is written from right to left."""
    return wording.lang.partition("_")[0] in _WRITTEN_FROM_THE_RIGHT


def cover_of(catalog: Catalog) -> Picture | None:
    """The `style.cover` of the last named pack that has one."""
    for pack in (catalog.sources[each] for each in reversed(named_packs(catalog))):
        if file := style_of(pack).get("cover"):
            return Picture(file, pack.id, pack.manifest.span_of("style", "cover"))
    return None


def title_of(wording: Wording) -> str:
    """The titles of the packs that were named."""
    return " · ".join(map(wording.pack_title, named_packs(wording.catalog)))


def edition_of(wording: Wording, *packs: str) -> str:
    """The titles and versions of `packs`, or of those that were named, for the foot of a page."""
    sources = wording.catalog.sources
    editions = (
        f"{wording.pack_title(pack)} {sources[pack].manifest.version or ''}".strip()
        for pack in packs or named_packs(wording.catalog)
    )
    return " · ".join(editions)


def named_packs(catalog: Catalog) -> list[str]:
    """The ids of the packs that were named, in the game's order and not that of the call."""
    return [pack.id for pack in catalog.sources.packs if pack.id in catalog.sources.named]


def leaves(data: object) -> Iterator[Any]:
    """Every dictionary and every string inside JSON data."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, str | dict):
            yield value
        if isinstance(value, dict | list | tuple):
            pending.extend(value.values() if isinstance(value, dict) else value)


def check_characters(press: Press, data: Mapping[str, Any]) -> None:
    """Raise `ContentError` at the line that a character of `data` came from, if no font has it."""
    used = {c for text in leaves(data) if isinstance(text, str) for c in text}
    # Labels are set in capitals and nouns in lower case, so either form may be the one typed.
    texts = [
        ("".join(c for c in text if c in used or c.lower() in used), span)
        for text, span in _typed_texts(press.catalog)
    ]
    press.check_glyphs(texts)
    if others := used.difference(*(text for text, _ in texts)):
        # Such as a tag, or a word from a translation file.
        sources = press.catalog.sources
        where = sources[named_packs(press.catalog)[-1]].manifest.span_of()
        press.check_glyphs([("".join(sorted(others)), where)])


def _typed_texts(catalog: Catalog) -> Iterator[tuple[str, Span]]:
    for pack in catalog.sources.packs:
        yield pack.manifest.title or "", pack.manifest.span_of("title")
    yield from ((f"{each.title or ''}{each.text}", each.span) for each in catalog.sections)
    yield from ((goal.title, goal.span) for goal in catalog.goals)
    for entry in catalog.entries.values():
        for field in ("title", "flavour", "text", "reminder"):
            yield getattr(entry, field, None) or "", entry.span
        for line in n.lines_in(getattr(entry, "body", None) or getattr(entry, "abilities", ())):
            if isinstance(line, n.Prose):
                yield line.text, line.span
            elif isinstance(line, n.Action):
                yield line.label, line.span
            elif isinstance(line, n.Question):
                yield from ((choice.label, choice.span) for choice in line.choices)
