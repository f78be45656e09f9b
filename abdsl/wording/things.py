"""Noun phrases: items, cards and the selectors that pick them."""

from typing import assert_never

from abdsl.packs.catalog import KINDS_OF_NOUN
from abdsl.syntax import nodes as n
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.voice import Voice


def item(v: Voice, node: n.Item, number: int) -> Phrase:
    """`coins`, `rare good`, `goods of that kind`."""
    if not node.name.key:
        return Phrase.of(node.name.text)
    if node.name.key == "that":
        return v.phrase("{things} of that kind", things=v.names.noun("good", number))
    noun = v.names.noun(node.name.key, number)
    return _tagged(v, noun, (node.tag,) if node.tag else ())


def counter(v: Voice, key: str) -> Phrase:
    """A shared resource, which is spoken of by its title: `the Tide`."""
    title = v.names.title(key)
    name = Phrase(Phrase.of(title).parts, v.names.noun(key, 1).feminine)
    with_article = v.phrase("the {things}", things=name)
    article = str(with_article).partition(title)[0]
    return name if article and title.lower().startswith(article) else with_article


def selector(v: Voice, node: n.Selector, number: int) -> Phrase:
    """`farm buildings`, `ready villager with hammer`."""
    if node.area is None:
        things = v.names.kind(node.noun.removesuffix("s"), number)
    else:
        things = Phrase(
            Phrase.of(v.names.area(node.area, number)).parts, v.names.kind("villager", 1).feminine
        )
    things = _tagged(v, things, node.tags)
    marks = [v.names.skill(skill.id) for skill in node.skills]
    marks += [item(v, n.Item(token.span, token), MANY) for token in node.tokens]
    if marks:
        things = v.phrase("{things} with {marks}", things=things, marks=v.all_of(marks))
    return things


def _tagged(v: Voice, things: Phrase, tags: tuple[n.Name, ...]) -> Phrase:
    words = [Phrase.of(v.names.tag(tag.id)) for tag in tags]
    if len(words) > 1:
        return v.phrase("{things} tagged both {tags}", things=things, tags=v.all_of(words))
    return v.phrase("{tag} {things}", things=things, tag=words[0]) if words else things


def numbered(v: Voice, number: int, things: Phrase) -> Phrase:
    """`2 coins`."""
    return v.phrase("{n} {things}", n=number, things=things)


def indefinite(v: Voice, things: Phrase) -> Phrase:
    """`a house`, `an outpost`."""
    word = str(things).lower()
    if word.startswith((*"aeiou", "hour", "honest", "heir")) and not word.startswith(
        ("uni", "use", "eu", "one")
    ):
        return v.phrase("an {things}", things=things)
    return v.phrase("a {things}", things=things)


def card(v: Voice, node: n.Pronoun | n.NamedCard) -> Phrase:
    """`this house`, `that villager`, or a card's title."""
    match node:
        case n.NamedCard():
            return Phrase.of(v.names.of(node.card), bold=True)
        case n.Pronoun(word="this"):
            for noun in ("houses", "outposts", "villagers"):
                if v.this in KINDS_OF_NOUN[noun]:
                    return v.phrase("this {things}", things=v.names.kind(noun[:-1], 1))
            return v.phrase("this card")
        case n.Pronoun():
            if v.that:
                return v.phrase("that {things}", things=v.names.kind(v.that, 1))
            return v.phrase("that card")
        case _:
            assert_never(node)


def yours(v: Voice, node: n.Selector) -> Phrase:
    """`your outposts`."""
    return v.phrase("{you:your|their} {things}", things=selector(v, node, MANY))
