"""What a player can see: no deck below its top, no coming die, no reward, no secret."""

from collections.abc import Mapping
from importlib import import_module
from operator import attrgetter
from typing import Any

from abdsl.analysis import choices
from abdsl.engine import knowledge, prompts
from abdsl.engine.decisions import notation, playing
from abdsl.engine.knowledge import imagined as imagined
from abdsl.engine.rules import bans, scoring, secrets, village, whereabouts
from abdsl.engine.state.events import Event
from abdsl.engine.state.pieces import Change, Piece, Spot
from abdsl.engine.state.position import NOWHERE, Context, Player, State
from abdsl.engine.state.results import Score
from abdsl.engine.state.steps import Step, Steps
from abdsl.engine.view_parts import AsideCard as AsideCard
from abdsl.engine.view_parts import DeckView as DeckView
from abdsl.engine.view_parts import HeldAction as HeldAction
from abdsl.engine.view_parts import Offer as Offer
from abdsl.engine.view_parts import Ongoing as Ongoing
from abdsl.engine.view_parts import Option as Option
from abdsl.engine.view_parts import OwnedCard as OwnedCard
from abdsl.engine.view_parts import PickedCard as PickedCard
from abdsl.engine.view_parts import Prompt as Prompt
from abdsl.engine.view_parts import Village as Village
from abdsl.i18n.deferred import later
from abdsl.syntax import nodes as n


