"""Abilities: what a card gives, forbids and does, and when."""

from dataclasses import replace
from functools import partial

from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import amounts, blocks, clauses, moments, naming, picks, things
from abdsl.wording.conditions import condition, provided, qualified
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import ABILITIES, CLAUSES
from abdsl.wording.sentences import Sentence, following, headed, with_subject
from abdsl.wording.values import letter_for, value
from abdsl.wording.voice import Voice, bracketed

ICON_OF_YIELD = {"beds": "bed", "income": "income", "points": "point"}

_EXPLORING = ("explore", "succeed", "fail", "roll", "after explore")
_THE_SAME_FOR_ANYONE = (n.Shuffle, n.Refresh, n.Reveal, n.EndGame)


def flat(node: n.Ability) -> int | None:
    """The number of a yield that never varies, which a card shows in a fixed place."""
    return constant(node.amount) if isinstance(node, n.Yield) and not node.condition else None


def _opened(
    v: Voice, openings: list[Phrase], test: n.Expr | None, body: list[Sentence]
) -> Sentence:
    opening, *others = filter(None, [*openings, provided(v, test) if test else None])
    for other in others:
        opening = v.phrase("{opening}, {rest}", opening=opening, rest=other)
    return following(v, opening, body, guard=test is not None)


# Numbers


def _standing(v: Voice, statement: Phrase, node: n.Yield | n.Discount) -> Sentence:
    """After a formula, a condition would seem to belong to its last term, so it comes first."""
    if node.condition is None or constant(node.amount) is not None:
        return Sentence(qualified(v, statement, node.condition))
    return _opened(v, [], node.condition, [Sentence(statement)])


@ABILITIES.words(n.Yield)
def _yield(v: Voice, node: n.Yield) -> Sentence:
    noun = partial(v.names.noun, ICON_OF_YIELD[node.what])
    penalty = _penalty(node.amount) if node.what == "points" else None
    amount = amounts.so_many(v, penalty or node.amount, noun, floored=False)
    if node.what == "points":
        if penalty:
            score = v.phrase("{do:lose|loses} {items}", items=amount)
        else:
            score = v.phrase("{do:score|scores} {points}", points=amount)
        scoring = [Sentence(with_subject(v, score))]
        return _opened(v, [v.phrase("at game end").bold()], node.condition, scoring)
    if str(amount)[:1].isdigit() or letter_for(v, node.amount):
        amount = Phrase.of("+") + amount
    elif not str(amount).startswith("−"):
        amount = v.phrase("extra {things}", things=amount)
    if v.held:
        amount = v.phrase("{you:you|they} get {things}", things=amount)
    return _standing(v, amount, node)


def _penalty(amount: n.Expr) -> n.Expr | None:
    """`1 per ghost` for `-1 per ghost`."""
    if isinstance(amount, n.Per):
        each = _penalty(amount.amount)
        return replace(amount, amount=each) if each else None
    if isinstance(amount, n.Table) and max(amount.values) <= 0:
        return replace(amount, values=tuple(-each for each in amount.values))
    number = constant(amount)
    if number is None and isinstance(amount, n.Arithmetic) and amount.operator == "*":
        each = _penalty(amount.left)
        return replace(amount, left=each) if each else None
    if number is None:
        return amount.operand if isinstance(amount, n.Negative) else None
    return n.Number(amount.span, -number) if number < 0 else None


@ABILITIES.words(n.Discount)
def _discount(v: Voice, node: n.Discount) -> Sentence:
    change = amounts.difference(v, node.amount, node.more)
    if node.minimum is not None:
        least = value(v, node.minimum)
        change = v.phrase("{change}, to a minimum price of {least}", change=change, least=least)
    cards = things.selector(v, node.selector, MANY) if node.selector else Phrase()
    if node.selector is None:
        words = v.phrase("refreshing a row costs {you:you|them} {change}", change=change)
    elif node.selector.noun == "villagers":
        words = v.phrase(
            "training {things} costs {you:you|them} {change}", things=cards, change=change
        )
    else:
        words = v.phrase("{things} cost {you:you|them} {change}", things=cards, change=change)
    return _standing(v, words, node)


@ABILITIES.words(n.LaborEarns)
def _labor_earns(v: Voice, node: n.LaborEarns) -> Sentence:
    words = v.phrase(
        "each villager {you:you|they} send to labor earns {coins} instead of the usual pay",
        coins=amounts.coins(v, node.amount),
    )
    return _opened(v, [], node.condition, [Sentence(words)]) if node.condition else Sentence(words)


@ABILITIES.words(n.SmallestParty)
def _smallest_party(v: Voice, node: n.SmallestParty) -> Sentence:
    if node.count == 1:
        words = v.phrase("{you:you|they} may explore with a single villager")
    else:
        words = v.phrase("{you:you|they} need at least {n} villagers to explore", n=node.count)
    return Sentence(qualified(v, words, node.condition))


# Triggers


def waiting_for(v: Voice, line: n.Trigger | n.NextTime) -> Voice:
    """The voice in the block of something that waits for an event."""
    event = line.event
    sent_to = event.subject.key if isinstance(event.subject, n.Name) else ""
    exploring = event.moment in _EXPLORING or sent_to == "explore"
    return replace(naming.within(v, line), party=exploring, guest=event.rival)


