"""The studio's server lets in only its own page, keeps to the pack, and ends tidily."""

import base64
import json
import socket

import psutil
import pytest
from studio.running import Running, until
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from abdsl.authoring.studio.cards import face
from abdsl.authoring.studio.open_pack import OpenPack
from abdsl.authoring.studio.pack_files import PackFiles
from abdsl.authoring.studio.recipes import recipes
from support import run_cli, write

FILES = {
    "p/pack.yaml": "name: p\n",
    "p/a.abd": 'house hut "Hut":\r\n  cost 1  # cheap\r\n',
    "secret.abd": "# secret\n",
}


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("studio"), FILES)
    (folder / "p/away").symlink_to("..")
    running = Running(folder, "p")
    yield running
    running.stop()


def socket_of(studio, path=None, **options):
    return connect(
        f"ws://{studio.parts.netloc}{path or studio.parts.path}lsp", proxy=None, **options
    )


def test_it_listens_on_loopback_only(studio):
    listening = psutil.Process(studio.process.pid).net_connections()
    assert {each.laddr.ip for each in listening} == {"127.0.0.1"}


@pytest.mark.parametrize("page", ["", "main.js", "api/state", "result/kit"])
def test_every_request_needs_the_token_and_no_foreign_origin_or_host(studio, page):
    body, own = "{}" if "api" in page else None, studio.parts.path + page
    assert studio.fetch(own, body)[0] in (200, 404)
    for path in (f"/{page}", f"/{'x' * 32}/{page}", own[:5] + "/" + page, f"/%C3%A9/{page}"):
        assert studio.fetch(path, body)[0] == 403
    for header in ({"Origin": "http://a.example"}, {"Origin": "null"}, {"Host": "a.example"}):
        assert studio.fetch(own, body, header)[0] == 403


@pytest.mark.parametrize("options", [{"path": "/wrong/"}, {"origin": "http://a.example"}])
def test_so_does_the_socket(studio, options):
    with pytest.raises(InvalidStatus, match="403"):
        socket_of(studio, **options)


def test_the_language_server_hears_of_no_file_outside_the_pack(studio):
    with socket_of(studio) as link:
        start = {"rootUri": (studio.folder / "p").as_uri(), "capabilities": {}}
        link.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": start}))
        assert "capabilities" in link.recv(120)
        outside = {"textDocument": {"uri": (studio.folder / "p/away/secret.abd").as_uri()}}
        link.send(json.dumps({"id": 2, "method": "textDocument/documentSymbol", "params": outside}))
        with pytest.raises(ConnectionClosed):
            link.recv(120)


@pytest.mark.parametrize(
    "name", ["../secret.abd", "away/secret.abd", "..\\secret.abd", ".git/x.abd", "a.py", "", "/"]
)
def test_nothing_outside_the_pack_is_read_or_written(studio, name):
    name = str(studio.folder / "secret.abd") if name == "/" else name
    assert "error" in studio.ask("read", name=name)
    assert "error" in studio.ask("save", name=name, text="x", version="")
    assert "error" in studio.ask("delete", name=name)
    assert "error" in studio.ask("bring_back", id=name)
    assert (studio.folder / "secret.abd").read_text() == FILES["secret.abd"]


def test_an_edit_changes_one_number_and_keeps_the_line_ends(studio):
    assert "whole number" in studio.ask("set_number", key="p.hut", topic="cost", typed="x")["error"]
    assert "another pack" in studio.ask("set_coins", key="base.guest_wing", coins=1)["error"]
    assert studio.ask("set_number", key="p.hut", topic="cost", typed="3") is None
    assert (studio.folder / "p/a.abd").read_bytes() == FILES["p/a.abd"].replace("1", "3").encode()


def test_what_is_no_picture_leaves_nothing_behind(studio):
    content = base64.b64encode(b"words").decode()
    assert studio.ask("give_art", key="p.hut", name="a.png", content=content)["problems"]
    assert list(studio.folder.glob("p/art/*")) == []


def test_a_wrong_request_is_refused_in_words(studio):
    assert "reload" in studio.ask("read", file="a.abd")["error"]
    assert "reload" in studio.ask("nothing")["error"]


def test_a_port_in_use_is_a_wrong_call(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = run_cli("studio", tmp_path, "--no-browser", "--port", taken.getsockname()[1])
    assert run.status == 2 and "choose another" in run.err


def test_ctrl_c_stops_all_that_it_started(tmp_path):
    studio = Running(tmp_path, "tea_garden")
    assert (tmp_path / "tea_garden" / "pack.yaml").exists()
    with socket_of(studio):
        studio.ask("start_job", kind="balance", paper="a4", records={})
        until(lambda: studio.ask("job", kind="balance").get("total"))
        started = psutil.Process(studio.process.pid).children(recursive=True)
        assert len(started) >= 2 and studio.stop() == 0
    until(lambda: all(not x.is_running() or x.status() == psutil.STATUS_ZOMBIE for x in started))


def test_the_recipes_are_those_of_the_cookbook():
    found = {each.title: each for each in recipes()}
    assert len(found) > 30 and all("scenario" in each.source for each in found.values())
    assert found["A healer"].topic == "Villagers"


def test_a_card_is_drawn_though_only_its_other_side_leads_to_the_book(tmp_path):
    source = (
        'house hut "Hut":\n  cost 1\n  other side inn\n  action up "Up": flip this\n'
        'special house inn "Inn":\n  when built: goto tale\n'
        "paragraph tale: gain 1 coin\n"
    )
    pack = OpenPack(PackFiles(write(tmp_path / "p", {"pack.yaml": "name: p\n", "a.abd": source})))
    assert all(face(pack, key, 100).startswith(b"\x89PNG") for key in ("p.hut", "p.inn"))
