"""From the options of a command to a game that is ready to play."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from abdsl.diagnostics.model import AbdslError, UsageError
from abdsl.diagnostics.suggest import closest, listed
from abdsl.engine.decisions.move_reading import same_label
from abdsl.packs.catalog import Catalog, Scenario, id_of
from abdsl.packs.discovery import read_sources
from abdsl.packs.disk import bundled_packs
from abdsl.packs.manifest import namespace
from abdsl.playtest.matches import default_entrants
from abdsl.playtest.scenarios import ScenarioFailed, settings
from abdsl.records.recording import Recording
from abdsl.syntax.vocabulary import fold
from abdsl.wording import Wording

from ..shared import say
from .session import bots_for
from .words import HUMAN

_SEEDS = 1_000_000
_MOST_LISTED = 5


def seed_or_any(seed: int | None) -> int:
    """The seed that was asked for, or else a new one that is short enough to note down."""
    return secrets.randbelow(_SEEDS) if seed is None else seed


def seats_in(option: str) -> tuple[str, ...]:
    """The value of `--seats`. Raises `UsageError`."""
    seats = tuple(name.strip().lower() for name in option.split(","))
    for name in seats:
        if name != HUMAN and (not name or closest(name, [HUMAN])):
            raise UsageError(f"`{name}` is no seat; write them as in `--seats human,greedy`")
    bots_for(seats, 0)
    return seats


def new_game(
    catalog: Catalog, seats: Sequence[str] | None, seed: int | None, start: str | None
) -> Recording:
    """By default, one person against as few bots as make a game."""
    scenario = None if start is None else _scenario(catalog, start)
    if seats is None:
        usual = len(default_entrants(catalog))
        players = settings(catalog, scenario)["players"] if scenario else usual
        seats = (HUMAN, *["greedy"] * (min(players, max(catalog.rules.players)) - 1))
    recording = Recording(catalog, seats, seed_or_any(seed), scenario)
    try:
        recording.begin()
    except ScenarioFailed as failure:
        raise AbdslError(f"the scenario fails at {failure.span}: {failure.message}") from None
    return recording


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


def resumed_game(
    path: Path, seats: Sequence[str] | None, seed: int | None, start: str | None
) -> Recording:
    """The game in a record, with other `seats` if they are given."""
    if start is not None:
        raise UsageError("`--from` starts a new game, so it cannot go with `--resume`")
    recording = Recording.open(path)
    if seed not in (None, recording.seed):
        say(f"note: a resumed game keeps its own seed, {recording.seed}", log=True)
    if seats is not None:
        if len(seats) != len(recording.seats):
            raise UsageError(f"the game in `{path}` has {len(recording.seats)} seats")
        recording.seats = tuple(seats)
    return recording


def wording_for(catalog: Catalog, lang: str, paths: Sequence[str] = ()) -> Wording:
    """A record holds no translations, so its packs borrow those of their namesakes on disk."""
    if lang != "en" and any(pack.root is None for pack in catalog.sources.packs):
        places = {id: (folder, False) for id, folder in bundled_packs().items()}
        with suppress(AbdslError):
            on_disk = read_sources(list(paths)).packs
            places |= {p.id: (p.root, p.lone_file) for p in on_disk if p.root}
        packs = (
            replace(pack, root=places[pack.id][0], lone_file=places[pack.id][1])
            if pack.id in places
            else pack
            for pack in catalog.sources.packs
        )
        catalog = replace(catalog, sources=replace(catalog.sources, packs=tuple(packs)))
    wording = Wording(catalog, lang)
    for note in wording.notes:
        say(f"note: {note}", log=True)
    return wording


def paragraph_named(catalog: Catalog, name: str) -> str:
    """The key of the paragraph with that id or printed number. Raises `UsageError`."""
    from abdsl.export.stories.numbering import paragraph_numbers

    pack, _, id = fold(name).rpartition(".")
    keys = catalog.meanings(id, namespace(pack))
    if key := next((key for key in keys if key in catalog.paragraphs), None):
        return key
    numbers = paragraph_numbers(catalog, keep=False)
    if key := next((key for key, number in numbers.items() if number == name.upper()), None):
        return key
    if cave := next((catalog.caves[key] for key in keys if key in catalog.caves), None):
        faces = [f"`{catalog.notation(face)}`" for face in dict.fromkeys(cave.faces)]
        raise UsageError(f"`{name}` is a cave; it leads to {listed(faces)}")
    near = closest(id, map(id_of, catalog.paragraphs))
    hint = f"did you mean `{near}`?" if near else "if it is in another pack, name that after it"
    raise UsageError(f"there is no paragraph `{name}`; {hint}")
