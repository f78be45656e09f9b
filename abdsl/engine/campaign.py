"""What one game of a campaign hands to the next, as plain data that fits in JSON.

    {"chapter": 2, "shared": {KEY: 3}, "seats": [{"flags": [KEY], "resources": {KEY: 1}, "cards": [
        {"card": KEY, "flipped": false, "changes": [CHANGE]}]}]}

A CHANGE is `{"loses": "skills"}`, or the address of a `gains:` block with the numbers that it saw:
`{"in": KEY, "block": 0, "of": 1, "digest": "…", "arguments": [], "numbers": {}, "good": ""}`.
The next game is played with the packs as they are by then. A block is found again if it reads the
same, or else by its position, as long as its card or paragraph has as many such blocks as before.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.diagnostics.model import UsageError
from abdsl.engine.effects.time_effects import changing
from abdsl.engine.rules import moving, piles, village, whereabouts
from abdsl.engine.state.chance import fingerprint
from abdsl.engine.state.pieces import Change, Piece
from abdsl.engine.state.position import Context, Player, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Carried = Mapping[str, Any]

_MALFORMED = "what is carried over from the last game is not in the form that abdsl writes"


class LeftBehind(NamedTuple):
    """Something that cannot be carried over. `seat` is 0 for what is shared.

    For `gained`, `key` is the card that had gained it.
    """

    seat: int
    what: Literal["flag", "resource", "card", "gained"]
    key: str


class _Kept(NamedTuple):
    key: str
    flipped: bool
    changes: tuple[tuple[n.Grant | n.Strip, str, Context], ...]


class Inheritance(NamedTuple):
    """What is carried over, as far as it exists in a catalog."""

    chapter: int
    items: list[tuple[int, str, int]]
    flags: list[tuple[int, str]]
    cards: list[tuple[int, _Kept]]
    left_behind: list[LeftBehind]
    seats: int


def carried_from(s: State) -> dict[str, Any]:
    """What a finished game hands to the next. Raises `UsageError` if it is not over."""
    if s.result is None:
        raise UsageError("the next game of a campaign can only follow a finished one")
    catalog = s.program.catalog

    def lasting(amounts: Mapping[str, int]) -> dict[str, int]:
        return {key: k for key, k in amounts.items() if k and _lasts(catalog, key)}

    seats = [
        {
            "flags": sorted(flag for flag in p.flags if _lasts(catalog, flag)),
            "resources": lasting(p.have),
            "cards": [_card(catalog, piece) for piece in _kept(s, p)],
        }
        for p in s.players.values()
    ]
    return {"chapter": s.chapter + 1, "shared": lasting(s.shared), "seats": seats}


def _lasts(catalog: Catalog, key: str) -> bool:
    entry = catalog.items.get(key) or catalog.flags.get(key)
    return entry is not None and entry.lasting


def _kept(s: State, p: Player) -> list[Piece]:
    held = (spot.piece for spot in whereabouts.in_village(p))
    aside = (each.piece for each in s.aside if each.seat == p.seat)
    return [piece for piece in (*held, *aside) if piece.serial in s.kept]


def _card(catalog: Catalog, piece: Piece) -> dict[str, Any]:
    return {
        "card": (piece.first_side or piece).key,
        "flipped": piece.first_side is not None,
        "changes": [_address(catalog, x) for x in piece.changes if x.lasts == "for good"],
    }


@per_catalog
def _grants(catalog: Catalog) -> Mapping[str, list[n.Grant]]:
    """The `gains:` blocks of each card, paragraph, effect and scenario."""
    bodies: dict[str, tuple[n.Node, ...]] = {
        **{key: card.abilities for key, card in catalog.cards.items()},
        **{key: each.body for key, each in (*catalog.paragraphs.items(), *catalog.effects.items())},
        **{f"{each.pack}: {each.name}": each.lines for each in catalog.scenarios},
    }
    return {
        key: [line for line in n.lines_in(body) if isinstance(line, n.Grant)]
        for key, body in bodies.items()
    }


def _digest(grant: n.Grant) -> str:
    return fingerprint([repr(grant.body)])


def _address(catalog: Catalog, change: Change) -> dict[str, Any]:
    if isinstance(change.line, n.Strip):
        return {"loses": change.line.what}
    key, grants, at = next(
        (key, grants, at)
        for key, grants in _grants(catalog).items()
        for at, grant in enumerate(grants)
        if grant is change.line
    )
    c = change.context
    return {
        "in": key,
        "block": at,
        "of": len(grants),
        "digest": _digest(grants[at]),
        "arguments": list(c.arguments),
        "numbers": {name: meant for name, meant in c.names if isinstance(meant, int)},
        "good": c.that_item,
    }


def left_behind(catalog: Catalog, carried: Carried) -> list[LeftBehind]:
    """What the packs no longer have, of all that is carried. Raises `UsageError`."""
    return inheritance(catalog, carried).left_behind


def inheritance(catalog: Catalog, carried: Carried) -> Inheritance:
    """Read what is carried over against today's packs. Raises `UsageError` if it is malformed."""
    try:
        seats = list(carried["seats"])
        found = Inheritance(_number(carried["chapter"]), [], [], [], [], len(seats))
        _read_items(catalog, found, 0, carried["shared"], "shared resource")
        for seat, own in enumerate(seats, 1):
            _read_items(catalog, found, seat, own["resources"], "resource")
            for flag in own["flags"]:
                if flag in catalog.flags and catalog.flags[flag].lasting:
                    found.flags.append((seat, flag))
                else:
                    found.left_behind.append(LeftBehind(seat, "flag", str(flag)))
            for card in own["cards"]:
                _read_card(catalog, found, seat, card)
    except (LookupError, TypeError, AttributeError):
        raise UsageError(_MALFORMED) from None
    return found


