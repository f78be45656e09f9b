"""Write, check, play, balance and print expansions for Above and Below.

The names here, with the members that docs/reference/api.md lists, are the whole public API.
Everything else in the package may change in any release. They are imported on first use, so that
the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from abdsl.bots import make_bot
    from abdsl.checks.validation import Report
    from abdsl.diagnostics.model import AbdslError, ContentError, Diagnostic, UsageError
    from abdsl.engine.decisions.machine import IllegalMove
    from abdsl.engine.game import Bot, Game
    from abdsl.engine.rules.scoring import Result
    from abdsl.engine.state.steps import Step
    from abdsl.engine.view import View
    from abdsl.packs.catalog import Catalog
    from abdsl.packs.discovery import PathLike

__all__ = [
    "AbdslError",
    "Bot",
    "Catalog",
    "ContentError",
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Report",
    "Result",
    "Step",
    "UsageError",
    "View",
    "load",
    "make_bot",
    "validate",
]

_HOMES = {
    "checks.validation": ("Report",),
    "diagnostics.model": ("AbdslError", "ContentError", "Diagnostic", "UsageError"),
    "engine.game": ("Bot", "Game"),
    "engine.decisions.machine": ("IllegalMove",),
    "engine.rules.scoring": ("Result",),
    "engine.state.steps": ("Step",),
    "engine.view": ("View",),
    "packs.catalog": ("Catalog",),
    "bots": ("make_bot",),
}


def validate(*paths: "PathLike") -> "Report":
    """Check packs: folders, lone `.abd` files or names of bundled packs.

    Faults in the content are in the report. A path that is no pack raises `UsageError`.
    """
    from abdsl.checks import validation

    return validation.validate(paths)


def load(*paths: "PathLike") -> "Catalog":
    """The content of packs, ready to play. Raises `ContentError` if `validate` finds an error."""
    return validate(*paths).sound_catalog()


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            found = globals()[name] = getattr(import_module(f"abdsl.{home}"), name)
            return found
    raise AttributeError(f"module 'abdsl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
