"""The paragraph numbers of an export: those that it prints are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .export_shared import warn
from .shared import say

if TYPE_CHECKING:
    from abdsl.diagnostics.model import Diagnostic
    from abdsl.export.stories.numbering import Numbers
    from abdsl.packs.catalog import Catalog


@contextmanager
def numbered(catalog: "Catalog") -> Iterator["Numbers"]:
    """The numbers for an export that is made and written inside the `with`.

    The named packs' are stored at once, and a required pack's only if some were printed.
    """
    from abdsl.export.stories.numbering import paragraph_numbers, store_printed
    from abdsl.packs.disk import shown

    numbers = paragraph_numbers(catalog)
    warn(numbers.warnings, catalog)
    yield numbers
    warnings: list[Diagnostic] = []
    for pack, path in store_printed(numbers, warnings):
        why = f"this export prints paragraph numbers of `{pack.manifest.name}`"
        say(f"note: {why}, so they are kept in {shown(path)}", log=True)
    warn(warnings, catalog)
