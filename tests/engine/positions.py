"""Ways to compare positions, for the engine's tests."""

from dataclasses import fields

from abdsl.engine.game import game_in
from abdsl.engine.scenarios import stage
from abdsl.engine.state.position import Player, State
from support import catalog_of


def snapshot(game):
    """The state in a form that shares no container with it, made without `State.copy`."""

    def plain(value):
        if isinstance(value, State | Player):
            return {f.name: plain(getattr(value, f.name)) for f in fields(value) if f.compare}
        if isinstance(value, dict):
            return [(key, plain(each)) for key, each in value.items()]
        return [plain(each) for each in value] if isinstance(value, list) else value

    return plain(game.state)


def what_is_seen(view):
    """All that a view says of the position."""
    villages = [view.village(seat) for seat in range(1, view.players + 1)]
    table = (view.market(), view.decks(), view.top_caves(), view.shared, view.set_aside())
    return villages, table, view.scores(), view.prompt(), view.draft, view.following(())


def game_after(cards, lines="seed 0", **options):
    """The game in which some lines of a scenario, joined by `; `, end."""
    script = "".join(f"  {line}\n" for line in lines.split("; "))
    catalog = catalog_of(f'{cards}\nscenario "Position":\n{script}')
    return game_in(stage(catalog, catalog.scenarios[0], events=True, **options))
