"""Spelling out `do` where it stands, as long as the text stays short and true."""

from typing import TypeAlias

from abdsl.analysis.calls import lines_through, unfolded_lengths
from abdsl.analysis.constants import constant, with_arguments
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Letters: TypeAlias = tuple[tuple[n.Parameter, n.Expr], ...]
"""Letters that stand for amounts, each with the amount."""

_MOST_LINES = 40
_MOST_NODES_IN_AN_ARGUMENT = 9
_STEADY = (n.Number, n.Parameter, n.Name, n.Arithmetic, n.Negative)


def letter(span: Span, index: int) -> n.Parameter:
    """The letter that stands for a number: X, Y, Z, X2 and so on."""
    text = "XYZ"[index % 3] + (str(index // 3 + 1) if index >= 3 else "")
    return n.Parameter(span, n.Name(span, text.lower(), text=text), index)


class Unfolder:
    """Replaces calls by the lines of their effect.

    Only short effects are unfolded, since thirty that each call the next twice make a billion
    lines. The others are cited by name and spelt out once.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def unfolded(self, block: n.Block) -> n.Block:
        """`block` without the calls that its own lines can replace. Inner blocks keep theirs."""
        lines: list[n.Effect] = []
        for line in block:
            if isinstance(line, n.Do) and self.is_short(line):
                letters, body = self.opened(line, 0)
                has_names = letters or any(isinstance(each, n.Let) for each in body)
                lines.extend((line,) if has_names else self.unfolded(body))
            else:
                lines.append(line)
        return tuple(lines)

    def is_short(self, call: n.Do) -> bool:
        """Whether the effect, with all that it calls, is short enough to spell out in place."""
        return unfolded_lengths(self._catalog).get(call.effect.key, _MOST_LINES + 1) <= _MOST_LINES

    def opened(self, call: n.Do, taken: int) -> tuple[Letters, n.Block]:
        """The lines of an effect with the arguments of `call` put in, after `taken` letters.

        An argument is worked out once, before the effect runs. So one that the effect could change,
        such as `coins`, is not repeated in its lines but named by a letter.
        """
        body = self._catalog.effects[call.effect.key].body
        letters: list[tuple[n.Parameter, n.Expr]] = []
        arguments: list[n.Expr] = []
        for argument in call.arguments:
            if (value := constant(argument)) is not None:
                arguments.append(n.Number(argument.span, value))
            elif self._can_be_repeated(argument, body):
                arguments.append(argument)
            else:
                letters.append((letter(argument.span, taken + len(letters)), argument))
                arguments.append(letters[-1][0])
        return tuple(letters), with_arguments(body, arguments)

    def _can_be_repeated(self, argument: n.Expr, body: n.Block) -> bool:
        nodes = list(n.walk(argument))
        if len(nodes) > _MOST_NODES_IN_AN_ARGUMENT:
            return False
        if len(body) == 1 and isinstance(body[0], n.Gain | n.Lose):
            return True
        lines: list[n.Node] = list(lines_through(self._catalog, body))
        return all(_is_steady(node, lines) for node in nodes)


def _is_steady(node: n.Node, lines: list[n.Node]) -> bool:
    """Whether `node` means the same at each of these lines as it did before them."""
    if isinstance(node, n.Variable):
        return not any(line.binds for line in lines)
    if isinstance(node, n.Measure) and node.what == "round":
        return not any(b.runs in ("later", "as abilities") for line in lines for b in line.blocks)
    return isinstance(node, _STEADY) or (isinstance(node, n.Measure) and node.what == "players")
