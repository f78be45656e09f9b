"""Records as files: one JSON document, which docs/reference/records.md describes."""

import hashlib
import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from abdsl.diagnostics import limits
from abdsl.packs.sources import Sources
from abdsl.records.journal import MOST_STARS, Journal, Note, Rating, Undo
from abdsl.records.layout import Layout, MapOf, OrNull, between, check, misshapen
from abdsl.records.record import Damage, Draws, Record, RecordError
from abdsl.records.record_packs import packs_as_json, sources_from_json

FORMAT = "abdsl record"
VERSION = 2

_MOST_BYTES = 256 * limits.MIB
_OPENING_BYTES = 200
_MOVE = re.compile(r"p[1-9] ")
_COUNT = between(0, limits.HELD_NUMBER)

_ADDED_IN_VERSION_2: dict[str, Any] = {
    "edition": 1,
    "first": 1,
    "carried": None,
    "id": "",
    "names": [],
    "started": None,
    "seconds": None,
    "notes": [],
    "ratings": [],
    "undos": [],
}
"""Each key with the value that it had in effect before it existed."""


def _layout(seat: Layout) -> Layout:
    return {
        "seed": int,
        "scenario": OrNull({"pack": str, "name": str}),
        "edition": between(1, limits.HELD_NUMBER),
        "first": seat,
        "carried": OrNull(dict),
        "totals": OrNull([int]),
        "id": str,
        "names": [str],
        "started": OrNull(str),
        "seconds": OrNull(_COUNT),
        "notes": [{"seat": seat, "move": _COUNT, "text": str, "about": str}],
        "ratings": [{"seat": seat, "stars": between(1, MOST_STARS)}],
        "undos": [{"seat": seat, "move": _COUNT, "taken_back": str, "about": str}],
        "moves": [lambda move: type(move) is str and bool(_MOVE.match(move))],
        "dice": MapOf([between(1, 6)]),
        "piles": MapOf([str]),
        "checksum": str,
        "rules": dict,
        "packs": [
            {
                "name": str,
                "named": bool,
                "requires": [str],
                "manifest": OrNull(str),
                "files": MapOf(str),
            }
        ],
    }


class Writer:
    """Turns the records of one set of packs into text. The packs are encoded only once."""

    def __init__(self, sources: Sources) -> None:
        content = {"rules": dict(sources.rules), "packs": packs_as_json(sources)}
        self.checksum = _checksum(content)
        whole = json.dumps({"checksum": self.checksum, **content}, ensure_ascii=False, indent=1)
        self._tail = whole.removeprefix("{") + "\n"

    def text(self, record: Record) -> str:
        """The file's content. What a person may want to read comes first."""
        journal, named = record.journal, record.scenario
        head = {
            "format": FORMAT,
            "version": VERSION,
            "id": journal.id,
            "seats": record.seats,
            "names": journal.names,
            "seed": record.seed,
            "scenario": named and dict(zip(("pack", "name"), named, strict=True)),
            "edition": record.edition,
            "first": record.first,
            "carried": record.carried,
            "started": journal.started,
            "seconds": None if journal.seconds is None else round(journal.seconds),
            "totals": record.totals,
        }
        lists = {
            "ratings": [_flat(asdict(each)) for each in journal.ratings],
            "notes": [_flat(asdict(each)) for each in journal.notes],
            "undos": [_flat(asdict(each)) for each in journal.undos],
            "moves": [_flat(f"p{seat} {move}") for seat, move in record.moves],
        }
        fields = {key: _flat(value) for key, value in head.items()}
        fields |= {key: "[" + ",\n  ".join(lines) + "]" for key, lines in lists.items()}
        fields |= {"dice": _flat(record.draws.dice), "piles": _flat(record.draws.piles)}
        return "{" + "".join(f'\n "{key}": {value},' for key, value in fields.items()) + self._tail


_flat = json.JSONEncoder(ensure_ascii=False).encode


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
        return parse_record(stream.read(_MOST_BYTES + 1), str(path))


def parse_record(content: str | bytes, name: str) -> Record:
    """The record in a file's content, of any version. Raises `RecordError`, which says `name`."""
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    foreign = RecordError(f"`{name}` is not a game record; `abdsl play --record FILE` writes one")
    if len(data) > _MOST_BYTES:
        raise RecordError(f"`{name}` is past the limit of {_MOST_BYTES // limits.MIB} MiB")
    try:
        # A record has no fractions. Read as text, none can pass for a whole number.
        document = json.loads(data, parse_float=str, parse_constant=str)
        _flat(document).encode()  # JSON can hold halves of characters, which are not text
    except (ValueError, RecursionError) as error:
        if not _opens_as_record(data):
            raise foreign from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise damaged(name, f"it is cut short or garbled{where}") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged(name, "it has no version number")
    if version > VERSION:
        raise too_new(name, f"a record of version {version}", f"version {VERSION}")
    try:
        return _record(document | _ADDED_IN_VERSION_2 if version == 1 else document)
    except Damage as damage:
        raise damaged(name, str(damage)) from None


def damaged(name: object, why: str) -> RecordError:
    """The error for a record that cannot be played."""
    return RecordError(f"the record `{name}` is damaged: {why}")


def too_new(name: object, what: str, known: str) -> RecordError:
    """The error for a record from a later release."""
    return RecordError(
        f"`{name}` is {what}, and this abdsl reads up to {known}; install a newer one"
    )


def _record(document: dict[str, Any]) -> Record:
    check(document, {"seats": [str]})
    if not document["seats"]:
        raise misshapen("seats")
    check(document, _layout(seat=between(1, len(document["seats"]))))
    if not document["packs"]:
        raise misshapen("packs")
    # One more than a game may have: the move that broke that limit is recorded too.
    if len(document["moves"]) > limits.DECISIONS_PER_GAME + 1:
        raise misshapen("moves")
    content = {key: document[key] for key in ("rules", "packs")}
    if _checksum(content) != document["checksum"]:
        raise Damage("its packs or rules are not those that were saved")
    scenario, totals = document["scenario"], document["totals"]
    return Record(
        sources=sources_from_json(**content),
        checksum=document["checksum"],
        seats=tuple(document["seats"]),
        seed=document["seed"],
        scenario=scenario and (scenario["pack"], scenario["name"]),
        edition=document["edition"],
        first=document["first"],
        carried=document["carried"],
        draws=Draws(document["piles"], document["dice"]),
        moves=tuple((int(move[1]), move[3:]) for move in document["moves"]),
        totals=None if totals is None else tuple(totals),
        journal=_journal(document),
    )


def _journal(document: dict[str, Any]) -> Journal:
    journal = Journal(
        id=document["id"],
        names=tuple(document["names"]),
        started=document["started"],
        seconds=document["seconds"],
        notes=[Note(d["seat"], d["move"], d["text"], d["about"]) for d in document["notes"]],
        ratings=[Rating(d["seat"], d["stars"]) for d in document["ratings"]],
        undos=[Undo(d["seat"], d["move"], d["taken_back"], d["about"]) for d in document["undos"]],
    )
    journal.cut_back(len(document["moves"]))  # moves may have been deleted by hand
    return journal
