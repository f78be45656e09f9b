"""Blocks of effects as sentences: prose, conditions, choices, dice and named effects."""

from dataclasses import replace
from itertools import groupby

from abdsl.analysis.constants import with_arguments
from abdsl.i18n.originals import spaced
from abdsl.packs.catalog import id_of
from abdsl.syntax import nodes as n
from abdsl.wording import clauses, naming, own_words
from abdsl.wording.conditions import condition, only_if, provided
from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.registry import STATEMENTS
from abdsl.wording.sentences import Sentence, following, headed, then, with_subject
from abdsl.wording.unfolding import Letters, letter
from abdsl.wording.values import value
from abdsl.wording.voice import Voice, bracketed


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
    return then(v, price, body) or Sentence(v.phrase("{price}, then", price=price), tuple(body))


def sentences(v: Voice, block: n.Block) -> list[Sentence]:
    """The sentences of a block."""
    found = []
    for simple, group in groupby(v.unfolder.unfolded(block), clauses.is_clause):
        effects = list(group)
        size = clauses.LONGEST_RUN if simple else 1
        for at in range(0, len(effects), size):
            if phrase := clauses.run(v, effects[at : at + size]):
                found.append(Sentence(with_subject(v, phrase)))
            else:
                found.extend(STATEMENTS(v, effects[at]))
                v = naming.within(v, effects[at]) if isinstance(effects[at], n.Let) else v
    return found or [Sentence(with_subject(v, v.phrase("{do:do|does} nothing")))]


@STATEMENTS.words(n.Prose)
def _prose(v: Voice, prose: n.Prose) -> list[Sentence]:
    told = own_words.prose(v.names, prose.span, prose.text)
    return [Sentence(Phrase(line.parts), role="prose") for line in told]


@STATEMENTS.words(n.If)
def _if(v: Voice, line: n.If) -> list[Sentence]:
    return [_branch(v, branch, at == 0) for at, branch in enumerate(line.branches)]


def _branch(v: Voice, branch: n.Branch, first: bool) -> Sentence:
    if branch.condition is None:
        opening = v.phrase("otherwise")
    elif first:
        opening = provided(v, branch.condition)
    else:
        opening = v.phrase("otherwise, if {condition}", condition=condition(v, branch.condition))
    return following(v, opening, sentences(v, branch.body), guard=True)


@STATEMENTS.words(n.Question)
def _question(v: Voice, question: n.Question) -> list[Sentence]:
    prompt = with_subject(v, v.phrase("{do:choose|chooses} one"))
    return [Sentence(prompt, tuple(_choice(v, choice) for choice in question.choices))]


def _choice(v: Voice, choice: n.Choice) -> Sentence:
    heading = Phrase.of(v.names.words(choice), bold=True)
    if choice.condition is not None:
        heading = heading + " " + bracketed(only_if(v, choice.condition))
    if not choice.costs:
        return headed(heading, sentences(v, choice.body), "choice")
    price = with_subject(v, clauses.payment(v, choice.costs))
    return headed(heading, [paying(v, price, choice.body)], "choice")


@STATEMENTS.words(n.Roll)
def _roll(v: Voice, roll: n.Roll) -> list[Sentence]:
    throw = with_subject(v, v.phrase("{do:roll|rolls} a die"))
    live = [case for case in roll.cases if not _is_idle(v, case.body)]
    if len(live) == 1 < len(roll.cases):
        opening = v.phrase("{roll}. On {faces}", roll=throw, faces=_faces(live[0]))
        return [following(v, opening, sentences(v, live[0].body), guard=True)]
    return [Sentence(throw, tuple(headed(_faces(c), sentences(v, c.body)) for c in roll.cases))]


def _is_idle(v: Voice, block: n.Block) -> bool:
    return all(isinstance(effect, n.Nothing) for effect in v.unfolder.unfolded(block))


def _faces(case: n.Case) -> Phrase:
    return Phrase.of(
        f"{case.low}–{case.high}" if case.low < case.high else str(case.low), bold=True
    )


@STATEMENTS.words(n.Test)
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
        v.phrase("{letter} as {value}", letter=name.name.text, value=value(v, amount))
        for name, amount in letters
    ]
    return v.phrase("with {meanings}", meanings=v.all_of(each))


@STATEMENTS.words(n.Do)
def _do(v: Voice, call: n.Do) -> list[Sentence]:
    if v.unfolder.is_short(call):
        letters, body = v.unfolder.opened(call, v.letters)
        inner = replace(v, letters=v.letters + len(letters))
        steps = sentences(inner, body)
        return [Sentence(meanings(v, letters), tuple(steps))] if letters else steps
    key = call.effect.key
    if key not in v.cited and key in v.names.catalog.effects:
        v.cited.append(key)
    name = _effect_name(v, key or call.effect.id)
    if call.arguments:
        values = [value(v, argument) for argument in call.arguments]
        name = v.phrase("{effect} for {values}", effect=name, values=v.all_of(values))
    return [Sentence(with_subject(v, v.phrase("{do:follow|follows} {effect}", effect=name)))]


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
