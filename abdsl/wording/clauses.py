"""Effects that are one verb and its object, and so can be put in any mood and strung together."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import TypeAlias, TypeGuard, assert_never

from abdsl.syntax import nodes as n
from abdsl.wording import amounts, things
from abdsl.wording.conditions import leading_rival
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.text import Link
from abdsl.wording.voice import Voice

Clause: TypeAlias = (
    n.Gain
    | n.Lose
    | n.Advance
    | n.Shift
    | n.Remember
    | n.Nothing
    | n.Settle
    | n.Goto
    | n.Explore
    | n.Recruit
    | n.Harvest
    | n.Refresh
    | n.Transfer
    | n.MoveTokens
    | n.Cancel
    | n.EndGame
)

LONGEST_RUN = 3
"""How many steps one sentence holds."""


def is_clause(effect: n.Effect) -> TypeGuard[Clause | n.PickRival]:
    """Whether `effect` is a clause. Picking a rival only to trade with them is one."""
    if isinstance(effect, n.PickRival):
        return len(effect.body) == 1 and isinstance(effect.body[0], n.Transfer)
    return isinstance(effect, Clause)


def run(v: Voice, block: Sequence[n.Effect]) -> Phrase | None:
    """The whole block as one string of clauses, if it is short and simple enough."""
    steps = [effect for effect in block if is_clause(effect)]
    if not 0 < len(steps) == len(block) <= LONGEST_RUN:
        return None
    joined = _clause(v, steps[0])
    for at, step in enumerate(steps[1:]):
        if at == 0 and _is_brief(steps[0]) and _is_brief(step):
            joined = v.all_of([joined, _clause(v, step)])
        elif v.mood == Mood.PURPOSE:  # a comma would seem to end what is being paid for
            joined = v.phrase("{first} and then {next}", first=joined, next=_clause(v, step))
        else:
            joined = v.phrase("{first}, then {next}", first=joined, next=_clause(v, step))
    return joined


def _is_brief(step: n.Effect) -> bool:
    """Whether `and` can join it to another such step without blurring either."""
    if isinstance(step, n.Gain | n.Lose):
        return len(step.items) == 1 and amounts.is_fixed(step.items[0])
    return isinstance(step, n.Remember)


def payment(v: Voice, costs: Sequence[n.Share]) -> Phrase:
    """`pay 2 coins`."""
    return v.phrase("{do:pay|pays} {items}", items=amounts.shares(v, costs))


def rival(v: Voice, pick: n.PickRival) -> Phrase:
    """The rival that may be picked."""
    if pick.most is None:
        return v.phrase("a rival of {you:your|their} choice")
    return leading_rival(v, pick.most)


def _clause(v: Voice, step: Clause | n.PickRival) -> Phrase:
    match step:
        case n.Gain() | n.Lose():
            return _gain_or_loss(v, step)
        case n.Advance():
            goods = amounts.shares(v, step.goods)
            return v.phrase("{do:advance|advances} {goods} to {you:your|their} track", goods=goods)
        case n.Shift():
            return _shift(v, step)
        case n.Remember():
            flag = v.quoted(v.names.of(step.flag))
            if step.forget:
                return v.phrase("{do:forget|forgets} {flag}", flag=flag)
            return v.phrase("{do:remember|remembers} {flag}", flag=flag)
        case n.Nothing():
            return v.phrase("{do:do|does} nothing")
        case n.Settle(success=True):
            return v.phrase("{do:end|ends} the exploration as a success")
        case n.Settle():
            return v.phrase("{do:end|ends} the exploration as a failure")
        case n.Goto():
            key = step.paragraph.key
            link = Phrase((Link(key, v.label(key) if key else step.paragraph.text),))
            return v.phrase("{do:go|goes} to paragraph {paragraph}", paragraph=link)
        case n.Explore():
            deck = Phrase.of(v.names.of(step.deck), bold=True)
            return v.phrase("{do:explore|explores} a cave from {deck}", deck=deck)
        case n.Recruit():
            return _recruit(v, step)
        case n.Harvest():
            return v.phrase("{do:harvest|harvests} {goods}", goods=_taken(v, step.goods))
        case n.Refresh(row="houses"):
            return v.phrase("{do:refresh|refreshes} the house row for free")
        case n.Refresh():
            return v.phrase("{do:refresh|refreshes} the outpost row for free")
        case n.Transfer():
            return _transfer(v, step, v.phrase("that rival"))
        case n.PickRival():
            (trade,) = (each for each in step.body if isinstance(each, n.Transfer))
            return _transfer(v, trade, rival(v, step))
        case n.MoveTokens():
            tokens, cards = _taken(v, step.tokens), amounts.target(v, step.target, each=True)
            if step.verb == "put":
                return v.phrase("{do:put|puts} {tokens} on {cards}", tokens=tokens, cards=cards)
            return v.phrase("{do:take|takes} {tokens} from {cards}", tokens=tokens, cards=cards)
        case n.Cancel():
            return v.phrase("{do:cancel|cancels} the action and {do:exhaust|exhausts} those sent")
        case n.EndGame():
            return v.phrase("{do:make|makes} this round the last")
        case _:
            assert_never(step)


def _gain_or_loss(v: Voice, step: n.Gain | n.Lose) -> Phrase:
    """A shared counter is nobody's to gain, so it is raised or lowered in a clause of its own."""

    def is_shared(share: n.Share) -> bool:
        return isinstance(share, n.Quantity) and v.names.is_shared(share.item.name.key)

    gained = isinstance(step, n.Gain)
    clauses = []
    for shared, group in groupby(step.items, is_shared):
        items = list(group)
        if shared:
            clauses += [_counter(v, each, gained) for each in items if isinstance(each, n.Quantity)]
        elif gained:
            what = amounts.shares(v, items, gained=True)
            clauses.append(v.phrase("{do:gain|gains} {items}", items=what))
        else:
            clauses.append(v.phrase("{do:lose|loses} {items}", items=amounts.shares(v, items)))
    if _counts_what_it_changes(v, step.items):
        return v.phrase("{action} (work out all amounts first)", action=v.all_of(clauses))
    return v.all_of(clauses)


