"""The words that the language gives a meaning to, and how words are compared."""

import re
import unicodedata

DIE_FACES = range(1, 7)
SEAT = re.compile(r"p[0-9]{1,6}")

RESERVED = frozenset({"all", "and", "if", "not", "or", "per", "that", "this"})
"""Never ids. This set is closed: any other keyword is one only where no id would fit."""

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
