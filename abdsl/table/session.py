"""One sitting at the table. A front end draws what this gives, and passes on what people do."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property

from abdsl.bots import make_bot
from abdsl.engine.decisions.machine import IllegalMove
from abdsl.engine.game import Bot, Game
from abdsl.engine.state import events as e
from abdsl.engine.state.steps import Steps
from abdsl.records.journal import MOST_STARS, Note, Rating, Undo
from abdsl.records.recording import Recording
from abdsl.syntax.parser import parse_move
from abdsl.table import guide, log, scores, secrecy, snapshots
from abdsl.table.drafting import Draft
from abdsl.table.menus import Refusal
from abdsl.table.question_menus import Menus
from abdsl.table.shapes import Hint, Log, Menu, Page, Scores, Snapshot
from abdsl.table.starting import bots_for
from abdsl.table.turn_menus import ActionNumbers
from abdsl.table.words import Words
from abdsl.wording import Wording

_LONGEST_PAUSE = 300
"""The seconds after which people count as having left the table."""
_LONGEST_NOTE = 4000


class Session:
    """It does no I/O. What cannot be done raises `Refusal`, and changes nothing.

    `clock` gives the seconds since 1970, for the record's times. `you` is the seat that the words
    speak to, or 0 for none; by default it is the only person's. `colours` name the seats.
    """

    def __init__(
        self,
        recording: Recording,
        wording: Wording | None = None,
        clock: Callable[[], float] | None = None,
        you: int | None = None,
        colours: Sequence[str] = (),
    ) -> None:
        catalog, journal = recording.catalog, recording.journal
        self.recording = recording
        self.words = Words(
            catalog, wording or Wording(catalog), recording.seats, journal.names, you, colours
        )
        self.revision = 0
        """It rises whenever the game or the draft changes."""
        self._numbers: defaultdict[int, ActionNumbers] = defaultdict(dict)
        self._draft: Draft | None = None
        self._menu: Menu | None = None
        self._clock = clock if self.words.humans else None
        self._last_active = self._clock() if self._clock else 0.0
        if self._clock and not recording.moves and journal.started is None:
            started = datetime.fromtimestamp(int(self._last_active), UTC)
            journal.started, journal.seconds = started.isoformat(), 0

    @property
    def game(self) -> Game:
        """It holds all that is hidden, so it is not for a front end."""
        return self.recording.game

    @property
    def seat(self) -> int | None:
        """Who must decide; `None` once the game is over."""
        return self.game.seat

    @property
    def question(self) -> str:
        """The kind of question that is asked, as in `Menu`; empty once the game is over."""
        return self.game.view(self.seat or 1).prompt_kind

    @property
    def waits_for_bot(self) -> bool:
        """Whether `move_bot` is what comes next."""
        return self.seat is not None and self.seat not in self.words.humans

    @cached_property
    def _bots(self) -> dict[int, Bot]:
        return bots_for(self.recording.seats, self.recording.seed)

    # Looking

    def snapshot(self, seat: int) -> Snapshot:
        """The table as a seat sees it."""
        return snapshots.snapshot(self.words, self.game.view(seat), self.revision)

    def menu(self, seat: int) -> Menu | None:
        """What the seat can do next; `None` unless it must decide."""
        if seat != self.seat:
            return None
        if self._menu is None:
            self._menu = self._current_draft().menu(self.revision)
        return self._menu

    def log(self, seat: int, since: int = 0, *, all_stories: bool = False) -> Log:
        """What has happened, as a seat may know it, or an onlooker for 0.

        People's stories are told in full unless `you` is 0, and with `all_stories` everyone's.
        """
        w, events = self.words, self._events(seat)
        readers = w.seats if all_stories else () if w.you == 0 else w.humans
        return Log(entries=log.entries(w, events, since, readers), next=len(events))

    def last_turn_began(self, seat: int) -> int:
        """The `since` from which a person who comes back to the game can find their place."""
        people = self.words.humans
        return self._last(
            seat, lambda x: isinstance(x, e.Moved) and x.question == "turn" and x.seat in people
        )

    def round_began(self, seat: int) -> int:
        """The `since` of this round, or of a person's last turn if that was earlier."""
        return min(
            self.last_turn_began(seat), self._last(seat, lambda x: isinstance(x, e.RoundStarted))
        )

    def _events(self, seat: int) -> list[e.Event]:
        return [event for event in self.game.events if event.seen_by(seat)]

    def _last(self, seat: int, fits: Callable[[e.Event], bool]) -> int:
        events = self._events(seat)
        return next((at for at in reversed(range(len(events))) if fits(events[at])), 0)

    def scores(self, seat: int) -> Scores:
        """The score table as a seat knows it."""
        return scores.scores(self.words, self.game, seat)

    def welcome(self) -> Page:
        """What a newcomer must know to begin."""
        return guide.welcome(self.words, self.recording)

    def rules(self) -> Page:
        """The rules in brief, with those of the packs."""
        return guide.rules(self.words)

    def card(self, name: str) -> Page:
        """What is printed on the card with that key, id or title."""
        return guide.card(self.words, name)

    def handover(self, watching: int) -> str:
        """What to ask, on an empty screen, before the person who must decide is shown anything.

        `watching` is the seat that the screen was last drawn for, or 0 for all. It is empty unless
        several people play and one of these two has something to hide.
        """
        w, seat = self.words, self.seat
        if seat is None or seat == watching or seat not in w.humans or len(w.humans) < 2:
            return ""
        if not any(secrecy.has_secrets(self.game, each) for each in {watching, seat} - {0}):
            return ""
        return w.phrase("Pass to {player}. The others should look away.", player=w.player(seat))

    def hint(self) -> Hint:
        """What a bot would do in place of the person who must decide."""
        draft = self._current_draft()
        # Only a blind bot will do: one that had read the book would give its rewards away.
        trial, bot = self.game.copy(events=False), make_bot("greedy:blind")
        view = trial.view(trial.seat or 1)
        while True:
            step = bot.choose(view, trial.steps)
            steps: Steps = (*view.draft, step)
            while len(following := view.following(steps)) == 1:
                steps += following
            if not following:
                break
            trial.apply(step)
        move = view.written(steps)
        said = self.words.phrase("Hint: {move}", move=move)
        return Hint(move=move, text=said, steps=draft.labels(steps), about=draft.about(steps))

    # Moving

    def take(self, *ids: str, whole_party: bool = False) -> bool:
        """Take options of the menu. The result is whether that made a whole move.

        With `whole_party`, nobody else is asked for once enough villagers are named.
        """
        self.menu(self._person())
        return self._go_on(self._current_draft().taking(ids, whole_party))

    def take_number(self, number: int) -> bool:
        """Answer a menu that has `numbers`. The result is as for `take`."""
        self._person()
        return self._go_on(self._current_draft().taking_number(number))

    def back(self) -> None:
        """Take back the last step of the draft, if it has one."""
        self._redraft(self._draft and self._draft.before)

    def cancel(self) -> None:
        """Drop the whole draft."""
        self._redraft(None)

    def play(self, move: str) -> None:
        """Make a whole move in the notation, in place of any draft."""
        self._person()
        try:
            self.game.play(move)
        except IllegalMove as refusal:
            why = self.words.reason(refusal.reason)
            raise Refusal(self.words.phrase("Not allowed: {why}", why=why)) from None
        self._moved()

    def move_bot(self) -> None:
        """Have the bot that must decide make one move. Raises `UsageError` for an unknown bot."""
        game, seat = self.game, self.seat
        if seat is None or not self.waits_for_bot:
            raise Refusal(self.words.phrase("It is not a bot's move."))
        bot, view = self._bots[seat], game.view(seat)
        game.apply(bot.choose(view, game.steps))
        while game.state.draft:
            game.apply(bot.choose(view, game.steps))
        self._moved()

    def undo(self, *, past_obvious: bool = False) -> str:
        """Take back the last move of a person, and all that the bots did since. Says which.

        A front end that takes `obvious` options unasked gives `past_obvious`, to get behind them.
        """
        w, recording = self.words, self.recording
        moves, events = recording.moves, self.game.events[recording.staged :]
        starts = [at for at, event in enumerate(events) if isinstance(event, e.Moved)]
        asker = None if self.waits_for_bot else self.seat
        why_not = w.phrase("There is no move to take back.")
        for at in (at for at in reversed(range(len(moves))) if moves[at].seat in w.humans):
            seat, move = moves[at].seat, moves[at].move
            if reason := secrecy.against_undo(w, events[starts[at] :], asker):
                why_not = reason
                break
            recording.rewind(at)
            self._moved()
            menu = self.menu(seat)
            if not (past_obvious and menu and menu["obvious"]):
                recording.journal.cut_back(at)
                recording.journal.undos.append(self._undone(seat, at, move))
                return w.phrase("Taken back: {move}", move=f"p{seat} {move}")
        for each in moves[len(recording.moves) :]:
            self.game.play(each.move)
            self._moved()
        raise Refusal(why_not)

    def _undone(self, seat: int, at: int, move: str) -> Undo:
        """For the designer, with a choice's label in place of its number."""
        prompt, parsed = self.game.view(seat).prompt(), parse_move(move)
        if prompt is not None and parsed.verb == "choose" and parsed.number:
            move = f'choose "{prompt.options[parsed.number - 1].label}"'
        if parsed.verb in ("build", "train") and parsed.subject is not None:
            card = parsed.subject.name
            return Undo(seat, at, move, self.words.catalog.meanings(card.id, card.pack)[0])
        return Undo(seat, at, move, self.in_hand())

    def _person(self) -> int:
        if self.seat is None:
            raise Refusal(self.words.phrase("The game is over."))
        if self.waits_for_bot:
            raise Refusal(self.words.phrase("It is not your move."))
        return self.seat

    def _current_draft(self) -> Draft:
        if self.seat is None:
            raise Refusal(self.words.phrase("The game is over."))
        if self._draft is None:
            menus = Menus(self.words, self.game.view(self.seat), self._numbers[self.seat])
            self._draft = Draft(self.words, menus)
        return self._draft

    def _go_on(self, draft: Draft) -> bool:
        if (move := draft.move) is None:
            self._redraft(draft)
        else:
            self.play(move)
        return move is not None

    def _redraft(self, draft: Draft | None) -> None:
        self._draft, self._menu = draft, None
        self.revision += 1

    def _moved(self) -> None:
        self._redraft(None)
        journal = self.recording.journal
        if self._clock and journal.seconds is not None:
            before, self._last_active = self._last_active, self._clock()
            journal.seconds += min(max(self._last_active - before, 0), _LONGEST_PAUSE)

    # For the designer

    def in_hand(self) -> str:
        """The key of the card or paragraph that is asking a question, if one is."""
        prompt = None if self.seat is None else self.game.view(self.seat).prompt()
        if prompt is None or prompt.kind in ("turn", "goods", "rest") or self.waits_for_bot:
            return ""
        return prompt.card or self.last_story()

    def last_story(self) -> str:
        """The key of the last paragraph that a person was told, if there is one."""
        events = reversed(self._events(self.seat or 0))
        told = (x for x in events if isinstance(x, e.ParagraphEntered))
        return next((x.paragraph for x in told if x.seat in self.words.humans), "")

    def note(self, seat: int, words: str, about: str = "") -> str:
        """Keep a note on the game, or on the card or paragraph with the key `about`. Says so."""
        w, words = self.words, words.strip().encode(errors="replace").decode()
        if not words:
            raise Refusal(w.phrase("The note is empty."))
        if len(words) > _LONGEST_NOTE:
            raise Refusal(w.phrase("A note can have at most {n} characters.", n=_LONGEST_NOTE))
        if about and about not in w.catalog.entries:
            raise Refusal(w.phrase("No card is called `{name}`.", name=about))
        self._check_seat(seat)
        self.recording.journal.notes.append(Note(seat, len(self.recording.moves), words, about))
        if about in w.catalog.paragraphs:
            return w.phrase("Noted, about this story.")
        return w.phrase("Noted, about {card}.", card=w.name(about)) if about else w.phrase("Noted.")

    def rate(self, seat: int, stars: int) -> str:
        """Keep a seat's rating of the game, in place of any earlier one. Says so."""
        w, journal = self.words, self.recording.journal
        if type(stars) is not int or not 1 <= stars <= MOST_STARS:
            raise Refusal(w.phrase("A rating is from 1 to {n}.", n=MOST_STARS))
        self._check_seat(seat)
        journal.ratings = [each for each in journal.ratings if each.seat != seat]
        journal.ratings.append(Rating(seat, stars))
        return w.phrase("Thank you: {n} of {all}.", n=stars, all=MOST_STARS)

    def _check_seat(self, seat: int) -> None:
        if seat not in self.words.seats:
            seats = ", ".join(f"p{each}" for each in self.words.seats)
            raise Refusal(self.words.phrase("The players are {seats}.", seats=seats))

    def record(self) -> str:
        """The game as the text of a record's file, which `starting.opened_game` takes."""
        return self.recording.text()
