"""Packs held in memory: all that is needed to build a catalog, in a form that pickles."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.manifest import BASE, Manifest, namespace
from abdsl.packs.rules import default_rules


@dataclass(frozen=True)
class Pack:
    """One pack's manifest and text."""

    manifest: Manifest
    files: Mapping[str, str]
    """The text of each `.abd` file, by its path as it is shown in diagnostics."""
    requires: tuple[str, ...] = ()
    """The `id` of each pack that it requires directly."""
    root: Path | None = None
    """Its folder, or for a lone file the folder around it. `None` if it is not on disk."""
    manifest_text: str | None = None
    """`None` for a lone file or a folder without a manifest."""
    lone_file: bool = False

    @property
    def id(self) -> str:
        """Its name as it stands in keys: `my_pack` for `My-Pack`."""
        return namespace(self.manifest.name)


@dataclass(frozen=True)
class Sources:
    """The packs of one game, required ones first."""

    packs: tuple[Pack, ...]
    named: tuple[str, ...]
    """The ids of the packs that were asked for, as against those that they only require."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """Faults met while reading."""
    rules: Mapping[str, Any] = field(default_factory=default_rules)
    """The rules file, before any pack's overrides."""

    def __getitem__(self, pack_id: str) -> Pack:
        return next(pack for pack in self.packs if pack.id == pack_id)

    def scope(self, pack_id: str) -> tuple[str, ...]:
        """Where a pack looks for a name: itself, then all that it requires, with `base` last."""
        requires = {pack.id: pack.requires for pack in self.packs}
        found = [pack_id]
        for each in found:
            found.extend(other for other in requires[each] if other not in found)
        return tuple(sorted(found, key=lambda each: each == BASE != pack_id))

    def only(self, pack_ids: Iterable[str]) -> "Sources":
        """These packs and what they require, as if nothing else had been named."""
        named = tuple(pack_ids)
        kept = {each for pack_id in named for each in self.scope(pack_id)}
        return replace(self, packs=tuple(p for p in self.packs if p.id in kept), named=named)

    def texts(self, pack_ids: Collection[str] | None = None) -> dict[str, str]:
        """The text of the files and manifests of these packs, or of all, by path."""
        packs = [pack for pack in self.packs if pack_ids is None or pack.id in pack_ids]
        texts = {path: text for pack in packs for path, text in pack.files.items()}
        for pack in packs:
            if pack.manifest_text is not None:
                texts[pack.manifest.document.file] = pack.manifest_text
        return texts
