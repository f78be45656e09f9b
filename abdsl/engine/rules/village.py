"""A player's cards: their arrival, their villagers' areas, their stock, and what they yield."""

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.state.events import CardArrived, TokensChanged, VillagerMoved
from abdsl.engine.state.pieces import Discount, Piece
from abdsl.engine.state.position import Player, State, on_card
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n


def acquire(s: State, p: Player, piece: Piece) -> int:
    """Give a player a card, stocked or exhausted, and tell its place. It sets off no ability."""
    place = len(p.tableau.pieces)
    p.tableau = p.tableau.plus(piece)
    if piece.is_villager:
        p.exhausted |= 1 << place
    for good, amount in piece.stock:
        p.stock[place, good] = amount
    if piece.triggers:
        s.heard |= p.tableau.heard
    if s.log is not None:
        s.log.append(CardArrived(p.seat, piece.key))
    return place


def move_villagers(s: State, p: Player, villagers: int, area: n.Area) -> None:
    """Put a set of villagers in an area, wherever they were."""
    others = ~villagers
    p.ready &= others
    p.exhausted &= others
    p.injured &= others
    p.sent &= others
    setattr(p, area, getattr(p, area) | villagers)
    if s.log is not None:
        pieces = p.tableau.pieces
        s.log.extend(VillagerMoved(p.seat, pieces[place].key, area) for place in places(villagers))


def take_stock(p: Player, place: int, good: str) -> bool:
    """Take one good off a building, if it is there."""
    left = p.stock.get((place, good), 0)
    if left > 1:
        p.stock[place, good] = left - 1
    elif left:
        del p.stock[place, good]
    return left > 0


def change_tokens(s: State, p: Player, place: int, resource: str, amount: int) -> int:
    """Put tokens on a card, or take off as many as there are, and tell the change."""
    had = p.tokens.pop((place, resource), 0)
    now = max(0, min(had + amount, HELD_NUMBER))
    if now:
        p.tokens[place, resource] = now
    if s.log is not None and now != had:
        s.log.append(TokensChanged(p.seat, p.tableau.pieces[place].key, resource, now - had))
    return now - had


def yielded(s: State, p: Player, what: str) -> int:
    """The beds, income or points of all a player's cards."""
    total = p.tableau.plain[what]
    for place, line in p.tableau.yields:
        if line.node.what == what and (amount := line.amount(s, on_card(p.seat, place))):
            total += amount
            if s.trace is not None:
                s.trace.append(line.node.span)
    return total if -HELD_NUMBER < total < HELD_NUMBER else held(total)


def held(number: int) -> int:
    """`number`, kept within the bounds of play."""
    return max(-HELD_NUMBER, min(number, HELD_NUMBER))


def beds(s: State, p: Player) -> int:
    """How many villagers can take a step at rest."""
    return total if (total := yielded(s, p, "beds")) > 0 else 0


def income(s: State, p: Player) -> int:
    """The track's level plus what the cards add."""
    level = s.rules.track_income[len(p.track) - 1] if p.track else s.rules.base_income
    return total if (total := level + yielded(s, p, "income")) > 0 else 0


Reductions = list[tuple[Discount, int]]


def reductions(s: State, p: Player, on: str) -> Reductions:
    """The discounts on `buildings`, `villagers` or a `refresh` that count now, and by how much."""
    found = []
    for place, discount in p.tableau.discounts.get(on, ()):
        amount = discount.plain or discount.amount(s, on_card(p.seat, place))
        if amount:
            found.append((discount, amount))
    return found


def reduced(cost: int, piece: Piece | None, off: Reductions) -> int:
    """The price of a card, or with `None` of a refresh."""
    for discount, amount in off:
        if piece is None or discount.traits <= piece.traits:
            cost -= amount
    return cost if cost > 0 else 0


def price(s: State, p: Player, cost: int, piece: Piece | None, paying: bool = False) -> int:
    """What a card, or with `None` a refresh, costs a player. If `paying`, discounts are traced."""
    if not p.tableau.discounts:
        return cost
    on = "refresh" if piece is None else "villagers" if piece.is_villager else "buildings"
    off = reductions(s, p, on)
    if paying and s.trace is not None:
        s.trace.extend(d.node.span for d, _ in off if piece is None or d.traits <= piece.traits)
    return reduced(cost, piece, off)
