"""Sentences that govern others, and how they are laid out in lines.

A condition, a price or a `may` covers the rest of its sentence and whatever is indented below it,
and never more. So each sentence gets a line of its own, and a block is drawn into the sentence that
opens it only when it is a single sentence itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from abdsl.wording.phrases import Mood, Phrase
from abdsl.wording.text import Line, Role, Text
from abdsl.wording.voice import Voice


@dataclass(frozen=True)
class Sentence:
    """A sentence without its capital and its stop, and the sentences that it governs."""

    phrase: Phrase
    below: tuple["Sentence", ...] = ()
    heading: Phrase | None = None
    """What stands before a colon at the start, exactly as it is to be printed."""
    role: Role = "rule"
    conditional: bool = False
    timed: bool = False
    """Whether it begins by saying when, which straight after another moment would be a muddle."""

    @property
    def can_follow(self) -> bool:
        """Whether it can go on from other words."""
        return self.role == "rule" and not self.heading


def lines(sentences: Iterable[Sentence], depth: int = 0) -> Iterator[Line]:
    """The sentences as they are printed."""
    for sentence in sentences:
        phrase = sentence.phrase
        if phrase and sentence.role != "prose":
            phrase = _closed(phrase.capitalised(), ":" if sentence.below else ".")
        if sentence.heading:
            phrase = _closed(sentence.heading, ": " if phrase else ":") + phrase
        yield Line(phrase.parts, depth, sentence.role)
        yield from lines(sentence.below, depth + 1)


def following(v: Voice, opening: Phrase, body: Sequence[Sentence], *, guard: bool) -> Sentence:
    """`opening, body.` If the opening is a `guard`, a second condition goes on its own line."""
    if len(body) == 1 and body[0].can_follow and not (guard and body[0].conditional):
        phrase = v.phrase("{opening}, {rest}", opening=opening, rest=body[0].phrase)
        if body[0].timed and not guard:
            phrase = opening + ": " + body[0].phrase
        return Sentence(phrase, body[0].below, conditional=guard or body[0].conditional)
    return Sentence(opening, tuple(body), conditional=guard)


def headed(heading: Phrase, body: Sequence[Sentence], role: Role = "rule") -> Sentence:
    """`Heading: Body.`"""
    if len(body) == 1 and body[0].can_follow:
        return replace(body[0], heading=heading, role=role)
    return Sentence(Phrase(), tuple(body), heading, role)


def then(v: Voice, first: Phrase, body: Sequence[Sentence]) -> Sentence | None:
    """`first, then body`, if the body is one sentence that can go on so."""
    if len(body) == 1 and body[0].can_follow and not body[0].conditional:
        phrase = v.phrase("{first}, then {next}", first=first, next=body[0].phrase)
        return Sentence(phrase, body[0].below)
    return None


def with_subject(v: Voice, action: Phrase) -> Phrase:
    """`they gain 1 coin`. The reader is simply told to, unless others were just spoken of."""
    if v.they:
        return v.phrase("they {action}", action=action)
    return v.phrase("you {action}", action=action) if v.mood == Mood.THEY else action


def _closed(phrase: Phrase, stop: str) -> Phrase:
    """A stop takes the place of a dash that ends an aside."""
    if phrase and isinstance(last := phrase.parts[-1], Text):
        phrase = Phrase((*phrase.parts[:-1], replace(last, text=last.text.removesuffix(" —"))))
    return phrase + stop
