"""Picking among cards that lie anywhere: in any village, on offer, or on top of a deck."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from abdsl.engine.decisions.picking import Option, Pick, Pointed, pick
from abdsl.engine.rules import piles, secrets, whereabouts
from abdsl.engine.state.pieces import Spot
from abdsl.engine.state.position import NOWHERE, Context, Question, State
from abdsl.engine.state.steps import Step, Steps, step
from abdsl.syntax import nodes as n

WithCards = Callable[[State, Context, list[Spot]], None]
"""What to do with the cards picked."""


def pick_cards(
    s: State,
    c: Context,
    node: n.Node,
    spots: Sequence[Spot],
    count: int,
    then: WithCards,
    chooser: int = NOWHERE,
) -> None:
    """Have "you", or another `chooser`, pick `count` of some cards, and go on with them.

    A rival's face-down card is known by its deck. Among those alone, chance picks.
    """
    chooser = c.seat if chooser == NOWHERE else chooser
    all_own = all(spot.zone == "village" and spot.seat == chooser for spot in spots)
    face_down = [spot for spot in spots if secrets.is_face_down(s, spot)]
    unseen = [spot for spot in face_down if spot.seat != chooser]
    if 0 < count < len(unseen) == len(spots):
        spots = at_random(s, spots)
    options = []
    for at, spot in enumerate(spots):
        key = spot.piece.deck if spot in unseen else spot.piece.key
        picking = step("own", key, spot.place) if all_own else step("copy", key, at)
        options.append(Option(picking, _likeness(s, spot, key), 1, Pointed(key, *spot[1:])))
    with_them = partial(_with_cards, {x.step.number: x.card for x in options if x.card}, then)
    pick(s, c, node, options, count, with_them, chooser, secret=len(face_down) > len(unseen))


def at_random(s: State, spots: Sequence[Spot]) -> tuple[Spot, ...]:
    """Cards in an order that chance gives."""
    keys = [secrets.public_key(s, spot) or spot.piece.deck for spot in spots]
    return piles.shuffled(s, "pick", spots, keys)


def _likeness(s: State, spot: Spot, key: str) -> Hashable:
    """All that can set a card apart from others of its name."""
    lying = frozenset(whereabouts.lying_on(s, spot).items())
    changes = [(id(each.line), each.context.arguments) for each in spot.piece.changes]
    if spot.zone != "village":
        return key, lying, tuple(changes), spot.seat, whereabouts.cost_at(s, spot)
    die = dict(s.dice).get(spot.place) if spot.seat == s.turn and s.edition > 1 else None
    return key, lying, tuple(changes), spot.seat, s.players[spot.seat].area_of(spot.place), die


def _with_cards(
    cards: dict[int, Pointed], then: WithCards, s: State, c: Context, picked: Steps
) -> None:
    spots = (_spot_at(s, cards[each.number]) for each in picked)
    then(s, c, [spot for spot in spots if spot is not None])


def _spot_at(s: State, card: Pointed) -> Spot | None:
    if card.zone == "village":
        spot = whereabouts.at_place(s.players[card.seat], card.place)
        return spot if spot.piece.role == "card" else None
    return next((spot for spot in whereabouts.everywhere(s) if spot[1:] == card[1:]), None)


@dataclass(frozen=True, slots=True)
class PickFromDeck(Question):
    """Pick `count` of the top `seen` cards of a deck, which stay there until the answer."""

    kind = "pick"
    verbs = ("pick",)
    can_wait = False

    seat: int
    node: n.Draw | n.LookAt
    deck: str
    seen: int
    count: int
    context: Context
    then: Callable[[State, Context, list[int], list[int]], None]
    """It is given how far down the cards lie that were picked, and those that were not."""

    @property
    def secret(self) -> bool:
        return True

    def keys(self, s: State) -> list[str]:
        """The cards that are seen, from the top."""
        return [card.key for card in piles.cards_of(s, self.deck)[: self.seen]]

    def steps(self, s: State, draft: Steps) -> Steps:
        keys = self.keys(s)
        if len(draft) >= min(self.count, len(keys)):
            return ()
        kinds = (step("copy", key, keys.index(key)) for key in dict.fromkeys(keys))
        return tuple(each for each in kinds if draft.count(each) < keys.count(each.key))

    def count_after(self, draft: Steps) -> int:
        """How many picks the answer has, however it begins."""
        return self.count

    def answer(self, s: State, draft: Steps) -> None:
        keys = self.keys(s)
        picked, left = [], list(range(len(keys)))
        for each in draft:
            picked.append(next(at for at in left if keys[at] == each.key))
            left.remove(picked[-1])
        self.then(s, self.context, sorted(picked), left)

    def put(self, s: State) -> None:
        """Ask, or answer at once if there is one way only."""
        keys = self.keys(s)
        if 0 < self.count < len(keys) and len(set(keys)) > 1:
            s.ask(self)
        else:
            self.answer(s, tuple(step("copy", key) for key in keys[: max(self.count, 0)]))


def pointed_at(s: State, question: Question | None) -> dict[Step, Pointed]:
    """The card that each step of a pick among cards stands for."""
    if isinstance(question, PickFromDeck):
        return {
            each: Pointed(each.key, "deck", NOWHERE, each.number, question.deck)
            for each in question.steps(s, ())
        }
    options = question.options if isinstance(question, Pick) else ()
    return {option.step: option.card for option in options if option.card}
