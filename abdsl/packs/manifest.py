"""pack.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span
from abdsl.packs.schema import schema_faults
from abdsl.packs.yamlfile import Document, KeyPath, read_yaml
from abdsl.syntax.vocabulary import fold

MANIFEST = "pack.yaml"
BASE = "base"
LANGUAGE_VERSION = 2


@dataclass(frozen=True)
class Manifest:
    """What a pack says about itself. With `diagnostics`, it holds only what could be read."""

    name: str
    document: Document
    version: str | None = None
    title: str | None = None
    authors: tuple[str, ...] = ()
    license: str | None = None
    description: str | None = None
    requires: tuple[str, ...] = ()
    rules: Mapping[str, Any] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = ()
    language: int = 1
    """From version 2, prose, `text` and `reminder` have markup."""

    def span_of(self, *path: str | int) -> Span:
        """Where a value stands in the manifest, or else the top of the file."""
        return self.document.span_of(*path)


def namespace(name: str) -> str:
    """A pack's name as it is written in front of an id."""
    return "".join(each if f"_{each}".isidentifier() else "_" for each in fold(name))


def implied_manifest(name: str, file: str) -> Manifest:
    """The manifest of a pack that has none."""
    return Manifest(name, Document(file), requires=_default_requires(name))


def read_manifest(text: str, file: str, folder_name: str) -> Manifest:
    """Read a manifest. Its faults are in the result, so that the pack's files are checked too."""
    try:
        document = read_yaml(text, file, _is_numeric)
    except ContentError as error:
        requires = _default_requires(folder_name)
        return Manifest(
            folder_name, Document(file), requires=requires, diagnostics=error.diagnostics
        )
    if isinstance(document.data or {}, dict):
        document.data = {k: v for k, v in (document.data or {}).items() if v is not None}
    problems = schema_faults(document, "pack")
    data = document.data if isinstance(document.data, dict) else {}
    name = _text(data, "name") or folder_name
    language = data.get("language")
    if isinstance(language, int) and language > LANGUAGE_VERSION:
        message = f"this pack is written in version {language} of the language"
        help = f"this abdsl reads up to version {LANGUAGE_VERSION}; install a newer one"
        problems = [Diagnostic(Code.MANIFEST, message, document.span_of("language"), help)]
    return Manifest(
        name=name,
        document=document,
        version=_text(data, "version"),
        title=_text(data, "title"),
        authors=_texts(data.get("authors", [])),
        license=_text(data, "license"),
        description=_text(data, "description"),
        requires=_texts(data["requires"]) if "requires" in data else _default_requires(name),
        rules={} if problems else data.get("rules", {}),
        diagnostics=(*document.diagnostics, *problems),
        language=language if isinstance(language, int) and language >= 1 else 1,
    )


def _is_numeric(path: KeyPath) -> bool:
    return path[:1] in (("rules",), ("language",))


def _default_requires(name: str) -> tuple[str, ...]:
    return () if namespace(name) == BASE else (BASE,)


def _text(data: Mapping[str, Any], key: str) -> str | None:
    value = data.get(key)
    return value if isinstance(value, str) else None


def _texts(value: object) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    return tuple(each for each in values if isinstance(each, str))
