"""Amounts that count things, so that a sentence can say `2 fish` or `per fish`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, assert_never

from abdsl.analysis import formulas
from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import moments, things
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import VALUES
from abdsl.wording.voice import Voice


@dataclass(frozen=True)
class Tally:
    """The noun for what is counted, and how a sentence says whose it is."""

    noun: Callable[[int], Phrase]
    verb: Literal["have", "sent", "there", "done"] = "have"
    placed: bool = False
    """Whether the noun says where the things are, and so needs no `you have`."""
    signed: bool = False
    owner: Phrase | None = None
    """Who has them or has done them, if not "you"."""
    several: bool = False
    """Whether that owner is more than one player."""
    deed: Phrase | None = None
    """What was done, of which the noun counts the times."""
    long: bool = False
    """Whether the noun is a phrase of its own, which `for each` suits better than `per`."""

    @property
    def is_yours(self) -> bool:
        """Whether a sentence about it begins `you have`."""
        return self.verb == "have" and self.owner is None

    @property
    def is_uncountable(self) -> bool:
        """Whether the noun has no plural."""
        return str(self.noun(1)) == str(self.noun(MANY))

    def held(self, v: Voice, phrase: Phrase) -> Phrase:
        """`phrase`, a form of the noun, with whose things are meant."""
        if self.deed:
            return v.phrase("{things} {done}", things=phrase, done=self.done(v, True))
        if self.owner:
            return v.phrase(
                "{things} {who} {several:has|have in total}",
                things=phrase,
                who=self.owner,
                several=self.several,
            )
        if self.verb == "sent":
            return v.phrase("{things} {you:you|they} sent", things=phrase)
        return phrase if self.placed else v.phrase("{things} {you:you|they} have", things=phrase)

    def done(self, v: Voice, ever: bool) -> Phrase:
        """`you have explored`, or `you have not explored`."""
        who, deed = self.owner or v.phrase("{you:you|they}"), self.deed or Phrase()
        rival = self.owner is not None
        if ever:
            return v.phrase("{who} {rival:have|has} {deed}", who=who, rival=rival, deed=deed)
        return v.phrase("{who} {rival:have|has} not {deed}", who=who, rival=rival, deed=deed)


def tally(v: Voice, amount: n.Expr) -> Tally | None:
    """What `amount` counts, if it is a count."""
    catalog = v.names.catalog
    if not formulas.is_count(catalog, amount):
        return None
    match amount:
        case n.Count():
            placed = amount.place != "owned" or amount.item.name.key == "point"
            placed = placed or amount.at_least is not None
            noun = partial(_items, v, amount)
            return Tally(noun, placed=placed, signed=formulas.is_signed(amount))
        case n.Selector():
            return _cards(v, amount)
        case n.Tokens():
            return Tally(partial(_tokens, v, amount), "there", placed=True)
        case n.Measure():
            return _measure(v, amount)
        case n.CountFor():
            return _for_player(v, amount.player, amount.count)
        case n.Times():
            return _times(v, amount)
        case n.DiceShowing():
            return Tally(partial(things.dice, v, amount.face), "there", placed=True)
    if beyond := formulas.surplus(catalog, amount):
        return _surplus(v, *beyond)
    return _sets(v, formulas.set_of(catalog, amount))


def pooled(v: Voice, amount: n.Expr) -> Tally | None:
    """Like `tally`, but also for a sum of different items, of which there are several."""
    if not (counts := formulas.pool_of(v.names.catalog, amount)):
        return tally(v, amount)

    def noun(number: int) -> Phrase:
        mix = v.one_of([_items(v, count, MANY if number > 1 else number) for count in counts])
        return mix if number <= 1 else v.phrase("{things} (in any mix)", things=mix)

    return Tally(noun)


def _counted(v: Voice, amount: n.Expr) -> Tally:
    count = tally(v, amount)
    assert count is not None, "analysis.formulas has said that this is a count"
    return count


def _items(v: Voice, count: n.Count, number: int) -> Phrase:
    if count.item.name.key == "cave":
        return v.nphrase("explored cave", "explored caves", number)
    noun = things.item(v, count.item, number)
    if count.item.name.key == "point":
        return v.nphrase("{things} gained so far", "{things} gained so far", number, things=noun)
    if count.kinds:
        noun = Phrase(v.nphrase("kind of {goods}", "kinds of {goods}", number, goods=noun).parts)
    if count.at_least is not None:
        least = VALUES(v, count.at_least)
        noun = v.phrase("{things} with {least} or more", things=noun, least=least)
    match count.place:
        case "owned" if count.at_least is not None:
            return v.phrase("{things} in {you:your|their} village", things=noun)
        case "owned":
            return noun
        case "spare":
            return v.phrase("{things} not on {you:your|their} track", things=noun)
        case "advanced":
            return v.phrase("{things} on {you:your|their} track", things=noun)
        case _:
            assert_never(count.place)


def _cards(v: Voice, selector: n.Selector) -> Tally:
    if selector.where == "on offer":
        cards = partial(things.selector, v, selector)
        return Tally(lambda k: v.phrase("{things} on offer", things=cards(k)), "there", placed=True)
    if selector.whose is not None:
        if selector.whose.who == "owner" and not v.they:
            return _cards(v, replace(selector, whose=None))
        return _owned_by(v, selector.whose, Tally(partial(things.selector, v, selector)))
    if selector.area != "sent":
        return Tally(partial(things.selector, v, selector), placed=things.is_beside(selector))
    noun = partial(things.selector, v, replace(selector, area=None))
    if not v.party:
        return Tally(noun, "sent")
    return Tally(
        lambda k: v.phrase("{things} in {you:your|their} party", things=noun(k)), placed=True
    )


def _for_player(v: Voice, player: n.Player, count: n.Expr) -> Tally:
    if player.who == "owner" and not v.they:
        return _counted(v, count)
    return _owned_by(v, player, _counted(replace(v, they=player.who != "owner"), count))


def _owned_by(v: Voice, player: n.Player, count: Tally) -> Tally:
    if player.who == "owner":
        return replace(count, owner=v.phrase("the owner of this card"))
    several = player.who in ("any rival", "everyone")
    return replace(count, owner=things.player(v, player), several=several)


def _tokens(v: Voice, tokens: n.Tokens, number: int) -> Phrase:
    target = tokens.target
    holder = things.whose(v, target) if isinstance(target, n.Selector) else things.card(v, target)
    return v.phrase(
        "{things} on {card}", things=things.item(v, tokens.resource, number), card=holder
    )


def _measure(v: Voice, measure: n.Measure) -> Tally:
    def left_over(number: int) -> Phrase:
        lanterns = v.names.noun("lantern", number)
        return v.phrase("{things} to spare from {you:your|their} last test", things=lanterns)

    return {
        "players": Tally(partial(v.names.kind, "player"), "there", placed=True),
        "beds": Tally(partial(v.names.noun, "bed")),
        "empty caves": Tally(partial(v.names.kind, "empty cave")),
        "margin": Tally(left_over, placed=True),
    }[measure.what]


def _times(v: Voice, times: n.Times) -> Tally:
    deed = moments.deed(v, times.event, moments.Form.DONE)
    if times.this_round:
        deed = v.phrase("{deed} this round", deed=deed)
    rival = moments.actor(v, times.event) if times.event.rival else None
    return Tally(partial(v.names.kind, "time"), "done", True, owner=rival, deed=deed, long=True)


def _sets(v: Voice, members: list[tuple[int, n.Expr]]) -> Tally:
    bare = all(size == 1 and isinstance(each, n.Count) for size, each in members)
    nouns = [(size, _counted(v, each).noun(size)) for size, each in members]
    parts = v.all_of([noun if bare else things.numbered(v, size, noun) for size, noun in nouns])
    return Tally(
        lambda k: v.nphrase("set of {parts}", "sets of {parts}", k, parts=parts),
        placed=True,
        long=True,
    )


def _surplus(v: Voice, amount: n.Expr, beyond: n.Expr) -> Tally:
    count, first = tally(v, amount), constant(beyond)

    def noun(number: int) -> Phrase:
        if count is None:
            rounds = v.names.kind("round", number)
            return v.phrase("{things} so far after round {first}", things=rounds, first=first or 0)
        some = count.held(v, count.noun(number))
        if first is None:
            other = _counted(v, beyond).noun(1)
            return v.phrase("{things} beyond one per {other}", things=some, other=other)
        if first == 1:
            return v.phrase("{things} beyond the first", things=some)
        return v.phrase("{things} beyond the first {first}", things=some, first=first)

    return Tally(noun, "there", placed=True, long=True)