def _counts_what_it_changes(v: Voice, shares: Sequence[n.Share]) -> bool:
    """Whether reading from left to right would give another result than the engine does."""
    goods = {"good", "that", *v.names.catalog.goods()}
    changed: set[str] = set()
    for share in shares:
        nodes = list(n.walk(share))
        counted = {each.item.name.key for each in nodes if isinstance(each, n.Count)}
        counted |= {"cave" for each in nodes if each == n.Measure(each.span, "empty caves")}
        has_cards = any(isinstance(each, n.Selector | n.Measure) for each in nodes)
        if counted & changed or (has_cards and "card" in changed):
            return True
        keys = {each.item.name.key for each in nodes if isinstance(each, n.Quantity)}
        changed |= goods if keys & {"good", "that"} else {"good", "that"} if keys & goods else set()
        changed |= keys or {"card"}
    return False


def _counter(v: Voice, change: n.Quantity, raised: bool) -> Phrase:
    counter = things.counter(v, change.item.name.key)
    if change.amount is None:
        return v.phrase("{do:lower|lowers} {counter} to 0", counter=counter)
    amount = amounts.bare(v, change.amount)
    if raised:
        return v.phrase("{do:raise|raises} {counter} by {amount}", counter=counter, amount=amount)
    return v.phrase("{do:lower|lowers} {counter} by {amount}", counter=counter, amount=amount)


def _taken(v: Voice, node: n.Quantity) -> Phrase:
    """So many of something that is not in the player's supply."""
    if node.amount is None:
        return v.phrase("all the {things}", things=things.item(v, node.item, MANY))
    noun = partial(things.item, v, node.item)
    return amounts.so_many(v, amounts.at_least_zero(node.amount), noun)


def _shift(v: Voice, step: n.Shift) -> Phrase:
    who = amounts.target(v, step.target)
    match step.verb:
        case "injure":
            return v.phrase("{do:injure|injures} {villagers}", villagers=who)
        case "heal":
            return v.phrase("{do:heal|heals} {villagers}", villagers=who)
        case "exhaust":
            return v.phrase("{do:exhaust|exhausts} {villagers}", villagers=who)
        case "ready":
            return v.phrase("{do:ready|readies} {villagers}", villagers=who)
        case _:
            assert_never(step.verb)


def _recruit(v: Voice, step: n.Recruit) -> Phrase:
    card = things.selector(v, step.selector, 1)
    if step.cheapest:
        card = v.phrase("the cheapest {things}", things=card)
    elif step.selector == n.Selector(step.span, "buildings"):
        card = v.phrase("any house or outpost")
    else:
        card = things.indefinite(v, card)
    if step.at_most is not None:
        price = amounts.value(v, step.at_most)
        card = v.phrase("{things} with a printed cost of at most {price}", things=card, price=price)
    if step.verb == "build":
        deed = v.phrase("{do:build|builds} {card}", card=card)
    else:
        deed = v.phrase("{do:train|trains} {card}", card=card)
    if step.free:
        return v.phrase("{action}, for free", action=deed)
    return v.phrase("{action}, paying the cost", action=deed)


def _transfer(v: Voice, step: n.Transfer, other: Phrase) -> Phrase:
    if step.verb == "give":
        items = amounts.shares(v, step.items)
        return v.phrase("{do:give|gives} {items} to {rival}", items=items, rival=other)
    taken = [
        _taken(v, each) if isinstance(each, n.Quantity) else amounts.shares(v, [each])
        for each in step.items
    ]
    whole = any(isinstance(each, n.Quantity) and each.amount is None for each in step.items)
    items = v.all_of(taken) if whole else amounts.shares(v, step.items)
    return v.phrase("{do:take|takes} {items} from {rival}", items=items, rival=other)
