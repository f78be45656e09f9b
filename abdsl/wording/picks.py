"""Blocks that pick a card, a number or a player, or that go through several."""

from dataclasses import replace

from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import amounts, blocks, clauses, moments, naming, things
from abdsl.wording.conditions import qualified
from abdsl.wording.leads import leader
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.registry import STATEMENTS
from abdsl.wording.sentences import Sentence, following, then, with_subject
from abdsl.wording.values import value
from abdsl.wording.voice import Voice

Pick = n.PickRival | n.PickGood | n.PickCard | n.PickNumber


@STATEMENTS.words(n.PickRival, n.PickGood, n.PickCard, n.PickNumber)
def _pick(v: Voice, pick: Pick) -> list[Sentence]:
    opening = with_subject(v, _picking(v, pick))
    body = blocks.sentences(naming.within(v, pick), pick.body)
    if isinstance(pick, n.PickRival | n.PickGood) or _is_one_clause(pick.body):
        return [then(v, opening, body) or Sentence(opening, tuple(body))]
    if len(body) == 1 and body[0].can_follow and _points_back(pick):
        rest = body[0].phrase.capitalised()
        return [replace(body[0], phrase=opening + ". " + rest, conditional=False)]
    return [Sentence(opening, tuple(body))]


def _is_one_clause(block: n.Block) -> bool:
    return len(block) == 1 and clauses.is_clause(block[0])


def _points_back(pick: n.PickCard | n.PickNumber) -> bool:
    """Whether the block speaks of what was picked, and so plainly belongs with the pick."""
    nodes = list(n.walk(*pick.body))
    if pick.name is None:
        return n.Pronoun(pick.span, "that") in nodes
    return any(isinstance(x, n.Picked | n.Variable) and x.name.key == pick.name.key for x in nodes)


def _picking(v: Voice, pick: Pick) -> Phrase:
    match pick:
        case n.PickRival():
            what = v.phrase("a rival")
            what = leader(v, what, pick) if pick.most or pick.fewest else what
        case n.PickGood():
            kind = things.item(v, pick.among, 1)
            owned = v.phrase("a kind of {good} that {you:you|they} own", good=kind)
            what = owned if pick.owned else v.phrase("any kind of {good}", good=kind)
        case n.PickCard():
            one = n.Some(pick.span, n.Number(pick.span, 1), pick.selector)
            what = amounts.target(v, pick.best or one)
            what = v.phrase("{things} at random", things=what) if pick.random else what
            what = _labelled(v, what, pick)
        case n.PickNumber():
            what = _number(v, pick)
    return v.phrase("{do:pick|picks} {what}", what=what)


def _number(v: Voice, pick: n.PickNumber) -> Phrase:
    high, limit = pick.high, None
    if isinstance(high, n.Arithmetic) and high.operator == "min":
        high, limit = sorted((high.left, high.right), key=lambda each: constant(each) is None)
    name, low = naming.within(v, pick).numbers[pick.name.key], value(v, pick.low)
    what = v.phrase(
        "a number {letter} from {low} to {high}", letter=name, low=low, high=value(v, high)
    )
    if limit is None:
        return what
    return v.phrase("{things}, but no more than {value}", things=what, value=value(v, limit))


def _labelled(v: Voice, cards: Phrase, line: n.PickCard | n.ForEachCard) -> Phrase:
    label = naming.within(v, line).cards[line.name.key].label if line.name else ""
    return v.phrase("{things} (call it {letter})", things=cards, letter=label) if label else cards


@STATEMENTS.words(n.ForEachCard)
def _for_each_card(v: Voice, loop: n.ForEachCard) -> list[Sentence]:
    cards = amounts.target(v, n.Some(loop.span, None, loop.selector), each=True)
    opening = v.phrase("for {who}", who=_labelled(v, cards, loop))
    return [following(v, opening, blocks.sentences(naming.within(v, loop), loop.body), guard=True)]


@STATEMENTS.words(n.Let)
def _let(v: Voice, let: n.Let) -> list[Sentence]:
    after = naming.within(v, let)
    name, amount = after.numbers[let.name.key], value(replace(v, letters=after.letters), let.amount)
    return [Sentence(v.phrase("let {letter} be {value}", letter=name, value=amount))]


@STATEMENTS.words(n.May)
def _may(v: Voice, may: n.May, subject: Phrase | None = None) -> list[Sentence]:
    def optional(action: Phrase) -> Phrase:
        if subject:
            offer = v.phrase("{who} may {action}", who=subject, action=action)
        else:
            offer = v.phrase("{you:you|they} may {action}", action=action)
        often = moments.how_often(v, may.limit)
        return v.phrase("{opening}, {rest}", opening=often, rest=offer) if often else offer

    infinitive = v.in_mood(Mood.PURPOSE)
    body = v.unfolder.unfolded(may.body)
    action = clauses.run(infinitive, body)
    if may.costs:
        offer = optional(clauses.payment(infinitive, may.costs))
        if action:
            return [blocks.paying(v, offer, body)]
        opening = v.phrase("{offer}. If {you:you|they} do", offer=offer)
        return [following(v, opening, blocks.sentences(v, body), guard=True)]
    if action:
        return [Sentence(optional(action))]
    if len(body) == 1 and isinstance(pick := body[0], n.PickCard | n.PickNumber):
        opening = v.phrase(
            "{offer}. If {you:you|they} do", offer=optional(_picking(infinitive, pick))
        )
        steps = blocks.sentences(naming.within(v, pick), pick.body)
        return [following(v, opening, steps, guard=True)]
    return [Sentence(optional(v.phrase("do the following")), tuple(blocks.sentences(v, body)))]


