"""Blocks of effects as sentences.

A condition, a price or a `may` covers the rest of its sentence and whatever is indented below it,
and never more. So each sentence gets a line of its own, and a block is drawn into the sentence that
opens it only when it is a single sentence itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import assert_never

from abdsl.i18n.originals import spaced
from abdsl.packs.catalog import id_of
from abdsl.syntax import nodes as n
from abdsl.wording import amounts, clauses, own_words, things
from abdsl.wording.conditions import condition, provided
from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.text import Line, Role
from abdsl.wording.unfolding import Letters, letter, with_arguments
from abdsl.wording.voice import Voice, bracketed


@dataclass(frozen=True)
class Sentence:
    """A sentence without its capital and its stop, and the sentences that it governs."""

    phrase: Phrase
    below: tuple["Sentence", ...] = ()
    heading: Phrase | None = None
    """What stands before a colon at the start, exactly as it is to be printed."""
    role: Role = "rule"
    conditional: bool = False

    @property
    def can_follow(self) -> bool:
        """Whether it can go on from other words."""
        return self.role == "rule" and not self.heading


def lines(sentences: Iterable[Sentence], depth: int = 0) -> Iterator[Line]:
    """The sentences as they are printed."""
    for sentence in sentences:
        phrase = sentence.phrase
        if phrase and sentence.role != "prose":
            phrase = phrase.capitalised() + (":" if sentence.below else ".")
        if sentence.heading:
            phrase = sentence.heading + (Phrase.of(": ") + phrase if phrase else ":")
        yield Line(phrase.parts, depth, sentence.role)
        yield from lines(sentence.below, depth + 1)


def following(v: Voice, opening: Phrase, body: Sequence[Sentence], *, guard: bool) -> Sentence:
    """`opening, body.` If the opening is a `guard`, a second condition goes on its own line."""
    if len(body) == 1 and body[0].can_follow and not (guard and body[0].conditional):
        phrase = v.phrase("{opening}, {rest}", opening=opening, rest=body[0].phrase)
        return Sentence(phrase, body[0].below, conditional=guard or body[0].conditional)
    return Sentence(opening, tuple(body), conditional=guard)


def headed(heading: Phrase, body: Sequence[Sentence], role: Role = "rule") -> Sentence:
    """`Heading: Body.`"""
    if len(body) == 1 and body[0].can_follow:
        return replace(body[0], heading=heading, role=role)
    return Sentence(Phrase(), tuple(body), heading, role)


def paying(v: Voice, price: Phrase, block: n.Block) -> Sentence:
    """`pay 1 coin to gain 2 fish`, where `price` is all that comes before the `to`."""
    block = v.unfolder.unfolded(block)
    if _is_idle(v, block):
        return Sentence(price)
    if purpose := clauses.run(v.in_mood(Mood.PURPOSE), block):
        return Sentence(v.phrase("{price} to {action}", price=price, action=purpose))
    return after(v, price, block)


def after(v: Voice, price: Phrase, block: n.Block) -> Sentence:
    """`pay 1 coin, then roll a die`."""
    body = sentences(v, block)
    return _then(v, price, body) or Sentence(v.phrase("{price}, then", price=price), tuple(body))


def _then(v: Voice, first: Phrase, body: Sequence[Sentence]) -> Sentence | None:
    if len(body) == 1 and body[0].can_follow and not body[0].conditional:
        phrase = v.phrase("{first}, then {next}", first=first, next=body[0].phrase)
        return Sentence(phrase, body[0].below)
    return None


def sentences(v: Voice, block: n.Block) -> list[Sentence]:
    """The sentences of a block."""
    found = []
    for simple, group in groupby(v.unfolder.unfolded(block), clauses.is_clause):
        effects = list(group)
        size = clauses.LONGEST_RUN if simple else 1
        for at in range(0, len(effects), size):
            if phrase := clauses.run(v, effects[at : at + size]):
                found.append(Sentence(_with_subject(v, phrase)))
            else:
                found.extend(_compound(v, effects[at]))
    return found or [Sentence(_with_subject(v, v.phrase("{do:do|does} nothing")))]


def _with_subject(v: Voice, action: Phrase) -> Phrase:
    return v.phrase("they {action}", action=action) if v.they else action


def _compound(v: Voice, effect: n.Effect) -> list[Sentence]:
    match effect:
        case n.Prose():
            told = own_words.prose(v.names, effect.span, effect.text)
            return [Sentence(Phrase(line.parts), role="prose") for line in told]
        case n.If():
            return [_branch(v, branch, at == 0) for at, branch in enumerate(effect.branches)]
        case n.Question():
            prompt = _with_subject(v, v.phrase("{do:choose|chooses} one"))
            return [Sentence(prompt, tuple(_choice(v, choice) for choice in effect.choices))]
        case n.May():
            return [_may(v, effect)]
        case n.Roll():
            return [_roll(v, effect)]
        case n.ForEach():
            return [_for_each(v, effect)]
        case n.Do():
            return [_do(v, effect)]
        case n.Test():
            return _test(v, effect)
        case n.PickRival():
            who = clauses.rival(v, effect) if effect.most else v.phrase("a rival")
            return [_pick(v, who, effect.body)]
        case n.PickGood():
            kind = things.item(v, effect.among, 1)
            what = v.phrase("a kind of {good} that {you:you|they} own", good=kind)
            return [_pick(v, what, effect.body)]
        case _:
            if isinstance(effect, clauses.Clause):
                return sentences(v, (effect,))
            assert_never(effect)


def _branch(v: Voice, branch: n.Branch, first: bool) -> Sentence:
    if branch.condition is None:
        opening = v.phrase("otherwise")
    elif first:
        opening = provided(v, branch.condition)
    else:
        opening = v.phrase("otherwise, if {condition}", condition=condition(v, branch.condition))
    return following(v, opening, sentences(v, branch.body), guard=True)


def only_if(v: Voice, test: n.Expr) -> Phrase:
    """`only if you have no fish`."""
    return v.phrase("only if {condition}", condition=condition(v, test))


def _choice(v: Voice, choice: n.Choice) -> Sentence:
    heading = Phrase.of(v.names.words(choice), bold=True)
    if choice.condition is not None:
        heading = heading + " " + bracketed(only_if(v, choice.condition))
    if not choice.costs:
        return headed(heading, sentences(v, choice.body), "choice")
    price = _with_subject(v, clauses.payment(v, choice.costs))
    return headed(heading, [paying(v, price, choice.body)], "choice")


def _may(v: Voice, may: n.May, subject: Phrase | None = None) -> Sentence:
    def optional(action: Phrase) -> Phrase:
        if subject:
            return v.phrase("{who} may {action}", who=subject, action=action)
        return v.phrase("{you:you|they} may {action}", action=action)

    infinitive = v.in_mood(Mood.PURPOSE)
    body = v.unfolder.unfolded(may.body)
    action = clauses.run(infinitive, body)
    if not may.costs:
        if action:
            return Sentence(optional(action))
        return Sentence(optional(v.phrase("do the following")), tuple(sentences(v, body)))
    offer = optional(clauses.payment(infinitive, may.costs))
    if action:
        return paying(v, offer, body)
    opening = v.phrase("{offer}. If {you:you|they} do", offer=offer)
    return following(v, opening, sentences(v, body), guard=True)


def _roll(v: Voice, roll: n.Roll) -> Sentence:
    throw = _with_subject(v, v.phrase("{do:roll|rolls} a die"))
    live = [case for case in roll.cases if not _is_idle(v, case.body)]
    if len(live) == 1 < len(roll.cases):
        opening = v.phrase("{roll}. On {faces}", roll=throw, faces=_faces(live[0]))
        return following(v, opening, sentences(v, live[0].body), guard=True)
    return Sentence(throw, tuple(headed(_faces(c), sentences(v, c.body)) for c in roll.cases))


def _is_idle(v: Voice, block: n.Block) -> bool:
    return all(isinstance(effect, n.Nothing) for effect in v.unfolder.unfolded(block))


def _faces(case: n.Case) -> Phrase:
    return Phrase.of(
        f"{case.low}–{case.high}" if case.low < case.high else str(case.low), bold=True
    )


def _for_each(v: Voice, loop: n.ForEach) -> Sentence:
    match loop.who:
        case "rival":
            who = v.phrase("{you:each rival|each of their rivals}")
        case "player":
            who = v.phrase("each player")
        case "that rival":
            who = v.phrase("that rival")
        case _:
            assert_never(loop.who)
    explorer = loop.who == "that rival" and v.guest and not v.they
    other = replace(v, they=True, mood=Mood.THEY, guest=not explorer)
    body = v.unfolder.unfolded(loop.body)
    if action := clauses.run(other.in_mood(Mood.NAMED), body):
        return Sentence(v.phrase("{who} {action}", who=who, action=action))
    if len(body) == 1 and isinstance(body[0], n.May):
        return _may(other, body[0], who)
    if len(body) == 1 and isinstance(body[0], n.If) and len(body[0].branches) == 1:
        (branch,) = body[0].branches
        steps = v.unfolder.unfolded(branch.body)
        action = clauses.run(other.in_mood(Mood.NAMED), steps) if len(steps) == 1 else None
        if action and branch.condition:
            deed = v.phrase("{who} {action}", who=who, action=action)
            return Sentence(qualified(other, deed, branch.condition), conditional=True)
    if loop.who != "that rival":
        who = v.phrase("{who} in turn", who=who)
    return Sentence(v.phrase("for {who}", who=who), tuple(sentences(other, body)))


def qualified(v: Voice, statement: Phrase, test: n.Expr | None) -> Phrase:
    """`statement if test`, or the statement alone."""
    if test is None:
        return statement
    return v.phrase("{statement} if {condition}", statement=statement, condition=condition(v, test))


def _pick(v: Voice, what: Phrase, block: n.Block) -> Sentence:
    pick = _with_subject(v, v.phrase("{do:pick|picks} {what}", what=what))
    body = sentences(v, block)
    return _then(v, pick, body) or Sentence(pick, tuple(body))


def _test(v: Voice, test: n.Test) -> list[Sentence]:
    parts = [(v.phrase("explore {n}", n=tier.lanterns), tier.body) for tier in test.tiers]
    if test.success:
        parts.insert(0, (v.phrase("any success"), test.success.body))
    if test.failure:
        parts.append((v.phrase("failure"), test.failure.body))
    return [
        headed(name.capitalised().bold(), sentences(v, body), "outcome") for name, body in parts
    ]


def meanings(v: Voice, letters: Letters) -> Phrase:
    """`with X as your income`."""
    each = [
        v.phrase("{letter} as {value}", letter=name.name.text, value=amounts.value(v, amount))
        for name, amount in letters
    ]
    return v.phrase("with {meanings}", meanings=v.all_of(each))


def _do(v: Voice, call: n.Do) -> Sentence:
    if v.unfolder.is_short(call):
        letters, body = v.unfolder.opened(call, v.letters)
        inner = replace(v, letters=v.letters + len(letters))
        return Sentence(meanings(v, letters), tuple(sentences(inner, body)))
    key = call.effect.key
    if key not in v.cited and key in v.names.catalog.effects:
        v.cited.append(key)
    name = _effect_name(v, key or call.effect.id)
    if call.arguments:
        values = [amounts.value(v, argument) for argument in call.arguments]
        name = v.phrase("{effect} for {values}", effect=name, values=v.all_of(values))
    return Sentence(_with_subject(v, v.phrase("{do:follow|follows} {effect}", effect=name)))


def _effect_name(v: Voice, key: str) -> Phrase:
    return v.quoted(spaced(id_of(key)))


def definitions(v: Voice) -> list[Sentence]:
    """Each effect that the text has cited by name, spelt out once."""
    found = []
    for key in v.cited:  # wording one may cite more
        effect = v.names.catalog.effects[key]
        letters = [letter(name.span, at) for at, name in enumerate(effect.parameters)]
        heading = _effect_name(v, key)
        if letters:
            values = v.all_of([Phrase.of(each.name.text) for each in letters])
            heading = v.phrase("{effect} for {values}", effect=heading, values=values)
        body = sentences(replace(v, letters=len(letters)), with_arguments(effect.body, letters))
        found.append(headed(heading.bold(), body))
    return found
