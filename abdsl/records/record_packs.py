"""The packs and rules inside a record. They come from a stranger, so every limit applies."""

import json
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import ContentError
from abdsl.packs.manifest import MANIFEST, implied_manifest, read_manifest
from abdsl.packs.rules import default_rules
from abdsl.packs.schema import schema_faults
from abdsl.packs.sources import Pack, Sources
from abdsl.packs.yamlfile import read_yaml
from abdsl.records.record import Damage


def packs_as_json(sources: Sources) -> list[dict[str, Any]]:
    """The packs, required ones first, with no path that tells where they were on disk."""
    return [
        {
            "name": pack.manifest.name,
            "named": pack.id in sources.named,
            "requires": list(pack.requires),
            "manifest": pack.manifest_text,
            "files": _files(pack),
        }
        for pack in sources.packs
    ]


def _files(pack: Pack) -> dict[str, str]:
    root = PurePath(pack.root or pack.id)
    files: dict[str, str] = {}
    for shown, text in pack.files.items():
        path = PurePath(shown)
        name = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
        while name in files:  # names that differ only in bytes that are not text
            name = f"_{name}"
        files[name] = text
    return files


def sources_from_json(packs: list[dict[str, Any]], rules: Mapping[str, Any]) -> Sources:
    """Sources from data of the right shape. They have no folder, so nothing is read from disk."""
    if len(packs) > limits.PACKS:
        raise Damage(f"it is past the limit of {limits.PACKS} packs")
    found: dict[str, Pack] = {}
    named = []
    for data in packs:
        pack = _pack(data)
        if pack.id in found:
            raise Damage(f"it holds the pack `{pack.id}` twice")
        if missing := [each for each in pack.requires if each not in found]:
            raise Damage(f"it lacks the pack `{missing[0]}`, which `{pack.id}` requires")
        found[pack.id] = pack
        if data["named"]:
            named.append(pack.id)
    return Sources(tuple(found.values()), tuple(named), rules=_rules(rules))


def _pack(data: dict[str, Any]) -> Pack:
    name, text, files = data["name"], data["manifest"], data["files"]
    sizes = [len(each.encode()) for each in files.values()]
    bounds = (
        (len(sizes), limits.PACK_FILES, "files"),
        (max(sizes, default=0), limits.FILE_BYTES, "bytes in a file"),
        (sum(sizes), limits.PACK_BYTES, "bytes of source"),
        (len((text or "").encode()), limits.MANIFEST_BYTES, "bytes in a manifest"),
    )
    for size, most, what in bounds:
        if size > most:
            raise Damage(f"its pack `{name}` is past the limit of {most:,} {what}")
    manifest = implied_manifest(name, name)
    folder = Pack(manifest, {}).id
    if text is not None:
        manifest = read_manifest(text, f"{folder}/{MANIFEST}", name)
    texts = {f"{folder}/{path}": each for path, each in files.items()}
    return Pack(manifest, texts, tuple(data["requires"]), None, text)


def _rules(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The record's rules, with today's default for each key that is newer than it."""
    # As YAML, of which JSON is a part, so that faults are worded as those of a manifest are.
    text = json.dumps({**default_rules(), **stored}, ensure_ascii=False)
    if len(text) > limits.MANIFEST_BYTES:
        raise Damage(f"its rules are past the limit of {limits.MANIFEST_BYTES:,} bytes")
    try:
        document = read_yaml(text, "rules", lambda path: path[:1] != ("starting_order",))
        faults = [*document.diagnostics, *schema_faults(document, "rules")]
    except ContentError as error:
        faults = list(error.diagnostics)
    if faults:
        raise Damage(f"in its rules, {faults[0].message}")
    data: dict[str, Any] = document.data
    return data
