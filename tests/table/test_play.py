"""`play` with piped input: moves, menus and what the table shows."""

import re
import shutil

import pytest
from rich.cells import cell_len
from table.seats import HAMLET, Monkey, after, game_in, moves_in, play, typing

from support import ROOT, bundled, run_cli, write

PEOPLE = ("--seats", "human,human")


@pytest.fixture
def record(tmp_path):
    return tmp_path / "game.json"


def on_hamlet(folder, text):
    shutil.copytree(HAMLET, folder / "hamlet", dirs_exist_ok=True)
    manifest = "name: extra\nrequires: [../hamlet]\n"
    return write(folder / "extra", {"pack.yaml": manifest, "extra.abd": text})


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("build pond with scout", "scout has no hammer"),
        ("explore scout", "exploring takes at least 2 villagers"),
        ("build palace with builder", "palace costs 900 coins, and p1 has 7"),
        ("labor scuot", "did you mean `scout`?"),
        ("yes", "nothing is being asked"),
        ("labour scout", "Did you mean `labor`?"),
        ("5", "Harvest: needs goods on your buildings"),
        ("77", "That number is not on the menu."),
        ("1 2", "just one number"),
        ("²", "Type a number from the menu"),
        ("9" * 5000, "Type a number from the menu"),
        ("p2 pass", "Type a number from the menu"),
        ("village p9", "The players are p1, p2."),
        ("show nothing", "No card is called `nothing`."),
        ("undo", "There is no move to take back."),
    ],
    ids=lambda value: value[:24],
)
def test_a_slip_says_why_and_changes_nothing(record, line, why):
    run = play([line], "--record", record)
    assert run.status == 0 and why in after(run, line)
    assert moves_in(record) == []


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["1", "3 1"], "labor scout, builder"),
        (["labor", "all"], "labor builder, scribe, scout"),
        (["Explore", "scout", "Builder"], "explore scout, builder"),
        (["3", "Crypt"], "build crypt with builder"),
        (["build crypt"], "build crypt with builder"),
        (["4", "2"], "train mason@2 with scribe"),
        (["2", "back", "6"], "pass"),
        (["1", "undo", "# a comment", "", "p1 LABOR Scout"], "labor scout"),
        (["2", "1", "labor scribe"], "labor scribe"),
        (["1", "1 1", "1"], "labor builder"),
        (["\ufeffpass\r"], "pass"),
    ],
)
def test_menus_and_words_make_moves(record, lines, move):
    play(lines, "--record", record, *PEOPLE)
    assert moves_in(record) == [f"p1 {move}"]


def test_the_moves_of_a_record_can_be_piped_back_in(record, tmp_path):
    first = play([], "--seats", "random,greedy", "--record", record, "--format", "json").json
    again = play(moves_in(record), *PEOPLE, "--format", "json")
    assert again.json["finished"] and "Final scores" in again.err
    for key in ("rounds", "decisions", "winners", "players"):
        assert again.json[key] == first[key]


def test_undo_takes_back_the_replies_of_bots_and_keeps_the_dice(record, tmp_path):
    lines = ["explore scout, scribe", "1", "1", "1"]
    play([*lines, *["undo"] * len(lines), *lines], "--record", record)
    play(lines, "--record", tmp_path / "straight.json")
    assert any(move.startswith("p2") for move in moves_in(record))
    assert game_in(record) == game_in(tmp_path / "straight.json")


def test_a_hint_changes_nothing_and_does_not_know_the_rewards(record, tmp_path):
    hints = []
    for left, right in [(90, 1), (1, 90)]:
        fork = f"""
            change stair:
              1-6: fork
            paragraph fork:
              choice "Left":
                explore 2: gain {left} coins
              choice "Right":
                explore 2: gain {right} coins
            """
        run = play(["2", "all", "hint"], "--record", record, pack=on_hamlet(tmp_path, fork))
        hints.append(after(run, "hint"))
        assert len(moves_in(record)) == 1
    assert hints[0] == hints[1] and hints[0].startswith("Hint: choose ")


def test_the_stories_of_a_bot_are_told_only_on_request():
    run = play(["log"], "--from", "bridge", "--seats", "greedy,human,human")
    told, asked = run.out.split("> log")
    assert "p1 explored with Scout and Scribe." in told and "rope bridge" not in told
    assert "rope bridge" in asked


def test_the_table_shows_cards_tokens_flags_and_shared_resources():
    lines = ["build crypt with builder", "pass", "use haunt", "2", "all", "2", "yes"]
    run = play([*lines, "done", "village p1"], *PEOPLE)
    assert "Fish Pond [pond], 3 coins. Stock: 2 fish (renewing)." in run.out
    assert "+2 ghosts on Crypt" in after(run, "build crypt with builder")
    turn = after(run, "pass")
    assert "Crypt (2 ghosts)" in turn and re.search(r"\d Haunt Once per turn, pay 1 coin", turn)
    assert "Shared 1 flood" in after(run, "use haunt")
    assert "remembered: “The toad is your friend”, −1 coin, +1 coin (p2)" in after(run, "yes")
    assert "Memories The toad is your friend" in after(run, "village p1")


