"""What a player at the table can see: no deck below its top, no coming die, and no reward."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from importlib import import_module
from operator import attrgetter
from typing import Any, TypeVar

from abdsl.engine.decisions import notation
from abdsl.engine.decisions.choices import Choose, Consent
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.effects import compiler
from abdsl.engine.rules import items, market, scoring, village
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.rules.rest import Rest
from abdsl.engine.state.chance import SeededChance
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Context, State
from abdsl.engine.state.program import Program
from abdsl.engine.state.steps import Step, Steps
from abdsl.packs.catalog import Catalog, Cave
from abdsl.syntax import nodes as n

_C = TypeVar("_C", Piece, Cave)
_NO_CHANCE = SeededChance(0)


@dataclass(frozen=True, slots=True)
class OwnedCard:
    """A building, villager or rule of a player. `holds` is its stock and its tokens."""

    key: str
    place: int
    area: n.Area | None
    holds: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Village:
    """One player's side of the table. `items` leaves out the track, and shared resources."""

    seat: int
    items: Mapping[str, int]
    track: tuple[tuple[str, int], ...]
    cards: tuple[OwnedCard, ...]
    beds: int
    income: int
    caves: int
    empty_caves: int
    offer: tuple[str, int] | None
    flags: frozenset[str]
    passed: bool
    score: int


@dataclass(frozen=True, slots=True)
class Offer:
    """A card in a row. `price` is `cost` after the discounts that need no particular worker."""

    key: str
    row: str
    slot: int
    cost: int
    price: int


@dataclass(frozen=True, slots=True)
class Option:
    """A choice as it is read out: its label, its cost and its explore numbers."""

    step: Step
    label: str
    costs: tuple[n.Share, ...]
    explore: tuple[int, ...]
    printed: n.Block = ()
    """What it does, if that is printed on a card for all to read."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question of the kind `turn`, `choice`, `may`, `pick`, `roll`, `goods` or `rest`."""

    kind: str
    seat: int
    options: tuple[Option, ...] = ()
    """For `choice`."""
    picks: int = 0
    """For `pick`: how many things the answer names."""
    effect: n.Node | None = None
    """For `may` and `pick`: the line that asks, which the player is about to carry out."""
    dice: tuple[tuple[int, int], ...] = ()
    """For `roll`: each villager's place and face."""
    explore: tuple[int, ...] = ()
    """For `roll`: the explore numbers."""
    lanterns: int = 0
    rerolls: int = 0
    card: str = ""
    """For `choice`, `may` and `pick`: the card that asks. Empty if the book does."""
    arguments: tuple[int, ...] = ()
    """The values of any parameters in `effect` and `options`."""
    last_chance: bool = False
    """For `goods`: whether scoring comes next."""
    usual: Steps = ()
    """For `rest`: the beds that a plain `done` gives out."""


class SeatView:
    """One seat's read-only window on a game. It follows the game as that goes on."""

    __slots__ = ("_state", "seat")

    def __init__(self, state: State, seat: int) -> None:
        self._state = state
        self.seat = seat

    @property
    def round(self) -> int:
        """The current round, from 1."""
        return self._state.round

    @property
    def last_round(self) -> int:
        """The round after which the game ends."""
        return self._state.last_round

    @property
    def players(self) -> int:
        """How many play."""
        return len(self._state.players)

    @property
    def first_player(self) -> int:
        """The seat that begins this round."""
        return self._state.first

    @property
    def board_cider(self) -> int:
        """The cider that waits for the first to labor."""
        return self._state.board_cider

    @property
    def shared(self) -> Mapping[str, int]:
        """The shared resources."""
        return dict(self._state.shared)

    @property
    def draft(self) -> Steps:
        """The steps of the move so far."""
        return self._state.draft

    # Random play reads this at every step, and a getter in C costs a third of a method.
    position = property(attrgetter("_state.position"))

    @property
    def prompt_kind(self) -> str:
        """The `kind` of `prompt()`, which is quicker to get; empty once the game is over."""
        question = self._state.question
        return question.kind if question else ""

    def top_caves(self) -> Mapping[str, str | None]:
        """The cave that lies face up on each deck. The ordinary deck's key is empty."""
        decks = self._state.caves
        return {deck: caves[0].key if caves else None for deck, caves in decks.items()}

    def village(self, seat: int | None = None) -> Village:
        """A player's side of the table; by default one's own."""
        s = self._state
        p = s.players[self.seat if seat is None else seat]
        lying = (*p.stock.items(), *p.tokens.items())
        cards = (
            OwnedCard(x.key, place, p.area_of(place), {i: k for (at, i), k in lying if at == place})
            for place, x in enumerate(p.tableau.pieces)
        )
        return Village(
            seat=p.seat,
            items=p.have | p.goods,
            track=tuple(p.track.items()),
            cards=tuple(cards),
            beds=village.beds(s, p),
            income=village.income(s, p),
            caves=p.caves,
            empty_caves=p.empty_caves,
            offer=p.offer,
            flags=p.flags,
            passed=p.passed,
            score=scoring.scores(s)[p.seat - 1].total,
        )

    def market(self) -> tuple[Offer, ...]:
        """The cards in the rows `houses`, `outposts`, `stars`, `keys` and `villagers`."""
        s = self._state
        p = s.players[self.seat]
        return tuple(
            Offer(piece.key, piece.row or "villagers", slot, cost, village.price(s, p, cost, piece))
            for verb in ("build", "train")
            for piece, slot, cost in market.on_offer(s, verb)
        )

    def prompt(self) -> Prompt | None:
        """The pending question, whoever must answer it; `None` once the game is over."""
        s = self._state
        question = s.question
        if question is None:
            return None
        lanterns = s.lanterns + items.dice_lanterns(s)
        prompt = Prompt(question.kind, question.seat, lanterns=lanterns, rerolls=s.rerolls)
        if isinstance(question, Choose | Consent | Pick | PickItems):
            prompt = replace(prompt, arguments=question.context.arguments)
        match question:
            case Choose():
                card = _card_with(s, question.context, question.answers[0].node)
                offered = (question.answers[each.number] for each in question.steps(s, ()))
                options = (
                    Option(
                        a.step,
                        a.node.label,
                        a.node.costs,
                        explore_numbers(a.node.body, s.program.catalog),
                        a.node.body if card else (),
                    )
                    for a in offered
                )
                return replace(prompt, options=tuple(options), card=card)
            case Consent():
                card = _card_with(s, question.context, question.node)
                return replace(prompt, effect=question.node, card=card)
            case Pick() | PickItems():
                card = _card_with(s, question.context, question.node)
                picks = question.count_after(s.draft)
                return replace(prompt, effect=question.node, picks=picks, card=card)
            case Placing():
                return replace(prompt, last_chance=question.fresh is None)
            case Rest():
                return replace(prompt, usual=question.usual(s.players[question.seat]))
            case AfterRoll():
                numbers = sorted(tier.lanterns for tier in question.trial.node.tiers)
                return replace(prompt, dice=s.dice, explore=tuple(numbers))
        return prompt

    def describe(self, step: Step) -> str:
        """A listed step in a few words of the notation, such as `send scout`."""
        s = self._state
        word = notation.word(s, s.players[s.question.seat if s.question else self.seat], step)
        return word if word == step.verb else f"{step.verb} {word}"

    def following(self, draft: Steps) -> Steps:
        """The steps that could follow `draft`, a start of a legal move; none once it is whole."""
        s = self._state
        return s.question.steps(s, draft) if s.question else ()

    def written(self, move: Steps) -> str:
        """The steps of a whole, legal move, in the notation."""
        s = self._state
        assert s.question is not None
        return notation.write(s, s.question, move)

    def goals_met(self) -> tuple[bool, ...]:
        """Whether this seat meets each of the catalog's goals, as things stand."""
        s = self._state
        return tuple(bool(goal(s, Context(self.seat))) for goal in s.program.goals)

    def scores(self) -> tuple[scoring.Score, ...]:
        """Everyone's score as things stand."""
        return scoring.scores(self._state)

    def glance(self) -> State:
        """A copy of the position to read, and not to play on: its decks and dice are gone."""
        s = self._state.copy()
        s.chance, s.next_dice = _NO_CHANCE, ()
        s.decks = dict.fromkeys(s.decks, ())
        s.caves = {name: caves[:1] for name, caves in s.caves.items()}
        return s


