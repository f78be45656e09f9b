"""Players that need no person. They know no card by name, and see only what a player sees."""

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.random_bot import RandomBot
from abdsl.bots.search import DEFAULT_BUDGET, SearchBot
from abdsl.bots.valuation.weights import STYLES
from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import closest, listed
from abdsl.engine.game import Bot

__all__ = ["BOT_NAMES", "Bot", "make_bot"]

BOT_NAMES = ("random", "greedy", "search", "explorer", "builder", "harvester")

_LARGEST_BUDGET = 10_000_000


def make_bot(name: str, seed: int = 0) -> Bot:
    """The bot of that name. Raises `UsageError` for a name or a setting that is not known.

    Settings follow colons: `blind` for a bot that has not read the book, and for `search` a
    number of imagined moves, as in `search:blind:5000`.
    """
    kind, *settings = name.split(":")
    if kind not in BOT_NAMES:
        near = closest(kind, BOT_NAMES)
        hint = f"did you mean `{near}`?" if near else f"the bots are {listed(BOT_NAMES, 'and')}"
        raise UsageError(f"there is no bot named `{kind}`; {hint}")
    budget = DEFAULT_BUDGET
    for setting in settings:
        if kind == "search" and setting.isascii() and setting.isdigit():
            if len(setting) > 8 or not 0 < (budget := int(setting)) <= _LARGEST_BUDGET:
                raise UsageError(f"a search budget is from 1 to {_LARGEST_BUDGET:,} moves")
        elif setting != "blind":
            known = "`blind` and a number of moves" if kind == "search" else "only `blind`"
            raise UsageError(f"`{kind}` has no setting `{setting}`; it takes {known}")
    if kind == "random":
        return RandomBot(seed)
    if kind == "search":
        return SearchBot(seed, budget, "blind" in settings)
    return GreedyBot(STYLES[kind], "blind" in settings)
