"""Writes the page's shapes.d.ts from the Python that it describes. Run it after changing that."""

import types
import typing
from pathlib import Path

from abdsl.export.web import words
from abdsl.table import shapes
from abdsl.wording import Wording

FILE = Path(words.__file__).with_name("page") / "shapes.d.ts"
PLAIN = {str: "string", int: "number", bool: "boolean", type(None): "null"}


def written(hint):
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        return f"{written(inner[0])}[]"
    if origin is typing.Literal:
        return " | ".join(f'"{each}"' for each in inner)
    if origin in (types.UnionType, typing.Union):
        return " | ".join(map(written, inner))
    return PLAIN.get(hint) or hint.__name__


def interface(name, fields):
    return "".join([f"export interface {name} {{\n", *(f"  {x};\n" for x in fields), "}\n"])


def declarations(catalog):
    parts = [
        "// Written by tests/web/declarations.py. abdsl/table/shapes.py describes each field.\n",
        "export type Text = Part[];\nexport type Page = Section[];\n",
    ]
    for shape in filter(typing.is_typeddict, vars(shapes).values()):
        hints, optional = typing.get_type_hints(shape), shape.__optional_keys__
        fields = (f"{key}{'?' * (key in optional)}: {written(x)}" for key, x in hints.items())
        parts.append(interface(shape.__name__, fields))
    parts.append(interface("Words", (f"{key}: string" for key in words.words(Wording(catalog)))))
    return "\n".join(parts)


if __name__ == "__main__":
    import abdsl

    FILE.write_text(declarations(abdsl.load("base")), encoding="utf-8", newline="\n")
