"""The command, and the Python half of the page, with no browser."""

import base64
import gzip
import json
import re
import subprocess
import sys

import pytest
from table.seats import HAMLET
from table.sitting import hamlet, intrigue, sit
from web import declarations
from web.packs import MARKUP, exported

from abdsl.downloads.runtime import cache_folder, runtime
from abdsl.export.web.library import own_library
from abdsl.table.requests import Host
from abdsl.wording import Wording
from support import run_cli, write

PLAYING_ALONE = """
import json
from abdsl.table.requests import Host
host = Host(json.load(open("game.json")))
answer = json.loads(host.answer('["new", ["search:20", "greedy"], [], 1]'))
while answer["frame"]["waits_for_bot"]:
    answer = json.loads(host.answer('["bots"]'))
print(answer["record"])
"""


def host_for(catalog):
    game = json.loads(own_library(Wording(catalog), ["Red", "Blue"]))["game.json"]
    host = Host(json.loads(game))
    return lambda *request: json.loads(host.answer(json.dumps(request)))


def test_the_pages_types_are_those_of_the_session():
    assert declarations.FILE.read_text("utf-8") == declarations.declarations(hamlet())


def test_the_page_holds_all_the_python_that_a_game_needs(tmp_path):
    page = exported(HAMLET, tmp_path / "play.html").read_text("utf-8")
    packed = re.search('id="library">([^<]*)', page)[1]
    files = json.loads(gzip.decompress(base64.b64decode(packed)))
    write(tmp_path, {name: text.encode() for name, text in files.items()})
    with_no_packages = [sys.executable, "-S", "-E", "-c", PLAYING_ALONE]
    record = subprocess.run(with_no_packages, cwd=tmp_path, capture_output=True, check=True).stdout
    (tmp_path / "record.json").write_bytes(record)
    assert run_cli("replay", tmp_path / "record.json", "--format", "json").json["finished"]
    assert "Permission is hereby granted" in page and str(HAMLET.parent) not in files["game.json"]


def test_a_second_export_draws_and_packs_nothing_again(tmp_path, monkeypatch):
    first = exported(HAMLET, tmp_path / "1.html").read_bytes()
    monkeypatch.delattr("abdsl.export.cards.cardpress.CardPress.pngs")
    monkeypatch.delattr("abdsl.export.cards.cardpress.CardPress.back_png")
    monkeypatch.delattr("abdsl.export.web.document.standard_library")
    assert exported(HAMLET, tmp_path / "2.html").read_bytes() == first


def test_no_text_of_a_pack_is_markup_in_the_file(fair_page):
    page = fair_page.read_text("utf-8")
    assert MARKUP not in page and "onerror" in page and "<img src=x" not in page


def test_a_folder_serves_as_the_runtime_or_says_what_it_lacks(tmp_path):
    runtime("python")
    exported(HAMLET, tmp_path / "play.html", "--runtime", cache_folder())
    run = run_cli("export", "web", HAMLET, "-o", tmp_path / "no.html", "--runtime", tmp_path)
    assert run.status == 2 and "pyodide.mjs" in run.err and not (tmp_path / "no.html").exists()


def test_a_card_that_cannot_be_printed_does_not_stop_a_playtest(tmp_path, small_base):
    long = 'house tome "Tome":\n  cost 1\n' + "  when built: gain 1 coin, 1 cider, 1 potion\n" * 40
    write(tmp_path, {"tome.abd": long})
    run = run_cli("export", "web", tmp_path / "tome.abd", "-o", tmp_path / "play.html")
    assert run.status == 0 and "tome.abd:" in run.err and "as plain text" in run.err


def test_a_record_of_another_version_is_played_as_it_was_without_todays_faces(tmp_path):
    ask = host_for(intrigue())
    old = sit(hamlet(), ["human", "greedy"], moves=["labor scout"])
    answer = ask("open", old.record(), "old.json")
    assert "hamlet.pond" in answer["result"]["unpictured"]
    assert answer["frame"]["table"]["last_round"] == 2
    assert ask("open", sit(intrigue()).record(), "new.json")["result"]["unpictured"] == []


@pytest.mark.parametrize(
    "asked",
    [
        ("take", "0.99"),
        ("undo",),
        ("nextChapter",),
        ("open", "{", "x"),
        ("trial", "x"),
    ],
)
def test_what_is_refused_leaves_the_game_as_it_was(asked):
    ask = host_for(hamlet())
    before = ask("new", ["human", "random"], [], 1)["frame"]
    assert ask(*asked)["refusal"]
    assert ask("back")["frame"]["table"]["villages"] == before["table"]["villages"]


def test_a_game_that_runs_past_a_limit_fails_with_a_record_for_the_designer(monkeypatch):
    ask = host_for(hamlet())
    ask("new", ["human", "human"], [], 1)
    monkeypatch.setattr("abdsl.diagnostics.limits.DECISIONS_PER_GAME", 0)
    answer = ask("play", "labor scout")
    assert "decisions" in answer["failure"] and "p1 labor scout" in answer["record"]
