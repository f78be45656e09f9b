"""Telling what happened: a person's own encounters as stories, and all else in a line each."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from abdsl.engine.state import events as e
from abdsl.syntax import nodes as n
from abdsl.table import snapshots
from abdsl.table.event_words import change_for, move_sentence, villagers_moved
from abdsl.table.shapes import Change, LogEntry, Text, Tone
from abdsl.table.text import bold, joined, text, worded
from abdsl.table.words import Words

_MOST_CHANGES = 40


def entries(
    w: Words, events: Sequence[e.Event], since: int, readers: Collection[int]
) -> list[LogEntry]:
    """The log of the events from `since`. The stories of `readers` are told in full."""
    teller = _Teller(w, readers, _for_everyone(events, readers) if readers else ())
    teller.tell_all(events[since:])
    return teller.told


def _for_everyone(events: Sequence[e.Event], readers: Collection[int]) -> Collection[int]:
    """The `id` of each passage that the table must hear though a bot is told it.

    Those are told between rounds, such as the opening of a chapter, and follow from no choice.
    """
    found: dict[tuple[int, str], e.Told] = {}
    pause, is_open = 0, True
    for event in events:
        match event:
            case e.RoundEnded() | e.RoundStarted():
                pause, is_open = event.round, True
            case e.Moved() if event.question in ("turn", "choice", "may"):
                is_open = False
            case e.Told() if is_open and (
                event.seat in readers or (pause, event.text) not in found
            ):
                found[pause, event.text] = event
    return {id(event) for event in found.values()}


def _shift(event: e.Event) -> tuple[int, n.Area] | None:
    return (event.seat, event.area) if isinstance(event, e.VillagerMoved) else None


class _Teller:
    """Gathers what a player did, or a card of theirs, and all that came of it into one entry."""

    def __init__(self, w: Words, readers: Collection[int], public: Collection[int]) -> None:
        self.told: list[LogEntry] = []
        self._w = w
        self._readers, self._public = readers, public
        self._open: LogEntry | None = None
        self._optional = False
        """Whether the open entry is worth telling only if something comes of it."""
        self._cause = ""
        self._paragraph = ""
        self._using = False
        self._was_sealed = False
        self._quiet = False
        """In a rival's rest, where the beds are of no interest."""

    def tell_all(self, events: Iterable[e.Event]) -> None:
        # Villagers who move together are told of together.
        for shift, group in groupby(events, _shift):
            if shift is None:
                for event in group:
                    self._tell(event)
            elif not self._quiet:
                villagers = [each.card for each in group if isinstance(each, e.VillagerMoved)]
                self._add(villagers_moved(self._w, *shift, villagers))
        self._close()

    def _tell(self, event: e.Event) -> None:
        w, seat = self._w, event.seat
        who, reads = w.who(seat), seat in self._readers
        match event:
            case e.RoundStarted():
                self._whole("round", seat, text(w.phrase("Round {n}", n=event.round)))
            case e.RoundEnded():
                self._whole("notice", seat, bold(w.phrase("Round {n} is over.", n=event.round)))
            case e.Moved():
                self._move(event, reads)
            case e.ForcedToPass():
                said = w.phrase("{who} had nobody ready, and passed.", who=who)
                self._begin("move", seat, text(said))
            case e.IncomeDue():
                self._income(seat)
            case e.CaveEntered():
                self._cause = ""  # an ability that has shown nothing by now did nothing
                if reads:
                    self._cave(event)
            case e.ParagraphEntered():
                self._cause, self._paragraph = "", event.paragraph
            case e.AbilityRan():
                self._ability(event)
            case e.Told():
                assert event.span is not None
                is_heard = reads or id(event) in self._public
                for line in w.wording.prose_at(event.span, event.text) if is_heard else ():
                    self._whole("story", seat, worded(line.parts), self._paragraph)
            case e.Chose():
                label = w.label(event.label, event.span)
                if reads or self._was_sealed:
                    said = w.phrase("{who} chose “{label}”.", who=who, label=label)
                    self._begin("choice", seat, text(said))
                else:
                    self._mention(seat, f"“{label}”")
            case e.Rolled(villager=str() as villager):
                self._rolled(event, villager, reads)
            case e.Tested():
                self._tested(event, reads)
            case e.ExplorationEnded(success=False):
                self._outcome(event, w.phrase("The cave is lost."), w.phrase("no cave"), "danger")
            case e.ExplorationEnded():
                self._outcome(event, w.phrase("The cave is won."), "", "gain")
            case e.Revealed():
                name = bold(w.phrase("{card} is revealed.", card=w.name(event.card)))
                self._whole("reveal", seat, joined([name, w.card_text(event.card)]), event.card)
            case e.ExtraTurn():
                self._whole("notice", seat, text(w.phrase("{who} got another turn.", who=who)))
            case e.WonGame():
                self._whole("notice", seat, bold(w.phrase("{who} won the game.", who=who), "gain"))
            case e.LostGame():
                said = w.phrase("{who} lost the game.", who=who)
                self._whole("notice", seat, bold(said, "danger"))
            case e.Sealed():
                self._whole("notice", seat, text(w.phrase("Everyone answers in secret.")))
            case e.Unsealed():
                self._whole("notice", seat, bold(w.phrase("The answers are opened.")))
                self._was_sealed = True
                self.tell_all(event.events)
                self._was_sealed = False
            case _:
                change = change_for(w, event)
                if not w.is_hidden(change["key"]):
                    self._add(change)

    def _move(self, moved: e.Moved, reads: bool) -> None:
        w, entry = self._w, self._open
        self._using = moved.move.startswith("use ")
        if sentence := move_sentence(w, moved, self._was_sealed):
            self._begin("move", moved.seat, text(sentence))
        elif moved.question == "rest":
            rested = text(w.phrase("{who} rested.", who=w.who(moved.seat)))
            self._begin("move", moved.seat, rested, optional=True)
            self._quiet = not reads
        elif moved.move.startswith("advance"):
            is_own = entry is not None and entry["seat"] == moved.seat and not self._optional
            if moved.question == "turn" or not is_own:
                self._close()

    def _income(self, seat: int) -> None:
        """Everyone's goes in one line."""
        if self._open is None or self._open["kind"] != "income":
            self._begin("income", seat, text(f"{self._w.name('income')}:"), optional=True)
        assert self._open is not None
        self._open["seat"] = seat
        self._cause = f"{self._w.who(seat)} " * (len(self._w.seats) > 1)

    def _cave(self, entered: e.CaveEntered) -> None:
        if entered.cave:
            roll = self._w.phrase("a roll of {n}", n=entered.face)
            said = text(f"{self._w.name(entered.cave)}, {roll}", "quiet")
            self._whole("cave", entered.seat, said, entered.cave)
            self.told[-1]["dice"] = [
                {"face": entered.face, "lanterns": 0, "key": "", "label": roll}
            ]

    def _rolled(self, rolled: e.Rolled, villager: str, reads: bool) -> None:
        die = snapshots.die(self._w, villager, rolled.face, rolled.lanterns)
        self._cause = ""
        if reads and (self._open is None or self._open["kind"] != "dice" or self._open["changes"]):
            self._begin("dice", rolled.seat, [])
        if self._open is not None:
            self._open["dice"].append(die)
            if reads:
                self._open["headline"] = joined([self._open["headline"], die["label"]])

    def _tested(self, test: e.Tested, reads: bool) -> None:
        w, lanterns = self._w, self._w.amount("lantern", test.lanterns)
        if not reads:
            self._mention(test.seat, lanterns)
        elif test.tier is None:
            said = w.phrase("{lanterns}: not enough.", lanterns=lanterns)
            self._begin("test", test.seat, bold(said, "danger"))
        else:
            said = w.phrase("{lanterns}: explore {n} is reached.", lanterns=lanterns, n=test.tier)
            self._begin("test", test.seat, bold(said, "gain"))

    def _outcome(self, end: e.ExplorationEnded, in_full: str, in_short: str, tone: Tone) -> None:
        self._cause = self._paragraph = ""
        if end.seat in self._readers:
            self._begin("outcome", end.seat, bold(in_full, tone), end.cave)
        elif in_short:
            self._mention(end.seat, in_short, tone)

    def _ability(self, ability: e.AbilityRan) -> None:
        w, entry = self._w, self._open
        if self._using:  # the headline has named it
            card = w.wording.catalog.cards.get(ability.card)
            lines = n.walk(*card.abilities) if card else ()
            self._using = not any(isinstance(each, n.Action) for each in lines)
            if not self._using:
                return
        name = w.name(ability.card) if ability.card else w.phrase("A story")
        if entry is not None and not self._optional and entry["seat"] == ability.seat:
            self._cause = f"{name}: "
        else:
            owner = "" if len(w.seats) == 1 else f" ({w.who(ability.seat)})"
            headline = text(f"{name}{owner}:")
            self._begin("ability", ability.seat, headline, ability.card, optional=True)

    def _begin(
        self, kind: str, seat: int, headline: Text, key: str = "", optional: bool = False
    ) -> None:
        self._close()
        self._optional = optional
        self._open = LogEntry(
            kind=kind, seat=seat, headline=headline, changes=[], line=[], dice=[], key=key
        )

    def _whole(self, kind: str, seat: int, headline: Text, key: str = "") -> None:
        """An entry that nothing is added to."""
        self._begin(kind, seat, headline, key)
        self._close()

    def _mention(self, seat: int, words: str, tone: Tone | None = None) -> None:
        self._add(
            Change(kind="other", seat=seat, text=text(words, tone), cause="", key="", amount=0)
        )

    def _add(self, change: Change) -> None:
        w, seat, cause = self._w, change["seat"], self._cause
        if self._open is None:
            alone = seat == w.you or len(w.seats) == 1
            self._begin("notice", seat, text("" if alone else f"{w.who(seat)}:"))
        assert self._open is not None
        if seat != self._open["seat"]:
            change["text"] = joined([change["text"], f"({w.who(seat)})"])
        change["cause"], self._cause = cause, ""
        self._open["changes"].append(change)

    def _close(self) -> None:
        entry, self._open, self._cause, self._quiet = self._open, None, "", False
        if entry is None or (self._optional and not entry["changes"]):
            return
        changes: Text = []
        for change in entry["changes"][:_MOST_CHANGES]:
            mark = ("; " if change["cause"] else ", ") if changes else ""
            changes += text(mark + change["cause"]) + change["text"]
        more = "…" if len(entry["changes"]) > _MOST_CHANGES else ""
        entry["line"] = joined([entry["headline"], changes, more])
        self.told.append(entry)
