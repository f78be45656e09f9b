"""The cards on offer: who may buy which, at what price, and buying one."""

from collections.abc import Iterator

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.rules import bans, items, piles, village, whereabouts
from abdsl.engine.rules.triggers import ARRIVE, SENT, SENT_TO, fire
from abdsl.engine.state.pieces import Piece, Spot
from abdsl.engine.state.position import NOWHERE, Context, Player, State
from abdsl.engine.state.steps import Step

REFRESHABLE = piles.REFRESHABLE


def on_offer(
    s: State, verb: str, most: int = HELD_NUMBER, p: Player | None = None
) -> Iterator[tuple[Piece, int, int]]:
    """Each card to `build` or `train` with a printed cost up to `most`, its slot and that cost.

    Those that `p` has reserved come last, in the slots -1, -2 and so on.
    """
    if verb == "train":
        for slot, villager in enumerate(s.training):
            if villager is not None and (cost := s.rules.training_costs[slot]) <= most:
                yield villager, slot, cost
    else:
        for row in s.rows.values():
            for slot, piece in enumerate(row):
                if piece.cost <= most:
                    yield piece, slot, piece.cost
    if p is not None and p.reserved:
        for at, piece in enumerate(p.reserved):
            if verb_for(piece) == verb and piece.cost <= most:
                yield piece, -1 - at, piece.cost


def verb_for(piece: Piece) -> str:
    """How a card on offer is come by."""
    return "train" if piece.is_villager else "claim" if piece.deck else "build"


def spot_of(s: State, p: Player, card: Step) -> Spot | None:
    """The card of a `card` step, unless an ability has moved it in the meantime."""
    slot = card.number
    if slot < 0:
        there = [each for each in whereabouts.reserved_by(p) if each.place == -1 - slot]
        return there[0] if there and there[0].piece.key == card.key else None
    printed = s.program.piece(card.key)
    row = "villagers" if printed.is_villager else printed.row
    pieces = s.training if printed.is_villager else s.rows.get(row, ())
    if slot < len(pieces) and (piece := pieces[slot]) is not None and piece.key == card.key:
        return Spot(piece, "offer", NOWHERE, slot, row)
    return None


def cost_of(s: State, piece: Piece, slot: int) -> int:
    """The printed cost of a card on offer."""
    return s.rules.training_costs[slot] if piece.is_villager and slot >= 0 else piece.cost


def price_for(s: State, p: Player, piece: Piece, cost: int, worker: int) -> int:
    """What a card would cost if the villager at the place `worker` were sent to buy it."""
    discounts = p.tableau.discounts.get(village.bought_as(piece), ())
    if any(discount.minds_worker for _, discount in discounts):
        s = s.with_sent(p.seat, 1 << worker)
    return village.price(s, s.players[p.seat], cost, piece)


def lacking(s: State, p: Player, piece: Piece) -> tuple[str, int] | None:
    """An item of a card's price, other than coins, of which a player has too few."""
    short = (each for each in piece.card.cost_items if items.payable(s, p, each[0]) < each[1])
    return next(short, None)


def may_buy(s: State, p: Player, piece: Piece, free: bool = False) -> bool:
    """Whether nothing but coins could keep a player from buying or claiming a card."""
    if piece.needs_cave and not p.empty_caves:
        return False
    if s.program.plain_turns:
        return True
    if piece.needs is not None and not piece.needs(s, Context(p.seat)):
        return False
    if not free and piece.card.cost_items and lacking(s, p, piece):
        return False
    verb = verb_for(piece)
    for _, proviso in p.tableau.provisos:
        if proviso.rule == verb:
            return not bans.forbids(s, p, verb, on_sale(s, piece))
    return True


def on_sale(s: State, piece: Piece) -> Spot:
    """Where a card on offer lies."""
    return whereabouts.locate(s, piece) or Spot(piece, "offer")


def can_buy(s: State, p: Player, piece: Piece, cost: int) -> bool:
    """Whether a player may buy a card, and has the coins for it as things stand."""
    return may_buy(s, p, piece) and village.price(s, p, cost, piece) <= p.have["coin"]


def pay_for(s: State, p: Player, spot: Spot, free: bool, less: int = 0) -> bool:
    """Pay for a card and take it off the market, if the player can still pay."""
    piece = spot.piece
    if piece.needs_cave and not p.empty_caves:
        return False
    if not free:
        cost = s.rules.training_costs[spot.place] if spot.row == "villagers" else piece.cost
        price = village.price(s, p, cost - less, piece, paying=True)
        if price > p.have["coin"] or (piece.card.cost_items and lacking(s, p, piece)):
            return False
        items.change(s, p, "coin", -price)
        for item, amount in piece.card.cost_items:
            items.change(s, p, item, -amount)
    p.empty_caves -= piece.needs_cave
    if spot.zone == "reserved":
        p.reserved = p.reserved[: spot.place] + p.reserved[spot.place + 1 :]
    else:
        piles.take_from_row(s, spot.row, spot.place)
    return True


def buy(
    s: State, cause: Context, p: Player, card: Step, free: bool, workers: int, less: int = 0
) -> None:
    """Build or train the card of a `card` step, if it is still there and the player can pay."""
    spot = spot_of(s, p, card)
    if spot is None or not pay_for(s, p, spot, free, less):
        return
    piece = spot.piece
    place = village.acquire(s, p, piece)
    verb = "train" if piece.is_villager else "build"
    moments = (ARRIVE, verb, SENT, SENT_TO) if piece.triggers else (verb, SENT, SENT_TO)
    if not s.heard.isdisjoint(moments):
        bought = whereabouts.at_place(p, place)
        fire(s, cause, p.seat, moments, action=verb, workers=workers, card=bought)


def hand_over(s: State, cause: Context, p: Player, piece: Piece) -> None:
    """Give a player a card that was not bought. An outpost brings its own cave."""
    p.caves += piece.needs_cave
    fire(s, cause, p.seat, (ARRIVE,), card=whereabouts.at_place(p, village.acquire(s, p, piece)))
