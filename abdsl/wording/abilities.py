"""Abilities: what a card gives, and when."""

from dataclasses import replace
from functools import partial
from typing import assert_never

from abdsl.packs.catalog import pack_of
from abdsl.syntax import nodes as n
from abdsl.wording import amounts, clauses, things
from abdsl.wording.blocks import Sentence, after, following, headed, paying, qualified, sentences
from abdsl.wording.conditions import provided
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Argument, Phrase
from abdsl.wording.unfolding import constant
from abdsl.wording.voice import Voice, bracketed

ICON_OF_YIELD = {"beds": "bed", "income": "income", "points": "point"}


def ability(v: Voice, node: n.Ability) -> Sentence:
    """One ability."""
    match node:
        case n.Yield():
            return _yield(v, node)
        case n.Discount():
            return _standing(v, _discount(v, node), node)
        case n.Trigger():
            return _trigger(v, node)
        case n.Action():
            return _action(v, node)
        case _:
            assert_never(node)


def _yield(v: Voice, node: n.Yield) -> Sentence:
    noun = partial(v.names.noun, ICON_OF_YIELD[node.what])
    if node.what == "points":
        if penalty := _penalty(node.amount):
            score = v.phrase("{do:lose|loses} {items}", items=amounts.so_many(v, penalty, noun))
        else:
            score = v.phrase("score {points}", points=amounts.so_many(v, node.amount, noun))
        return _opened(v, [v.phrase("at game end").bold()], node.condition, [Sentence(score)])
    amount = amounts.so_many(v, node.amount, noun)
    if str(amount)[:1].isdigit():
        amount = Phrase.of("+") + amount
    elif not str(amount).startswith("−"):
        amount = v.phrase("extra {things}", things=amount)
    return _standing(v, amount, node)


def _penalty(amount: n.Expr) -> n.Expr | None:
    """`1 per ghost` for `-1 per ghost`."""
    if isinstance(amount, n.Per):
        each = _penalty(amount.amount)
        return n.rebuilt(amount, {"amount": each}) if each else None
    number = constant(amount)
    return n.Number(amount.span, -number) if number is not None and number < 0 else None


def _standing(v: Voice, statement: Phrase, node: n.Yield | n.Discount) -> Sentence:
    """After a formula, a condition would seem to belong to its last term, so it comes first."""
    if node.condition is None or constant(node.amount) is not None:
        return Sentence(qualified(v, statement, node.condition))
    return _opened(v, [], node.condition, [Sentence(statement)])


def _discount(v: Voice, node: n.Discount) -> Phrase:
    def difference(number: int) -> Phrase:
        coins = things.numbered(v, abs(number), v.names.noun("coin", number))
        if node.more == (number >= 0):
            return v.phrase("{coins} more", coins=coins)
        return v.phrase("{coins} less", coins=coins)

    def formula(total: Phrase) -> Phrase:
        if node.more:
            return v.phrase("X coins more, where X is {value}", value=total)
        return v.phrase("X coins less, where X is {value}", value=total)

    change = amounts.scaled(v, node.amount, difference, formula)
    if node.selector is None:
        return v.phrase("refreshing a row costs you {change}", change=change)
    cards = things.selector(v, node.selector, MANY)
    if node.selector.noun == "villagers":
        return v.phrase("training {things} costs you {change}", things=cards, change=change)
    return v.phrase("{things} cost you {change}", things=cards, change=change)


def _trigger(v: Voice, node: n.Trigger) -> Sentence:
    event = node.event
    sent_to = event.subject.key if isinstance(event.subject, n.Name) else ""
    exploring = event.moment in ("explore", "succeed", "fail", "roll") or sent_to == "explore"
    that = {"build": "building", "train": "villager"}.get(event.moment, "")
    v = replace(v, that=that, party=exploring, guest=event.rival)
    limit, body = _limit(v, node.limit), v.unfolder.unfolded(node.body)
    if limit and len(body) == 1 and isinstance(body[0], n.May):
        # Players would expect to save it for later, but the offer itself uses up the limit.
        limit = v.phrase("{limit} (even if you decline)", limit=limit)
    return _opened(v, [limit, _event(v, event).bold()], node.condition, sentences(v, body))


def _action(v: Voice, node: n.Action) -> Sentence:
    heading = Phrase.of(v.names.words(node), bold=True)
    limit, test, prices = node.limit, node.condition, []
    if node.sends:
        heading = heading + " " + bracketed(v.phrase("main action"))
        goes_too = test == n.IsIn(node.span, n.Pronoun(node.span, "this"), "sent")
        prices.append(_sends(v, node.sends, goes_too))
        test = None if goes_too else test
    elif limit is None:
        limit = n.Limit(node.span, 1, "turn")
    if node.costs:
        prices.append(clauses.payment(v, node.costs))
    if not prices:
        body = sentences(v, node.body)
    elif node.sends and any(isinstance(line, n.Goto) for line in node.body):
        # `Send them to go to paragraph 7` would have the villagers turn the pages.
        body = [after(v, v.all_of(prices), node.body)]
    else:
        body = [paying(v, v.all_of(prices), node.body)]
    openings = [_limit(v, limit)]
    if limit and limit.times is None and not node.sends:
        openings = [v.phrase("as often as you like")]
    if not any(openings) and test is None:
        return headed(heading, body)
    return headed(heading, [_opened(v, openings, test, body)])


