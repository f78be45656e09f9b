"""Replaying one record, and noting what each seat was offered and what it took."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from abdsl.engine.game import Game, View
from abdsl.engine.state import events as e
from abdsl.engine.state.results import Result
from abdsl.engine.state.steps import Step
from abdsl.packs.catalog import Catalog
from abdsl.records.record import HUMAN, Record
from abdsl.records.recording import Recording, blamed_on
from abdsl.syntax import nodes as n


class Answer(NamedTuple):
    """One answer to a choice or a `may`, or an action of a card."""

    about: str
    """The key of the card or paragraph that offers it."""
    order: tuple[int, int]
    label: str


@dataclass
class SeatChoices:
    """What one seat could have taken in a game, and what it took."""

    cards_seen: set[str] = field(default_factory=set)
    cards_in_reach: set[str] = field(default_factory=set)
    cards_taken: set[str] = field(default_factory=set)
    answers_offered: Counter[Answer] = field(default_factory=Counter)
    answers_taken: Counter[Answer] = field(default_factory=Counter)


@dataclass(frozen=True)
class PlayedGame:
    """A record that has been replayed."""

    path: Path
    record: Record
    catalog: Catalog
    rounds: int
    result: Result | None
    choices: dict[int, SeatChoices]

    def is_person(self, seat: int) -> bool:
        """Whether a person had that seat."""
        return self.record.seats[seat - 1] == HUMAN

    def who(self, seat: int) -> str:
        """The player's name, or else the seat."""
        return "".join(self.record.journal.names[seat - 1 : seat]) or f"p{seat}"


def replayed(path: Path, record: Record, catalog: Catalog) -> PlayedGame:
    """Raises `RecordError`, or `ContentError` for a game whose content ran past a limit."""
    choices: dict[int, SeatChoices] = defaultdict(SeatChoices)
    with blamed_on(path, catalog):
        recording = Recording.before_moves(record, path, catalog)
        game = recording.game
        watcher = _Watcher(game, choices)
        for seat, _ in recording.replaying(record):
            watcher.before_move(seat)
        watcher.catch_up()
    return PlayedGame(path, record, catalog, game.view(1).round, game.result, dict(choices))


class _Watcher:
    def __init__(self, game: Game, choices: dict[int, SeatChoices]) -> None:
        self._game = game
        self._choices = choices
        self._seen = 0
        self._paragraph = ""
        self._open: dict[str, Answer] = {}
        """The answers to the last question, by the move that gives each."""

    def catch_up(self) -> None:
        for event in self._game.events[self._seen :]:
            own = self._choices[event.seat]
            if isinstance(event, e.ParagraphEntered):
                self._paragraph = event.paragraph
            elif isinstance(event, e.CardArrived) and event.card in own.cards_seen:
                own.cards_taken.add(event.card)
            elif isinstance(event, e.Moved):
                if answer := self._open.get(event.move.partition(" with ")[0]):
                    own.answers_taken[answer] += 1
                self._open = {}
        self._seen = len(self._game.events)

    def before_move(self, seat: int) -> None:
        self.catch_up()
        view, own = self._game.view(seat), self._choices[seat]
        prompt = view.prompt()
        assert prompt is not None
        about, steps = prompt.card or self._paragraph, view.following(())
        if prompt.kind == "turn":
            own.cards_seen.update(offer.key for offer in view.market())
            own.cards_in_reach.update(step.key for step in _after(view, "build", "train"))
            self._open = {
                _use(view, step): self._action(view, step) for step in _after(view, "use")
            }
        elif prompt.kind == "pick":
            offered = [step.key for step in steps if step.verb == "card"]
            own.cards_seen.update(offered)
            own.cards_in_reach.update(offered)
        elif prompt.kind == "choice":
            self._open = {
                view.written((o.step,)): Answer(about, (0, o.step.number), o.label)
                for o in prompt.options
            }
        elif isinstance(may := prompt.effect, n.May):
            asks = _source_line(self._game.catalog, may)
            self._open = {
                step.verb: Answer(about, (may.span.line, at), f"{asks}: {step.verb}")
                for at, step in enumerate(steps)
            }
        own.answers_offered.update(set(self._open.values()))

    def _action(self, view: View, step: Step) -> Answer:
        key = next(card.key for card in view.village().cards if card.place == step.number)
        actions = (a for a in self._game.catalog.cards[key].abilities if isinstance(a, n.Action))
        action = next(each for each in actions if each.name.key == step.key)
        return Answer(key, (action.span.line, 0), action.label)


def _after(view: View, *verbs: str) -> list[Step]:
    legal = (step for step in view.following(()) if step.verb in verbs)
    return [following for step in legal for following in view.following((step,))]


def _use(view: View, action: Step) -> str:
    return f"use {view.describe(action).partition(' ')[2]}"


def _source_line(catalog: Catalog, may: n.May) -> str:
    """`may pay 1 coin`, as the designer wrote it."""
    line = catalog.sources.texts()[may.span.file].split("\n")[may.span.line - 1]
    return line[may.span.column - 1 :].partition("#")[0].strip().removesuffix(":")