class SeatView:
    """One seat's read-only window on a game, which it follows. An onlooker is seat 0."""

    __slots__ = ("_state", "seat")

    def __init__(self, state: State, seat: int) -> None:
        self._state = state
        self.seat = seat

    def _known(self) -> State:
        s = self._state
        return knowledge.known_to(s, self.seat) if s.program.has_secrets else s

    def _may_see_the_menu(self) -> bool:
        """With secrets about, what a player could do would tell what they hold."""
        s = self._state
        return not s.program.has_secrets or knowledge.is_asked(s, self.seat)

    @property
    def round(self) -> int:
        """The current round, from 1."""
        return self._state.round

    @property
    def last_round(self) -> int:
        """The round after which the game ends."""
        return (self._known() if self._state.seal else self._state).last_round

    @property
    def chapter(self) -> int:
        """Which game of a campaign this is, from 1."""
        return self._state.chapter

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
        return dict(self._known().shared)

    @property
    def draft(self) -> Steps:
        """The steps of the move so far."""
        draft = self._state.draft
        return draft if not draft or self._may_see_the_menu() else ()

    # Random play reads this at every step, and a getter in C costs a third of a method.
    position = property(attrgetter("_state.position"))

    @property
    def prompt_kind(self) -> str:
        """The `kind` of `prompt()`, which is quicker to get; empty once the game is over."""
        s = self._state
        if s.question is None:
            return ""
        is_hidden = s.question.seat != self.seat and knowledge.is_private(s)
        return "hidden" if is_hidden else s.question.kind

    def events(self) -> list[Event]:
        """All that has happened so far and that this seat may know of."""
        return [event for event in self._state.log or () if event.seen_by(self.seat)]

    def top_caves(self) -> Mapping[str, str | None]:
        """The cave that lies face up on each deck. The ordinary deck's key is empty."""
        decks = self._known().caves
        return {deck: caves[0].key if caves else None for deck, caves in decks.items()}

    def village(self, seat: int | None = None) -> Village:
        """A player's side of the table; by default one's own."""
        s = self._known()
        p = s.players[self.seat if seat is None else seat]
        provisos = ((p.tableau.pieces[at].card.key, x.node) for at, x in bans.in_force(s, p))
        return Village(
            seat=p.seat,
            items=p.have | p.goods,
            track=tuple(p.track.items()),
            cards=tuple(self._owned(s, p, spot) for spot in whereabouts.in_village(p)),
            beds=village.beds(s, p),
            income=village.income(s, p),
            caves=p.caves,
            empty_caves=p.empty_caves,
            offer=p.offer,
            flags=p.flags,
            passed=p.passed,
            score=scoring.scores(s)[p.seat - 1].total,
            wage=bans.wage(s, p),
            smallest_party=bans.smallest_party(s, p),
            lost=p.lost,
            reserved=tuple(self._offer(s, spot) for spot in whereabouts.reserved_by(p)),
            set_aside=self.set_aside(p.seat),
            ongoing=self._ongoing(s, p),
            bans=tuple((card, x) for card, x in provisos if isinstance(x, n.Ban | n.VillagerBan)),
        )

    def _owned(self, s: State, p: Player, spot: Spot) -> OwnedCard:
        piece = spot.piece
        return OwnedCard(
            key=piece.key,
            place=spot.place,
            area=p.area_of(spot.place),
            holds=whereabouts.lying_on(s, spot),
            deck=piece.deck,
            face_down=secrets.is_face_down(s, spot),
            skills=_traits(piece, "with ", piece.card.skills),
            tags=_traits(piece, "tagged ", piece.card.tags),
            lanterns=piece.lanterns[1:] if piece.is_villager else (),
            changes=tuple(map(self._change, piece.changes)),
            kept=piece.serial in s.kept,
        )

    def _offer(self, s: State, spot: Spot) -> Offer:
        piece, cost = spot.piece, whereabouts.cost_at(s, spot)
        is_reserved = spot.zone == "reserved"
        buyer = s.players.get(spot.seat if is_reserved else self.seat)
        return Offer(
            key=piece.key,
            row="reserved" if is_reserved else spot.row,
            slot=-1 - spot.place if is_reserved else max(spot.place, 0),
            cost=cost,
            price=village.price(s, buyer, cost, piece) if buyer else cost,
            items=piece.card.cost_items,
            holds=whereabouts.lying_on(s, spot),
            changes=tuple(map(self._change, piece.changes)),
        )

    def _change(self, change: Change) -> Ongoing:
        return Ongoing(change.line, change.source, *self._words(change.context))

    def _words(self, c: Context) -> tuple[tuple[int, ...], dict[str, int], dict[str, str]]:
        s = self._state
        # Under a seal, where a card is now may be somebody's secret.
        names = prompts.cards_named(s.seal.before if s.seal else s, self.seat, c)
        return c.arguments, prompts.numbers_named(c), names

    def _ongoing(self, s: State, p: Player) -> tuple[Ongoing, ...]:
        lasting = (
            x for piece in p.tableau.pieces if piece.role == "lasting" for x in piece.changes
        )
        waiting = (
            Ongoing(each.line, each.source, *self._words(each.context), each.round)
            for each in s.scheduled
            if each.context.seat == p.seat
        )
        return (*map(self._change, lasting), *waiting)

    def set_aside(self, seat: int = NOWHERE) -> tuple[AsideCard, ...]:
        """The cards that will come back to a seat; by default, those that came from a row."""
        s = self._known() if self._state.aside or self._state.seal else self._state
        return tuple(
            AsideCard(
                each.piece.key, each.round, whereabouts.lying_on(s, Spot(each.piece, "aside"))
            )
            for each in s.aside
            if each.seat == seat
        )

    def market(self) -> tuple[Offer, ...]:
        """The cards in the rows `houses`, `outposts`, `stars`, `keys` and `villagers`.

        After them come those that this seat has `reserved`.
        """
        s = self._known()
        spots = [spot for spot in whereabouts.in_rows(s) if spot.row not in s.card_rows]
        if self.seat in s.players:
            spots += whereabouts.reserved_by(s.players[self.seat])
        return tuple(self._offer(s, spot) for spot in spots)

    def decks(self) -> tuple[DeckView, ...]:
        """The packs' own decks of cards."""
        s = self._known()
        showing = {spot.row: self._offer(s, spot) for spot in whereabouts.showing(s)}
        return tuple(
            DeckView(
                key=key,
                size=len(s.decks[key]),
                top=top.key if (top := knowledge.top_known(s, self.seat, key)) else None,
                row=tuple(self._offer(s, x) for x in whereabouts.in_rows(s) if x.row == key),
                showing=showing.get(key),
                discards=tuple(piece.key for piece in s.discards.get(key, ())),
            )
            for key, deck in s.program.card_decks.items()
            if deck.holds == "cards"
        )

    def actions(self) -> tuple[HeldAction, ...]:
        """Every action that this seat has: on its cards, on rules, on showing cards, or for now."""
        tableau = self._known().players[self.seat].tableau
        return tuple(
            HeldAction(Step("action", x.key, place), x.node, tableau.pieces[place].card.key)
            for place, x in tableau.actions
        )

    def prompt(self) -> Prompt | None:
        """The pending question, whoever must answer it; `None` once the game is over."""
        return prompts.prompt_for(self._state, self.seat)

    def describe(self, step: Step) -> str:
        """A listed step in a few words of the notation, such as `send scout`."""
        s = self._state
        seat = s.question.seat if s.question else self.seat
        s = s if self._may_see_the_menu() else self.glance()
        word = notation.word(s, s.players[seat], step)
        return word if word == step.verb else f"{step.verb} {word}"

    def following(self, draft: Steps) -> Steps:
        """The steps that could follow `draft`, a start of a legal move; none once it is whole.

        Unlike `Game.steps`, it includes a second offer in a turn.
        """
        s = self._state
        if s.question is None or not self._may_see_the_menu():
            return ()
        return s.question.steps(s, draft) + (() if draft else s.question.unlisted(s))

    def written(self, move: Steps) -> str:
        """The steps of a whole, legal move of this seat, in the notation."""
        s = self._state
        assert s.question is not None and self._may_see_the_menu()
        return notation.write(s, s.question, move)

    def why_not(self, move: str) -> str | None:
        """Why this seat cannot make a move just now, or `None` if it can."""
        s = self._state
        if s.question is not None and s.question.seat != self.seat:
            return later("the game is waiting for p{seat}", seat=s.question.seat)
        return playing.why_not(s, move)

    def goals_met(self) -> tuple[bool, ...]:
        """Whether this seat meets each of the catalog's goals, as things stand."""
        s = self._known()
        return tuple(bool(goal(s, Context(self.seat))) for goal in s.program.goals)

    def scores(self) -> tuple[Score, ...]:
        """Everyone's score as things stand, without rivals' secret cards."""
        return scoring.scores(self._known())

    def glance(self) -> State:
        """A copy of the position to read, and not to play on: its decks and dice are gone."""
        return knowledge.glance(self._state, self.seat)


def state_of(view: SeatView) -> State:
    """The real state, secrets and all, for abdsl's own bots. They must not change it."""
    return view._state


def _traits(piece: Piece, word: str, printed: tuple[str, ...]) -> tuple[str, ...]:
    """The skills or tags that a copy has: those printed, then any that it has gained."""
    if not piece.changes:
        return printed
    held = {trait.removeprefix(word) for trait in piece.traits if trait.startswith(word)}
    return (*(each for each in printed if each in held), *sorted(held.difference(printed)))


def explore_numbers(body: n.Block, catalog: Any) -> tuple[int, ...]:
    """Has moved to analysis/choices.py."""
    return choices.explore_numbers(choices.first_tests(catalog, body))


def __getattr__(name: str) -> Any:
    """`View` has moved to game.py."""
    if name != "View":
        raise AttributeError(name)
    return import_module("abdsl.engine.game").View
