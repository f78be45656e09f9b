"""Effects that last, or that wait: abilities for a while, cards that gain or lose, and delays."""

from dataclasses import replace
from functools import partial
from typing import assert_never

from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import skill_id
from abdsl.wording import abilities, amounts, blocks, facts, moments, naming, things
from abdsl.wording.conditions import condition
from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.registry import ABILITIES, STATEMENTS
from abdsl.wording.sentences import Sentence, following
from abdsl.wording.voice import Voice


def _how_long(v: Voice, duration: n.Duration) -> Phrase:
    match duration.lasts:
        case "turn":
            return v.phrase("for the rest of this turn")
        case "round":
            return v.phrase("for the rest of this round")
        case "until next turn" if duration.player is not None:
            turn = things.possessed(v, duration.player, v.phrase("next turn"), 1)
            return v.phrase("until {moment}", moment=turn)
        case "until next turn":
            return v.phrase("until {you:your|their} next turn")
        case "until" if duration.condition is not None:
            return v.phrase("until {condition}", condition=condition(v, duration.condition))
        case "until" | "for good":
            return v.phrase("for the rest of the game")
        case _:
            assert_never(duration.lasts)


def _for(v: Voice, duration: n.Duration, statement: Phrase) -> Phrase:
    how_long = _how_long(v, duration)
    return v.phrase("{statement} {how_long}", statement=statement, how_long=how_long)


@STATEMENTS.words(n.Lasting)
def _lasting(v: Voice, lasting: n.Lasting) -> list[Sentence]:
    held = [ABILITIES(replace(v, held=True), each) for each in lasting.body]
    return [following(v, _how_long(v, lasting.duration), held, guard=False)]


@STATEMENTS.words(n.Later)
def _later(v: Voice, later: n.Later) -> list[Sentence]:
    number = constant(later.rounds)
    if number is not None and number <= 1:
        when = v.phrase("at the start of the next round")
    else:
        rounds = amounts.so_many(v, later.rounds, partial(v.names.kind, "round"))
        when = v.phrase("in {rounds}, at the start of that round", rounds=rounds)
    return [replace(following(v, when, blocks.sentences(v, later.body), guard=False), timed=True)]


@STATEMENTS.words(n.NextTime)
def _next_time(v: Voice, once: n.NextTime) -> list[Sentence]:
    body = blocks.sentences(abilities.waiting_for(v, once), once.body)
    return [replace(following(v, moments.next_time(v, once.event), body, guard=False), timed=True)]


@STATEMENTS.words(n.Strip)
def _strip(v: Voice, strip: n.Strip) -> list[Sentence]:
    card = amounts.target(v, strip.target, each=True)
    match strip.what:
        case "abilities":
            loss = v.phrase("{card} loses its abilities", card=card)
        case "skills":
            loss = v.phrase("{card} loses its skills", card=card)
        case "lanterns":
            loss = v.phrase("{card} gives no lanterns", card=card)
        case _:
            assert_never(strip.what)
    return [Sentence(loss if strip.duration.lasts == "for good" else _for(v, strip.duration, loss))]


@STATEMENTS.words(n.Restore)
def _restore(v: Voice, restore: n.Restore) -> list[Sentence]:
    card = amounts.target(v, restore.target, each=True)
    regains = {
        "abilities": v.phrase("{card} regains its abilities", card=card),
        "skills": v.phrase("{card} regains its skills", card=card),
        "lanterns": v.phrase("{card} gives lanterns again", card=card),
    }
    return [Sentence(regains[restore.what])]


@STATEMENTS.words(n.Grant)
def _grant(v: Voice, grant: n.Grant) -> list[Sentence]:
    """Abilities are quoted as text for the other card, so that `this` in them is that card."""
    this = _noun_of(v, grant.target)
    on_it = replace(v, card=None, this=this, they=False, mood=Mood.ORDER, held=False)
    marks = [_mark(v, line) for line in grant.body]
    text = [
        ABILITIES(on_it, line) for line, mark in zip(grant.body, marks, strict=True) if not mark
    ]
    gains = [*filter(None, marks), *([v.phrase("the text below")] if text else [])]
    card = amounts.target(v, grant.target, each=True)
    gain = v.phrase("{card} gains {things}", card=card, things=v.all_of(gains))
    return [Sentence(_for(v, grant.duration, gain), tuple(text))]


def _mark(v: Voice, line: n.Granted) -> Phrase | None:
    """What a card gains that has a fixed place on it."""
    if isinstance(line, n.Lanterns):
        return v.phrase("new lanterns ({rolls})", rolls=facts.rolls(v, sorted(line.thresholds)))
    if isinstance(line, n.NamesProperty) and line.what == "skills":
        return v.all_of([v.names.skill(skill_id(name.id)) for name in line.names])
    if isinstance(line, n.NamesProperty):
        tags = v.all_of([v.quoted(v.names.tag(name.id)) for name in line.names])
        return v.nphrase("the tag {tags}", "the tags {tags}", len(line.names), tags=tags)
    if isinstance(line, n.Yield) and (number := abilities.flat(line)) is not None:
        noun = v.names.noun(abilities.ICON_OF_YIELD[line.what], number)
        return things.numbered(v, f"+{number}" if number >= 0 else number, noun)
    return None


def _noun_of(v: Voice, target: n.Target) -> str:
    match target:
        case n.Some() | n.Best():
            return naming.noun_of(target.selector)
        case n.NamedCard():
            card = v.names.catalog.cards.get(target.card.key)
            return card.sort if card else ""
        case n.Pronoun(word="this"):
            return v.this
        case n.Pronoun() | n.Picked():
            referent = v.cards.get(target.name.key) if isinstance(target, n.Picked) else v.that
            return referent.noun if referent else ""
        case _:
            assert_never(target)
