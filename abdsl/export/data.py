"""Packs as JSON for other programs. schemas/export.schema.json describes it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from abdsl.diagnostics.model import Span
from abdsl.export.stories.story_map import is_exported, story_map
from abdsl.packs.catalog import Card, Catalog, Cave, Deck, Entry, ItemType, Picture
from abdsl.syntax import nodes as n
from abdsl.syntax.formatter import Excerpts
from abdsl.wording import Line, Wording, as_json, plain, spoken

VERSION = 1

Data = dict[str, Any]
"""A JSON object, whose keys the schema gives."""

_E = TypeVar("_E", bound=Entry)


def schema_text() -> str:
    """The JSON Schema of `packs_json`."""
    return (files("abdsl.export") / "schemas" / "export.schema.json").read_text(encoding="utf-8")


def packs_json(wording: Wording, numbers: Mapping[str, str]) -> str:
    """All that the named packs declare or change, as it is in play."""
    return json.dumps(_Exporter(wording, numbers).document(), ensure_ascii=False, indent=2) + "\n"


class _Exporter:
    def __init__(self, wording: Wording, numbers: Mapping[str, str]) -> None:
        self._wording = wording
        self._catalog: Catalog = wording.catalog
        self._numbers = numbers
        self._excerpts = Excerpts(self._catalog.sources.texts())
        self._places = story_map(self._catalog)

    def document(self) -> Data:
        catalog, named = self._catalog, self._catalog.sources.named
        rules = {each.name: getattr(catalog.rules, each.name) for each in fields(catalog.rules)}
        return {
            "format": "abdsl-export",
            "version": VERSION,
            "language": self._wording.lang,
            "packs": [self._pack(pack.id) for pack in catalog.sources.packs],
            "rules": {k: dict(v) if isinstance(v, Mapping) else v for k, v in rules.items()},
            "cards": [self._card(each) for each in self._exported(catalog.cards)],
            "caves": [self._cave(each) for each in self._exported(catalog.caves)],
            "paragraphs": [
                self._paragraph(each.key) for each in self._exported(catalog.paragraphs)
            ],
            "items": [
                {
                    **self._entry(each),
                    "singular": self._wording.noun(each.key, 1),
                    "plural": self._wording.noun(each.key, 2),
                    "tags": each.tags,
                    **self._flavour(each),
                    "icon": _picture(each.icon),
                    "limit": each.limit,
                    "can_be_offered": each.kind == "good" or each.can_be_offered,
                    "lasting": each.lasting,
                    "hidden": each.hidden,
                }
                for each in self._exported(catalog.items)
            ],
            "decks": [self._deck(each) for each in self._exported(catalog.decks)],
            "flags": [
                {**self._entry(each), "lasting": each.lasting, "hidden": each.hidden}
                for each in self._exported(catalog.flags)
            ],
            "sections": [
                {
                    "title": each.title,
                    "pack": each.pack,
                    **self._place(each.pack, each.span),
                    **_worded(self._wording.section(each)),
                }
                for each in catalog.sections
                if each.pack in named
            ],
            "goals": [
                {
                    "title": goal.title,
                    "pack": goal.pack,
                    **self._place(goal.pack, goal.span),
                    **_worded(self._wording.goal(goal)),
                }
                for goal in catalog.goals
                if goal.pack in named
            ],
            "removed": [
                self._entry(each)
                for each in catalog.entries.values()
                if each.removed and not {each.pack, *each.changed_by}.isdisjoint(named)
            ],
        }

    def _exported(self, entries: Mapping[str, _E]) -> Iterable[_E]:
        return (each for each in entries.values() if is_exported(each, self._catalog))

    def _pack(self, id: str) -> Data:
        pack = self._catalog.sources[id]
        return {
            "id": id,
            "name": pack.manifest.name,
            "title": self._wording.pack_title(id),
            "version": pack.manifest.version,
            "authors": pack.manifest.authors,
            "license": pack.manifest.license,
            "requires": pack.requires,
            "language_version": pack.manifest.language,
            "exported": id in self._catalog.sources.named,
        }

    def _place(self, pack: str, span: Span) -> Data:
        # Relative to the pack, so that the export is the same wherever it is made.
        file, root = Path(span.file), self._catalog.sources[pack].root
        inside = file.relative_to(root) if root and file.is_relative_to(root) else file
        return {"file": inside.as_posix(), "line": span.line}

    def _entry(self, entry: Entry) -> Data:
        return {
            **{name: getattr(entry, name) for name in ("key", "id", "pack", "kind", "title")},
            **self._place(entry.pack, entry.span),
            "changed_by": entry.changed_by,
        }

    def _card(self, card: Card) -> Data:
        text = self._wording.card(card, self._numbers.__getitem__)
        lanterns = (
            (card.lanterns or self._catalog.rules.lanterns.items()) if card.is_villager else ()
        )
        return {
            **self._entry(card),
            "cost": card.cost,
            "cost_items": [{"item": key, "amount": amount} for key, amount in card.cost_items],
            "needs": [spoken(self._wording.condition(each, card)) for each in card.needs],
            "deck": card.deck or None,
            "other_side": card.other_side or None,
            "reverse_of": self._catalog.fronts.get(card.key, ()),
            "copies": card.copies,
            "beds": text.beds,
            "income": text.income,
            "points": text.points,
            "stock": [
                {"good": each.good.name.key, "amount": each.amount, "renewing": each.renewing}
                for each in card.stock
            ],
            "tags": card.tags,
            "skills": card.skills,
            "lanterns": [{"roll": roll, "lanterns": count} for roll, count in lanterns],
            "abilities": [self._excerpts.of(each) for each in card.abilities],
            **_worded(text.lines),
            **self._flavour(card),
            "art": _picture(card.art),
        }

    def _cave(self, cave: Cave) -> Data:
        return {
            **self._entry(cave),
            "deck": cave.deck or None,
            "copies": cave.copies,
            "faces": [{"paragraph": key, "number": self._numbers[key]} for key in cave.faces],
            **self._flavour(cave),
            "art": _picture(cave.art),
        }

    def _deck(self, deck: Deck) -> Data:
        return {
            **self._entry(deck),
            "holds": deck.holds or None,
            "secret": deck.secret,
            "top_card_showing": deck.top_showing,
            "row": "all" if deck.row is None else deck.row,
            **self._flavour(deck),
            "art": _picture(deck.art),
        }

    def _flavour(self, entry: Card | Cave | Deck | ItemType) -> Data:
        return {"flavour": entry.flavour, "flavour_lines": as_json(self._wording.flavour(entry))}

    def _paragraph(self, key: str) -> Data:
        paragraph, place = self._catalog.paragraphs[key], self._places[key]
        return {
            **self._entry(paragraph),
            "number": self._numbers[key],
            **_worded(self._wording.block(paragraph.body, self._numbers.__getitem__)),
            "choices": [
                {"label": way.label, "explore": way.explore, "leads_to": way.targets}
                for way in place.ways
                if isinstance(way.opener, n.Choice)
            ],
            "leads_to": list(dict.fromkeys(place.targets)),
            "flag_uses": [{"use": verb, "flag": flag} for verb, flag in place.flags],
            "art": _picture(paragraph.art),
        }


def _worded(lines: Sequence[Line]) -> Data:
    return {"text": plain(lines), "lines": as_json(lines)}


def _picture(picture: Picture | None) -> Data | None:
    return {"pack": picture.pack, "file": picture.file, "keep": picture.keep} if picture else None
