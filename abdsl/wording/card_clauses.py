"""The clauses about the market, decks, and cards that move or change."""

from functools import partial

from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import amounts, things
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import CLAUSES
from abdsl.wording.voice import Voice

# The market


@CLAUSES.words(n.Recruit)
def _recruit(v: Voice, step: n.Recruit) -> Phrase:
    if step.cheapest or step.dearest:
        card = things.by_price(v, things.selector(v, step.selector, 1), step.dearest)
        card = v.phrase("the {things}", things=card)
    elif step.selector == n.Selector(step.span, "buildings"):
        card = v.phrase("any house or outpost")
    else:
        card = things.one_of_kind(v, step.selector)
    if step.at_most is not None:
        card = things.costing(v, card, step.at_most)
    if step.verb == "build":
        deed = v.phrase("{do:build|builds} {card}", card=card)
    else:
        deed = v.phrase("{do:train|trains} {card}", card=card)
    if step.less is not None and not step.free:
        change = amounts.difference(v, step.less, more=False)
        return v.phrase("{action}, paying {change}", action=deed, change=change)
    return _priced(v, deed, step.free)


def _priced(v: Voice, deed: Phrase, free: bool) -> Phrase:
    if free:
        return v.phrase("{action}, for free", action=deed)
    return v.phrase("{action}, paying the cost", action=deed)


@CLAUSES.words(n.Refresh)
def _refresh(v: Voice, step: n.Refresh) -> Phrase:
    if step.row == "houses":
        return v.phrase("{do:refresh|refreshes} the house row for free")
    return v.phrase("{do:refresh|refreshes} the outpost row for free")


@CLAUSES.words(n.Reserve)
def _reserve(v: Voice, step: n.Reserve) -> Phrase:
    return v.phrase("{do:reserve|reserves} {cards}", cards=amounts.target(v, step.target))


# Decks


def _cards(v: Voice, amount: n.Expr, deck: n.Name) -> Phrase:
    """`2 cards from Weather`. The deck comes before a rate, which would seem to go on into it."""

    def noun(number: int) -> Phrase:
        cards = v.names.kind("card", number)
        return v.phrase("{things} from {deck}", things=cards, deck=things.deck(v, deck))

    return amounts.so_many(v, amount, noun)


@CLAUSES.words(n.Draw)
def _draw(v: Voice, step: n.Draw) -> Phrase:
    cards = _cards(v, step.amount, step.deck)
    if step.keep is None:
        return v.phrase("{do:draw|draws} {cards}", cards=cards)
    kept = amounts.bare(v, step.keep)
    return v.phrase("{do:draw|draws} {cards} and {do:keep|keeps} {kept}", cards=cards, kept=kept)


@CLAUSES.words(n.Claim)
def _claim(v: Voice, step: n.Claim) -> Phrase:
    cards = _cards(v, step.amount, step.deck)
    return _priced(v, v.phrase("{do:claim|claims} {cards}", cards=cards), step.free)


@CLAUSES.words(n.Reveal)
def _reveal(v: Voice, step: n.Reveal) -> Phrase:
    return v.phrase("{do:reveal|reveals} the top card of {deck}", deck=things.deck(v, step.deck))


@CLAUSES.words(n.LookAt)
def _look_at(v: Voice, step: n.LookAt) -> Phrase:
    if constant(step.amount) == 1:
        return v.phrase("{do:look|looks} at the top card of {deck}", deck=things.deck(v, step.deck))
    return v.phrase(
        "{do:look|looks} at {cards}, putting 1 back on top and the rest underneath",
        cards=_cards(v, step.amount, step.deck),
    )


@CLAUSES.words(n.Shuffle)
def _shuffle(v: Voice, step: n.Shuffle) -> Phrase:
    card, deck = things.title(v, step.card), things.deck(v, step.deck)
    return v.phrase("{do:shuffle|shuffles} {card} into {deck}", card=card, deck=deck)


# Cards that change


@CLAUSES.words(n.Discard)
def _discard(v: Voice, step: n.Discard) -> Phrase:
    return v.phrase("{do:discard|discards} {cards}", cards=amounts.target(v, step.target))


@CLAUSES.words(n.Replace)
def _replace(v: Voice, step: n.Replace) -> Phrase:
    old, new = amounts.target(v, step.target, each=True), things.title(v, step.card)
    return v.phrase("{do:replace|replaces} {cards} with {card}", cards=old, card=new)


@CLAUSES.words(n.Flip)
def _flip(v: Voice, step: n.Flip) -> Phrase:
    return v.phrase("{do:flip|flips} {cards}", cards=amounts.target(v, step.target))


@CLAUSES.words(n.TakeCard)
def _take_card(v: Voice, step: n.TakeCard) -> Phrase:
    deed = v.phrase("{do:take|takes} {cards}", cards=amounts.target(v, step.target))
    from_a_row = isinstance(step.target, n.Some | n.Best) and step.target.selector.where != "owned"
    return _priced(v, deed, free=True) if from_a_row else deed


@CLAUSES.words(n.SetAside)
def _set_aside(v: Voice, step: n.SetAside) -> Phrase:
    cards, number = amounts.target(v, step.target), constant(step.rounds)
    if number is not None and number <= 1:
        return v.phrase("{do:set|sets} aside {cards} until the next round", cards=cards)
    rounds = amounts.so_many(v, step.rounds, partial(v.names.kind, "round"))
    return v.phrase("{do:set|sets} aside {cards} for {rounds}", cards=cards, rounds=rounds)


@CLAUSES.words(n.Keep)
def _keep(v: Voice, step: n.Keep) -> Phrase:
    cards = amounts.target(v, step.target)
    return v.phrase("{do:keep|keeps} {cards} for the next game", cards=cards)
