"""Records of games that show a loophole at work."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path

from abdsl.diagnostics.model import ContentError
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog, Scenario, id_of
from abdsl.packs.manifest import implied_manifest
from abdsl.packs.outputs import write_file
from abdsl.packs.sources import Pack
from abdsl.playtest.balance.dealing import Hand
from abdsl.playtest.balance.findings import Study
from abdsl.playtest.matches import Match
from abdsl.records.recording import Recording

_GAMES = 4
"""Of which the one with the largest lead is kept."""


def with_records(study: Study, catalog: Catalog, match: Match, folder: Path) -> Study:
    """Save a game for each loophole, in which the first player starts with its cards."""
    hands = list(dict.fromkeys(each.keys for each in study.loopholes))
    if not hands:
        return study
    staged, paths = _staged(catalog, match, hands), dict[Hand, str]()
    for hand, scenario in zip(hands, staged.scenarios[-len(hands) :], strict=True):
        name = "+".join(map(catalog.notation, hand)) or "rules"
        path = folder / f"{name}.json"
        write_file(path, _best_game(staged, match, scenario).encoded(), catalog.sources)
        paths[hand] = str(path)
    return replace(
        study,
        combinations=tuple(replace(each, record=paths[each.keys]) for each in study.combinations),
        runaways=tuple(replace(each, record=paths[each.keys]) for each in study.runaways),
    )


def _staged(catalog: Catalog, match: Match, hands: Sequence[Hand]) -> Catalog:
    """The catalog with one more pack, which has a scenario that gives each hand."""
    sources, text = catalog.sources, ""
    for number, hand in enumerate(hands, 1):
        text += f'scenario "{number}. {", ".join(map(id_of, hand))}":\n'
        text += f"  players {len(match.entrants)}\n" + "".join(
            f"  given p1: gain {x}\n" for x in hand
        )
    ids = tuple(pack.id for pack in sources.packs)
    name = "loopholes" + "_" * max(map(len, ids)) * ("loopholes" in ids)
    file = f"{name}.abd"
    pack = Pack(implied_manifest(name, file), {file: text}, ids, lone_file=True)
    return build_catalog(replace(sources, packs=(*sources.packs, pack)))[0]


def _best_game(catalog: Catalog, match: Match, scenario: Scenario) -> Recording:
    games = []
    for number in range(_GAMES):
        recording, lead = Recording(catalog, match.entrants, match.seed_of(number), scenario), inf
        with suppress(ContentError):  # a game that breaks off shows it best of all
            first, *others = recording.begin().play_out(match.bots(number)).players
            lead = first.total - max((score.total for score in others), default=0)
        games.append((lead, -number, recording))
    return max(games)[-1]
