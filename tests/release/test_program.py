"""A program that was written against the first release, and uses all of its public API."""

import pytest

import abdsl


def members(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


@pytest.fixture
def catalog(released):
    return abdsl.load(released / "packs" / "base", str(released / "packs" / "tea_garden"))


def test_reports(tmp_path):
    report = abdsl.validate("tea_garden")
    assert isinstance(report, abdsl.Report) and report.ok and report.counts["cave"] == 1
    path = tmp_path / "hut.abd"
    path.write_text('house hut "Hut":\n  cost 1\n  when built: gain 1 fihs\n')
    (fault,) = abdsl.validate(path).diagnostics
    assert isinstance(fault, abdsl.Diagnostic)
    assert (fault.code, fault.severity) == ("E012", "error")
    assert "fihs" in fault.message and "fish" in fault.help
    assert fault.span.file.endswith("hut.abd")
    assert [*members(fault.span, "line column end_line end_column").values()] == [3, 22, 3, 26]
    with pytest.raises(abdsl.ContentError) as raised:
        abdsl.load(path)
    assert list(raised.value.diagnostics) == [fault]


def test_errors(catalog, tmp_path):
    for error in (abdsl.ContentError, abdsl.IllegalMove, abdsl.UsageError):
        assert issubclass(error, abdsl.AbdslError)
    for call in (
        lambda: abdsl.validate(tmp_path / "missing"),
        lambda: abdsl.make_bot("nobody"),
        lambda: abdsl.Game(catalog, players=9),
    ):
        with pytest.raises(abdsl.UsageError):
            call()
    with pytest.raises(abdsl.IllegalMove, match="exploring takes at least 2 villagers"):
        abdsl.Game(catalog).play("explore scout")


def test_a_catalog(catalog):
    assert isinstance(catalog, abdsl.Catalog) and catalog.rules.rounds == 7
    builder = members(catalog.cards["base.builder"], "id pack kind title cost copies tags skills")
    assert [*builder.values()][:4] == ["builder", "base", "starting villager", "Builder"]
    assert (builder["cost"], builder["tags"], builder["skills"]) == (None, (), ("hammer",))
    assert catalog.cards["base.guest_wing"].cost == 5


def test_a_view(catalog):
    game = abdsl.Game(catalog, 2, 7, events=True)
    game.play("labor scout")
    view = game.view(1)
    assert isinstance(view, abdsl.View) and game.seat == 2 and game.catalog is catalog
    facts = members(view, "seat players round last_round first_player")
    assert [*facts.values()] == [1, 2, 1, 7, 1]
    assert not view.shared and not view.draft and view.top_caves()
    village = view.village()
    assert village.items["coin"] == 8 and view.village(seat=2).items["coin"] == 8
    counts = members(village, "beds income caves empty_caves offer passed score")
    assert [*counts.values()] == [3, 4, 0, 0, None, False, 3]
    assert not village.track and not village.flags
    cards = {card.key: (card.area, dict(card.holds)) for card in village.cards}
    assert cards["base.scout"] == ("exhausted", {})
    for offer in view.market():
        assert offer.key in catalog.cards and offer.row and offer.slot >= 0
        assert offer.cost == offer.price
    prompt = game.view(2).prompt()
    assert (prompt.kind, prompt.seat) == ("turn", 2)
    assert not any(members(prompt, "options picks lanterns rerolls").values())
    assert view.imagine(seed=3).view(1).village() == village


def test_steps_and_events_give_the_same_game_again(catalog):
    game, bot = abdsl.Game(catalog, players=3, seed=5), abdsl.make_bot("random", seed=2)
    start, options = game.copy(), []
    while game.result is None:
        view = game.view(game.seat)
        step = bot.choose(view, game.steps)
        assert isinstance(step, abdsl.Step) and step.verb and view.describe(step)
        assert step == abdsl.Step(**members(step, "verb key number"))
        options += view.prompt().options
        game.apply(step)
    assert any(each.label and each.explore and each.step.verb == "choose" for each in options)
    for event in game.events:
        if getattr(event, "move", None):
            assert start.seat == event.seat
            start.play(event.move)
    assert start.result == game.result


def test_a_bot_of_its_own(catalog):
    class Miser:
        def choose(self, view, steps):
            return ([step for step in steps if step.verb in ("labor", "send")] or steps)[0]

    bots: list[abdsl.Bot] = [Miser(), abdsl.make_bot("greedy", 1)]
    result = abdsl.Game(catalog, seed=1, events=False).play_out(bots)
    assert isinstance(result, abdsl.Result)
    assert (result.rounds, result.winners) == (7, (2,)) and result.decisions > 20
    for seat, player in enumerate(result.players, 1):
        assert player.seat == seat
        assert player.total == sum(members(player, "track buildings reputation cards").values())
