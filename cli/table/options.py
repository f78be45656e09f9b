"""Reading the options of `play`, `replay` and `read`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from abdsl.diagnostics.model import AbdslError, UsageError
from abdsl.diagnostics.suggest import closest, listed
from abdsl.packs.catalog import Catalog, Entry, id_of
from abdsl.packs.discovery import read_sources
from abdsl.packs.disk import bundled_packs
from abdsl.packs.manifest import MANIFEST, namespace
from abdsl.records.record import HUMAN
from abdsl.records.recording import Recording
from abdsl.syntax.vocabulary import fold
from abdsl.table import starting
from abdsl.wording import Wording
from abdsl.wording.descriptions import things_called

from ..shared import say


def seats_in(option: str) -> tuple[str, ...]:
    """The value of `--seats`. Raises `UsageError`."""
    seats = tuple(name.strip().lower() for name in option.split(","))
    for name in seats:
        if name != HUMAN and (not name or closest(name, [HUMAN])):
            raise UsageError(f"`{name}` is no seat; write them as in `--seats human,greedy`")
    starting.bots_for(seats, 0)
    return seats


def one_start(options: Mapping[str, object]) -> None:
    """Raise `UsageError` if more than one of these says how the game starts."""
    first, *others = [flag for flag, value in options.items() if value is not None] or [""]
    if others:
        raise UsageError(f"`{others[0]}` cannot go with `{first}`: each says how the game starts")


def first_seat(option: str) -> int | None:
    """The value of `--first`; `None` to draw lots. Raises `UsageError`."""
    word = option.strip().lower()
    if word in ("lots", "lot", "random"):
        return None
    if not re.fullmatch("p?[0-9]{1,2}", word):
        raise UsageError(f"`--first` takes a seat, such as `2` or `p2`, or `lots`; not `{option}`")
    return int(word.removeprefix("p"))


def packs_after(last: Recording) -> list[str]:
    """Where a campaign's packs are today, if no path says. Raises `UsageError`."""
    wanted = last.catalog.sources.named
    places = {id: str(folder) for id, folder in bundled_packs().items()}
    with suppress(AbdslError):
        places |= dict.fromkeys(read_sources([]).named if Path(MANIFEST).is_file() else (), ".")
    if missing := [f"`{id}`" for id in wanted if id not in places]:
        raise UsageError(f"that game was played with {listed(missing, 'and')}; give its path too")
    return [places[id] for id in wanted]


def thing_named(catalog: Catalog, name: str) -> str:
    """The key of what has that id or title. Raises `UsageError`."""
    thing = things_called(Wording(catalog), name)[0]
    if not isinstance(thing, Entry):
        raise UsageError(f"`{name}` is a goal, and no card")
    return thing.key


def resumed_game(
    path: Path, seats: Sequence[str] | None, names: Sequence[str], seed: int | None, at: int | None
) -> Recording:
    """The game in a record, with other `seats` and `names` if they are given."""
    recording = Recording.open(path)
    if seed not in (None, recording.seed):
        say(f"note: a resumed game keeps its own seed, {recording.seed}", log=True)
    if seats is not None:
        if len(seats) != len(recording.seats):
            raise UsageError(f"the game in `{path}` has {len(recording.seats)} seats")
        recording.seats = tuple(seats)
    starting.bots_for(recording.seats, recording.seed)
    if names:
        recording.journal.names = starting.names_by_seat(recording.seats, names)
    if at is not None:
        starting.branch(recording, at)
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
