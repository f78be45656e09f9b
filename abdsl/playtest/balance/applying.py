"""Writing the new costs of a study into the source."""

from pathlib import Path
from typing import NamedTuple

from abdsl.diagnostics.model import UsageError
from abdsl.packs.catalog import Catalog
from abdsl.packs.outputs import write_source
from abdsl.packs.sources import Sources
from abdsl.playtest.balance.findings import Finding, Study
from abdsl.syntax import nodes as n
from abdsl.syntax.editing import SourceEditor


class Edit(NamedTuple):
    """A card that gets its `new_cost`, and the declaration or `change` that has the last word."""

    card: Finding
    declaration: n.Declaration


def edits(study: Study, catalog: Catalog) -> list[Edit]:
    """One for each card that is strong or weak and has a price."""
    last = {
        declaration.name.key: declaration
        for pack in catalog.sources.packs
        for file in (catalog.files[pack.id] if pack.id in catalog.sources.named else ())
        for declaration in file.declarations
        if declaration.name is not None
    }
    return [Edit(card, last[card.key]) for card in study.cards if card.new_cost is not None]


def apply(changes: list[Edit], measured: Sources, now: Sources) -> None:
    """Write them all, or raise `UsageError` if a file is no longer as it was measured."""
    texts, editors = measured.texts(), dict[str, SourceEditor]()
    for card, declaration in changes:
        file = declaration.span.file
        if now.texts().get(file) != texts[file]:
            raise UsageError(f"`{file}` was changed during the games, so no cost was written")
        editor = editors.setdefault(file, SourceEditor(texts[file]))
        editor.set_coins(card.id, card.new_cost or 0)
    for file, editor in editors.items():
        write_source(Path(file), editor.text)
