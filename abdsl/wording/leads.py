"""Who has the most or the fewest of something."""

from dataclasses import replace

from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.tallies import Tally, pooled
from abdsl.wording.values import level, value
from abdsl.wording.voice import Voice


def more_or_fewer(v: Voice, count: Tally, upwards: bool) -> Phrase:
    """`more coins`, or `fewer coins`."""
    many = count.noun(MANY)
    if upwards:
        return v.phrase("more {things}", things=many)
    if count.is_uncountable:
        return v.phrase("less {things}", things=many)
    return v.phrase("fewer {things}", things=many)


def lead(v: Voice, node: n.Has, holds: bool) -> Phrase:
    """`most` and `fewest` allow a tie, and `more` and `fewer` than any rival do not."""
    upwards, alone = node.how in ("most", "more"), node.how in ("more", "fewer")
    count = pooled(v, node.count)
    if count is None or not count.is_yours or count.placed:
        return _lead_in_value(v, value(v, node.count), upwards, alone, holds)
    many = more_or_fewer(v, count, upwards)
    if alone and holds:
        return v.phrase("{you:you|they} have {more} than every rival", more=many)
    if alone:
        return v.phrase("{you:you|they} do not have {more} than every rival", more=many)
    if holds:
        return v.phrase("nobody has {more} than {you:you|they do}", more=many)
    return v.phrase("somebody has {more} than {you:you|they do}", more=many)


def _lead_in_value(v: Voice, yours: Phrase, upwards: bool, alone: bool, holds: bool) -> Phrase:
    if upwards:
        passes = v.phrase("{tie:beats|matches or beats} {value}", tie=alone, value=yours)
    else:
        passes = v.phrase("is {tie:below|at or below} {value}", tie=alone, value=yours)
    if holds:
        return v.phrase("no other player {passes}", passes=passes)
    return v.phrase("another player {passes}", passes=passes)


def leader(v: Voice, who: Phrase, pick: n.PickRival | n.PickPlayer) -> Phrase:
    """`a rival with the most coins`, where `who` is `a rival`."""
    theirs, most = replace(v, they=True), pick.most is not None
    if (amount := pick.most or pick.fewest) is None:
        return v.phrase("{things} of {you:your|their} choice", things=who)
    count, noun = pooled(theirs, amount), level(v, amount)
    if count and count.verb in ("have", "there") and not count.owner and (most or not noun):
        return things.with_most(v, who, count.noun(MANY), most)
    if noun:
        return v.phrase(
            "{who} with the {most:lowest|highest} {level}", who=who, most=most, level=noun
        )
    total = value(theirs, amount)
    return v.phrase(
        "{who} for whom {value} is {most:lowest|highest}", who=who, most=most, value=total
    )
