"""A player's cards: their arrival, their villagers' areas, their stock, and what they yield."""

from dataclasses import replace

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.rules import secrets, whereabouts
from abdsl.engine.state.events import CardArrived, VillagerMoved
from abdsl.engine.state.pieces import Discount, Piece, Spot, Tableau
from abdsl.engine.state.position import Context, Player, State, on_card
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n


def new_copy(s: State, printed: Piece) -> Piece:
    """A copy of a card that comes from no pile."""
    s.serials += 1
    return printed.numbered(s.serials)


def is_secret(s: State, piece: Piece) -> bool:
    """Whether a card comes to a player face down."""
    return bool(piece.deck) and s.program.catalog.decks[piece.deck].secret


def acquire(s: State, p: Player, piece: Piece) -> int:
    """Give a player a card, stocked or exhausted, and tell its place. It sets off no ability."""
    if not piece.serial:
        piece = new_copy(s, piece)
    place = len(p.tableau.pieces)
    p.tableau = p.tableau.plus(piece)
    if piece.is_villager:
        p.exhausted |= 1 << place
    for good, amount in piece.stock:
        p.stock[place, good] = amount
    if piece.triggers:
        s.heard |= p.tableau.heard
    if s.lying:
        spot = whereabouts.at_place(p, place)
        for item, amount in whereabouts.sweep(s, Spot(piece, "offer")).items():
            whereabouts.set_lying(s, spot, item, amount + p.stock.get((place, item), 0))
    if piece.deck:
        p.face_down |= is_secret(s, piece) << place
    if s.trace is not None:
        s.trace.append((p.seat, piece.key))
    if s.log is not None:
        s.log.append(CardArrived(p.seat, piece.key, private_to=p.face_down >> place and p.seat))
    return place


def put(s: State, p: Player, place: int, piece: Piece) -> None:
    """Have a piece stand at a place, or at the next free one, and nothing more."""
    p.tableau = p.tableau.putting(place, piece)
    s.heard |= p.tableau.heard


def lay_out(s: State, p: Player, pieces: tuple[Piece, ...]) -> None:
    """Have these pieces stand at a player's places, and nothing more."""
    p.tableau = Tableau.of(pieces)
    s.heard |= p.tableau.heard


def clear_areas(p: Player, villagers: int) -> None:
    """Take a set of villagers out of whichever areas they are in."""
    others = ~villagers
    p.ready &= others
    p.exhausted &= others
    p.injured &= others
    p.sent &= others


def move_villagers(s: State, p: Player, villagers: int, area: n.Area) -> None:
    """Put a set of villagers in an area, wherever they were."""
    others = ~villagers
    p.ready &= others
    p.exhausted &= others
    p.injured &= others
    p.sent &= others
    setattr(p, area, getattr(p, area) | villagers)
    if s.log is not None:
        for place in places(villagers):
            s.log.append(VillagerMoved(p.seat, p.tableau.pieces[place].key, area))


def take_stock(p: Player, place: int, good: str) -> bool:
    """Take one good off a building, if it is there."""
    left = p.stock.get((place, good), 0)
    if left > 1:
        p.stock[place, good] = left - 1
    elif left:
        del p.stock[place, good]
    return left > 0


def yielded(s: State, p: Player, what: str) -> int:
    """The beds, income or points of all a player's cards."""
    total = p.tableau.plain[what]
    for place, line in p.tableau.yields:
        if line.node.what == what and (amount := line.amount(s, on_card(p.seat, place))):
            total += amount
            if s.trace is not None:
                s.trace.append(line.node.span)
    return total if -HELD_NUMBER < total < HELD_NUMBER else held(total)


def show_yielding(s: State, p: Player, what: str) -> None:
    """Show the secret cards that change a player's beds or income, as those are about to count."""
    for place in places(p.face_down):
        piece, context = p.tableau.pieces[place], on_card(p.seat, place)
        amounts = (line.amount(s, context) for line in piece.yields if line.node.what == what)
        if piece.plain.get(what, 0) + sum(amounts):
            secrets.show(s, p, 1 << place)


def held(number: int) -> int:
    """`number`, kept within the bounds of play."""
    return max(-HELD_NUMBER, min(number, HELD_NUMBER))


def beds(s: State, p: Player) -> int:
    """How many villagers can take a step at rest."""
    total = yielded(s, p, "beds") if p.tableau.yields else p.tableau.plain["beds"]
    return total if total > 0 else 0


def income(s: State, p: Player) -> int:
    """The track's level plus what the cards add."""
    level = s.rules.track_income[len(p.track) - 1] if p.track else s.rules.base_income
    total = level + (yielded(s, p, "income") if p.tableau.yields else p.tableau.plain["income"])
    return total if total > 0 else 0


Reductions = list[tuple[Discount, int]]


def reductions(s: State, p: Player, on: str) -> Reductions:
    """The discounts on `buildings`, `villagers`, `cards` or a `refresh` that count now."""
    found = []
    for place, discount in p.tableau.discounts.get(on, ()):
        amount = discount.plain or discount.amount(s, on_card(p.seat, place))
        if amount:
            if discount.minimum or discount.cards:
                discount = _worked_out(s, on_card(p.seat, place), discount)
            found.append((discount, amount))
    return found


def _worked_out(s: State, c: Context, discount: Discount) -> Discount:
    only = None
    if (fits := discount.cards) is not None:
        offers = (*whereabouts.in_rows(s), *whereabouts.reserved_by(s.players[c.seat]))
        only = frozenset(spot.piece.serial for spot in offers if fits(s, c, spot))
    return replace(discount, floor=discount.minimum(s, c) if discount.minimum else None, only=only)


def _covers(discount: Discount, piece: Piece | None) -> bool:
    return piece is None or (
        discount.traits <= piece.traits and (discount.only is None or piece.serial in discount.only)
    )


def reduced(cost: int, piece: Piece | None, off: Reductions) -> int:
    """The price of a card, or with `None` of a refresh. Discounts with a floor apply last."""
    floored: tuple[tuple[int, int], ...] = ()
    for discount, amount in off:
        if not _covers(discount, piece):
            continue
        if discount.floor is None:
            cost -= amount
        else:
            floored += ((discount.floor, amount),)
    for floor, amount in floored:
        cost = max(cost - amount, min(cost, floor))
    return cost if cost > 0 else 0


def price(s: State, p: Player, cost: int, piece: Piece | None, paying: bool = False) -> int:
    """What a card, or with `None` a refresh, costs a player.

    If they are `paying` it, the discounts are traced, and a secret card that gives one is shown.
    """
    if not p.tableau.discounts:
        return cost if cost > 0 else 0
    on = "refresh" if piece is None else bought_as(piece)
    off = reductions(s, p, on)
    if paying and (s.trace is not None or p.face_down):
        _note_discounts(s, p, on, piece, off)
    return reduced(cost, piece, off)


def _note_discounts(s: State, p: Player, on: str, piece: Piece | None, off: Reductions) -> None:
    lines = [discount.node for discount, _ in off if _covers(discount, piece)]
    if s.trace is not None:
        s.trace.extend(line.span for line in lines)
    for place, discount in p.tableau.discounts.get(on, ()):
        if any(line is discount.node for line in lines):
            secrets.show(s, p, 1 << place)


def bought_as(piece: Piece) -> str:
    """Which discounts can apply to a card."""
    return "villagers" if piece.is_villager else "cards" if piece.deck else "buildings"
