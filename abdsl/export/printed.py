"""What the book, the kit and the graph share on their way to the press."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from abdsl.diagnostics.model import Span
from abdsl.export.press import Press
from abdsl.export.scenes import scene
from abdsl.packs.catalog import Card, Catalog, Cave
from abdsl.syntax import nodes as n
from abdsl.wording import Wording

_TYPST_PAPERS = {"a4": "a4", "letter": "us-letter"}


@dataclass(frozen=True)
class Pages:
    """Sets the templates that are built on pages.typ."""

    press: Press
    wording: Wording
    paper: str = "a4"
    low_ink: bool = False

    def pdf(self, template: str, **own: Any) -> bytes:
        """A template's pages, given its `own` data."""
        data = {
            "paper": _TYPST_PAPERS[self.paper],
            "low_ink": self.low_ink,
            "title": title_of(self.wording),
            "edition": edition_of(self.wording.catalog),
            **own,
        }
        check_characters(self.press, data)
        return self.press.pdf(template, data)

    def picture(self, entry: Card | Cave) -> str:
        """The staged path of the picture that a card has on its face."""
        if entry.art and not self.low_ink:
            return self.press.picture(entry.art)
        source = self.wording.catalog.translations.catalog
        original = source.cards.get(entry.key) or source.caves[entry.key]
        return self.press.stage(scene(original, self.low_ink))


def title_of(wording: Wording) -> str:
    """The titles of the packs that were named."""
    return " · ".join(map(wording.pack_title, named_packs(wording.catalog)))


def edition_of(catalog: Catalog) -> str:
    """The names and versions of the packs that were named, for the foot of a page."""
    manifests = (catalog.sources[pack].manifest for pack in named_packs(catalog))
    return " · ".join(f"{each.name} {each.version or ''}".strip() for each in manifests)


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
