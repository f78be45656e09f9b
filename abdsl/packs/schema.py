"""Checking a YAML document against one of the JSON Schemas in rules/, in plain words."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry, Resource

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.diagnostics.suggest import closest, listed
from abdsl.packs.yamlfile import Document

_TYPES = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "array": "a list such as `[a, b]`",
    "object": "a set of `key: value` lines",
}


@cache
def _validator(name: str) -> Draft202012Validator:
    schemas = {
        each: json.loads(files("abdsl_rules").joinpath(f"{each}.schema.json").read_bytes())
        for each in ("pack", "rules")
    }
    registry = [Resource.from_contents(schema) for schema in schemas.values()] @ Registry[Any]()
    return Draft202012Validator(schemas[name], registry=registry)


def schema_faults(document: Document, schema: str) -> list[Diagnostic]:
    """Everything that the schema `pack` or `rules` has against the document."""
    errors = _validator(schema).iter_errors(document.data)
    return [report for error in errors for report in _reports(error, document)]


def _reports(error: ValidationError, document: Document) -> Iterator[Diagnostic]:
    path = tuple(error.absolute_path)
    schema: Any = error.schema
    found: Any = error.instance
    bound: Any = error.validator_value
    if error.validator == "additionalProperties":
        for key in found.keys() - schema["properties"].keys():
            yield _unknown_key(key, list(schema["properties"]), document.keys[(*path, key)])
    elif error.validator == "required":
        for key in bound:
            if key not in found and not any(closest(other, [key]) for other in found):
                message = f"`{key}` is missing"
                yield Diagnostic(Code.MANIFEST, message, Span.start_of(document.file))
    elif "propertyNames" in error.schema_path:
        message = f"`{found}` should be {schema['description']}"
        yield Diagnostic(Code.MANIFEST, message, document.keys[(*path, found)])
    else:
        key = next((part for part in reversed(path) if str(part).isidentifier()), None)
        subject = "this file" if not path else f"`{key}`" if key == path[-1] else f"this in `{key}`"
        code, demand = _demand(str(error.validator), bound)
        word = closest(str(found), bound) if error.validator == "enum" else None
        help = f"did you mean `{word}`?" if word else None
        span = document.span_of(*path)
        yield Diagnostic(code, f"{subject} {demand}", span, help, replacement=word)


def _demand(keyword: str, bound: Any) -> tuple[Code, str]:
    match keyword:
        case "type":
            return (
                Code.MANIFEST,
                f"should be {_TYPES[bound if isinstance(bound, str) else bound[0]]}",
            )
        case "enum":
            return Code.MANIFEST, f"should be {listed([f'`{word}`' for word in bound])}"
        case "minimum":
            return Code.MANIFEST, f"should be at least {bound:,}"
        case "maximum":
            return Code.LIMIT, f"is past the limit of {bound:,}"
        case "maxItems" | "maxLength":
            return Code.LIMIT, f"is longer than the limit of {bound:,}"
        case "uniqueItems":
            return Code.MANIFEST, "lists something twice"
        case "minItems" | "minLength" | "minProperties":
            return Code.MANIFEST, "cannot be empty"
        case _:
            return Code.MANIFEST, "does not have the form that it should"


def _unknown_key(key: str, known: list[str], span: Span) -> Diagnostic:
    word = closest(key, known)
    help = f"did you mean `{word}`?" if word else f"the keys are {', '.join(known)}"
    rules: Any = _validator("rules").schema
    if "rules" in known and key in rules["properties"]:
        word, help = None, "it is a rule, so it goes below `rules:`, with an indent"
    return Diagnostic(Code.MANIFEST, f"there is no key `{key}`", span, help, replacement=word)
