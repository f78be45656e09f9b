"""Checking a YAML document against one of the JSON Schemas in rules/, in plain words.

The `jsonschema` library cannot be imported in a browser, where records are opened too, so the few
keywords that these schemas use are applied here. A test holds the two to the same verdicts.
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.diagnostics.suggest import closest, listed
from abdsl.packs.yamlfile import Document, KeyPath

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "string": ((str,), "text"),
    "array": ((list,), "a list such as `[a, b]`"),
    "object": ((dict,), "a set of `key: value` lines"),
}
_OF_SIZE = {"Items": list, "Length": str, "Properties": dict}
_NOT_DEMANDS = frozenset(
    {"$schema", "$id", "$ref", "title", "description", "default"}
    | {"items", "properties", "additionalProperties", "propertyNames", "required"}
)


@cache
def _schema(file: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(files("abdsl_rules").joinpath(file).read_bytes())
    return schema


def schema_faults(document: Document, schema: str) -> list[Diagnostic]:
    """Everything that the schema `pack` or `rules` has against the document."""
    return list(_faults(document.data, _schema(f"{schema}.schema.json"), (), document))


def _faults(
    value: Any, schema: dict[str, Any], path: KeyPath, document: Document
) -> Iterator[Diagnostic]:
    schema = _schema(schema["$ref"]) if "$ref" in schema else schema
    for code, demand in _unmet(value, schema):
        key = next((part for part in reversed(path) if str(part).isidentifier()), None)
        subject = "this file" if not path else f"`{key}`" if key == path[-1] else f"this in `{key}`"
        word = closest(str(value), map(str, schema.get("enum", ())))
        help = f"did you mean `{word}`?" if word else None
        span = document.span_of(*path)
        yield Diagnostic(code, f"{subject} {demand}", span, help, replacement=word)
    if type(value) is list:
        for at, item in enumerate(value):
            yield from _faults(item, schema.get("items", {}), (*path, at), document)
    elif type(value) is dict:
        yield from _faults_of_keys(value, schema, path, document)


def _faults_of_keys(
    mapping: dict[str, Any], schema: dict[str, Any], path: KeyPath, document: Document
) -> Iterator[Diagnostic]:
    known, names = schema.get("properties", {}), schema.get("propertyNames", {})
    for key in schema.get("required", ()):
        if key not in mapping and not any(closest(other, [key]) for other in mapping):
            yield Diagnostic(Code.MANIFEST, f"`{key}` is missing", Span.start_of(document.file))
    for key, value in mapping.items():
        span = document.keys.get((*path, key)) or document.span_of(*path)
        inner = known.get(key, schema.get("additionalProperties", {}))
        if any(_unmet(key, names)):
            yield Diagnostic(Code.MANIFEST, f"`{key}` should be {names['description']}", span)
        if inner is False:
            yield _unknown_key(key, list(known), span)
        elif inner:
            yield from _faults(value, inner, (*path, key), document)


def _unmet(value: Any, schema: dict[str, Any]) -> Iterator[tuple[Code, str]]:
    for keyword, bound in schema.items():
        if keyword not in _NOT_DEMANDS and (demand := _demand(keyword, bound, value)):
            yield Code.LIMIT if keyword.startswith("max") else Code.MANIFEST, demand


def _demand(keyword: str, bound: Any, value: Any) -> str | None:
    """What a keyword asks of a value that does not meet it."""
    is_number, is_sized = type(value) in (int, float), type(value) is _OF_SIZE.get(keyword[3:])
    match keyword:
        case "type":
            names = [bound] if isinstance(bound, str) else bound
            is_met = any(type(value) in _TYPES[name][0] for name in names)
            return None if is_met else f"should be {_TYPES[names[0]][1]}"
        case "enum":
            return None if value in bound else f"should be {listed([f'`{w}`' for w in bound])}"
        case "minimum":
            return f"should be at least {bound:,}" if is_number and value < bound else None
        case "maximum":
            return f"is past the limit of {bound:,}" if is_number and value > bound else None
        case "maxItems" | "maxLength":
            is_long = is_sized and len(value) > bound
            return f"is longer than the limit of {bound:,}" if is_long else None
        case "minItems" | "minLength" | "minProperties":
            return "cannot be empty" if is_sized and len(value) < bound else None
        case "uniqueItems":
            is_doubled = type(value) is list and len(set(map(repr, value))) < len(value)
            return "lists something twice" if is_doubled else None
        case "pattern":
            is_odd = type(value) is str and not re.search(bound, value)
            return "does not have the form that it should" if is_odd else None
    raise NotImplementedError(f"the schema keyword `{keyword}` is not applied")


def _unknown_key(key: str, known: list[str], span: Span) -> Diagnostic:
    word = closest(key, known)
    help = f"did you mean `{word}`?" if word else f"the keys are {', '.join(known)}"
    if "rules" in known and key in _schema("rules.schema.json")["properties"]:
        word, help = None, "it is a rule, so it goes below `rules:`, with an indent"
    return Diagnostic(Code.MANIFEST, f"there is no key `{key}`", span, help, replacement=word)
