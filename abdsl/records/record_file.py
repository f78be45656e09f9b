"""Records as files: one JSON document, which docs/guide/playing.md describes."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

from abdsl.diagnostics import limits
from abdsl.packs.sources import Sources
from abdsl.records.record import Damage, Draws, Record, RecordError
from abdsl.records.record_packs import packs_as_json, sources_from_json

FORMAT = "abdsl record"
VERSION = 1

_MOST_BYTES = 256 * limits.MIB
_OPENING_BYTES = 200


def _list_of(item: dict[str, Any], **bounds: int) -> dict[str, Any]:
    return {"type": "array", "items": item, **bounds}


def _map_of(value: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": value}


def _fields(**fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields)}


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return {**schema, "type": [schema["type"], "null"]}


@cache
def _layout() -> Draft202012Validator:
    text, number = {"type": "string"}, {"type": "integer"}
    move = {**text, "pattern": r"\Ap[1-9] "}
    pack = _fields(
        name=text,
        named={"type": "boolean"},
        requires=_list_of(text),
        manifest=_or_null(text),
        files=_map_of(text),
    )
    return Draft202012Validator(
        _fields(
            seats=_list_of(text, minItems=1),
            seed=number,
            scenario=_or_null(_fields(pack=text, name=text)),
            totals=_or_null(_list_of(number)),
            # One more than a game may have: the move that broke that limit is recorded too.
            moves=_list_of(move, maxItems=limits.DECISIONS_PER_GAME + 1),
            dice=_map_of(_list_of({"enum": [1, 2, 3, 4, 5, 6]})),
            piles=_map_of(_list_of(text)),
            checksum=text,
            rules={"type": "object"},
            packs=_list_of(pack, minItems=1),
        )
    )


class Writer:
    """Turns the records of one set of packs into bytes. The packs are encoded only once."""

    def __init__(self, sources: Sources) -> None:
        content = {"rules": dict(sources.rules), "packs": packs_as_json(sources)}
        self._tail = _dumped({"checksum": _checksum(content), **content}).removeprefix(b"{")

    def encode(self, record: Record) -> bytes:
        """The file's content. What a person may want to read comes first."""
        scenario = record.scenario and dict(zip(("pack", "name"), record.scenario, strict=True))
        head = {"format": FORMAT, "version": VERSION, "seats": record.seats, "seed": record.seed}
        head |= {"scenario": scenario, "totals": record.totals}
        fields = {key: _flat(value) for key, value in head.items()}
        moves = json.dumps([f"p{s} {move}" for s, move in record.moves], **_ONE_A_LINE)
        fields |= {"moves": moves, "dice": _flat(record.draws.dice)}
        fields |= {"piles": _flat(record.draws.piles)}
        text = "{" + "".join(f'\n "{key}": {value},' for key, value in fields.items())
        return text.encode() + self._tail


# Separators, because `indent` would fall back on the encoder that is written in Python.
_ONE_A_LINE: dict[str, Any] = {"ensure_ascii": False, "separators": (",\n  ", ": ")}


def _flat(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _dumped(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode() + b"\n"


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def looks_like_record(path: Path) -> bool:
    """Whether a file begins as a record does, whatever state the rest of it is in."""
    with path.open("rb") as stream:
        return _opens_as_record(stream.read(_OPENING_BYTES))


def _opens_as_record(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data[:_OPENING_BYTES]


def read_record(path: Path) -> Record:
    """The record in a file. Raises `RecordError`, or `OSError` if the file cannot be read."""
    with path.open("rb") as stream:
        data = stream.read(_MOST_BYTES + 1)
    foreign = RecordError(f"`{path}` is not a game record; `abdsl play --record FILE` writes one")
    if len(data) > _MOST_BYTES:
        raise RecordError(f"`{path}` is past the limit of {_MOST_BYTES // limits.MIB} MiB")
    try:
        # A schema takes 1.0 for a whole number, so fractions are read as text, which it refuses.
        document = json.loads(data, parse_float=str, parse_constant=str)
        _flat(document).encode()  # JSON can hold halves of characters, which are not text
    except (ValueError, RecursionError) as error:
        if not _opens_as_record(data):
            raise foreign from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise damaged(path, f"it is cut short or garbled{where}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged(path, "it has no version number")
    if version > VERSION:
        raise RecordError(
            f"`{path}` is a record of version {version}, and this abdsl reads up to version "
            f"{VERSION}; install a newer one"
        )
    try:
        return _record(document)
    except Damage as damage:
        raise damaged(path, str(damage)) from None


def damaged(path: Path, why: str) -> RecordError:
    """The error for a record that cannot be played."""
    return RecordError(f"the record `{path}` is damaged: {why}")


def _record(document: dict[str, Any]) -> Record:
    for error in _layout().iter_errors(document):
        where = error.json_path.removeprefix("$").removeprefix(".")
        if error.validator == "required":
            instance: Any = error.instance
            wanted: Any = error.validator_value
            missing = next(key for key in wanted if key not in instance)
            raise Damage(f"`{'.'.join(filter(None, (where, missing)))}` is missing")
        raise Damage(f"`{where}` does not have the form that it should")
    content = {key: document[key] for key in ("rules", "packs")}
    if _checksum(content) != document["checksum"]:
        raise Damage("its packs or rules are not those that were saved")
    scenario, totals = document["scenario"], document["totals"]
    return Record(
        sources=sources_from_json(**content),
        seats=tuple(document["seats"]),
        seed=document["seed"],
        scenario=scenario and (scenario["pack"], scenario["name"]),
        draws=Draws(document["piles"], document["dice"]),
        moves=tuple((int(move[1]), move[3:]) for move in document["moves"]),
        totals=None if totals is None else tuple(totals),
    )
