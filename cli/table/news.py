"""Telling what happened: a person's own encounters as stories, and all else in a line each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from abdsl.engine.state import events as e
from abdsl.packs.catalog import id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import parse_move

from .screen import Screen, heading, joined, text
from .words import Words

_MOST_CHANGES = 40


@dataclass
class _Item:
    """One line of news: what a player did, or a card of theirs, and all that came of it."""

    seat: int
    headline: Text
    changes: list[Text] = field(default_factory=list)
    """Each begins with the mark that parts it from the one before."""
    optional: bool = False
    """Whether it is worth telling only if something came of it."""


class News:
    """Tells events. The stories of the seats in `readers` are told in full."""

    def __init__(self, screen: Screen, words: Words, readers: Collection[int]) -> None:
        self._screen = screen
        self._w = words
        self._readers = readers
        self._item: _Item | None = None
        self._cause = ""
        self._using = False
        self._quiet = False
        """In a rival's rest, where the beds are of no interest."""
        self._new_round = 0
        """A round whose heading waits for something to stand below it."""

    def tell(self, events: Iterable[e.Event]) -> None:
        """Write them out."""
        for moved, group in groupby(events, _shift):
            if moved is None:
                for event in group:
                    self._tell(event)
            else:
                self._moved(
                    *moved, [each.card for each in group if isinstance(each, e.VillagerMoved)]
                )
        self._flush()

    def break_off(self, for_a_turn: bool) -> None:
        """Make way for a question. A turn names the round itself."""
        due = self._due_heading()
        self._screen.show(None if for_a_turn else due)

    def _moved(self, seat: int, area: n.Area, villagers: list[str]) -> None:
        if self._quiet:
            return
        w, k = self._w, len(villagers)
        names = w.all_of(map(w.name, villagers))
        if area == "injured":
            said = w.nphrase("{names} is injured", "{names} are injured", k, names=names)
        elif area == "ready":
            said = w.nphrase("{names} is ready", "{names} are ready", k, names=names)
        else:
            said = w.nphrase("{names} is exhausted", "{names} are exhausted", k, names=names)
        self._add(seat, text(said, "red" if area == "injured" else ""))

    def _tell(self, event: e.Event) -> None:
        w, seat = self._w, event.seat
        who, reads = w.who(seat), seat in self._readers
        match event:
            case e.RoundStarted():
                self._flush()
                self._new_round = event.round
            case e.RoundEnded():
                self._begin(seat, text(w.phrase("Round {n} is over.", n=event.round), "bold"))
                self._flush()
            case e.Moved():
                self._using = event.move.startswith("use ")
                if headline := self._headline(event):
                    self._begin(seat, text(headline))
                elif event.question == "rest":
                    self._begin(seat, text(w.phrase("{who} rested.", who=who)), optional=True)
                    self._quiet = not reads
                elif event.move.startswith("advance") and not self._goes_on(event):
                    self._flush()
            case e.ForcedToPass():
                self._begin(seat, text(w.phrase("{who} had nobody ready, and passed.", who=who)))
            case e.IncomeDue():
                self._income(seat)
            case e.CaveEntered() | e.ParagraphEntered() | e.Rolled(villager=str()):
                self._cause = ""  # an ability that has shown nothing by now did nothing
            case e.AbilityRan():
                self._ability(event)
            case e.Told() if reads:
                for paragraph in w.story(event.text).split("\n"):
                    if paragraph.strip():
                        self._apart(Padding(text(paragraph, "italic"), (0, 2), expand=False))
            case e.Chose():
                label = w.story(event.label)
                said = text(w.phrase("{who} chose “{label}”.", who=who, label=label))
                self._begin(seat, said) if reads else self._add(seat, text(f"“{label}”"))
            case e.Rolled(villager=None):
                self._add(seat, text(w.phrase("a roll of {n}", n=event.face)))
            case e.Tested():
                self._tested(event, reads)
            case e.ExplorationEnded(success=False):
                self._outcome(seat, w.phrase("The cave is lost."), w.phrase("no cave"), "red")
            case e.ExplorationEnded():
                self._outcome(seat, w.phrase("The cave is won."), "", "green")
            case _:
                if change := self._change(event):
                    self._add(seat, change)

    def _goes_on(self, moved: e.Moved) -> bool:
        """Whether a move belongs to the action that is being told."""
        item = self._item
        return moved.question != "turn" and bool(
            item and item.seat == moved.seat and not item.optional
        )

    def _change(self, event: e.Event) -> Text | None:
        w = self._w
        match event:
            case e.ItemsChanged():
                return self._signed(event.item, event.amount)
            case e.TokensChanged():
                tokens = self._signed(event.resource, event.amount)
                said = w.phrase("{things} on {card}", things=tokens.plain, card=w.name(event.card))
                return text(said, str(tokens.style))
            case e.Advanced():
                goods = w.amount(event.good, event.amount)
                return text(w.phrase("{things} onto the track", things=goods))
            case e.CardArrived():
                return text(f"+{w.name(event.card)}", "green")
            case e.FlagChanged(remembered=True):
                return text(w.phrase("remembered: “{flag}”", flag=w.name(event.flag)), "magenta")
            case e.FlagChanged():
                return text(w.phrase("forgotten: “{flag}”", flag=w.name(event.flag)), "magenta")
            case e.RowRefreshed(row="houses"):
                return text(w.phrase("new houses on offer"))
            case e.RowRefreshed():
                return text(w.phrase("new outposts on offer"))
            case e.ActionCancelled():
                return text(w.phrase("nothing came of it"), "red")
        return None

    def _signed(self, item: str, amount: int) -> Text:
        things = self._w.amount(item, abs(amount))
        return text(f"+{things}", "green") if amount > 0 else text(f"−{things}", "yellow")

    def _income(self, seat: int) -> None:
        """Everyone's goes in one line."""
        headline = text(f"{self._w.name('income')}:")
        if self._item is None or self._item.headline != headline:
            self._begin(seat, headline, optional=True)
        assert self._item is not None
        self._item.seat = seat
        self._cause = f"{self._w.who(seat)} " * (len(self._w.seats) > 1)

    def _tested(self, test: e.Tested, reads: bool) -> None:
        w, lanterns = self._w, self._w.amount("lantern", test.lanterns)
        if not reads:
            self._add(test.seat, text(lanterns))
        elif test.tier is None:
            said = w.phrase("{lanterns}: not enough.", lanterns=lanterns)
            self._begin(test.seat, text(said, "bold red"))
        else:
            said = w.phrase("{lanterns}: explore {n} is reached.", lanterns=lanterns, n=test.tier)
            self._begin(test.seat, text(said, "bold green"))

    def _outcome(self, seat: int, in_full: str, in_short: str, colour: str) -> None:
        self._cause = ""
        if seat in self._readers:
            self._begin(seat, text(in_full, f"bold {colour}"))
        elif in_short:
            self._add(seat, text(in_short, colour))

    def _ability(self, ability: e.AbilityRan) -> None:
        w, item = self._w, self._item
        has_action = any(isinstance(each, n.Action) for each in w.card(ability.card).abilities)
        if self._using and has_action:  # the headline has named it
            self._using = False
        elif item is not None and not item.optional and item.seat == ability.seat:
            self._cause = f"{w.name(ability.card)}: "
        else:
            owner = "" if len(w.seats) == 1 else f" ({w.who(ability.seat)})"
            self._begin(ability.seat, text(f"{w.name(ability.card)}{owner}:"), optional=True)

    def _headline(self, moved: e.Moved) -> str:
        """A move as a sentence. Answers have none: the events that follow them say it all."""
        w, move = self._w, parse_move(moved.move)
        who = w.who(moved.seat)
        workers = (*move.villagers, *(part.worker for part in move.parts if part.worker))
        party = w.all_of(self._title(each) for each in workers)
        match move.verb, move.subject:
            case "explore", _:
                return w.phrase("{who} explored with {party}.", who=who, party=party)
            case "labor", _:
                return w.phrase("{who} labored with {party}.", who=who, party=party)
            case "harvest", _:
                return w.phrase("{who} harvested with {party}.", who=who, party=party)
            case "build", _:
                return w.phrase("{who} built with {party}.", who=who, party=party)
            case "train", _:
                return w.phrase("{who} trained with {party}.", who=who, party=party)
            case "use", n.Mention() as action:
                label = self._title(action, is_action=True)
                if not party:
                    return w.phrase("{who} used “{label}”.", who=who, label=label)
                return w.phrase(
                    "{who} used “{label}” with {party}.", who=who, label=label, party=party
                )
            case "pass", _:
                return w.phrase("{who} passed.", who=who)
            case "offer", n.Mention() as item:
                price, thing = w.amount("coin", move.number or 0), self._title(item)
                return w.phrase(
                    "{who} offered {thing} for {price}.", who=who, thing=thing, price=price
                )
            case "withdraw", _:
                return w.phrase("{who} withdrew an offer.", who=who)
            case "buy", _:
                return w.phrase("{who} bought from p{n}.", who=who, n=move.number or 0)
            case "refresh", _:
                return w.phrase("{who} refreshed a row.", who=who)
        return ""

    def _title(self, mention: n.Mention, is_action: bool = False) -> str:
        catalog, name = self._w.catalog, mention.name
        keys = catalog.meanings(name.id, name.pack)
        is_thing = [key in catalog.entries or key == id_of(key) for key in keys]
        fitting = (key for key, thing in zip(keys, is_thing, strict=True) if thing != is_action)
        return self._w.name(next(fitting))

    def _begin(self, seat: int, headline: Text, optional: bool = False) -> None:
        self._flush()
        self._item = _Item(seat, headline, optional=optional)

    def _add(self, seat: int, change: Text) -> None:
        if self._item is None:
            alone = seat == self._w.you or len(self._w.seats) == 1
            self._item = _Item(seat, text("" if alone else f"p{seat}:"))
        if seat != self._item.seat:
            change = joined([change, f"({self._w.who(seat)})"])
        mark = f"; {self._cause}" if self._cause else ", "
        self._item.changes.append(text(mark).append(change))
        self._cause = ""

    def _apart(self, block: RenderableType) -> None:
        self._flush()
        self._screen.show(self._due_heading(), block)

    def _due_heading(self) -> RenderableType | None:
        number, self._new_round = self._new_round, 0
        return heading(self._w.phrase("Round {n}", n=number)) if number else None

    def _flush(self) -> None:
        item, self._item, self._cause, self._quiet = self._item, None, "", False
        if item is None or (item.optional and not item.changes):
            return
        changes = item.changes[:_MOST_CHANGES] + [text(" …")] * (len(item.changes) > _MOST_CHANGES)
        line = joined([item.headline, joined(changes, "")[2:]])
        self._screen.list_item(line, below=self._due_heading())


def _shift(event: e.Event) -> tuple[int, n.Area] | None:
    """Villagers who move together are told of together."""
    return (event.seat, event.area) if isinstance(event, e.VillagerMoved) else None
