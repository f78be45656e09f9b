"""The one way in which a walker deals with a node that it has no case for."""

from typing import get_args

from abdsl.syntax import nodes as n

_KNOWN = frozenset(kind for union in (n.Effect, n.Expr, n.Ability) for kind in get_args(union))


def traits_of(node: n.Node) -> n.Traits:
    """The traits of an effect, amount, condition or ability. Raises `TypeError` for any other.

    A node that the language does not list has declared nothing, and must not pass as harmless.
    """
    if type(node) not in _KNOWN:
        raise TypeError(f"{type(node).__name__} is no effect, amount, condition or ability")
    return node.traits


def runs_now(inner: n.Inner) -> bool:
    """Whether a block is part of what its line does, and not kept for another moment."""
    return inner.runs not in ("later", "as abilities")
