"""The words that the language gives a meaning to, and how words are compared."""

import re
import unicodedata

DIE_FACES = range(1, 7)
SEAT = re.compile(r"p[0-9]{1,6}")

RESERVED = frozenset({"all", "and", "if", "not", "or", "per", "that", "this"})
"""Never ids. This set is closed: any other keyword is one only where no id would fit."""

FIRM_KEYWORDS = frozenset(
    """
    a action advance advanced after all an and any anyone art at available bed beds before build
    building buildings builds built buy buys cancel cave caves change cheapest choice choose cider
    copies copy cost costing costs deck dice die do done each effect else empty end exhaust
    exhausted expect explore explores fail fails failure flag for forget free from gain gains game
    give given goal good goto harvest harvests heal house houses icon if in income injure injured is
    key keys kind kinds labor labors lantern lanterns less lose max may min more most no not nothing
    number of offer on once or outpost outposts own owns paragraph pass passes pay per pick plain
    player players plural point points potion put ready recruited refresh refuse remember remembers
    reminder remove renewing reroll resource rest rival rivals roll round rule scenario seed sell
    sells send sends sent setup shared skill skills slot spare special stack star start starting
    stock succeed succeeds success tag tagged tags take text that the this time times to train
    trains turn twice use uses villager villagers when with withdraw yes you
    """.split()  # noqa: SIM905
)
"""Where a line can be read either way, these are keywords even if something has them as its id.

This set is closed too. Every other keyword gives way to an id, so a new one changes no pack.
"""

ITEMS = {
    spelling: item
    for item in (
        *("coin", "cider", "potion", "reputation", "point"),
        *("good", "cave", "lantern", "reroll"),
    )
    for spelling in (item, item + "s")
}
"""The key of each built-in item, by its spellings."""

MEASURES = {
    "round": "round",
    "rounds": "round",
    "player": "players",
    "players": "players",
    "income": "income",
    "bed": "beds",
    "beds": "beds",
}
"""Built-in counts that are not items, by their spellings."""

COUNTED = frozenset(
    {*ITEMS, *MEASURES}
    | {noun + s for noun in ("building", "house", "outpost", "villager") for s in ("", "s")}
)
"""Words that already count something, so that a good, resource or parameter cannot take them."""

PILES = {
    spelling: pile + "s"
    for pile in ("cave", "house", "outpost", "villager")
    for spelling in (pile, pile + "s")
}
"""The key of each built-in deck, by its spellings."""

SENDING_ACTIONS = ("explore", "build", "train", "harvest", "labor")
BUILT_IN_ACTIONS = frozenset(
    {*SENDING_ACTIONS, "pass", "buy", "offer", "withdraw", "refresh", "advance"}
)
HAMMER, QUILL = BUILT_IN_SKILLS = ("hammer", "quill")

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


def fold(word: str) -> str:
    """The form in which ids and keywords are compared: without case or Unicode variation."""
    if word.isascii():
        return word.lower()
    plain = unicodedata.normalize("NFKC", word.translate(_INVISIBLE))
    return unicodedata.normalize("NFKC", plain.casefold())


def composed(text: str) -> str:
    """A title or prose as it is kept: accents composed, however the file stored them."""
    return unicodedata.normalize("NFC", text)


def quoted(text: str) -> str:
    """`text` written as a title or label, with its own straight quotes doubled."""
    return '"' + text.replace('"', '""') + '"'


def skill_id(id: str) -> str:
    """The skill that a folded word means: `hammers` is `hammer`."""
    singular = id.removesuffix("s")
    return singular if singular in BUILT_IN_SKILLS else id
