"""Noun phrases: items, players, decks, cards and the selections that pick them."""

from dataclasses import replace
from typing import assert_never

from abdsl.analysis.constants import constant
from abdsl.packs.catalog import pack_of
from abdsl.syntax import nodes as n
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import VALUES
from abdsl.wording.voice import Referent, Voice

Figure = int | str
"""A number, or what is printed in its place, such as `X` or `1/3/6`."""


def form_of(figure: Figure) -> int:
    """The number whose form a noun takes after `figure`."""
    return figure if isinstance(figure, int) else MANY


def numbered(v: Voice, figure: Figure, things: Phrase) -> Phrase:
    """`2 coins`."""
    return v.phrase("{n} {things}", n=figure, things=things)


def indefinite(v: Voice, things: Phrase) -> Phrase:
    """`a house`, `an outpost`."""
    word = str(things).lower()
    if word.startswith((*"aeiou", "hour", "honest", "heir")) and not word.startswith(
        ("uni", "use", "eu", "one")
    ):
        return v.phrase("an {things}", things=things)
    return v.phrase("a {things}", things=things)


def title(v: Voice, name: n.Name) -> Phrase:
    """The title of a card or cave."""
    return Phrase.of(v.names.of(name), bold=True)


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
    words = v.names.title(key)
    name = Phrase(Phrase.of(words).parts, v.names.noun(key, 1).feminine)
    with_article = v.phrase("the {things}", things=name)
    article = str(with_article).partition(words)[0]
    return name if article and words.lower().startswith(article) else with_article


def deck(v: Voice, name: n.Name) -> Phrase:
    """A pack's deck, or one of the game's own piles."""
    if pack_of(name.key) or not name.key:
        # Translators: the title of a deck, as in "draw 1 card from Weather".
        return v.phrase("{deck}", deck=title(v, name))
    return {
        "caves": v.phrase("the cave deck"),
        "houses": v.phrase("the house deck"),
        "outposts": v.phrase("the outpost deck"),
        "villagers": v.phrase("the villager stack"),
    }[name.key]


def dice(v: Voice, showing: n.Expr | None, number: int) -> Phrase:
    """`dice`, `die showing 6`."""
    if showing is None:
        return v.nphrase("die", "dice", number)
    return v.nphrase("die showing {face}", "dice showing {face}", number, face=VALUES(v, showing))


def action(v: Voice, name: n.Name) -> Phrase:
    """`labor`, or a card's action by its label."""
    if name.key and not pack_of(name.key):
        return Phrase.of(v.names.of(name).lower())
    return v.quoted(v.names.of(name))


def player(v: Voice, node: n.Player) -> Phrase:
    """`that rival`. The owner of a card is the one who reads it."""
    match node.who:
        case "that rival":
            return v.phrase("that rival")
        case "next player":
            return v.phrase("the player to {you:your|their} left")
        case "owner":
            return v.phrase("you")
        case "any rival":
            return v.phrase("{you:your|their} rivals")
        case "everyone":
            return v.phrase("all players")
        case _:
            assert_never(node.who)


# Selections


def selector(v: Voice, node: n.Selector, number: int) -> Phrase:
    """`farm buildings`, `ready villager with hammer`, without whose they are."""
    return _narrowed(v, node, _noun(v, node, number))


def one_of_kind(v: Voice, node: n.Selector) -> Phrase:
    """`an outpost`, `another villager`."""
    rest = tuple(each for each in node.filters if each != n.Adjective(each.span, "other"))
    if rest == node.filters:
        return indefinite(v, selector(v, node, 1))
    return v.phrase("another {things}", things=selector(v, replace(node, filters=rest), 1))


def whose(v: Voice, node: n.Selector) -> Phrase:
    """`your outposts`, `that rival's villagers`, `the houses on offer`."""
    return _placed(v, node, _noun(v, node, MANY), MANY)


def _noun(v: Voice, node: n.Selector, number: int) -> Phrase:
    things = v.names.kind(node.noun.removesuffix("s"), number)
    for each in (x for x in node.filters if isinstance(x, n.CopyOf)):
        things = v.nphrase("copy of {card}", "copies of {card}", number, card=title(v, each.card))
    if node.area is not None:
        things = Phrase(Phrase.of(v.names.area(node.area, number)).parts, things.feminine)
    things = _tagged(v, things, node.tags)
    if node.where == "reserved":
        things = v.nphrase("reserved {things}", "reserved {things}", number, things=things)
    words = {each.word for each in node.filters if isinstance(each, n.Adjective)}
    if "starting" in words:
        things = v.nphrase("starting {things}", "starting {things}", number, things=things)
    if "trained" in words:
        things = v.nphrase("non-starting {things}", "non-starting {things}", number, things=things)
    if "other" in words:
        things = v.nphrase("other {things}", "other {things}", number, things=things)
    return things


def _tagged(v: Voice, things: Phrase, tags: tuple[n.Name, ...]) -> Phrase:
    words = [Phrase.of(v.names.tag(tag.id)) for tag in tags]
    if len(words) > 1:
        return v.phrase("{things} tagged both {tags}", things=things, tags=v.all_of(words))
    return v.phrase("{tag} {things}", things=things, tag=words[0]) if words else things


