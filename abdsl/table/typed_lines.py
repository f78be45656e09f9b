"""Playing by keyboard: what a typed line means, be it a number, a name, a command or a move."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from abdsl.diagnostics.suggest import closest
from abdsl.engine.decisions.move_reading import same_label
from abdsl.engine.rules.menus import TURN_VERBS
from abdsl.table import guide, pages
from abdsl.table.commands import command_for, help_page, spellings, spelt, unaccented
from abdsl.table.menus import Refusal
from abdsl.table.session import Session
from abdsl.table.shapes import Menu, Option, Page, Text
from abdsl.table.text import bold, joined, text

_VERBS = (*TURN_VERBS, "choose", "yes", "no", "pick", "reroll", "injure", "done", "rest")
_NUMBERS = re.compile(r"[0-9]{1,9}(?:[\s,]+[0-9]{1,9})*")
_SEAT = re.compile(r"p?([1-9])")


@dataclass(frozen=True)
class Reply:
    """What came of a line, and so what is to be drawn next."""

    kind: Literal["nothing", "moved", "menu", "said", "page", "scores", "log", "undone", "quit"]
    said: Text = field(default_factory=list)
    page: Page = field(default_factory=list)


class Keyboard:
    """Turns the lines of whoever must decide into calls of a session."""

    def __init__(self, session: Session, *, skips_obvious: bool = False) -> None:
        self._session = session
        self._w = session.words
        self._skips_obvious = skips_obvious
        self._hinted = (-1, "")
        """The last hint, after the number of moves that had been made."""

    def enter(self, line: str) -> Reply:
        """Do what a line says. Raises `Refusal`."""
        session, seat = self._session, self._session.seat
        assert seat is not None
        menu = self._menu(seat)
        line = line.strip().removeprefix(f"p{seat} ").lstrip()
        word, _, rest = line.partition(" ")
        if line.startswith("#"):
            return Reply("nothing")
        if not line:
            return Reply("menu")
        numbers, is_number = menu["numbers"], re.fullmatch("-?[0-9]{1,12}", line)
        if numbers and is_number and (line != "0" or numbers["least"] <= 0):
            return _after(session.take_number(int(line)))
        if line != "0" and (ids := self._meant(menu, line)) is not None:
            return _after(session.take(*ids, whole_party=menu["several"]))
        command = command_for(self._w, word)
        if command not in (None, "all") and (reply := self._obey(menu, command, rest.strip())):
            return reply
        return self._move(menu, line)

    def _menu(self, seat: int) -> Menu:
        menu = self._session.menu(seat)
        assert menu is not None
        return menu

    def _meant(self, menu: Menu, answer: str) -> list[str] | None:
        """The ids of the options that an answer names; `None` if it is no answer to the menu."""
        w, options = self._w, menu["options"]
        if _NUMBERS.fullmatch(answer):
            numbers = [int(each) for each in re.findall("[0-9]+", answer)]
            by_number = {each["number"]: each["id"] for each in (*menu["shortcuts"], *options)}
            if len(numbers) > 1 and not menu["several"]:
                raise Refusal(w.phrase("Type just one number here."))
            if not by_number.keys() >= set(numbers):
                raise Refusal(w.phrase("That number is not on the menu."))
            return [by_number[each] for each in numbers]
        if menu["several"] and (answer.lower() == "a" or command_for(w, answer) == "all"):
            return [each["id"] for each in options if each["names"]]
        for words in ([answer], answer.split(",") if menu["several"] else []):
            found = [option["id"] for word in words if (option := _named(options, word))]
            if words and len(found) == len(words):
                return found
        return None

    def _move(self, menu: Menu, line: str) -> Reply:
        w, session = self._w, self._session
        word, _, rest = line.partition(" ")
        own_verbs = {unaccented(w.name(verb)): verb for verb in TURN_VERBS if verb != "use"}
        verb = word.lower() if word.lower() in _VERBS else own_verbs.get(unaccented(word))
        if verb is None:
            if near := closest(word.lower(), (*_VERBS, *spellings(w).values())):
                raise Refusal(w.phrase("Did you mean `{word}`?", word=near))
            help = spelt(w, "help")
            raise Refusal(w.phrase("Type a number from the menu, a move, or `{help}`.", help=help))
        if verb in ("build", "train") and (reply := self._card_alone(menu, verb, rest.strip())):
            return reply
        # A label may be typed as it is shown, which may be a translation.
        by_label = verb == "choose" and menu["question"] == "choice" and not rest.isdigit()
        if by_label and (option := _named(menu["options"], rest.strip().strip('"“”'))):
            return _after(session.take(option["id"]))
        session.play(f"{verb} {rest}".strip())
        return Reply("moved")

    def _card_alone(self, menu: Menu, verb: str, name: str) -> Reply | None:
        """`build mill`, which leaves the worker to be asked for."""
        session = self._session
        if menu["question"] != "turn" or not name or " with " in name.lower():
            return None
        session.cancel()
        for answer in (verb, name):
            if not (ids := self._meant(self._menu(menu["seat"]), answer)):
                session.cancel()
                return None
            moved = session.take(*ids)
        return _after(moved)

    def _obey(self, menu: Menu, command: str | None, rest: str) -> Reply | None:
        w, session, seat = self._w, self._session, menu["seat"]
        moves = len(session.recording.moves)
        match command:
            case "back" | "undo" if command == "back" or menu["can_go_back"]:
                session.cancel()
                return Reply("menu")
            case "undo":
                self._hinted = (-1, "")
                return Reply("undone", bold(session.undo(past_obvious=self._skips_obvious)))
            case "hint":
                hint = session.hint()
                self._hinted = (moves, hint["move"])
                how = w.phrase("(`{ok}` plays it)", ok=spelt(w, "ok"))
                return Reply("said", joined([bold(hint["text"]), text(how, "quiet")]))
            case "ok" if self._hinted[0] == moves:
                session.play(self._hinted[1])
                return Reply("moved")
            case "ok":
                return None
            case "note":
                return Reply("said", text(self.note(seat, rest)))
            case "rate":
                return Reply("said", text(self.rate(seat, rest)))
            case "score":
                return Reply("scores")
            case "log":
                return Reply("log")
            case "quit":
                return Reply("quit")
        return Reply("page", page=self._page(seat, command, rest))

    def _page(self, seat: int, command: str | None, about: str) -> Page:
        w, session = self._w, self._session
        match command:
            case "market":
                return pages.market(w, session.snapshot(seat))
            case "village":
                whose = self._seat(about) if about else seat
                return pages.village(w, session.snapshot(seat)["villages"][whose - 1])
            case "show" if about:
                return session.card(about)
            case "rules":
                return session.rules()
        return help_page(w)

    def _seat(self, word: str) -> int:
        w, found = self._w, _SEAT.fullmatch(word.lower())
        for seat in w.seats:
            if (found and int(found[1]) == seat) or same_label(word, w.who(seat)):
                return seat
        seats = ", ".join(f"p{seat}" for seat in w.seats)
        raise Refusal(w.phrase("The players are {seats}.", seats=seats))

    def note(self, seat: int, line: str) -> str:
        """Keep `mill: too dear`, `story: a typo`, or else a note on whatever is in hand."""
        w, session = self._w, self._session
        name, colon, words = (each.strip() for each in line.partition(":"))
        subjects = {"game": "", unaccented(w.wording.pgettext("command", "game")): ""}
        for story in ("story", unaccented(w.wording.pgettext("command", "story"))):
            subjects[story] = session.last_story()
        if colon and unaccented(name) in subjects:
            return session.note(seat, words, subjects[unaccented(name)])
        if colon and (key := guide.key_of(w, name)):
            return session.note(seat, words, key)
        return session.note(seat, line, session.in_hand())

    def rate(self, seat: int, line: str) -> str:
        """Keep `4`, or `4 a little long`, of which the words become a note."""
        found = re.fullmatch(r"([0-9])(?:\s*/\s*5)?(?![0-9.,][0-9]|[0-9])\W*(.*)", line)
        said = self._session.rate(seat, int(found[1]) if found else 0)
        if found and found[2]:
            self._session.note(seat, found[2])
        return said

    def verdict(self, seat: int, line: str) -> str:
        """Keep the answer to "How was the game?": a rating, a note or both."""
        word, _, rest = line.partition(" ")
        command = command_for(self._w, word)
        if command == "rate" or line[0].isdigit():
            return self.rate(seat, rest if command == "rate" else line)
        if command is not None and not rest:  # such as `quit`, or `ok` out of habit
            return ""
        return self.note(seat, rest if command == "note" else line)

    def completions(self) -> Iterator[str]:
        """The commands, and the words of moves about things in sight."""
        w, table = self._w, self._session.snapshot(self._session.seat or 1)
        own = table["villages"][table["seat"] - 1]
        cards = [*own["villagers"], *own["houses"], *own["outposts"], *own["hand"]]
        cards += [*own["reserved"], *(card for row in table["rows"] for card in row["cards"])]
        piles = [*own["supply"], *(pile for card in cards for pile in card["holds"])]
        yield from (*spellings(w).values(), *_VERBS, "with", "from")
        yield from (w.catalog.notation(each["key"]) for each in (*cards, *piles))


def _after(moved: bool) -> Reply:
    return Reply("moved" if moved else "menu")


def _named(options: list[Option], word: str) -> Option | None:
    usable = (each for each in options if not each["refusal"])
    return next((o for o in usable if any(same_label(word, name) for name in o["names"])), None)