@ABILITIES.words(n.Trigger)
def _trigger(v: Voice, node: n.Trigger) -> Sentence:
    v = waiting_for(v, node)
    limit, body = moments.how_often(v, node.limit), v.unfolder.unfolded(node.body)
    if limit and len(body) == 1 and isinstance(body[0], n.May):
        # Players would expect to save it for later, but the offer itself uses up the limit.
        limit = v.phrase("{limit} (even if {you:you|they} decline)", limit=limit)
    elif len(body) == 1 and isinstance(body[0], n.May) and body[0].limit:
        limit, body = moments.how_often(v, body[0].limit), (replace(body[0], limit=None),)
    if node.event.moment == "as soon as" and node.condition is not None:
        when = v.phrase("as soon as").bold() + " " + condition(v, node.condition)
        is_final = any(isinstance(line, n.WinGame | n.LoseGame) for line in body)
        limit = Phrase() if is_final else moments.how_often(v, n.Limit(node.span, 1, "game"))
        return _opened(v, [limit, when], None, blocks.sentences(v, body))
    dated = moments.in_one_round(v, node)
    test = None if dated else node.condition
    openings = [limit, (dated or moments.moment(v, node.event)).bold()]
    if not node.for_everyone and node.event.moment != "revealed":
        return _opened(v, openings, test, blocks.sentences(v, body))
    # Every player reads such an ability, so it must say who carries it out.
    actor = v.phrase("the first player") if node.for_everyone else v.phrase("whoever revealed it")
    if test is not None and _is_about_a_player(v, test):
        test, body = None, (n.If(node.span, (n.Branch(node.span, test, body),)),)
    if all(_needs_no_actor(v, line, once=not node.for_everyone) for line in body):
        return _opened(v, openings, test, blocks.sentences(replace(v, actor=actor), body))
    is_impersonal = all(_needs_no_actor(v, line, once=True) for line in body)
    if is_impersonal and not clauses.run(v, body):
        openings.append(v.phrase("once for the whole table"))
        return _opened(v, openings, test, blocks.sentences(replace(v, actor=actor), body))
    return _opened(v, openings, test, [picks.as_player(v, actor, body)])


def _needs_no_actor(v: Voice, line: n.Effect, once: bool) -> bool:
    """Whether a line names its own players, or is plainly done `once` and by anyone."""
    match line:
        case n.Prose() | n.ForEach(who="player"):
            return True
        case n.If():
            tests = [each.condition for each in line.branches if each.condition]
            lines = [inner for each in line.branches for inner in each.body]
            personal = any(_is_about_a_player(v, test) for test in tests)
            return not personal and all(_needs_no_actor(v, inner, once) for inner in lines)
        case n.PickPlayer():
            return once and bool(line.most or line.fewest)
        case n.Gain() | n.Lose():
            keys = [x.item.name.key if isinstance(x, n.Quantity) else "" for x in line.items]
            return once and all(map(v.names.is_shared, keys)) and not _is_about_a_player(v, line)
        case _:
            return once and isinstance(line, _THE_SAME_FOR_ANYONE)


def _is_about_a_player(v: Voice, node: n.Expr | n.Effect) -> bool:
    """Whether its words change with who is spoken of."""
    theirs, yours = replace(v, they=True), replace(v, they=False)
    if isinstance(node, n.Condition):
        return condition(theirs, node) != condition(yours, node)
    return CLAUSES(theirs, node) != CLAUSES(yours, node)


# Actions


@ABILITIES.words(n.Action)
def _action(v: Voice, node: n.Action) -> Sentence:
    heading = Phrase.of(v.names.words(node), bold=True)
    limit, test, prices = node.limit, node.condition, []
    if notes := _notes(v, node):
        heading = heading + " " + bracketed(notes)
    this = n.Pronoun(node.span, "this")
    if node.sends:
        goes_too = test == n.IsIn(node.span, this, "sent")
        prices.append(_sends(v, node.sends, goes_too))
        test = None if goes_too else test
    elif limit is None and not any(_does_away_with(this, line) for line in node.body):
        limit = n.Limit(node.span, 1, "turn")
    if node.costs:
        prices.append(clauses.payment(v, node.costs))
    if not prices:
        body = blocks.sentences(v, node.body)
    elif node.sends and any(isinstance(line, n.Goto) for line in node.body):
        # `Send them to go to paragraph 7` would have the villagers turn the pages.
        body = [blocks.after(v, with_subject(v, v.all_of(prices)), node.body)]
    else:
        body = [blocks.paying(v, with_subject(v, v.all_of(prices)), node.body)]
    openings = [moments.how_often(v, limit)]
    if limit and limit.times is None and not node.sends:
        openings = [v.phrase("as often as {you:you|they} like")]
    if not any(openings) and test is None:
        return headed(heading, body)
    return headed(heading, [_opened(v, openings, test, body)])


def _does_away_with(this: n.Pronoun, line: n.Effect) -> bool:
    return isinstance(line, n.Discard | n.Flip | n.Replace) and line.target == this


def _notes(v: Voice, node: n.Action) -> Phrase:
    kind = v.phrase("main action") if node.sends else Phrase()
    if node.counts_as is None:
        return kind
    counts = v.phrase("counts as {action}", action=v.quoted(v.names.title(node.counts_as)))
    return kind + "; " + counts if kind else counts


def _sends(v: Voice, sends: n.Sends, this_too: bool) -> Phrase:
    if not this_too:
        return picks.sending(v, sends)
    if sends == n.Sends(sends.span, 1, False, n.Selector(sends.span, "villagers")):
        return v.phrase("{do:send|sends} this villager")
    return v.phrase("{sending} (including this one)", sending=picks.sending(v, sends))