def _opened(
    v: Voice, openings: list[Phrase], test: n.Expr | None, body: list[Sentence]
) -> Sentence:
    opening, *others = filter(None, [*openings, provided(v, test) if test else None])
    for other in others:
        opening = v.phrase("{opening}, {rest}", opening=opening, rest=other)
    return following(v, opening, body, guard=test is not None)


def _sends(v: Voice, sends: n.Sends, this_too: bool) -> Phrase:
    if this_too:
        if sends == n.Sends(sends.span, 1, False, n.Selector(sends.span, "villagers")):
            return v.phrase("send this villager")
        return v.phrase("{sending} (including this one)", sending=_sends(v, sends, False))
    villagers = things.selector(v, sends.selector, MANY if sends.or_more else sends.count)
    if sends.or_more:
        return v.phrase("send {n} or more {villagers}", n=sends.count, villagers=villagers)
    return v.phrase("send {n} {villagers}", n=sends.count, villagers=villagers)


def _limit(v: Voice, limit: n.Limit | None) -> Phrase:
    if limit is None or limit.times is None:
        return Phrase()
    if limit.times == 1:
        often = v.phrase("once")
    elif limit.times == 2:
        often = v.phrase("up to twice")
    else:
        often = v.nphrase("up to {n} time", "up to {n} times", limit.times)
    match limit.per:
        case "turn":
            return v.phrase("{often} per turn", often=often)
        case "round":
            return v.phrase("{often} per round", often=often)
        case "game":
            return v.phrase("{often} per game", often=often)
        case _:
            assert_never(limit.per)


def _event(v: Voice, event: n.Event) -> Phrase:
    # In these messages `you` picks between the card's owner and a rival.
    actor = v.phrase("{you:you|a rival}", you=event.rival)
    who: dict[str, Argument] = {"you": event.rival, "who": actor}
    what = _subject(v, event)
    match event.moment:
        case "built":
            return v.phrase("when built")
        case "recruited":
            return v.phrase("when recruited")
        case "explore":
            return v.phrase("when {who} {you:explore|explores}", **who)
        case "succeed":
            return v.phrase("when {who} {you:succeed|succeeds} at exploring", **who)
        case "fail":
            return v.phrase("when {who} {you:fail|fails} at exploring", **who)
        case "build" if what:
            return v.phrase("when {who} {you:build|builds} {card}", card=what, **who)
        case "build":
            return v.phrase("when {who} {you:build|builds}", **who)
        case "train":
            return v.phrase("when {who} {you:train|trains} {card}", card=what, **who)
        case "harvest":
            return v.phrase("when {who} {you:harvest|harvests} {good}", good=what, **who)
        case "labor":
            return v.phrase("when {who} {you:labor|labors}", **who)
        case "buy":
            return v.phrase("when {who} {you:buy|buys} from another player", **who)
        case "sell":
            return v.phrase("when {who} {you:sell|sells} to another player", **who)
        case "pass":
            return v.phrase("when {who} {you:pass|passes}", **who)
        case "gain" if isinstance(event.subject, n.Item) and _is_shared(v, event.subject):
            return v.phrase("when {who} {you:raise|raises} {counter}", counter=what, **who)
        case "gain":
            return v.phrase("when {who} {you:gain|gains} any {items}", items=what, **who)
        case "use":
            return v.phrase("when {who} {you:use|uses} {action}", action=what, **who)
        case "sent" if what:
            return v.phrase("when sent to {action}", action=what)
        case "sent":
            return v.phrase("when sent to any action")
        case "before sent" if what:
            return v.phrase("before being sent to {action}", action=what)
        case "before sent":
            return v.phrase("before being sent to any action")
        case "roll":
            return v.phrase("after your party rolls")
        case "setup":
            return v.phrase("at setup")
        case "round start":
            return v.phrase("at the start of each round")
        case "round end":
            return v.phrase("at the end of each round")
        case "game end":
            return v.phrase("at game end")
        case _:
            assert_never(event.moment)


def _is_shared(v: Voice, item: n.Item) -> bool:
    return v.names.is_shared(item.name.key)


def _subject(v: Voice, event: n.Event) -> Phrase:
    subject = event.subject
    match subject:
        case None:
            # `when you harvest` runs once for each good, which its words must say.
            implied = {"harvest": "good", "train": "villager"}.get(event.moment)
            return things.indefinite(v, v.names.kind(implied, 1)) if implied else Phrase()
        case n.Selector():
            return things.indefinite(v, things.selector(v, subject, 1))
        case n.Item() if _is_shared(v, subject):
            return things.counter(v, subject.name.key)
        case n.Item() if event.moment == "gain":
            return things.item(v, subject, MANY)
        case n.Item():
            return things.indefinite(v, things.item(v, subject, 1))
        case n.Name() if subject.key and not pack_of(subject.key):
            return Phrase.of(v.names.of(subject).lower())
        case n.Name():
            return v.quoted(v.names.of(subject))
        case _:
            assert_never(subject)


def flat(node: n.Ability) -> int | None:
    """The number of a yield that never varies, which a card shows in a fixed place."""
    return constant(node.amount) if isinstance(node, n.Yield) and not node.condition else None
