"""Playing a session in the terminal: tell what happened, draw the menu, read a line."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import RenderableType

from abdsl.table import pages
from abdsl.table.menus import Refusal
from abdsl.table.session import Session
from abdsl.table.shapes import LogEntry, Menu, Page
from abdsl.table.text import joined, slanted
from abdsl.table.typed_lines import Keyboard, Reply

from . import drawing
from .drawing import styled, text
from .screen import Screen

_TURN_LINES = 24


class Loop:
    """Plays a game on until it is over or a person stops. `keep` is called after every change."""

    def __init__(
        self, screen: Screen, session: Session, keep: Callable[[], None] = lambda: None
    ) -> None:
        self._screen = screen
        self._session = session
        self._w = session.words
        self._keep = keep
        # A script cannot see which questions have one answer, so it is asked them all.
        self._keyboard = Keyboard(session, skips_obvious=screen.is_terminal)
        self._viewer = self._w.you or 0
        """The seat whose secrets the screen may show."""
        self._told = {
            seat: session.last_turn_began(seat) if session.recording.moves else 0
            for seat in (0, *self._w.humans)
        }
        """For each seat, where its log goes on."""
        self._new_round: RenderableType | None = None
        """A heading that waits for something to stand below it."""
        self._market_seen_in = 0

    def run(self, until: str | None = None) -> None:
        """Stops early at a question of the kind `until`. Ctrl-C strikes only between moves."""
        session = self._session
        self._screen.complete_from(self._keyboard.completions)
        try:
            while session.seat is not None and session.question != until:
                if not session.waits_for_bot:
                    if not self._person_moves(session.seat):
                        return
                    continue
                if session.question == "turn":
                    self._catch_up()
                with uninterrupted():
                    session.move_bot()
                    self._keep()
        except EOFError:
            pass
        self._catch_up()

    # Telling

    def tell(self, entries: Sequence[LogEntry], live: bool = False) -> None:
        """Write out a log. Stories that are `live` are not to scroll away unread."""
        for entry in entries:
            if entry["kind"] == "round":
                self._new_round = drawing.heading(styled(entry["line"]).plain)
            elif entry["kind"] == "story":
                prose = drawing.indented(styled(slanted(entry["line"])), 2)
                self._screen.show(self._due_heading(), prose, to_read=live)
            elif entry["kind"] != "cave":
                self._screen.list_item(styled(entry["line"]), below=self._due_heading())

    def _catch_up(self) -> None:
        news = self._session.log(self._viewer, self._told[self._viewer])
        self._told[self._viewer] = news["next"]
        self.tell(news["entries"], live=True)

    def _turn_to(self, seat: int) -> None:
        """Make the screen that seat's, and tell it the news."""
        screen, session = self._screen, self._session
        if asked := session.handover(self._viewer):
            if self._viewer:
                self._catch_up()
            if screen.is_terminal and self._viewer:
                if screen.has_news:
                    screen.pause(self._w.phrase("Press Enter to hide this"))
                screen.clear()
            screen.show(text(asked, "bold"))
            if screen.is_terminal:
                screen.pause(self._w.phrase("Press Enter when ready"))
            self._new_round = None
        elif seat != self._viewer:
            self._catch_up()
            self._told[seat] = session.log(seat, sys.maxsize)["next"]
        self._viewer = seat
        self._catch_up()

    def _due_heading(self) -> RenderableType | None:
        due, self._new_round = self._new_round, None
        return due

    def show_page(self, page: Page, to_read: bool = False) -> None:
        """Write out its sections."""
        for section in page:
            self._screen.show(drawing.section(section), to_read=to_read)

    # Asking

    def _menu(self, seat: int) -> Menu:
        menu = self._session.menu(seat)
        assert menu is not None
        return menu

    def _person_moves(self, seat: int) -> bool:
        """Whether they wish to go on."""
        self._turn_to(seat)
        due = self._due_heading()
        if self._session.question == "turn":  # which names the round itself
            self._show_market(seat)
        else:
            self._screen.show(due)
        reply = Reply("menu")
        while reply.kind not in ("moved", "undone", "quit"):
            if reply.kind == "menu" and (taken := self._take_obvious(self._menu(seat))):
                reply = taken
                continue
            if reply.kind == "menu":
                self._draw(self._menu(seat))
            reply = self._ask(seat)
            self._show(seat, reply)
        return reply.kind != "quit"

    def _take_obvious(self, menu: Menu) -> Reply | None:
        if not (menu["obvious"] and self._screen.is_terminal):
            return None
        with uninterrupted():
            moved = self._session.take(*menu["obvious"], whole_party=True)
            self._keep()
        return Reply("moved" if moved else "menu")

    def _draw(self, menu: Menu) -> None:
        """Put the question, and at the start of a turn the table above it."""
        w, seat, begun = self._w, menu["seat"], menu["can_go_back"]
        if menu["question"] == "turn" and not begun:
            table = self._session.snapshot(seat)
            (overview,) = pages.overview(w, table)
            whole = (drawing.section(overview), "", drawing.menu(menu))
            more = text(w.phrase("Enter shows the whole table."), "dim")
            short = (styled(pages.in_brief(w, table)), drawing.short_menu(menu), more)
            waits = self._screen.would_wait_for
            self._screen.show(*(short if waits(*whole) and not waits(*short) else whole))
        else:
            asked = None if seat == w.you or begun else text(f"{w.who(seat)}:", "bold cyan")
            self._screen.show(asked, drawing.menu(menu))

    def _ask(self, seat: int) -> Reply:
        begun = self._menu(seat)["begun"]
        line = self._screen.ask(f"p{seat} {begun}> " if begun else f"p{seat}> ")
        try:
            with uninterrupted():
                reply = self._keyboard.enter(line)
                if reply.kind in ("moved", "undone", "said"):
                    self._keep()
        except Refusal as refusal:
            self._screen.show(text(str(refusal), "red"), gap=False)
            return Reply("nothing")
        return reply

    def _show(self, seat: int, reply: Reply) -> None:
        session = self._session
        if reply.said:
            self._screen.show(styled(reply.said), gap=False)
        match reply.kind:
            case "undone":
                for each, told in self._told.items():
                    in_story = session.question != "turn"
                    kept = session.log(each, told)["next"]
                    self._told[each] = min(
                        told, session.last_turn_began(each) if in_story else kept
                    )
            case "log":
                self.tell(session.log(seat, session.round_began(seat), all_stories=True)["entries"])
                self._new_round = None
            case "page" | "scores":
                if reply.kind == "scores":
                    self._screen.show(drawing.scores(session.scores(seat)))
                self.show_page(reply.page, to_read=True)
                again = text(self._w.phrase("Enter shows the menu again."), "dim")
                self._screen.show(again, gap=False)

    def _show_market(self, seat: int) -> None:
        """Once a round, unless that would push the news off a terminal."""
        table, screen = self._session.snapshot(seat), self._screen
        if table["round"] != self._market_seen_in:
            page = pages.market(self._w, table)
            drawn = (*map(drawing.section, page), *[""] * _TURN_LINES)
            if not screen.is_terminal or screen.has_room_for(*drawn):
                self._market_seen_in = table["round"]
                self.show_page(page)

    def ask_for_ratings(self) -> None:
        """Of each person who has given none, at a terminal."""
        w, screen, journal = self._w, self._screen, self._session.recording.journal
        for seat in w.humans if screen.is_terminal else ():
            asked = w.phrase(
                "How was the game, from 1 (poor) to 5 (great)? Add a few words if you like, "
                "or press Enter to skip."
            )
            if all(rating.seat != seat for rating in journal.ratings):
                screen.show(styled(joined([f"{w.who(seat)}:" * (seat != w.you), asked])))
                self._read_rating(seat)

    def _read_rating(self, seat: int) -> None:
        while line := self._screen.ask(f"p{seat} rate> "):
            try:
                said = self._keyboard.verdict(seat, line)
            except Refusal as refusal:
                self._screen.show(text(str(refusal), "red"), gap=False)
            else:
                self._keep()
                self._screen.show(text(said) or None, gap=False)
                return


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and its like back, so that a move that was made is a move that is saved."""
    is_main = threading.current_thread() is threading.main_thread()
    known = (getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"))
    numbers = [each for each in known if each and is_main and callable(signal.getsignal(each))]
    held: list[int] = []
    before = {each: signal.signal(each, lambda number, _: held.append(number)) for each in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for number in held[:1]:
            signal.raise_signal(number)