def imagined(real: State, seat: int, seed: int, every_paragraph: n.Block | None = None) -> State:
    """A copy of a game in which all that `seat` cannot see is drawn anew from `seed`."""
    s = real.copy()
    _redraw(s, SeededChance(seed, imagined=True))
    if every_paragraph is not None:
        s.program = _without_book(s.program, every_paragraph)
    return s


def explore_numbers(body: n.Block, catalog: Catalog) -> tuple[int, ...]:
    """Those of the first test in a block, looking into the effects that it does."""
    effects, seen = catalog.effects, set()
    pending = [n.lines_in(body)]
    while pending:
        line = next(pending[-1], None)
        if line is None:
            pending.pop()
        elif isinstance(line, n.Test):
            return tuple(sorted(tier.lanterns for tier in line.tiers))
        elif isinstance(line, n.Question):
            break
        elif isinstance(line, n.Do) and line.effect.key not in seen:
            seen.add(line.effect.key)
            pending.append(n.lines_in(effects[line.effect.key].body))
    return ()


def _card_with(s: State, context: Context, line: n.Node) -> str:
    """The running card, if `line` is among its own lines or those of effects that it does."""
    if context.owner not in s.players:
        return ""
    card = s.players[context.owner].tableau.pieces[context.place].card
    pending: list[tuple[n.Node, ...]] = [card.abilities]
    seen = set()
    while pending:
        for node in n.walk(*pending.pop()):
            if node is line:
                return card.key
            if isinstance(node, n.Do) and node.effect.key not in seen:
                seen.add(node.effect.key)
                pending.append(s.program.catalog.effects[node.effect.key].body)
    return ""


def _without_book(program: Program, every_paragraph: n.Block) -> Program:
    catalog, stand_in = program.catalog, copy(program)
    stand_in._passages = dict.fromkeys(catalog.paragraphs, compiler.block(every_paragraph, catalog))
    return stand_in


def _redraw(s: State, chance: SeededChance) -> None:
    s.chance, s.next_dice = chance, ()
    for name, deck in s.decks.items():
        s.decks[name] = _reshuffled(deck, name, chance)
    for name, caves in s.caves.items():
        s.caves[name] = caves[:1] + _reshuffled(caves[1:], name, chance)


def _reshuffled(cards: tuple[_C, ...], pile: str, chance: SeededChance) -> tuple[_C, ...]:
    # Labelled by key and copy, so that the order that they were in leaves no trace.
    seen: Counter[str] = Counter()
    labels = []
    for card in cards:
        seen[card.key] += 1
        labels.append(f"{card.key}#{seen[card.key]}")
    return tuple([cards[at] for at in chance.order(pile, tuple(labels))])


def __getattr__(name: str) -> Any:
    """`View` has moved to game.py."""
    if name != "View":
        raise AttributeError(name)
    return import_module("abdsl.engine.game").View
