"""Which function words each type of node.

A new primitive effect needs one function under `@CLAUSES.words(n.ItsNode)`. Going through these
tables also lets a selection hold an amount, or a block an ability, with no circle of imports.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from abdsl.syntax import nodes as n
from abdsl.wording.phrases import Phrase
from abdsl.wording.sentences import Sentence
from abdsl.wording.voice import Voice

_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., object])


class ByType(Generic[_T]):
    """Functions of a voice and a node, by the node's type. Calling it calls the right one."""

    def __init__(self) -> None:
        self.functions: dict[type[n.Node], Callable[..., Any]] = {}

    def words(self, *kinds: type[n.Node]) -> Callable[[_F], _F]:
        """A decorator for the function that words nodes of these types."""

        def register(function: _F) -> _F:
            self.functions.update(dict.fromkeys(kinds, function))
            return function

        return register

    def __contains__(self, node: n.Node) -> bool:
        return type(node) in self.functions

    def __call__(self, v: Voice, node: n.Node, *more: object) -> _T:
        """The words for `node`. Raises `NotImplementedError` if its type has none."""
        if node not in self:
            raise NotImplementedError(f"there are no words for {type(node).__name__}")
        words: _T = self.functions[type(node)](v, node, *more)
        return words


VALUES: ByType[Phrase] = ByType()
"""Amounts, as a number to work out."""
CONDITIONS: ByType[Phrase] = ByType()
"""Conditions, as a clause that can follow `if`. Each is also told whether it is to hold."""
CLAUSES: ByType[Phrase] = ByType()
"""Effects that are one verb and its object, and so can be put in any mood and strung together."""
STATEMENTS: ByType[list[Sentence]] = ByType()
"""All other effects."""
ABILITIES: ByType[Sentence] = ByType()
