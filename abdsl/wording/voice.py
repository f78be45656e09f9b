"""Who is being spoken to, and what `this` and `that` mean, at one place in a text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from abdsl.packs.catalog import Card
from abdsl.wording.names import Names
from abdsl.wording.phrases import Argument, Mood, Phrase, filled
from abdsl.wording.unfolding import Unfolder


@dataclass(frozen=True)
class Referent:
    """A card that was spoken of, and that later words point back to."""

    noun: str
    label: str = ""
    """A letter, if another card could be taken for it."""
    earlier: bool = False
    """Whether such a card has been spoken of since."""


@dataclass(frozen=True)
class Voice:
    """Everything besides a node that decides how the node is worded."""

    names: Names
    unfolder: Unfolder
    label: Callable[[str], str]
    """The printed label of a paragraph, by its key."""
    card: Card | None = None
    """The card that the text is printed on."""
    this: str = ""
    """The noun for `this`, such as `house`."""
    that: Referent | None = None
    cards: Mapping[str, Referent] = field(default_factory=dict)
    """The cards that `as` has named, by key."""
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The letter for each number that `as` or `let` has named, by key."""
    moment: str = ""
    """The moment of the ability that the text belongs to."""
    held: bool = False
    """Whether abilities are a player's own for a while, and not those of a card."""
    mood: Mood = Mood.ORDER
    they: bool = False
    """Whether the player who acts is someone other than the reader."""
    actor: Phrase | None = None
    """Who that is, if it is one player with a name."""
    party: bool = False
    """Whether the sent villagers are an exploring party."""
    guest: bool = False
    """Whether that party may belong to someone other than the player who acts."""
    letters: int = 0
    """How many letters stand for numbers here."""
    cited: list[str] = field(default_factory=list)
    """The effects that were too long to spell out in place. All voices of a text share it."""

    def phrase(self, message: str, /, **arguments: Argument) -> Phrase:
        """A message in this language. Every message may also use `do` and `you`."""
        return self._filled(self.names.language.gettext(message), arguments)

    def nphrase(self, singular: str, plural: str, n: int, /, **arguments: Argument) -> Phrase:
        """A message that depends on the number `n`."""
        return self._filled(self.names.language.ngettext(singular, plural, n), arguments | {"n": n})

    def _filled(self, message: str, arguments: dict[str, Argument]) -> Phrase:
        arguments = {"do": self.mood, "you": self.they, **arguments}
        return filled(message, arguments, self.names.language.contractions)

    def in_mood(self, mood: Mood) -> "Voice":
        """The same voice, with verbs in another form."""
        return replace(self, mood=mood)

    def all_of(self, phrases: Sequence[Phrase]) -> Phrase:
        """`a, b and c`."""
        if len(phrases) == 1:
            return phrases[0]
        return self.phrase("{first} and {last}", first=_commas(phrases[:-1]), last=phrases[-1])

    def one_of(self, phrases: Sequence[Phrase]) -> Phrase:
        """`a, b or c`."""
        if len(phrases) == 1:
            return phrases[0]
        return self.phrase("{first} or {last}", first=_commas(phrases[:-1]), last=phrases[-1])

    def quoted(self, title: str) -> Phrase:
        """A title that would not stand out from the sentence by itself."""
        return self.phrase("“{title}”", title=title)


def _commas(phrases: Sequence[Phrase]) -> Phrase:
    joined = phrases[0]
    for phrase in phrases[1:]:
        joined = joined + ", " + phrase
    return joined


def bracketed(phrase: Phrase) -> Phrase:
    """A phrase kept together inside a longer one: in brackets, or if it has some, in dashes."""
    words = str(phrase)
    if "(" not in words:
        return Phrase.of("(") + phrase + ")"
    opening, closing = ("[", "]") if "—" in words else ("— ", " —")
    return Phrase.of(opening) + phrase + closing