def test_a_card_that_asks_shows_what_each_answer_does(tmp_path):
    pack = on_hamlet(
        tmp_path,
        """
        goal "Get rich": coins >= 20
        effect tax(due):
          choice "Pay" costs due coins: gain 3 reputation
          choice "Hide": gain 30 coins
        rule levy "The Levy":
          at round start: do tax(players)
        """,
    )
    run = play(["2", "1", "pass", "pass", "1", "2", "pass", "pass"], *PEOPLE, pack=pack)
    shown = " ".join(run.out.split())
    assert "Get rich: You can win only if you have at least 20 coins." in shown
    assert (
        "The Levy: What do you do? 1 Pay pay 2 coins · Gain 3 reputation. 2 Hide Gain 30" in shown
    )
    assert "Goals Get rich (met)" in shown and "Goals Get rich (not met)" in shown
    assert "p1 wins." in shown and "p2 Get rich (not met)" in shown


def test_news_credits_each_change_to_its_cause(tmp_path):
    pack = on_hamlet(
        tmp_path,
        """
        rule idle "Idle":
          when you explore: nothing
        rule tithe "Tithe":
          when you succeed: gain 1 cider
        scenario "Told":
          given p2: gain 1 fish
          dice 1
          p1 explore scout, scribe
          p1 choose 2
          p1 no
          p2 advance fish
        """,
    )
    told = " ".join(play([], "--from", "Told", "--seats", "random,human", pack=pack).out.split())
    assert (
        "p1 explored with Scout and Scribe. “Ring the bell”, −1 coin, −1 coin, +1 coin (You), "
        "+1 cave; Tithe: +1 cider • 1 fish onto the track"
    ) in told


def test_a_rest_by_menu_leaves_no_bed_empty(record):
    run = play(["pass", "2", "1"], "--from", "Battered", "--record", record, *PEOPLE)
    assert re.search("2 Potion for Builder injured → exhausted", after(run, "pass"))
    assert moves_in(record)[-1] == "p1 rest potion builder, bed builder, bed scribe, bed scout"


def test_before_scoring_the_first_entry_puts_the_biggest_pile_last(record):
    run = play(["pass", "pass", "1", "1"], "--from", "rich", "--record", record, *PEOPLE)
    assert "Last chance" in after(run, "pass")
    assert moves_in(record)[-2:] == ["p1 advance ore", "p1 advance 2 fish"]


def test_a_scenario_gives_the_position_and_the_number_of_seats(record):
    run = play(["choose 1"], "--from", "three at the bridge", "--record", record)
    assert "A rope bridge sways" in run.out and moves_in(record) == ["p1 choose 1"]
    assert run_cli("replay", record, "--format", "json").json["seats"] == ["human", *["greedy"] * 2]


def test_a_scenario_that_fails_is_the_contents_fault(tmp_path):
    pack = on_hamlet(tmp_path, 'scenario "Wrong":\n  expect p1 coins == 0\n')
    run = play([], "--from", "Wrong", pack=pack)
    assert run.status == 1 and "extra.abd:2" in run.err and "`coins` is 7" in run.err


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--seats", "human"], "for 2, 3 or 4 players, not 1"),
        (["--seats", "humn,greedy"], "`humn` is no seat"),
        (["--seats", "human,"], "is no seat"),
        (["--seats", "human,gredy"], "did you mean `greedy`?"),
        (["--from", "Batered"], 'did you mean "Battered"?'),
        (["--from", "e"], "could be the scenario"),
        (["--from", "bridge", "--seats", "human,human"], "needs 3 seats"),
        (["--resume", "absent.json"], "absent.json"),
        (["--resume", "x", "--from", "y"], "cannot go with"),
        (["--lang", "tlh"], "no language `tlh`"),
    ],
)
def test_a_wrong_call_gives_status_2_and_saves_nothing(games, options, why):
    run = play([], *options, "--format", "json")
    assert run.status == 2 and why in run.json["error"]
    assert not games.exists()


def test_faulty_content_is_reported_as_by_validate(tmp_path):
    run = play([], "--format", "json", pack=on_hamlet(tmp_path, 'house h "H":\n  cots 1\n'))
    assert run.status == 1 and run.json["diagnostics"][0]["line"] == 2


def test_bots_alone_repeat_by_seed_and_save_nothing_unasked(games):
    def result(seed):
        return run_cli("play", HAMLET, "--seats", "random,random", "--seed", seed).out

    assert result(5) == result(5) != result(6) and not games.exists()
    run = run_cli("play", HAMLET, "--seats", "random,search:50", "--format", "json")
    assert run.err == "" and run.json["finished"] and run.json["record"] is None
    for score in run.json["players"]:
        assert score["total"] == sum(
            score[k] for k in ("track", "buildings", "reputation", "cards")
        )


