"""Which lines can stand in the block below a line."""

from collections.abc import Iterator

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import CAVE_KINDS, PROSE_KINDS
from abdsl.syntax.tables import Start

_START_BELOW: dict[str, Start] = {
    "paragraph": "effect",
    "effect": "effect",
    "scenario": "script",
    "goal": "condition",
}
_NEEDS_A_BLOCK = frozenset({*_START_BELOW, *CAVE_KINDS, *PROSE_KINDS})


def start_of_block(line: n.Node) -> Start:
    """The rule of the grammar by which the lines of its block are read."""
    match line:
        case n.Declaration():
            return _START_BELOW.get(line.kind, "property")
        case n.Roll():
            return "roll_case"
        case n.Faces():
            return "face_target"
    holds_abilities = any(inner.runs == "as abilities" for inner in line.blocks)
    return "property" if holds_abilities else "effect"


def may_be_empty(line: n.Node) -> bool:
    """Whether the line needs no block, with or without a colon."""
    return isinstance(line, n.Declaration) and line.kind not in _NEEDS_A_BLOCK


def check_block(opener: n.Node, body: tuple[n.Node, ...]) -> Iterator[Diagnostic]:
    """The lines of a block that the grammar lets through, but that cannot stand below `opener`."""
    kind = opener.kind if isinstance(opener, n.Declaration) else ""
    is_effects = start_of_block(opener) == "effect"
    for at, line in enumerate(body):
        if is_effects:
            if not isinstance(line, n.TextProperty) or (kind == "paragraph" and at == 0):
                continue
            message = "a picture cannot go here"
            help = "`art` goes on a card, a cave or a deck, or is the first line of a paragraph"
        elif kind in PROSE_KINDS and not isinstance(line, n.Prose):
            message, help = "only prose can go here", "start each line with `>`"
        elif isinstance(opener, n.Lasting) and not isinstance(line, n.Ability):
            message = "only abilities can go here"
            help = "this block holds lines such as `beds 1` or `when you labor: gain 1 coin`"
        elif isinstance(opener, n.Grant) and not _can_be_gained(line):
            message = "a card cannot gain this"
            help = "it can gain abilities, `skills`, `tags` and `lanterns`"
        else:
            continue
        yield Diagnostic(Code.MISPLACED_LINE, message, line.span, help)


def _can_be_gained(line: n.Node) -> bool:
    is_plural = isinstance(line, n.NamesProperty) and line.what == "plural"
    return isinstance(line, n.Granted) and not is_plural
