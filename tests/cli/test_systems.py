"""CI logs, pipes, signals, and as much of Windows as can be simulated."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from abdsl_cli import system
from support import ROOT, run_cli, write

ABDSL = [sys.executable, "-m", "abdsl_cli"]
TRICKY = """
house  hut "Hut ##[error]x":  # ##[error]boo ##vso[task.complete]
  cost 1
  when built: nothing

scenario "##[group]{x}":
  expect p1 coins == 99  # ##[error]boo
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["::error::x.abd", "a\n::error::b.abd", "a\r::error::b.abd"])
@pytest.mark.parametrize(
    "call",
    [
        "fmt --check",
        "fmt",
        "fmt --check --format json",
        "test --coverage",
        "test --format json",
        "test --format junit --coverage",
        "show hut",
        "show hut --format json",
    ],
)
def test_no_text_reaches_a_log_as_a_command(call, name, small_base):
    write(".", {name: TRICKY})
    run = run_cli(*call.split(), ".")
    log = run.out + run.err
    assert "error" in log and "##[" not in log and "##vso[" not in log
    assert [line for line in log.splitlines() if line.lstrip().startswith("::")] == []


def test_json_escapes_what_a_terminal_would_obey_and_loses_nothing(small_base):
    name = "\x9b31m ##[x]\u202e.abd"
    write(".", {name: "hose hut"})
    run = run_cli("validate", name, "--format", "json")
    assert run.json["diagnostics"][0]["file"] == name
    assert "\x9b" not in run.out and "\u202e" not in run.out and "##[" not in run.out


def test_sarif_doubles_braces(small_base):
    choice = '  choice "{0}": succeed\n'
    write(".", {"a.abd": "cave c:\n  1-6: p\nparagraph p:\n" + choice * 2})
    (result,) = run_cli("validate", "a.abd", "--format", "sarif").json["runs"][0]["results"]
    assert '"{{0}}"' in result["message"]["text"]


@pytest.mark.parametrize("sign", ["pyvenv.cfg", "conda-meta/history", "abdsl/syntax/grammar.lark"])
def test_software_inside_a_pack_is_no_part_of_it(sign, small_base):
    files = {"pack.yaml": "name: p\n", "a.abd": 'flag f "F"  # allow W032\n'}
    write(".", files | {"tool/lib/starter.abd": "not a pack"})
    assert run_cli("validate").status == 1
    write(".", {f"tool/{sign}": ""})
    assert run_cli("validate").status == 0


@pytest.mark.parametrize("call", ["explain", "export json --schema -o /dev/stdout"])
def test_a_closed_pipe_is_not_blamed_on_the_content(call):
    reading, writing = os.pipe()
    os.close(reading)
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run([*ABDSL, *call.split()], stdout=writing, stderr=-1, env=env)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_stdout_gives_one_line(unbuffered):
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*ABDSL, "explain"], stdout=full, stderr=-1, env=env, text=True)
    assert done.returncode == 71
    assert done.stderr == "error: the output could not be written: No space left on device\n"


def until(found):
    deadline = time.monotonic() + 120
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def test_sigterm_leaves_no_temporary_file(tmp_path):
    (tmp_path / "tmp").mkdir()
    env = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    with subprocess.Popen([*ABDSL, "export", "png", "base", "-o", "out"], env=env) as export:
        until(lambda: any(Path("out").glob(".abdsl-*.tmp")))
        export.terminate()
    assert export.returncode == 128 + signal.SIGTERM
    assert [*Path("out").iterdir(), *Path("tmp").iterdir()] == []


def test_a_killed_worker_is_not_blamed_on_the_content():
    call = [*ABDSL, "simulate", "--games", "100000", "--jobs", "2", "--format", "json"]
    with subprocess.Popen(call, stdout=-1, stderr=-1) as simulation:
        children = psutil.Process(simulation.pid).children
        (worker,) = until(lambda: [c for c in children() if "spawn_main" in str(c.cmdline())][1:])
        worker.kill()
        out, _ = simulation.communicate(timeout=120)
    assert simulation.returncode == 71 and "was killed" in json.loads(out)["error"]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "on_windows", lambda: True)


def test_windows_has_stars_and_the_home_folder_filled_in(windows, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write(".", {"[old]/a.abd": "", "[old]/b.abd": "", "~x": ""})
    typed = ["[old]/*.abd", "none*", "~/*/a.abd", "--output=~/k*", "~x", "Who?"]
    assert system.expanded(typed) == [
        *("[old]/a.abd", "[old]/b.abd", "none*", f"{tmp_path}/[old]/a.abd"),
        *(f"--output={tmp_path}/k*", "~x", "Who?"),
    ]


def test_the_windows_console_is_told_to_obey_colours(windows, monkeypatch):
    told = []
    monkeypatch.setattr("colorama.just_fix_windows_console", lambda: told.append(True))
    assert run_cli("explain", "E001").status == 0 and told


def test_windows_gets_its_own_quotes_and_closed_pipes(windows):
    assert system.quoted(r"C:\Users\ann\game.json") == r"C:\Users\ann\game.json"
    assert system.quoted(r"C:\My games\it's.json") == r'''"C:\My games\it's.json"'''
    assert system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not system.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.pdf"))


@pytest.mark.parametrize("name", ["a b", "it's", "$HOME", 'say "hi"', "a\\b", "plain.json"])
def test_a_quoted_name_survives_sh(name):
    echoed = subprocess.run(f"printf %s {system.quoted(name)}", shell=True, stdout=-1, text=True)
    assert echoed.stdout == name


def test_a_clone_on_windows_keeps_lf_line_ends():
    write(".", {".gitattributes": (ROOT / ".gitattributes").read_bytes(), "a.abd": "# a\n"})
    for words in ("init -q", "add .", "checkout-index -a --prefix=clone/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *words.split()], check=True)
    assert Path("clone/a.abd").read_bytes() == b"# a\n"