def test_with_no_input_at_all_the_game_waits_in_its_file(games):
    run = play(None, "--format", "json")
    assert run.status == 0 and run.json["finished"] is False and run.json["winners"] == []
    assert [run.json["record"]] == [str(path) for path in games.iterdir()]


def test_users_text_stays_text(tmp_path, monkeypatch):
    nasty = "[bold red]{who}[/] :smile: \\[x] [/oops]"
    pack = on_hamlet(
        tmp_path,
        f"""
        shared resource odd "{nasty}"
        flag marked "{nasty}"
        goal "{nasty}": coins > 0
        change stair:
          1-6: trap
        paragraph trap:
          > {nasty} \x1b[2J\x07\u202e {"unbroken" * 30} 日本語{"の" * 50}
          choice "{nasty}":
            remember marked
            if remembers marked: succeed
            fail
        starting villager imp "{nasty}":
          > {nasty}
          action poke "{nasty}": gain 1 odd
        """,
    )
    monkeypatch.setenv("FORCE_COLOR", "1")
    lines = ["use poke", "show imp", "v", "show \x1b[2J\x9b1m", "\x1b]0;x\x07", "2", "all", "1"]
    run = play([*lines, *["1"] * 40], "--record", tmp_path / "\x1b[31m.json", pack=pack)
    assert run.status == 0 and "Final scores" in run.out
    assert f"You used “{nasty}”." in after(run, "use poke")
    assert f"You chose “{nasty}”. remembered: “{nasty}”" in " ".join(run.out.split())
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", run.out + run.err)
    assert max(cell_len(line) for line in run.out.split("\n") if ".json" not in line) <= 80


@pytest.mark.parametrize(
    ("packs", "seats", "lang"),
    [
        (["drowned_bells", "tea_garden"], "human,random", "pt_BR"),
        (["long_winter"], "human", "en"),
        ([ROOT / "tests/engine/everything.abd"], "human,random", "en"),
    ],
    ids=["expansions, translated", "solo", "every effect"],
)
def test_any_walk_through_the_menus_ends_in_a_game_that_replays(
    record, monkeypatch, packs, seats, lang
):
    if all(isinstance(pack, str) for pack in packs):
        monkeypatch.setattr("abdsl_cli.playing.load", lambda paths: bundled(*paths))
    options = ("--seats", seats, "--seed", 4, "--record", record, "--lang", lang)
    run = typing(Monkey(4), "play", *packs, *options)
    assert run.status == 0
    assert max(cell_len(line) for line in run.out.split("\n") if ".json" not in line) <= 80
    assert run_cli("replay", record, "--format", "json").json["finished"]


@pytest.mark.parametrize("price", [3, 5, 12])
def test_a_number_that_is_typed_for_a_price_is_the_price(record, price):
    run = play(["8", "fish", "2", str(price)], "--from", "rich", "--record", record, *PEOPLE)
    assert "It must be at least 3." in after(run, "2")
    assert moves_in(record) == [f"p1 offer fish for {price}"]


def test_the_number_of_a_free_action_never_means_another(record):
    lines = ["labor scout", "labor scout", "offer cider", "labor scribe", "7", "8", "9", "11"]
    run = play(lines, "--record", record, *PEOPLE)
    assert "Advance: needs a good" in after(run, "7") and "Withdraw: you have" in after(run, "9")
    assert moves_in(record)[4:] == ["p2 buy from p1"]


def test_piped_input_is_asked_even_what_has_one_answer(record):
    play(["explore scout, scribe", "1", "1", "1", "pass"], "--record", record, *PEOPLE)
    assert moves_in(record)[1:] == ["p1 choose 1", "p1 done", "p1 advance fish", "p2 pass"]


def test_markup_is_drawn_and_not_printed(tmp_path):
    pack = on_hamlet(tmp_path, 'rule r "R":\n  > Pay {2 coin}, *now*.\n  reminder "**Mind** it"\n')
    write(pack, {"pack.yaml": "name: extra\nlanguage: 2\nrequires: [../hamlet]\n"})
    assert "Pay 2 coins, now.\n• Mind it" in play([], pack=pack).out


@pytest.mark.parametrize(("windows", "line"), [(False, "'a $b.json'"), (True, '"a $b.json"')])
def test_the_resume_line_is_quoted_for_this_shell(tmp_path, monkeypatch, windows, line):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("abdsl_cli.table.commands.system.on_windows", lambda: windows)
    monkeypatch.setattr("abdsl_cli.system.prepare_streams", lambda: None)
    assert f"abdsl play --resume {line}\n" in play(["quit"], "--record", "a $b.json").out
