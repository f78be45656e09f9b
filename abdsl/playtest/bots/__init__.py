"""Players that need no person. They know no card by name, and see only what a player sees."""

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import closest, listed
from abdsl.engine.game import Bot
from abdsl.playtest.bots.aimless import RandomBot

__all__ = ["BOT_NAMES", "Bot", "make_bot"]

BOT_NAMES = ("random", "greedy", "search", "explorer", "builder", "harvester")


def make_bot(name: str, seed: int = 0) -> Bot:
    """The bot of that name. Raises `UsageError` for a name that is not known."""
    kind = name.partition(":")[0]
    if kind not in BOT_NAMES:
        near = closest(kind, BOT_NAMES)
        hint = f"did you mean `{near}`?" if near else f"the bots are {listed(BOT_NAMES, 'and')}"
        raise UsageError(f"there is no bot named `{kind}`; {hint}")
    return RandomBot(seed)