def _number(value: object) -> int:
    if type(value) is not int:
        raise TypeError(value)
    return village.held(value)


def _read_items(
    catalog: Catalog, found: Inheritance, seat: int, amounts: Mapping[str, Any], kind: str
) -> None:
    for key, amount in amounts.items():
        if _lasts(catalog, key) and catalog.entries[key].kind == kind:
            found.items.append((seat, key, max(_number(amount), 0)))
        else:
            found.left_behind.append(LeftBehind(seat, "resource", key))


def _read_card(catalog: Catalog, found: Inheritance, seat: int, data: Mapping[str, Any]) -> None:
    key = data["card"]
    card = catalog.cards.get(key)
    taken = sum(kept.key == key for _, kept in found.cards)
    is_starting = card is not None and card.kind.startswith("starting")
    if (
        not card
        or card.removed
        or card.kind == "rule"
        or (taken >= card.copies and not is_starting)
    ):
        found.left_behind.append(LeftBehind(seat, "card", str(key)))
        return
    changes = []
    for address in data["changes"]:
        if (change := _change_at(catalog, seat, address)) is None:
            found.left_behind.append(LeftBehind(seat, "gained", key))
        else:
            changes.append(change)
    found.cards.append((seat, _Kept(key, bool(data["flipped"]), tuple(changes))))


def _change_at(
    catalog: Catalog, seat: int, address: Mapping[str, Any]
) -> tuple[n.Grant | n.Strip, str, Context] | None:
    if address.get("loses") in ("abilities", "skills", "lanterns"):
        span = catalog.sources.packs[-1].manifest.span_of("name")
        line = n.Strip(
            span, n.Pronoun(span, "this"), address["loses"], n.Duration(span, "for good")
        )
        return line, "", Context(seat)
    key = address["in"]
    grants = _grants(catalog).get(key, [])
    in_place = [grants[_number(address["block"])]] if len(grants) == address["of"] else []
    alike = [grant for grant in (*in_place, *grants) if _digest(grant) == address["digest"]]
    grant = next(iter(alike + in_place), None)
    if grant is None or grant.duration.lasts != "for good":
        return None
    context = Context(
        seat,
        that_item=address["good"] if address["good"] in catalog.goods() else "",
        arguments=tuple(map(_number, address["arguments"])),
        names=tuple((name, _number(meant)) for name, meant in address["numbers"].items()),
    )
    return grant, key if key in catalog.cards else "", context


def bequeath(s: State, inherited: Inheritance, shuffled: dict[str, tuple[Piece, ...]]) -> None:
    """Give the players of a new game what they carry. Kept cards leave the `shuffled` piles."""
    if inherited.seats > len(s.players):
        seats = inherited.seats
        raise UsageError(f"the last game had {seats} players, and none of them can be left out")
    s.chapter = inherited.chapter
    for seat, key, amount in inherited.items:
        (s.players[seat].have if seat else s.shared)[key] = min(amount, s.program.ceilings[key])
    for seat, flag in inherited.flags:
        s.players[seat].flags |= {flag}
    for p in s.players.values():
        fresh = list(whereabouts.in_village(p))
        for kept in (kept for seat, kept in inherited.cards if seat == p.seat):
            # A starting card that is kept takes the place of the new one.
            spot = next((each for each in fresh if each.piece.key == kept.key), None)
            if spot is not None:
                fresh.remove(spot)
                moving.lift(s, spot)
                whereabouts.sweep(s, spot._replace(zone="aside"))
            _arrive(s, p, kept, _copy_of(s, kept.key, shuffled))


def _copy_of(s: State, key: str, shuffled: dict[str, tuple[Piece, ...]]) -> Piece:
    """The copy of a card that is taken from its pile, or else a new one."""
    for name, pile in shuffled.items():
        for at, piece in enumerate(pile):
            if piece.key == key:
                shuffled[name] = pile[:at] + pile[at + 1 :]
                return piece
    printed = s.program.piece(key)
    special = piles.take_special(s, key) if printed.card.kind.startswith("special") else None
    return special or village.new_copy(s, printed)


def _arrive(s: State, p: Player, kept: _Kept, piece: Piece) -> None:
    catalog = s.program.catalog
    piece = (moving.flipped(s, piece) if kept.flipped else None) or piece
    changes = tuple(changing(line, catalog)(source, c) for line, source, c in kept.changes)
    p.caves += piece.needs_cave
    place = village.acquire(s, p, piece.changed(changes) if changes else piece)
    if piece.is_villager:
        village.move_villagers(s, p, 1 << place, "ready")
