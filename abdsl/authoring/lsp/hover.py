"""What a designer sees on pointing: what a line means, a card's text, the odds of a choice."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from textwrap import shorten
from typing import NamedTuple

from abdsl.analysis.odds import ChoiceOdds, default_party, paragraph_odds
from abdsl.authoring.lsp.analysis import Analysis
from abdsl.diagnostics.model import Span
from abdsl.diagnostics.suggest import listed
from abdsl.packs.catalog import Card, Cave, Deck, Entry, Passage, id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.advice.phrasebook import Phrase, phrase_for
from abdsl.syntax.vocabulary import ITEMS
from abdsl.wording import Line, Wording, spoken

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]")
_LONGEST_TEASER = 240
_UNSOUND = "*More shows here once the errors in it are mended.*"


class Hover(NamedTuple):
    """Markdown about a stretch of the source."""

    span: Span
    markdown: str


def hover_at(analysis: Analysis, place: Span) -> Hover | None:
    """The hover for the name at `place`, or else for its phrase and the choice or card around."""
    name = analysis.name_at(place)
    if name and (entry := analysis.catalog.entries.get(name.key)):
        return Hover(name.name.span, _joined(_about(analysis, entry)))
    holder = analysis.declaration_at(place.file, place.line)
    entry = analysis.catalog.entries.get(holder.name.key) if holder and holder.name else None
    lines = [node for node in n.walk(holder) if node.span.line == place.line] if holder else []
    if not holder or not lines or isinstance(lines[0], n.Prose):
        return None
    parts: list[str] = []
    if isinstance(entry, Passage) and (choice := _choice_around(holder, place.line)):
        parts += _odds(analysis, entry, choice)
    elif entry and (isinstance(entry, Card) or lines[0] is holder):
        parts += _about(analysis, entry)
    if phrase := _phrase_at(lines, place.column):
        parts += ["---"] * bool(parts) + [f"`{phrase.example}`", phrase.meaning]
    return Hover(lines[0].span, _joined(parts)) if parts else None


def _phrase_at(nodes: list[n.Node], column: int) -> Phrase | None:
    """The phrasebook's entry for the smallest part of a line that has the column and an entry."""
    around = [x for x in nodes if x.span.column <= column <= x.span.end_column] or nodes[:1]
    return next(filter(None, map(phrase_for, reversed(around))), None)


def _choice_around(holder: n.Declaration, line: int) -> n.Choice | None:
    """The innermost choice that has this line, or has it in its block."""
    choices = [node for node in n.walk(holder) if isinstance(node, n.Choice)]
    around = (c for c in reversed(choices) if any(each.span.line == line for each in n.walk(c)))
    return next(around, None)


def _about(analysis: Analysis, entry: Entry) -> Iterator[str]:
    yield f"**{_text(entry.title)}** · {entry.kind} in {_text(entry.pack)}"
    match entry:
        case Card() if analysis.can_be_worded(*entry.abilities, *entry.stock):
            text = Wording(analysis.catalog).card(entry)
            yield " · ".join(_text(spoken(line.parts)) for line in text.facts)
            yield _list(text.lines)
            yield from (f"*{_text(part)}*" for part in entry.flavour.split("\n\n") if part)
        case Card():
            yield _UNSOUND
        case Deck():
            yield _list(Wording(analysis.catalog).deck_setup(entry))
        case Cave():
            faces = enumerate(entry.faces, 1)
            yield "\n".join(f"- {face}: {_text(id_of(key))}" for face, key in faces)
        case Passage(kind="paragraph"):
            story = next((line.text for line in entry.body if isinstance(line, n.Prose)), "")
            yield _text(shorten(story, _LONGEST_TEASER, placeholder=" …"))
            yield from _odds(analysis, entry, None)
        case Passage() if not entry.parameters and analysis.is_sound(*entry.body):
            yield _list(Wording(analysis.catalog).block(entry.body))


def _odds(analysis: Analysis, passage: Passage, only: n.Choice | None) -> Iterator[str]:
    if not analysis.is_sound(*passage.body):
        yield _UNSOUND
        return
    if passage.parameters:
        yield "*The odds depend on the arguments of this effect.*"
        return
    wording, party = Wording(analysis.catalog), default_party(analysis.catalog)
    found = paragraph_odds(analysis.catalog, passage, party)
    for odds in found:
        if only is None or odds.span == only.span:
            yield f"**{_text(odds.label or 'The test')}**"
            yield "\n".join(f"- {line}" for line in _chances(odds, wording))
    if found:
        names = _text(listed([villager.title for villager in party], "and"))
        yield f"*For a party of {names or 'nobody'}, with no reroll and no injury.*"


def _chances(odds: ChoiceOdds, wording: Wording) -> Iterator[str]:
    def noun(key: str) -> str:
        is_item = key in ITEMS or key in wording.catalog.items
        return wording.noun(key, 2) if is_item else wording.name(key)

    for number, chance in odds.tiers:
        yield f"explore {number}: {_percent(chance)} on the dice alone"
    if odds.bonus:
        yield f"this party gains {odds.bonus} {wording.noun('lantern', odds.bonus)} first"
    about = "" if odds.exact else "about "
    yield f"succeeds: {about}{_percent(odds.success)}"
    if odds.rewards:
        amounts = (f"{float(mean):+.2f} {noun(key)}" for key, mean in odds.rewards.items())
        yield _text(f"on average: {about}{', '.join(amounts)}")
    if odds.outdone_by is not None:
        yield f"never better than “{_text(odds.outdone_by)}”"


def _percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def _list(lines: Iterable[Line]) -> str:
    return "\n".join("  " * line.depth + f"- {_text(spoken(line.parts))}" for line in lines)


def _text(words: str) -> str:
    """A designer's words on one line, which Markdown will show as they are."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
