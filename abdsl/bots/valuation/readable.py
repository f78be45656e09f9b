"""Which lines a bot can judge by reading them, and need not try."""

from abdsl.analysis.constants import constant
from abdsl.bots.valuation.line_readers import READERS
from abdsl.syntax import nodes as n


def plain_gains(line: n.Effect) -> list[tuple[str, int]]:
    """The items of a `gain` line that leaves nothing to work out or to pick; otherwise none."""
    gains = []
    for share in line.items if isinstance(line, n.Gain) else ():
        if not isinstance(share, n.Quantity) or share.item.name.key in ("good", "that"):
            return []
        if share.amount is None or (amount := constant(share.amount)) is None:
            return []
        gains.append((share.item.name.key, max(amount, 0)))
    return gains


def is_plain(target: n.Target | n.Selector) -> bool:
    """Whether a target is one's own, and is told by its printed traits and its area alone."""
    selector = target.selector if isinstance(target, n.Some) else target
    if isinstance(selector, n.Selector):
        return selector.where == "owned" and not (
            selector.whose or selector.filters or selector.deck
        )
    return isinstance(selector, n.NamedCard | n.Pronoun)


def is_readable(line: n.Effect, in_play: bool) -> bool:
    """Whether reading does justice to a line, leaving aside the blocks below it."""
    match line:
        case n.ForEach() | n.PickRival() | n.Transfer():
            return not in_play  # what rivals have and will answer is there to be seen
        case n.Shift():
            return is_plain(line.target) and not (in_play and isinstance(line.target, n.Pronoun))
        case n.MoveTokens():
            is_resource = "." in line.tokens.item.name.key
            return not in_play and is_resource and not line.own and is_plain(line.target)
        case n.Recruit():
            return not in_play or (is_plain(line.selector) and not (line.less or line.dearest))
        case n.Harvest():
            return not in_play or line.source is None
        case n.ChangeDice() | n.Prevent():
            return not in_play
    return type(line) in READERS
