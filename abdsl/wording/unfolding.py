"""Spelling out `do` where it stands, as long as the text stays short and true."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Passage
from abdsl.syntax import nodes as n

Letters: TypeAlias = tuple[tuple[n.Parameter, n.Expr], ...]
"""Letters that stand for amounts, each with the amount."""

_MOST_LINES = 40
_MOST_NODES_IN_AN_ARGUMENT = 9
_STEADY = (n.Number, n.Parameter, n.Name, n.Arithmetic, n.Negative)


def constant(amount: n.Expr) -> int | None:
    """The value of an amount that is the same in every game."""
    match amount:
        case n.Number():
            return amount.value
        case n.Negative():
            value = constant(amount.operand)
            return None if value is None else -value
        case n.Arithmetic():
            left, right = constant(amount.left), constant(amount.right)
            return None if left is None or right is None else _apply(amount.operator, left, right)
        case n.Per():
            each, count = constant(amount.amount), constant(amount.count)
            if each is None or count is None:
                return None
            return _apply("*", each, _apply("/", count, amount.every))
        case _:
            return None


def _apply(operator: str, left: int, right: int) -> int:
    value = {
        "+": left + right,
        "-": left - right,
        "*": left * right,
        "/": left // right if right else 0,
        "min": min(left, right),
        "max": max(left, right),
    }[operator]
    return max(-limits.HELD_NUMBER, min(limits.HELD_NUMBER, value))


def letter(span: Span, index: int) -> n.Parameter:
    """The letter that stands for a number: X, Y, Z, X2 and so on."""
    text = "XYZ"[index % 3] + (str(index // 3 + 1) if index >= 3 else "")
    return n.Parameter(span, n.Name(span, text.lower(), text=text), index)


class Unfolder:
    """Replaces calls by the lines of their effect.

    Only short effects are unfolded, since thirty that each call the next twice make a billion
    lines. The others are cited by name and spelt out once.
    """

    def __init__(self, effects: Mapping[str, Passage]) -> None:
        self._effects = effects
        self._lengths: dict[str, int] = {}

    def unfolded(self, block: n.Block) -> n.Block:
        """`block` without the calls that its own lines can replace. Inner blocks keep theirs."""
        lines: list[n.Effect] = []
        for line in block:
            if isinstance(line, n.Do) and self.is_short(line):
                letters, body = self.opened(line, 0)
                lines.extend((line,) if letters else self.unfolded(body))
            else:
                lines.append(line)
        return tuple(lines)

    def is_short(self, call: n.Do) -> bool:
        """Whether the effect, with all that it calls, is short enough to spell out in place."""
        return self._length(call.effect.key, 0) <= _MOST_LINES

    def opened(self, call: n.Do, taken: int) -> tuple[Letters, n.Block]:
        """The lines of an effect with the arguments of `call` put in, after `taken` letters.

        An argument is worked out once, before the effect runs. So one that the effect could change,
        such as `coins`, is not repeated in its lines but named by a letter.
        """
        body = self._effects[call.effect.key].body
        at_once = len(body) == 1 and isinstance(body[0], n.Gain | n.Lose)
        letters: list[tuple[n.Parameter, n.Expr]] = []
        arguments: list[n.Expr] = []
        for argument in call.arguments:
            if (value := constant(argument)) is not None:
                arguments.append(n.Number(argument.span, value))
            elif _can_be_repeated(argument, at_once):
                arguments.append(argument)
            else:
                letters.append((letter(argument.span, taken + len(letters)), argument))
                arguments.append(letters[-1][0])
        return tuple(letters), with_arguments(body, arguments)

    def _length(self, key: str, depth: int) -> int:
        # Content with errors may call what is missing, or itself.
        if key not in self._effects or depth > limits.DO_DEPTH:
            return _MOST_LINES + 1
        if key not in self._lengths:
            self._lengths[key] = _MOST_LINES + 1
            self._lengths[key] = sum(
                self._length(line.effect.key, depth + 1) if isinstance(line, n.Do) else 1
                for line in n.lines_in(self._effects[key].body)
            )
        return self._lengths[key]


def _can_be_repeated(argument: n.Expr, at_once: bool) -> bool:
    nodes = list(n.walk(argument))
    return len(nodes) <= _MOST_NODES_IN_AN_ARGUMENT and (at_once or all(map(_is_steady, nodes)))


def _is_steady(node: n.Node) -> bool:
    is_fixed_measure = isinstance(node, n.Measure) and node.what in ("round", "players")
    return is_fixed_measure or isinstance(node, _STEADY)


def with_arguments(block: n.Block, arguments: Sequence[n.Expr]) -> n.Block:
    """`block` with each parameter replaced by its argument."""

    def swapped(value: Any) -> Any:
        if isinstance(value, n.Parameter):
            return arguments[value.index] if value.index < len(arguments) else value
        if isinstance(value, n.Node) and not isinstance(value, n.Name):
            return n.rebuilt(value, {field: swapped(each) for field, each in vars(value).items()})
        return tuple(map(swapped, value)) if type(value) is tuple else value

    return swapped(block) if arguments else block