def _narrowed(v: Voice, node: n.Selector, things: Phrase) -> Phrase:
    if node.deck:
        things = v.phrase("{things} from {deck}", things=things, deck=deck(v, node.deck))
    marks = [v.names.skill(skill.id) for skill in node.skills]
    marks += [item(v, n.Item(token.span, token), MANY) for token in node.tokens]
    marks += [_held(v, each) for each in node.filters if isinstance(each, n.Holding)]
    if marks:
        things = v.phrase("{things} with {marks}", things=things, marks=v.all_of(marks))
    if lacks := [_lacked(v, each) for each in node.filters if isinstance(each, n.Without)]:
        if marks:
            things = v.phrase("{things} but without {marks}", things=things, marks=v.one_of(lacks))
        else:
            things = v.phrase("{things} without {marks}", things=things, marks=v.one_of(lacks))
    for each in node.filters:
        if isinstance(each, n.Beside):
            things = _beside(v, things, each)
        elif isinstance(each, n.Costing):
            things = costing(v, things, each.at_most)
    return things


def costing(v: Voice, things: Phrase, at_most: n.Expr) -> Phrase:
    """`a house with a printed cost of at most 4`."""
    price = VALUES(v, at_most)
    return v.phrase("{things} with a printed cost of at most {price}", things=things, price=price)


def _held(v: Voice, holding: n.Holding) -> Phrase:
    if (number := constant(holding.at_least)) is not None:
        some = numbered(v, number, item(v, holding.item, number))
    else:
        many, least = item(v, holding.item, MANY), VALUES(v, holding.at_least)
        some = v.phrase("as many {things} as {others}", things=many, others=least)
    return v.phrase("at least {things}", things=some)


def _lacked(v: Voice, lack: n.Without) -> Phrase:
    if lack.token:
        return item(v, n.Item(lack.span, lack.name), MANY)
    return v.names.skill(lack.name.id)


def _beside(v: Voice, things: Phrase, place: n.Beside) -> Phrase:
    other = card(v, place.card)
    match place.side:
        case "next to":
            return v.phrase("{things} next to {card}", things=things, card=other)
        case "below":
            return v.phrase("{things} directly below {card}", things=things, card=other)
        case "above":
            return v.phrase("{things} directly above {card}", things=things, card=other)
        case _:
            assert_never(place.side)


def _placed(v: Voice, node: n.Selector, noun: Phrase, number: int) -> Phrase:
    """`noun`, a form of the noun of `node`, with its filters and with whose it is."""
    things = _narrowed(v, node, noun)
    if node.where == "on offer":
        return v.nphrase("the {things} on offer", "the {things} on offer", number, things=things)
    if is_beside(node) and node.whose is None:
        return v.nphrase("the {things}", "the {things}", number, things=things)
    return possessed(v, node.whose, things, number)


def is_beside(node: n.Selector) -> bool:
    """Whether a selection is of the neighbours of a card, which says whose they are."""
    return any(isinstance(each, n.Beside) for each in node.filters)


def possessed(v: Voice, owner: n.Player | None, things: Phrase, number: int) -> Phrase:
    """`your outposts`, `that rival's income`."""
    if owner is None or owner.who == "owner":
        you = v.they and owner is None
        return v.nphrase(
            "{you:your|their} {things}", "{you:your|their} {things}", number, things=things, you=you
        )
    if owner.who == "that rival":
        return v.nphrase("that rival’s {things}", "that rival’s {things}", number, things=things)
    if owner.who == "any rival":
        return v.nphrase(
            "{you:your|their} rivals’ {things}",
            "{you:your|their} rivals’ {things}",
            number,
            things=things,
        )
    who = player(v, owner)
    return v.nphrase(
        "the {things} of {who}", "the {things} of {who}", number, things=things, who=who
    )


# Single cards


def card(v: Voice, node: n.OneCard) -> Phrase:
    """`this house`, `that villager`, `your cheapest outpost`, or a card's title."""
    match node:
        case n.NamedCard():
            return title(v, node.card)
        case n.Pronoun(word="this"):
            noun = v.this if v.this in ("house", "outpost", "villager", "building") else "card"
            return v.phrase("this {things}", things=v.names.kind(noun, 1))
        case n.Pronoun():
            return _pointed_to(v, v.that or Referent("card"))
        case n.Picked():
            return _pointed_to(v, v.cards.get(node.name.key, Referent("card")))
        case n.Best():
            return _best(v, node)
        case _:
            assert_never(node)


def _pointed_to(v: Voice, referent: Referent) -> Phrase:
    noun = v.names.kind(referent.noun, 1)
    if referent.label:
        return v.phrase("{things} {letter}", things=noun, letter=referent.label)
    if referent.earlier:
        return v.phrase("the first {things}", things=noun)
    return v.phrase("that {things}", things=noun)


def _best(v: Voice, best: n.Best) -> Phrase:
    noun = _noun(v, best.selector, 1)
    if any(isinstance(x, n.Beside) and x.side != "next to" for x in best.selector.filters):
        return _placed(v, best.selector, noun, 1)  # there is only one
    if best.by == "cost":
        return _placed(v, best.selector, by_price(v, noun, best.most), 1)
    one = _placed(v, best.selector, noun, 1)
    what = item(v, best.item, MANY) if best.item else v.names.noun(best.by[:-1], MANY)
    return with_most(v, one, what, best.most)


def by_price(v: Voice, things: Phrase, dearest: bool) -> Phrase:
    """`cheapest house`."""
    if dearest:
        return v.phrase("most expensive {things}", things=things)
    return v.phrase("cheapest {things}", things=things)


def with_most(v: Voice, things: Phrase, counted: Phrase, most: bool) -> Phrase:
    """`a rival with the fewest coins`."""
    if most:
        return v.phrase("{things} with the most {counted}", things=things, counted=counted)
    return v.phrase("{things} with the fewest {counted}", things=things, counted=counted)
