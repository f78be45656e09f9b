"""Compiling the effects on decks: draw, claim, reveal, look at and shuffle."""

from abdsl.engine.decisions.card_picks import PickFromDeck, pick_cards
from abdsl.engine.effects.dispatch import effect, optional, value
from abdsl.engine.rules import decks, piles
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op, Spot
from abdsl.engine.state.position import Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


def _look(s: State, c: Context, deck: str, count: int) -> int:
    """Let "you" see the top cards of a deck, and tell how many there are."""
    piles.replenish(s, deck, count)
    keys = tuple(card.key for card in piles.cards_of(s, deck)[: max(count, 0)])
    if keys:
        s.note(events.Looked(c.seat, deck, len(keys)))
        s.note(events.Saw(c.seat, keys, private_to=c.seat))
    return len(keys)


def _put_under(s: State, deck: str, picked: list[int], others: list[int]) -> None:
    """Of the cards that were seen, leave those picked on top, and put the others under."""
    cards = piles.cards_of(s, deck)
    unseen = range(len(picked) + len(others), len(cards))
    piles.set_cards(s, deck, [cards[at] for at in (*picked, *unseen, *others)])
    piles.forget_top(s, deck)


@effect.register
def _draw(node: n.Draw, catalog: Catalog) -> Op:
    deck, amount, keep = node.deck.key, value(node.amount, catalog), optional(node.keep, catalog)

    def take(s: State, c: Context, picked: list[int], others: list[int]) -> None:
        _put_under(s, deck, picked, others)
        decks.receive(s, c, deck, piles.take_top(s, deck, len(picked)))

    def run(s: State, c: Context) -> None:
        count = amount(s, c)
        if count > 0 and keep is not None:
            kept = keep(s, c)
            PickFromDeck(c.seat, node, deck, _look(s, c, deck, count), kept, c, take).put(s)
        elif count > 0:
            decks.receive(s, c, deck, piles.take_top(s, deck, count))

    return run


@effect.register
def _look_at(node: n.LookAt, catalog: Catalog) -> Op:
    deck, amount = node.deck.key, value(node.amount, catalog)

    def leave(s: State, c: Context, picked: list[int], others: list[int]) -> None:
        if picked:
            _put_under(s, deck, picked, others)
            if deck in s.decks:
                s.peeked = {**s.peeked, (deck, c.seat): s.decks[deck][0].serial}

    def run(s: State, c: Context) -> None:
        PickFromDeck(c.seat, node, deck, _look(s, c, deck, amount(s, c)), 1, c, leave).put(s)

    return run


@effect.register
def _claim(node: n.Claim, catalog: Catalog) -> Op:
    deck, amount = node.deck.key, value(node.amount, catalog)

    def claim(s: State, c: Context, left: int) -> None:
        def pay(s: State, c: Context, spots: list[Spot]) -> None:
            s.later(claim, c, left - 1)
            for spot in spots:
                decks.claim(s, c, spot, node.free)

        if left > 0:
            pick_cards(s, c, node, decks.claimable(s, s.players[c.seat], deck, node.free), 1, pay)

    def run(s: State, c: Context) -> None:
        # However often cards come back to the row, one line takes no more than the deck has.
        piled = (s.decks[deck], s.card_rows.get(deck, ()), s.discards.get(deck, ()))
        claim(s, c, min(amount(s, c), sum(map(len, (*piled, s.players[c.seat].reserved)))))

    return run


@effect.register
def _reveal(node: n.Reveal, catalog: Catalog) -> Op:
    deck = node.deck.key
    return lambda s, c: decks.reveal(s, c, deck)


@effect.register
def _shuffle(node: n.Shuffle, catalog: Catalog) -> Op:
    card, deck = node.card.key, node.deck.key
    return lambda s, c: decks.shuffle_in(s, c.seat, card, deck)
