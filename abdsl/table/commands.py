"""What a person may type in place of a move, in English or in the language of play."""

import unicodedata

from abdsl.table.pages import paragraph, row, section
from abdsl.table.shapes import Page
from abdsl.table.text import bold, text
from abdsl.table.words import Words

_SHORT = {"u": "undo", "q": "quit", "exit": "quit", "m": "market", "v": "village", "r": "rules"}
_SHORT |= {"h": "help", "?": "help", "b": "back", "0": "back", "scores": "score"}

_EXAMPLES = (
    ("explore scout, scribe", "build CARD with builder", "advance 2 fish"),
    ("labor scout", "train CARD with scribe", "offer fish for 4"),
    ("use ACTION with scout", "harvest GOOD from CARD with scout", "buy from p2"),
    ("pass", "rest cider scout, bed scribe", "refresh houses"),
    ("choose 2, yes, no, done", "reroll scout, injure scout", "pick fish, ore"),
)


def spellings(w: Words) -> dict[str, str]:
    """Each command, and the one word for it in the language of play."""
    pgettext = w.wording.pgettext
    return {
        "market": pgettext("command", "market"),
        "village": pgettext("command", "village"),
        "show": pgettext("command", "show"),
        "score": pgettext("command", "score"),
        "log": pgettext("command", "log"),
        "rules": pgettext("command", "rules"),
        "hint": pgettext("command", "hint"),
        "ok": pgettext("command", "ok"),
        "all": pgettext("command", "all"),
        "back": pgettext("command", "back"),
        "undo": pgettext("command", "undo"),
        "note": pgettext("command", "note"),
        "rate": pgettext("command", "rate"),
        "help": pgettext("command", "help"),
        "quit": pgettext("command", "quit"),
    }


def spelt(w: Words, *commands: str) -> str:
    """Some commands as they are shown."""
    return ", ".join(map(spellings(w).__getitem__, commands))


def command_for(w: Words, word: str) -> str | None:
    """The command that a word is, in either language."""
    own = {unaccented(shown): command for command, shown in spellings(w).items()}
    return (own | _SHORT | {each: each for each in spellings(w)}).get(unaccented(word))


def unaccented(word: str) -> str:
    """In small letters and without accents, which people in a hurry leave out."""
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def help_page(w: Words) -> Page:
    """All that can be typed."""
    c, name, words = spellings(w), w.phrase("NAME"), w.phrase("TEXT")
    rows = {
        f"{c['market']}, m": w.phrase("the cards on offer"),
        f"{c['village']} [p2], v": w.phrase(
            "your village or a rival's, with the text of each card"
        ),
        f"{c['show']} {name}": w.phrase("one card"),
        c["score"]: w.phrase("the scores so far"),
        c["log"]: w.phrase("this round again, with everyone's stories"),
        f"{c['rules']}, r": w.phrase("how to play"),
        c["hint"]: w.phrase("what a bot would do; it has not read the book either"),
        f"{c['back']}, b": w.phrase("leave a move that you have begun"),
        f"{c['undo']}, u": w.phrase("take back your last move"),
        f"{c['note']} {words}": w.phrase("tell the designer about the game, or the story in hand"),
        f"{c['note']} {name}: {words}": w.phrase("tell the designer about a card"),
        f"{c['rate']} 1-5": w.phrase("say how much you like the game"),
        f"{c['quit']}, q": w.phrase("stop for now"),
    }
    widths = [max(len(line[at]) for line in _EXAMPLES) for at in range(2)] + [0]
    examples = ("  ".join(map(str.ljust, line, widths)) for line in _EXAMPLES)
    return [
        section(w.phrase("Help"), (row(bold(typed), does) for typed, does in rows.items())),
        section(
            "",
            [
                paragraph(w.phrase("Answer a menu by number, or type a whole move:")),
                *(paragraph(text(line)) for line in examples),
            ],
        ),
    ]
