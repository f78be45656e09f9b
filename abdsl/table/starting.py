"""From what a player asks for to a game that is ready to play."""

import secrets
from collections.abc import Sequence

from abdsl.bots import make_bot
from abdsl.diagnostics.model import AbdslError, UsageError
from abdsl.diagnostics.suggest import closest, listed
from abdsl.engine.campaign import carried_from
from abdsl.engine.decisions.move_reading import same_label
from abdsl.engine.game import Bot
from abdsl.engine.scenarios import ScenarioFailed, settings
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.packs.catalog import Catalog, Scenario
from abdsl.records.journal import Journal
from abdsl.records.record import HUMAN
from abdsl.records.record_file import Writer, parse_record
from abdsl.records.recording import Recording
from abdsl.syntax.vocabulary import fold

SEEDS = 1_000_000
_MOST_LISTED = 5
_LONGEST_NAME = 24


def seed_or_any(seed: int | None) -> int:
    """The seed that was asked for, or else a new one that is short enough to note down."""
    return secrets.randbelow(SEEDS) if seed is None else seed


def usual_players(catalog: Catalog) -> int:
    """Two, or if the rules do not allow two, as few as they do."""
    allowed = catalog.rules.players
    return 2 if 2 in allowed else min(allowed)


def usual_seats(catalog: Catalog, players: int | None = None) -> tuple[str, ...]:
    """One person, and bots for the other seats."""
    players = min(players or usual_players(catalog), max(catalog.rules.players))
    return (HUMAN, *["greedy"] * (players - 1))


def bots_for(seats: Sequence[str], seed: int) -> dict[int, Bot]:
    """The bot of each seat that has one, seeded as in a simulation. Raises `UsageError`."""
    named = ((at, name) for at, name in enumerate(seats) if name != HUMAN)
    return {at + 1: make_bot(name, seed * 8 + at) for at, name in named}


def new_game(
    catalog: Catalog,
    seats: Sequence[str] | None = None,
    seed: int | None = None,
    *,
    names: Sequence[str] = (),
    scenario: str | None = None,
    first: int | None = 1,
    after: Recording | None = None,
) -> Recording:
    """By default, one person against as few bots as make a game. Raises `UsageError`.

    `names` are those of the people, in the order of their seats. `first` is the seat that begins,
    or `None` to draw lots. `after` is the finished game of which this is the next chapter.
    """
    if scenario is not None and (first != 1 or after is not None):
        raise UsageError("a scenario says for itself how its game begins")
    seed, carried = seed_or_any(seed), None
    if after is not None:
        if after.game.result is None:
            raise UsageError("that game is not finished, so no chapter can follow it yet")
        seats, carried = seats or after.seats, carried_from(after.game.state)
        if len(seats) != len(after.seats):
            raise UsageError(f"the campaign has {len(after.seats)} seats, not {len(seats)}")
    staged = None if scenario is None else _scenario(catalog, scenario)
    seats = seats or usual_seats(catalog, settings(catalog, staged)["players"] if staged else None)
    bots_for(seats, seed)
    if first is None:
        first = new_state(catalog, len(seats), SeededChance(seed), first=None).first
    elif not 1 <= first <= len(seats):
        raise UsageError(f"there is no seat {first} to go first; this game has {len(seats)}")
    recording = Recording(catalog, seats, seed, staged, first=first, carried=carried)
    earlier_names = after.journal.names if after else ()
    recording.journal = _new_journal(seats, names_by_seat(seats, names) or earlier_names)
    try:
        recording.begin()
    except ScenarioFailed as failure:
        raise AbdslError(f"the scenario fails at {failure.span}: {failure.message}") from None
    return recording


def names_by_seat(seats: Sequence[str], names: Sequence[str]) -> tuple[str, ...]:
    """The people's names spread over all the seats. Raises `UsageError` for too many."""
    if len(names) > seats.count(HUMAN):
        raise UsageError(
            f"there are more names than people, of whom there are {seats.count(HUMAN)}"
        )
    left = (" ".join(name.split())[:_LONGEST_NAME] for name in names)
    return tuple(next(left, "") if seat == HUMAN else "" for seat in seats) if names else ()


def _new_journal(seats: Sequence[str], names: tuple[str, ...]) -> Journal:
    """Bots need no identity: their game is the same whenever it has the same seed."""
    return Journal(secrets.token_hex(8) if HUMAN in seats else "", names)


def opened_game(text: str | bytes, name: str, known: Catalog | None = None) -> Recording:
    """The game in the content of a record's file. Raises `RecordError`, which says `name`.

    It is quicker, and shares the catalog, if the game was played with the packs of `known`.
    """
    record = parse_record(text, name)
    is_same = known is not None and Writer(known.sources).checksum == record.checksum
    return Recording.replayed(record, name, known if is_same else None)


def branch(recording: Recording, moves: int) -> None:
    """Make a game another one, which goes on after that many moves. Raises `UsageError`."""
    if not 0 <= moves <= len(recording.moves):
        raise UsageError(f"that game has only {len(recording.moves)} moves")
    recording.rewind(moves)
    recording.journal = _new_journal(recording.seats, recording.journal.names)


def _scenario(catalog: Catalog, name: str) -> Scenario:
    """The one of that name, or else the only one with those words in its name."""
    scenarios = sorted(catalog.scenarios, key=lambda each: each.pack not in catalog.sources.named)
    exact = [each for each in scenarios if same_label(each.name, name)]
    found = exact[:1] or [each for each in scenarios if fold(name) in fold(each.name)]
    if len(found) == 1:
        return found[0]
    if found:
        names = [f'"{each.name}"' for each in found[:_MOST_LISTED]]
        more = [f"{len(found) - len(names)} more"] if len(found) > len(names) else []
        raise UsageError(f'"{name}" could be the scenario {listed(names + more)}')
    near = closest(name, (each.name for each in scenarios))
    hint = f'did you mean "{near}"?' if near else "`abdsl test --format json` lists them"
    raise UsageError(f'there is no scenario "{name}"; {hint}')
