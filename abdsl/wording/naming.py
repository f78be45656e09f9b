"""What the cards and numbers that a block has picked are called in its words.

The designer's names are not printed: they would need translating, and `that villager` reads
better. Letters tell cards apart only where two could be meant, and always stand for numbers.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from abdsl.analysis.cache import per_catalog
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n
from abdsl.wording.unfolding import letter
from abdsl.wording.voice import Referent, Voice

_THAT_AT = {
    **dict.fromkeys(("train", "injure", "before injure"), "villager"),
    **dict.fromkeys(("draw", "discard"), "card"),
    "build": "building",
}
_BUILDINGS = {"building", "house", "outpost"}
_WITH_A_CARD = (n.PickCard, n.ForEachCard, n.Trigger, n.NextTime)


def noun_of(selector: n.Selector) -> str:
    """What one card of a selection is called when it is pointed back to."""
    return selector.noun.split()[-1].removesuffix("s")


def within(v: Voice, line: n.Node) -> Voice:
    """The voice in the block of `line`, or for a `let`, after it."""
    if isinstance(line, n.Let | n.PickNumber):
        numbers = {**v.numbers, line.name.key: letter(line.span, v.letters).name.text}
        return replace(v, numbers=numbers, letters=v.letters + 1)
    if isinstance(line, n.Trigger | n.NextTime):
        v = replace(v, moment=line.event.moment)
    if not (noun := _noun_given_by(line)):
        return v
    if line.binds is None:
        return replace(v, that=Referent(noun))
    inner = [_noun_given_by(each) for block in line.blocks for each in n.lines_in(block.lines)]
    outer = [each.noun for each in (v.that, *v.cards.values()) if each]
    label = ""
    if any(_could_be(noun, other) for other in (*inner, *outer)):
        label = chr(ord("A") + sum(bool(each.label) for each in v.cards.values()) % 23)
    that = replace(v.that, earlier=True) if v.that and _could_be(noun, v.that.noun) else v.that
    return replace(v, that=that, cards={**v.cards, line.binds.key: Referent(noun, label)})


def _noun_given_by(line: n.Node) -> str:
    if isinstance(line, n.PickCard | n.ForEachCard):
        return noun_of(line.selector)
    if not isinstance(line, n.Trigger | n.NextTime):
        return ""
    if line.event.moment == "discard" and isinstance(line.event.subject, n.Selector):
        return noun_of(line.event.subject)
    return _THAT_AT.get(line.event.moment, "")


def _could_be(noun: str, other: str) -> bool:
    return noun == other or ("building" in (noun, other) and {noun, other} <= _BUILDINGS)


def at(v: Voice, nodes: Iterable[n.Node]) -> Voice:
    """The voice for lines, or parts of lines, that are worded apart from those above them."""
    nodes = list(nodes)
    pointing = (n.Pronoun, n.Picked, n.Variable, n.Let, n.PickNumber, n.PickCard, n.Prevent)
    if not any(isinstance(each, pointing) for each in n.walk(*nodes)):
        return v
    for line in _lines_above(v.names.catalog).get(nodes[0].span, ()):
        v = within(v, line)
    return v


@per_catalog
def _lines_above(catalog: Catalog) -> Mapping[Span, tuple[n.Node, ...]]:
    """For each node that stands below lines which give names, those lines."""
    found: dict[Span, tuple[n.Node, ...]] = {}

    def visit(block: Iterable[n.Node], above: tuple[n.Node, ...]) -> None:
        for line in block:
            for part in n.heading_of(line) if above else ():
                found.setdefault(part.span, above)
            names = line.binds is not None or isinstance(line, _WITH_A_CARD)
            for inner in line.blocks:
                visit(inner.lines, (*above, line) if names else above)
            if names and not line.blocks:
                above = (*above, line)

    for card in catalog.cards.values():
        visit(card.abilities, ())
    for passage in (*catalog.paragraphs.values(), *catalog.effects.values()):
        visit(passage.body, ())
    return found
