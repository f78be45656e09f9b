"""A session for a screen that is drawn whole: one `Frame` after each thing that happens."""

from collections.abc import Sequence
from itertools import takewhile

from abdsl.table.session import Session
from abdsl.table.shapes import Frame, LogEntry, Menu

_OF_A_STORY = ("cave", "story", "dice", "test", "outcome")
_AFTER_A_STORY = ("move", "round", "income")
_BETWEEN_STORIES = ("turn", "rest", "")


class Screen:
    """Knows whose secrets the screen may show, and how far they have read."""

    def __init__(self, session: Session) -> None:
        self.session = session
        people = session.words.humans
        self._viewer = people[0] if len(people) == 1 else 0 if people else 1
        """0 until one of several people has the screen."""
        self._told: int | None = None
        self._read: dict[int, int] = {}
        """For each seat, the end of the last story that it has closed."""
        self._find_place()

    @property
    def seat(self) -> int:
        """Who has the screen, or else the first person."""
        return self._viewer or self.session.words.humans[0]

    def frame(self) -> Frame:
        """Go on through all that needs no decision, and give what is then to be seen."""
        session = self.session
        while not self._viewer and session.waits_for_bot and not self._story():
            session.move_bot()
        while (menu := self._menu()) and self._is_skipped(menu):
            session.take(*menu["obvious"], whole_party=True)
        if not self._viewer and session.seat is None:
            self._turn_to(self.seat)
        seat, story = self._viewer, self._story()
        news = session.log(seat, self._told or 0)
        is_whole, self._told = self._told is None, news["next"]
        is_reading = bool(story) and session.question in _BETWEEN_STORIES
        return Frame(
            table=session.snapshot(seat) if seat else None,
            menu=None if is_reading else menu,
            story=story,
            news=news["entries"],
            is_whole_log=is_whole,
            handover=session.handover(seat),
            waits_for_bot=session.waits_for_bot,
            scores=session.scores(seat) if session.seat is None else None,
            in_hand=session.in_hand() if menu else "",
        )

    def _menu(self) -> Menu | None:
        """That of the person who must decide, if the screen can be theirs by now."""
        session, seat = self.session, self.session.seat
        if seat is None or session.waits_for_bot or session.handover(self._viewer):
            return None
        if seat != self._viewer:
            if session.question in _BETWEEN_STORIES and self._story():
                return None
            self._turn_to(seat)
        return session.menu(seat)

    def _is_skipped(self, menu: Menu) -> bool:
        """A story's only choice is still made by hand, and so is each step of a turn."""
        if menu["question"] == "rest" and self._story():
            return False
        return bool(menu["obvious"]) and menu["question"] not in ("turn", "choice")

    def _story(self) -> list[LogEntry]:
        session, seat = self.session, self._viewer
        if seat not in self._read:
            return []
        since = max(self._read[seat], session.last_turn_began(seat))
        return _story_in(session.log(seat, since)["entries"])

    def _turn_to(self, seat: int) -> None:
        if self._viewer and self.session.question in _BETWEEN_STORIES:
            self._read[seat] = self._end_of_log(seat)  # it was read on this screen
        self._read.pop(0, None)
        self._viewer, self._told = seat, None

    def _end_of_log(self, seat: int) -> int:
        return self.session.log(seat, 1 << 62)["next"]

    def _find_place(self) -> None:
        """A story that is still going on is told again. One that opens the game is for all."""
        session = self.session
        is_over = session.recording.moves and session.question in _BETWEEN_STORIES
        self._read = {s: self._end_of_log(s) if is_over else 0 for s in session.words.humans}
        if not session.recording.moves and session.question in _BETWEEN_STORIES:
            self._read[0] = 0
        self._told = None

    def close_story(self) -> None:
        """It has been read."""
        self._read = {seat: self._end_of_log(seat) for seat in self._read if seat}

    def hand_over(self) -> None:
        """The person who must decide has the screen now."""
        if self.session.seat in self.session.words.humans:
            self._turn_to(self.session.seat or 0)

    def bot_turn(self) -> None:
        """Have the bots move to the end of one main action, or until a person must decide."""
        session, before = self.session, self._turn()
        session.move_bot()
        while session.waits_for_bot and (session.question != "turn" or self._turn() == before):
            session.move_bot()

    def _turn(self) -> tuple[int, int, int]:
        """The seat, the round and the number who are ready, which free actions leave alone."""
        view = self.session.game.view(self.session.seat or 1)
        return view.seat, view.round, sum(card.area == "ready" for card in view.village().cards)

    def undo(self) -> None:
        """As `Session.undo`."""
        self.session.undo(past_obvious=True)
        self._find_place()


def _story_in(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """From its first entry to all that came of its last."""
    told = [at for at, entry in enumerate(entries) if entry["kind"] in _OF_A_STORY]
    if not told:
        return []
    results = takewhile(lambda entry: entry["kind"] not in _AFTER_A_STORY, entries[told[-1] :])
    return [*entries[told[0] : told[-1]], *results]
