"""Fetching the files for browsers, from servers on the loopback interface."""

import hashlib
import io
import json
import socket
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from abdsl.diagnostics.model import MachineError, UsageError
from abdsl.downloads import fetching, lock
from abdsl.downloads.runtime import cache_folder, runtime
from support import ROOT, write

FILES = {"dist/a.js": b"export {};", "LICENSE": b"Do as you like."}


def archive():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as members:
        for name, content in FILES.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            members.addfile(member, io.BytesIO(content))
    return data.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.pages.get(self.path.rpartition("@1.0/")[2])
        self.send_response(200 if content else 404)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A machine with no npm and an empty cache, whose CDN is this server."""
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    package = {"name": "@x/kit", "version": "1.0", "licence": "MIT", "source": "s"}
    write(tmp_path, {"lock.json": json.dumps({"editor": [package | {"files": digests}]})})
    monkeypatch.setattr(lock, "LOCK", tmp_path / "lock.json")
    kept = {"HOME": str(tmp_path), "PATH": str(tmp_path / "bin")}
    monkeypatch.setattr("os.environ", kept | {"ABDSL_RUNTIME_CACHE": str(tmp_path / "cache")})
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}"
        server.pages = {**FILES, "/@x/kit/-/kit-1.0.tgz": archive()}
        monkeypatch.setattr(fetching, "CDN", server.address)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def files(folder=None):
    return runtime("editor", folder)["@x/kit"].files


def test_files_are_fetched_once_and_again_if_the_cache_is_damaged(server):
    assert files() == files() == FILES
    assert server.asked == ["/@x/kit@1.0/dist/a.js", "/@x/kit@1.0/LICENSE"]
    write(cache_folder(), {"x-kit-1.0/dist/a.js": "alert(1)"})
    assert files() == FILES and len(server.asked) == 4
    assert runtime("editor")["@x/kit"].notice == "@x/kit 1.0, MIT. Source: s\n\nDo as you like."


def test_a_configured_registry_is_asked_instead(server, tmp_path):
    write(tmp_path, {".npmrc": f"fund=false\nregistry = {server.address}/\n"})
    assert files() == FILES and server.asked == ["/@x/kit/-/kit-1.0.tgz"]


def test_npm_fetches_where_it_is_installed(server, tmp_path):
    script = f'#!/bin/sh\n[ "$1 $2" = "pack @x/kit@1.0" ] && /bin/cp {tmp_path}/a.tgz .\n'
    write(tmp_path, {"bin/npm": script, "a.tgz": archive()})
    (tmp_path / "bin/npm").chmod(0o755)
    assert files() == FILES and server.asked == []


@pytest.fixture
def nobody():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}"


def test_a_proxy_is_honoured(server, nobody, monkeypatch):
    monkeypatch.setenv("ABDSL_CDN", nobody)
    monkeypatch.setenv("http_proxy", server.address)
    assert files() == FILES and server.asked[0].startswith(nobody)


@pytest.mark.parametrize("fault", ["Not Found", "tested with", "refused"])
def test_a_failed_download_says_what_to_do_and_caches_nothing(server, nobody, monkeypatch, fault):
    server.pages["LICENSE"] = b"other" if fault == "tested with" else None
    if fault == "refused":
        monkeypatch.setenv("ABDSL_CDN", nobody)
    with pytest.raises(MachineError, match=f"(?s){fault}.*--runtime FOLDER"):
        files()
    assert not cache_folder().exists()


@pytest.mark.parametrize("place", ["x-kit-1.0", "node_modules/@x/kit", "."])
def test_a_folder_serves_with_no_network_and_is_checked(server, tmp_path, place):
    write(tmp_path / "given" / place, FILES)
    assert files(tmp_path / "given") == FILES
    write(tmp_path / "given" / place, {"LICENSE": "other"})
    with pytest.raises(UsageError, match="no sound `LICENSE`"):
        files(tmp_path / "given")
    assert server.asked == []


def test_the_types_are_checked_against_the_locked_versions():
    checked = json.loads((ROOT / ".ci/browser/package.json").read_text())["devDependencies"]
    packages = [*lock.locked("python"), *lock.locked("editor")]
    assert {each.name: each.version for each in packages}.items() <= checked.items()
