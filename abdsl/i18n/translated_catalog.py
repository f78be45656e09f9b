"""A catalog in another language: the same keys and logic, with other words."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, TypeVar, get_args

from abdsl.diagnostics.model import Span
from abdsl.i18n.originals import (
    GOAL,
    SECTION_TITLE,
    cave_name,
    context_of,
    section_context,
    words_of,
)
from abdsl.i18n.translations import Translations, known_language
from abdsl.packs.catalog import Card, Catalog, Cave, Entry, Goal, Passage, Section
from abdsl.syntax import nodes as n

_E = TypeVar("_E", bound=Entry)
_N = TypeVar("_N", bound=n.Node)

_ENTRIES = ("cards", "caves", "paragraphs", "effects", "items", "decks", "flags")
_TEXT_FIELDS = ("title", "flavour", "text", "reminder")
_WITHOUT_WORDS = frozenset(
    {*get_args(n.Primitive), *get_args(n.Expr), *get_args(n.Share), n.Name, n.Event} - {n.Prose}
)
"""The commonest nodes, which it saves time not to look into."""


@dataclass(frozen=True, eq=False, repr=False)
class TranslatedCatalog(Catalog):
    """A catalog for printing. Its scenarios and `files` keep the words of the source."""

    translations: Translations
    words: Mapping[Span, str]
    """The translation of each prose line and label, by where the original stands."""


def translated(catalog: Catalog, lang: str) -> TranslatedCatalog:
    """`catalog` with titles, labels and prose from its packs' PO files.

    A text whose translation is missing or stale stays as written, and is reported in
    `translations.coverages`. Raises `UsageError` for an unknown language, and `ContentError` for a
    broken PO file.
    """
    if isinstance(catalog, TranslatedCatalog) and catalog.translations.code == lang:
        return catalog
    code = known_language(catalog.sources, lang)
    if isinstance(catalog, TranslatedCatalog):
        if catalog.translations.code == code:
            return catalog
        catalog = catalog.translations.catalog
    return with_translations(Translations.read(catalog, code))


def with_translations(translations: Translations) -> TranslatedCatalog:
    """The catalog of `translations`, in their words."""
    catalog, swap = translations.catalog, _Swap(translations)
    parts: dict[str, Any] = {each.name: getattr(catalog, each.name) for each in fields(Catalog)}
    if translations.packs or translations.for_print:
        for kind in _ENTRIES:
            parts[kind] = {key: swap.entry(entry) for key, entry in parts[kind].items()}
        parts["goals"] = tuple(map(swap.goal, catalog.goals))
        parts["sections"] = tuple(map(swap.section, catalog.sections))
    return TranslatedCatalog(**parts, translations=translations, words=swap.words)


def authors_of(entry: Entry) -> tuple[str, ...]:
    """The packs that may have written a text of `entry`, the one with the last word first."""
    return (*reversed(entry.changed_by), entry.pack)


class _Swap:
    def __init__(self, translations: Translations) -> None:
        self.translations = translations
        self.words: dict[Span, str] = {}

    def entry(self, entry: _E) -> _E:
        changes: dict[str, Any] = {
            field: self._text(entry, field, text)
            for field in _TEXT_FIELDS
            if (text := getattr(entry, field, None))
        }
        if isinstance(entry, Cave) and not entry.titled and changes["title"] == entry.title:
            name = cave_name(entry.title)
            if found := self.translations.find(
                [entry.pack], (context_of(entry.key, "title"), name)
            ):
                changes["title"] = self.translations.typeset(found[1][0])
        if isinstance(entry, Card):
            changes["abilities"] = tuple(self._node(each, entry) for each in entry.abilities)
        if isinstance(entry, Passage):
            changes["body"] = tuple(self._node(each, entry) for each in entry.body)
        return replace(entry, **changes)

    def goal(self, goal: Goal) -> Goal:
        return replace(goal, title=self.translations.text([goal.pack], GOAL, goal.title))

    def section(self, section: Section) -> Section:
        text = partial(self.translations.text, [section.pack])
        title = section.title and text(SECTION_TITLE, section.title)
        return replace(section, title=title, text=text(section_context(section), section.text))

    def _text(self, entry: Entry, role: str, text: str) -> str:
        return self.translations.text(authors_of(entry), context_of(entry.key, role), text)

    def _node(self, node: _N, entry: Entry) -> _N:
        if not isinstance(node, n.Node) or type(node) in _WITHOUT_WORDS:
            return node
        changes: dict[str, object] = {}
        if isinstance(node, n.Prose | n.Choice | n.Action):
            self.words[node.span] = self._text(entry, *words_of(node))
            changes["text" if isinstance(node, n.Prose) else "label"] = self.words[node.span]
        for field, value in vars(node).items():
            if isinstance(value, n.Node):
                changes[field] = self._node(value, entry)
            elif type(value) is tuple:
                changes[field] = tuple(self._node(each, entry) for each in value)
        return n.rebuilt(node, changes)
