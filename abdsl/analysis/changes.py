"""What a line can change, and whether that can turn a condition."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from abdsl.analysis.bounds import bounds
from abdsl.analysis.traits import traits_of
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


class Change(NamedTuple):
    """An item or a flag, by key, that goes up or down; or a whole part of the game."""

    what: str | n.Moves
    up: bool = True


_ANY_ITEM = Change(n.Moves.ITEMS)


def changes_of(catalog: Catalog, line: n.Effect) -> Iterator[Change]:
    """What a line changes by itself for any player, however poor; its blocks are left out."""
    match line:
        case n.Gain() | n.Lose() | n.Transfer():
            up = line.verb == "take" if isinstance(line, n.Transfer) else isinstance(line, n.Gain)
            yield from changes_to(catalog, line.items, up)
        case n.Remember():
            yield Change(line.flag.key, not line.forget)
        case n.Test():
            yield Change(n.Moves.DICE)  # nobody is made to take an injury
        case n.Question() | n.May():
            return  # only an answer has a cost
        case n.Later() | n.NextTime():
            return  # nothing comes of it yet
        case _:
            yield from map(Change, traits_of(line).moves & ~n.Moves.PLAY)


def changes_to(catalog: Catalog, shares: tuple[n.Share, ...], up: bool) -> Iterator[Change]:
    """What gaining or losing some shares changes."""
    for share in shares:
        if isinstance(share, n.NamedCard):
            yield Change(n.Moves.CARDS)
        elif isinstance(share, n.Either):
            yield from changes_to(catalog, share.options, up)
        elif not (up and share.amount) or _is_some(catalog, share.amount):
            yield from (Change(key, up) for key in keys_of(catalog, share.item))


def _is_some(catalog: Catalog, amount: n.Expr | None) -> bool:
    return amount is None or is_named(amount) or bounds(catalog, amount).least > 0


def is_named(expr: n.Expr) -> bool:
    """Whether it depends on a number or card that another line supplies."""
    return any(isinstance(x, n.Parameter | n.Variable | n.Picked) for x in n.walk(expr))


def keys_of(catalog: Catalog, item: n.Item) -> tuple[str, ...]:
    """The keys of the items that it can mean."""
    if item.name.key in ("good", "that"):
        return catalog.goods(item.tag.id if item.tag else None)
    return (item.name.key,)


def _read_by(expr: n.Expr) -> n.Moves:
    """The parts of a game on which a count of cards, or a fact about one, depends."""
    parts = n.Moves.CARDS
    for each in n.walk(expr):
        match each:
            case n.Selector():
                parts |= n.Moves.VILLAGERS if each.area else parts
                parts |= n.Moves.DECKS if each.where != "owned" else parts
                parts |= n.Moves.ABILITIES if each.skills or each.tags else parts
                parts |= n.Moves.TOKENS if each.tokens else parts
            case n.IsIn():
                parts |= n.Moves.VILLAGERS
            case n.Available() | n.Showing():
                parts |= n.Moves.DECKS
            case n.Tokens() | n.Holding() | n.Without(token=True) | n.Best(by="tokens"):
                parts |= n.Moves.TOKENS
            case n.Without() | n.Best(by="lanterns"):
                parts |= n.Moves.ABILITIES
    return parts


def can_move(catalog: Catalog, expr: n.Expr, up: bool, changes: Set[Change]) -> bool:
    """Whether the changes can raise an amount or make a condition true; or, if not `up`, lower."""

    def moves(inner: n.Expr, same: bool = True) -> bool:
        return can_move(catalog, inner, up == same, changes)

    match expr:
        case n.Number() | n.Measure(what="round" | "players" | "chapter" | "turn order"):
            return False
        case n.Count(place="owned" | "spare"):
            keys = keys_of(catalog, expr.item)
            return _ANY_ITEM in changes or any(Change(key, up) in changes for key in keys)
        case n.Count():
            return _ANY_ITEM in changes
        case n.Remembers():
            return Change(expr.flag.key, up) in changes
        case n.Selector() | n.Tokens() | n.Owns() | n.IsIn() | n.Available() | n.Showing():
            return any(Change(part) in changes for part in _read_by(expr))
        case n.Not() | n.Negative():
            return moves(expr.operand, False)
        case n.Has(how="any" | "no"):
            return moves(expr.count, expr.how == "any")
        case n.Logic() | n.Arithmetic(operator="+" | "min" | "max"):
            return moves(expr.left) or moves(expr.right)
        case n.Comparison(operator=">" | ">=" | "<" | "<="):
            rising = expr.operator[0] == ">"
            return moves(expr.left, rising) or moves(expr.right, not rising)
        case n.Comparison() | n.Arithmetic() | n.Per() | n.Parity() | n.Sets() | n.Table():
            parts = (part for part in n.children(expr) if isinstance(part, n.Expr))
            return any(moves(part) or moves(part, False) for part in parts)
        case _:
            traits_of(expr)
            return bool(changes)
