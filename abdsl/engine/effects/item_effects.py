"""Compiling the effects that move items: gain, lose, give, take, advance, and preventing them."""

from functools import partial

from abdsl.engine.decisions.picking import PickItems
from abdsl.engine.effects.baskets import Basket, amounts_of
from abdsl.engine.effects.dispatch import effect, optional
from abdsl.engine.effects.selections import SEATS
from abdsl.engine.rules import decks, items, market, piles, village
from abdsl.engine.rules.triggers import threatened
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op
from abdsl.engine.state.position import Context, Player, State
from abdsl.engine.state.steps import Steps
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


@effect.register
def _gain(node: n.Gain, catalog: Catalog) -> Op:
    """The items first, then any cards, then the abilities for each in that order."""
    basket = Basket(node, node.items, catalog)
    if (plain := basket.plain) is not None:
        return lambda s, c: items.gain(s, c, s.players[c.seat], plain)
    cards = [share.card.key for share in node.items if isinstance(share, n.NamedCard)]

    def receive(s: State, c: Context, picked: Steps) -> None:
        p, depth = s.players[c.seat], len(s.stack)
        items.gain(s, c, p, amounts_of(picked))
        for key in cards:
            # The abilities that are due already must stay on top of those of this card.
            earlier = s.stack[depth:]
            del s.stack[depth:]
            _hand_out(s, c, p, key)
            s.stack.extend(earlier)

    def run(s: State, c: Context) -> None:
        fixed, needs = basket.contents(s, c, s.players[c.seat])
        if needs:
            PickItems(c.seat, node, tuple(needs), None, fixed, c, receive).put(s)
        else:
            receive(s, c, fixed)

    return run


def _hand_out(s: State, c: Context, p: Player, key: str) -> None:
    if key in s.program.catalog.caves:
        items.change(s, p, "cave", 1)
        return
    printed = s.program.piece(key)
    from_a_deck = printed.card.kind == "card"
    piece = printed if c.given else (decks.fetch if from_a_deck else piles.take_special)(s, key)
    if piece is not None:
        if village.is_secret(s, piece):
            s.note(events.Drew(p.seat, piece.deck, 1))
        market.hand_over(s, c, p, piece)


@effect.register
def _lose(node: n.Lose, catalog: Catalog) -> Op:
    basket = Basket(node, node.items, catalog)
    if (plain := basket.plain) is not None:
        return lambda s, c: items.lose(s, c, s.players[c.seat], plain)

    def part_with(s: State, c: Context, picked: Steps) -> None:
        items.lose(s, c, s.players[c.seat], amounts_of(picked))

    return lambda s, c: basket.take(s, c, s.players[c.seat], items.losable, part_with)


@effect.register
def _transfer(node: n.Transfer, catalog: Catalog) -> Op:
    """What is taken is lost. What is given is not."""
    basket, others = Basket(node, node.items, catalog), SEATS[node.player.who]

    def give(other: int, s: State, c: Context, picked: Steps) -> None:
        items.gain(s, c, s.players[other], items.spend(s, s.players[c.seat], amounts_of(picked)))

    def take(other: int, s: State, c: Context, picked: Steps) -> None:
        items.lose(s, c, s.players[other], amounts_of(picked), to=c.seat)

    def run(s: State, c: Context) -> None:
        for other in others(s, c):
            if other != c.seat:
                giver, move = (c.seat, give) if node.verb == "give" else (other, take)
                basket.take(s, c, s.players[giver], items.losable, partial(move, other))

    return run


@effect.register
def _advance(node: n.Advance, catalog: Catalog) -> Op:
    basket = Basket(node, node.goods, catalog)

    def advanceable(s: State, p: Player, good: str) -> int:
        return p.goods.get(good, 0) if items.can_advance(s, p, good) else 0

    def move(s: State, c: Context, picked: Steps) -> None:
        items.advance_all(s, c, s.players[c.seat], amounts_of(picked))

    return lambda s, c: basket.take(s, c, s.players[c.seat], advanceable, move)


@effect.register
def _prevent(node: n.Prevent, catalog: Catalog) -> Op:
    """Of several things that one line threatens, the first named is spared first."""
    amount = optional(node.amount, catalog)

    def run(s: State, c: Context) -> None:
        there_is = threatened(s, c)
        left = prevented = min(amount(s, c), there_is) if amount else there_is
        if prevented <= 0:
            return
        threats = list(s.threats)
        for at in c.threats:
            less = min(left, threats[at])
            threats[at], left = threats[at] - less, left - less
        s.threats = tuple(threats)
        s.note(events.Prevented(c.seat, prevented))

    return run