@STATEMENTS.words(n.MaySend)
def _may_send(v: Voice, may: n.MaySend) -> list[Sentence]:
    action = sending(v.in_mood(Mood.PURPOSE), may.sends)
    offer = v.phrase("{you:you|they} may {action}", action=action)
    offer = v.phrase("{offer}, without using a turn", offer=offer)
    opening = v.phrase("{offer}. If {you:you|they} do", offer=offer)
    return [following(v, opening, blocks.sentences(replace(v, guest=False), may.body), guard=True)]


def sending(v: Voice, sends: n.Sends) -> Phrase:
    """`send 2 or more villagers`."""
    villagers = things.selector(v, sends.selector, MANY if sends.or_more else sends.count)
    if sends.or_more:
        return v.phrase(
            "{do:send|sends} {n} or more {villagers}", n=sends.count, villagers=villagers
        )
    return v.phrase("{do:send|sends} {n} {villagers}", n=sends.count, villagers=villagers)


# Other players


@STATEMENTS.words(n.ForEach)
def _for_each(v: Voice, loop: n.ForEach) -> list[Sentence]:
    if loop.who == "owner":
        yours = replace(v, they=False, actor=None, mood=Mood.THEY if v.they else v.mood, guest=True)
        return blocks.sentences(yours, loop.body)
    if loop.player:
        explorer = loop.who == "that rival" and v.guest and not v.they
        return [as_player(v, things.player(v, loop.player), loop.body, explorer=explorer)]
    if loop.who == "rival":
        who = v.phrase("{you:each rival|each of their rivals}")
    else:
        who = v.phrase("each player")
    if loop.secret:
        opening = v.phrase("for {who}, in secret and all at once", who=who)
        return [Sentence(opening, tuple(blocks.sentences(_other(v, False), loop.body)))]
    return [as_player(v, who, loop.body, several=True)]


@STATEMENTS.words(n.PickPlayer)
def _pick_player(v: Voice, pick: n.PickPlayer) -> list[Sentence]:
    if pick.most or pick.fewest:
        who = leader(v, v.phrase("the player"), pick)
        if v.actor or v.they:
            judge = v.actor or v.phrase("the player who is acting")
            who = v.phrase("{who} (on a tie, {judge} chooses)", who=who, judge=judge)
        else:
            who = v.phrase("{who} (on a tie, you choose)", who=who)
    else:
        who = leader(v, v.phrase("any one player"), pick)
    return [as_player(v, who, pick.body)]


def _other(v: Voice, explorer: bool) -> Voice:
    return replace(v, they=True, mood=Mood.THEY, guest=not explorer, actor=None)


def as_player(
    v: Voice, who: Phrase, block: n.Block, *, several: bool = False, explorer: bool = False
) -> Sentence:
    """A block in which `who` acts: `each rival loses 1 coin`."""
    other = replace(_other(v, explorer), actor=None if several or "(" in str(who) else who)
    body = v.unfolder.unfolded(block)
    if action := clauses.run(other.in_mood(Mood.NAMED), body):
        return Sentence(v.phrase("{who} {action}", who=who, action=action))
    if len(body) == 1 and isinstance(body[0], n.May):
        return _may(other, body[0], who)[0]
    if len(body) == 1 and isinstance(body[0], n.If) and len(body[0].branches) == 1:
        (branch,) = body[0].branches
        steps = v.unfolder.unfolded(branch.body)
        action = clauses.run(other.in_mood(Mood.NAMED), steps) if len(steps) == 1 else None
        if action and branch.condition:
            deed = v.phrase("{who} {action}", who=who, action=action)
            return Sentence(qualified(other, deed, branch.condition), conditional=True)
    if several and not all(isinstance(line, n.Lasting | n.Later) for line in body):
        who = v.phrase("{who} in turn", who=who)
    if len(body) == 1 and isinstance(body[0], n.Question):
        choosing = other.in_mood(Mood.NAMED).phrase("{do:choose|chooses} one")
        (question,) = blocks.sentences(other, body)
        return replace(question, phrase=v.phrase("{who} {action}", who=who, action=choosing))
    if len(body) == 1 and isinstance(pick := body[0], n.PickCard | n.PickNumber):
        picking = _picking(other.in_mood(Mood.NAMED), pick)
        below = tuple(blocks.sentences(naming.within(other, pick), pick.body))
        return Sentence(v.phrase("{who} {action}", who=who, action=picking), below)
    return Sentence(v.phrase("for {who}", who=who), tuple(blocks.sentences(other, body)))
