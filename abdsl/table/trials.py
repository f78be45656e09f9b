"""For a designer: a game with one card at hand, and the moves of a game as a scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from textwrap import dedent

from abdsl.analysis.supply import everyone_has
from abdsl.diagnostics.model import ContentError, UsageError, has_errors
from abdsl.engine import staging
from abdsl.engine.game import Game, game_in
from abdsl.engine.scenarios import settings, stage
from abdsl.engine.state.chance import SeededChance
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Card, Catalog, Cave, Entry, ItemType, Scenario
from abdsl.records.record import HUMAN
from abdsl.records.recording import Recording
from abdsl.syntax import nodes as n
from abdsl.table import starting

_FILE = "(at hand).abd"
_SCENARIO = "(at hand)"
_ROWS = {"house": "houses", "outpost": "outposts", "key house": "keys", "villager": "villagers"}
_SOME = 3


def game_with(
    catalog: Catalog,
    key: str,
    seats: Sequence[str] | None = None,
    seed: int | None = None,
    names: Sequence[str] = (),
) -> Recording:
    """A new game in which the first person has a card, cave or good at hand. Raises `UsageError`.

    What is bought in play is first in its row, and they are given its price, so that they see it
    arrive. That is done by a scenario, which the game's own catalog has besides those of `catalog`.
    """
    thing = catalog.entries.get(key)
    if not isinstance(thing, Card | Cave | ItemType) or thing.removed:
        raise UsageError(f"`{catalog.notation(key)}` is no card, cave or good of this game")
    seats, seed = seats or starting.usual_seats(catalog), starting.seed_or_any(seed)
    if len(seats) not in catalog.rules.players:  # as a plain game would refuse it
        return starting.new_game(catalog, seats, seed)
    seat = seats.index(HUMAN) + 1 if HUMAN in seats else 1
    lines = [f"players {len(seats)}", *_setting_up(catalog, thing, seat)]
    if 0 <= seed < starting.SEEDS:
        lines.insert(1, f"seed {seed}")
    # The last pack to touch a card can see all that the card names.
    home = catalog.sources[(thing.pack, *thing.changed_by)[-1]]
    files = {**home.files, f"{home.id}/{_FILE}": _scenario(_SCENARIO, lines)}
    packs = (replace(each, files=files) if each is home else each for each in catalog.sources.packs)
    sources = replace(catalog.sources, packs=tuple(packs))
    staged, diagnostics = build_catalog(sources)
    if has_errors(diagnostics):
        raise ContentError(diagnostics, sources.texts())
    return starting.new_game(staged, seats, seed, names=names, scenario=_SCENARIO)


def _setting_up(catalog: Catalog, thing: Entry, seat: int) -> Iterator[str]:
    id, given = catalog.notation(thing.key), f"given p{seat}: gain"
    if isinstance(thing, Cave):
        yield f"stack caves {id}"
    elif not isinstance(thing, Card):
        yield f"{given} {_SOME} {id}"
    elif thing.deck and _is_revealed(catalog, thing.deck):
        yield f"stack {catalog.notation(thing.deck)} {id}"
    elif (row := _row_of(catalog, thing)) is not None and not thing.needs:
        if row:
            yield f"stack {row} {id}"
        if price := _price(catalog, thing):
            yield f"{given} {', '.join(price)}"
    elif not everyone_has(thing):
        yield f"{given} {id}"


def _is_revealed(catalog: Catalog, deck: str) -> bool:
    passages = (*catalog.paragraphs.values(), *catalog.effects.values())
    roots = [line for each in passages for line in each.body]
    nodes = n.walk(*roots, *(each for card in catalog.cards.values() for each in card.abilities))
    return any(isinstance(node, n.Reveal) and node.deck.key == deck for node in nodes)


def _row_of(catalog: Catalog, card: Card) -> str | None:
    """The row to stack a card in: none if it is always for sale, and `None` if it never is."""
    if card.kind == "card" and catalog.decks[card.deck].has_row:
        return catalog.notation(card.deck)
    return "" if card.kind == "star house" else _ROWS.get(card.kind)


def _price(catalog: Catalog, card: Card) -> list[str]:
    coins = catalog.rules.training_costs[0] if card.is_villager else card.cost
    amounts = {"coin": coins, "cave": int(card.kind == "outpost"), **dict(card.cost_items)}
    return [f"{amount} {catalog.notation(item)}" for item, amount in amounts.items() if amount]


def as_scenario(recording: Recording, name: str) -> str:
    """The source of a scenario that makes a game's moves, and expects what came of them.

    Raises `UsageError` for a game whose start a scenario cannot describe.
    """
    if recording.first != 1 or recording.carried is not None:
        raise UsageError("a scenario begins with p1 and in chapter 1, and this game did not")
    catalog, staged = recording.catalog, recording.scenario
    if staged is not None:
        lines = _source_of(catalog, staged) + _dice_after(recording, staged)
    elif 0 <= recording.seed < starting.SEEDS:
        lines = [f"players {len(recording.seats)}", f"seed {recording.seed}"]
    else:
        raise UsageError(f"a scenario's seed is from 0 to {starting.SEEDS - 1:,}")
    lines += (f"p{each.seat} {each.move}" for each in recording.moves)
    return _scenario(name, [*lines, *_expectations(recording.game)])


def _scenario(name: str, lines: Sequence[str]) -> str:
    title = " ".join(name.replace('"', "'").replace("\\", "/").split())
    return f'scenario "{title}":\n' + "".join(f"  {line}\n" for line in lines)


def _source_of(catalog: Catalog, scenario: Scenario) -> list[str]:
    source = catalog.sources.texts()[scenario.span.file].split("\n")
    first = scenario.lines[0].span
    if first.line == scenario.span.line:
        return [source[first.line - 1][first.column - 1 :]]
    block = takewhile(lambda line: line[:1] in " \t#", source[first.line - 1 :])
    kept = (line for line in block if line.strip() and not line.lstrip().startswith("#"))
    return dedent("\n".join(kept)).split("\n")


class _NotedDice(SeededChance):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.faces: list[int] = []

    def die(self, purpose: str, seat: int, index: int) -> int:
        self.faces.append(super().die(purpose, seat, index))
        return self.faces[-1]


def _dice_after(recording: Recording, scenario: Scenario) -> list[str]:
    """The game had a seed of its own from where its scenario ended, which a `dice` line mends."""
    if settings(recording.catalog, scenario)["seed"] == recording.seed:
        return []
    state = stage(recording.catalog, scenario)
    state.chance = chance = _NotedDice(recording.seed)
    # A `dice` line goes ahead of the rolls that are left over, unless it directly follows another.
    chance.faces += () if isinstance(scenario.lines[-1], n.Dice) else state.next_dice
    game = game_in(state)
    for each in recording.moves:
        game.play(each.move)
    return [f"dice {', '.join(map(str, chance.faces))}"] if chance.faces else []


def _expectations(played: Game) -> Iterator[str]:
    game = played.copy(events=False)
    while staging.take_default(game.state):  # as `expect` does
        pass
    for seat in game.state.players:
        village = game.view(seat).village()
        held = {item: k for item, k in village.items.items() if k and item != "point"}
        held |= {good: k + held.get(good, 0) for good, k in village.track}
        counts = {"coins": held.pop("coin", 0)} | {game.catalog.notation(i): held[i] for i in held}
        counts |= {"score": village.score} if game.result else {}
        yield f"expect p{seat} " + " and ".join(f"{word} == {k}" for word, k in counts.items())
