"""What every node is, and the one way to walk a tree of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar, cast, dataclass_transform

from abdsl.diagnostics.model import Span
from abdsl.syntax.kinds import Expected
from abdsl.syntax.nodes.traits import Need, Traits

_T = TypeVar("_T")
_N = TypeVar("_N", bound="Node")
_PLAIN = Traits()


def expects(expected: Expected, *, default: Any = MISSING) -> Any:
    """A field whose names, amounts or cards must be of this kind."""
    return field(default=default, metadata={"expects": expected})


@dataclass_transform(frozen_default=True, field_specifiers=(field, expects))
def node(cls: type[_T]) -> type[_T]:
    """Make a class of nodes: a dataclass that inherits its methods from `Node`.

    Having `dataclass` compile them for each class would add a tenth of a second to every command.
    """
    made: Any = dataclass(init=False, repr=False, eq=False)(cls)
    own = fields(made)
    made._defaults = {each.name: each.default for each in own}
    made._required = sum(each.default is MISSING for each in own)
    made._meaning = attrgetter("__class__", *(each.name for each in own if each.compare))
    return cast(type[_T], made)


@cache
def expectations(cls: type[Node]) -> Mapping[str, Expected]:
    """What each field of a class `expects`, if it does."""
    return {each.name: each.metadata["expects"] for each in fields(cls) if each.metadata}


class Inner(NamedTuple):
    """A block that opens directly below a line, and how that line runs it."""

    lines: tuple[Any, ...]
    """Effects; or, if it `runs` "as abilities", abilities and a card's other lines."""
    runs: Literal["once", "maybe", "repeatedly", "later", "as abilities"]
    """Exactly once; at most once; any number of times; at another moment; not at all, but held."""
    gives: Need = Need.NOTHING
    withholds: Need = Need.NOTHING
    """The block has what the line's own place has, without `withholds`, and with `gives`."""
    other_player: bool = False
    """Whether someone else can be "you" in it."""


@node
class Node:
    """Anything that was written somewhere."""

    span: Span = field(compare=False, repr=False)

    if not TYPE_CHECKING:

        def __init__(self, *values, **named):
            own = vars(self)
            own.update(self._defaults)
            own.update(zip(self._defaults, values, strict=False))
            if named or not self._required <= len(values) <= len(own):
                own.update(named)
                is_short = any(value is MISSING for value in own.values())
                if is_short or max(len(own), len(values)) > len(self._defaults):
                    raise TypeError(f"{type(self).__name__} takes {', '.join(self._defaults)}")

        def __setattr__(self, name, value):
            raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __eq__(self, other: object) -> bool:
        meaning = self._meaning  # type: ignore[attr-defined]
        return type(other) is type(self) and meaning(self) == meaning(other)

    def __hash__(self) -> int:
        return hash(self._meaning(self))  # type: ignore[attr-defined]

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

    @property
    def traits(self) -> Traits:
        """What it needs and does by itself. Every effect declares its own."""
        return _PLAIN

    @property
    def blocks(self) -> tuple[Inner, ...]:
        """The blocks that open directly below it. An effect that has none is a primitive."""
        return ()

    @property
    def binds(self) -> Name | None:
        """The name that it gives to its blocks, or if it has none, to the lines after it."""
        return None


@node
class Name(Node):
    """An id where it is used or declared.

    `id` and `pack` are folded, so that case and Unicode form do not matter. `key` is `pack.id` of
    the thing meant, a bare word for something built in (see `Item` and `Event`), and stays empty
    for tags, skills and names that could not be resolved. A name given by `as` or `let` has a key
    such as `hero#1`, which no other `as` or `let` of that declaration has.
    """

    id: str
    pack: str = ""
    text: str = field(default="", compare=False, repr=False)
    key: str = ""


def rebuilt(old: _N, changes: Mapping[str, object]) -> _N:
    """A copy of a node with some fields changed, made more cheaply than by `replace`."""
    copy = object.__new__(type(old))
    vars(copy).update(vars(old), **changes)
    return copy


def children(parent: Node) -> Iterator[Node]:
    """The nodes directly inside a node."""
    for value in vars(parent).values():
        if isinstance(value, Node):
            yield value
        elif type(value) is tuple:
            yield from (each for each in value if isinstance(each, Node))


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and every node inside them, each before its children."""
    pending: list[object] = list(reversed(roots))
    while pending:
        value = pending.pop()
        if type(value) is tuple:
            pending += value[::-1]
        elif isinstance(value, Node):
            yield value
            if type(value) is not Name:
                pending += reversed(vars(value).values())


def heading_of(line: Node) -> Iterator[Node]:
    """The line and all its parts, each before its children, without the lines of its blocks."""
    yield line
    for name, value in vars(line).items():
        if name != "body":
            for part in value if type(value) is tuple else (value,):
                if isinstance(part, Node):
                    yield from heading_of(part)


def lines_in(block: tuple[Node, ...]) -> Iterator[Node]:
    """The lines of a block and of all blocks inside it: a quicker `walk` that skips their parts."""
    for line in block:
        yield line
        for inner in line.blocks:
            yield from lines_in(inner.lines)
