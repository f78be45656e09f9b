"""Stringing clauses together, and the clauses about items, villagers and the course of play."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import assert_never

from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import amounts, things
from abdsl.wording.leads import leader
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.registry import CLAUSES
from abdsl.wording.text import Link
from abdsl.wording.voice import Voice

LONGEST_RUN = 3
"""How many steps one sentence holds."""
_INJURIES = ("before injured", "before injure")


def is_clause(effect: n.Effect) -> bool:
    """Whether `effect` is a clause. Picking a rival only to trade with them is one."""
    if not isinstance(effect, n.PickRival):
        return effect in CLAUSES
    if len(effect.body) != 1 or not isinstance(effect.body[0], n.Transfer | n.GiveCard):
        return False
    players = [each for each in n.walk(*effect.body) if isinstance(each, n.Player)]
    return players == [effect.body[0].player] and players[0].who == "that rival"


def run(v: Voice, block: Sequence[n.Effect]) -> Phrase | None:
    """The whole block as one string of clauses, if it is short and simple enough."""
    steps = [effect for effect in block if is_clause(effect)]
    if not 0 < len(steps) == len(block) <= LONGEST_RUN:
        return None
    if v.mood == Mood.PURPOSE and len(steps) > 2:
        return v.all_of([CLAUSES(v, step) for step in steps])
    joined = CLAUSES(v, steps[0])
    for at, step in enumerate(steps[1:]):
        if at == 0 and _is_brief(steps[0]) and _is_brief(step):
            joined = v.all_of([joined, CLAUSES(v, step)])
        elif v.mood == Mood.PURPOSE:  # a comma would seem to end what is being paid for
            joined = v.phrase("{first} and then {next}", first=joined, next=CLAUSES(v, step))
        else:
            joined = v.phrase("{first}, then {next}", first=joined, next=CLAUSES(v, step))
    return joined


def _is_brief(step: n.Effect) -> bool:
    """Whether `and` can join it to another such step without blurring either."""
    if isinstance(step, n.Gain | n.Lose):
        return len(step.items) == 1 and amounts.is_fixed(step.items[0])
    return isinstance(step, n.Remember)


def payment(v: Voice, costs: Sequence[n.Share]) -> Phrase:
    """`pay 2 coins`."""
    return v.phrase("{do:pay|pays} {items}", items=amounts.shares(v, costs))


# Items


@CLAUSES.words(n.Gain, n.Lose)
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


@CLAUSES.words(n.Advance)
def _advance(v: Voice, step: n.Advance) -> Phrase:
    goods = amounts.shares(v, step.goods)
    return v.phrase("{do:advance|advances} {goods} to {you:your|their} track", goods=goods)


@CLAUSES.words(n.Harvest)
def _harvest(v: Voice, step: n.Harvest) -> Phrase:
    goods = amounts.taken(v, step.goods)
    if step.source is None:
        return v.phrase("{do:harvest|harvests} {goods}", goods=goods)
    cards = amounts.target(v, step.source)
    return v.phrase("{do:harvest|harvests} {goods} from {cards}", goods=goods, cards=cards)


@CLAUSES.words(n.MoveTokens)
def _move_tokens(v: Voice, step: n.MoveTokens) -> Phrase:
    tokens, cards = amounts.taken(v, step.tokens), amounts.target(v, step.target, each=True)
    if step.verb == "take":
        return v.phrase("{do:take|takes} {tokens} from {cards}", tokens=tokens, cards=cards)
    if any(isinstance(each, n.Tokens) for each in n.walk(step.tokens)) and not step.own:
        return v.phrase("{do:add|adds} to {cards} {tokens}", tokens=tokens, cards=cards)
    if step.own:
        tokens = v.phrase("{things} from {you:your|their} supply", things=tokens)
    return v.phrase("{do:put|puts} {tokens} on {cards}", tokens=tokens, cards=cards)


@CLAUSES.words(n.Clear)
def _clear(v: Voice, step: n.Clear) -> Phrase:
    tokens = amounts.taken(v, step.tokens)
    cards = amounts.target(v, step.target, each=step.tokens.amount is not None)
    return v.phrase(
        "{do:return|returns} {tokens} on {cards} to the bank", tokens=tokens, cards=cards
    )


@CLAUSES.words(n.Prevent)
def _prevent(v: Voice, step: n.Prevent) -> Phrase:
    what = {
        "before gain": v.phrase("that gain"),
        "before lose": v.phrase("that loss"),
        **dict.fromkeys(_INJURIES, v.phrase("that injury")),
        "before harm": v.phrase("that harm"),
    }.get(v.moment, v.phrase("what is about to happen"))
    if step.amount is None or (v.moment in _INJURIES and (constant(step.amount) or 0) > 0):
        return v.phrase("{do:prevent|prevents} {what}", what=what)
    by = amounts.bare(v, step.amount)
    return v.phrase("{do:reduce|reduces} {what} by {amount}", what=what, amount=by)


# Other players


@CLAUSES.words(n.Transfer, n.GiveCard)
def _trade(v: Voice, step: n.Transfer | n.GiveCard, other: Phrase | None = None) -> Phrase:
    other = other or things.player(v, step.player)
    if isinstance(step, n.GiveCard):
        cards = amounts.target(v, step.target)
        return v.phrase("{do:give|gives} {items} to {rival}", items=cards, rival=other)
    items = amounts.shares(v, step.items)
    if step.verb == "give":
        return v.phrase("{do:give|gives} {items} to {rival}", items=items, rival=other)
    if any(isinstance(each, n.Quantity) and each.amount is None for each in step.items):
        items = v.all_of(
            [
                amounts.taken(v, each)
                if isinstance(each, n.Quantity)
                else amounts.shares(v, [each])
                for each in step.items
            ]
        )
    if any(isinstance(each, n.Player) for each in n.walk(*step.items)):
        return v.phrase("{do:take|takes}, from {rival}, {items}", items=items, rival=other)
    return v.phrase("{do:take|takes} {items} from {rival}", items=items, rival=other)


@CLAUSES.words(n.PickRival)
def _trade_with_a_rival(v: Voice, pick: n.PickRival) -> Phrase:
    return CLAUSES(v, pick.body[0], leader(v, v.phrase("a rival"), pick))


# Villagers and dice


@CLAUSES.words(n.Shift)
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


@CLAUSES.words(n.ChangeDice)
def _change_dice(v: Voice, step: n.ChangeDice) -> Phrase:
    dice = _dice(v, step.dice)
    amount = amounts.bare(v, step.amount) if step.amount else Phrase()
    match step.verb:
        case "reroll":
            return v.phrase("{do:reroll|rerolls} {dice}", dice=dice)
        case "raise":
            return v.phrase("{do:raise|raises} {counter} by {amount}", counter=dice, amount=amount)
        case "lower":
            return v.phrase("{do:lower|lowers} {counter} by {amount}", counter=dice, amount=amount)
        case "set":
            return v.phrase("{do:turn|turns} {dice} to {face}", dice=dice, face=amount)
        case _:
            assert_never(step.verb)


def _dice(v: Voice, dice: n.WhichDice) -> Phrase:
    noun = partial(things.dice, v, dice.showing)
    if dice.target is not None:
        return v.phrase(
            "the die of {villagers}", villagers=amounts.target(v, dice.target, each=True)
        )
    if dice.amount is not None:
        which = amounts.so_many(v, dice.amount, noun)
    elif dice.which in ("highest", "lowest"):
        which = v.phrase("the {most:lowest|highest} die", most=dice.which == "highest")
    else:
        which = v.phrase("all the {things}", things=noun(MANY))
    return v.phrase("{things} of the exploring party", things=which) if v.guest else which


# Stories, turns and the game


@CLAUSES.words(n.Remember)
def _remember(v: Voice, step: n.Remember) -> Phrase:
    flag = v.quoted(v.names.of(step.flag))
    if step.forget:
        return v.phrase("{do:forget|forgets} {flag}", flag=flag)
    return v.phrase("{do:remember|remembers} {flag}", flag=flag)


@CLAUSES.words(n.Nothing)
def _nothing(v: Voice, step: n.Nothing) -> Phrase:
    return v.phrase("{do:do|does} nothing")


@CLAUSES.words(n.Settle)
def _settle(v: Voice, step: n.Settle) -> Phrase:
    if step.success:
        return v.phrase("{do:end|ends} the exploration as a success")
    return v.phrase("{do:end|ends} the exploration as a failure")


@CLAUSES.words(n.Goto)
def _goto(v: Voice, step: n.Goto) -> Phrase:
    key = step.paragraph.key
    link = Phrase((Link(key, v.label(key) if key else step.paragraph.text),))
    return v.phrase("{do:go|goes} to paragraph {paragraph}", paragraph=link)


@CLAUSES.words(n.Explore)
def _explore(v: Voice, step: n.Explore) -> Phrase:
    return v.phrase("{do:explore|explores} a cave from {deck}", deck=things.title(v, step.deck))


@CLAUSES.words(n.Cancel)
def _cancel(v: Voice, step: n.Cancel) -> Phrase:
    return v.phrase("{do:cancel|cancels} the action and {do:exhaust|exhausts} those sent")


@CLAUSES.words(n.ExtraTurn)
def _extra_turn(v: Voice, step: n.ExtraTurn) -> Phrase:
    if v.moment == "all passed":
        return v.phrase("{do:take|takes} one last turn")
    return v.phrase("{do:take|takes} another turn after this one")


@CLAUSES.words(n.GoFirst)
def _go_first(v: Voice, step: n.GoFirst) -> Phrase:
    return v.phrase("{do:become|becomes} the first player of the next round")


@CLAUSES.words(n.EndGame)
def _end_game(v: Voice, step: n.EndGame) -> Phrase:
    return v.phrase("{do:make|makes} this round the last")


@CLAUSES.words(n.WinGame)
def _win_game(v: Voice, step: n.WinGame) -> Phrase:
    return v.phrase("{do:you win|wins|win|win} the game at once")


@CLAUSES.words(n.LoseGame)
def _lose_game(v: Voice, step: n.LoseGame) -> Phrase:
    return v.phrase("{do:you lose|loses|lose|lose} the game")
