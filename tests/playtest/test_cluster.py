"""`--scheduler`, on a Dask cluster on the loopback interface."""

import gc
import socket
import types
import zlib
from unittest.mock import Mock

import distributed
import psutil
import pytest

from abdsl.diagnostics.model import AbdslError
from abdsl.playtest import batches
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.simulation import simulate
from support import catalog_of, run_cli

MATCH = Match(("random", "random"), 4)
CARDS = 'house shed "Shed":\n  cost 2\n  copies 9\n  points 1 per house\n'


def local_cluster(workers):
    options = {"n_workers": workers, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(host="127.0.0.1", **options)


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as cluster:
        cluster.wait_for_workers(2)
        yield cluster


def test_the_command_gives_the_same_result_on_a_cluster(cluster):
    arguments = ("simulate", "base", "--seats", "random,random", "--games", 40, "--format", "json")
    remote = run_cli(*arguments, "--scheduler", cluster.scheduler_address)
    assert remote.json["games"] == 40
    assert remote.out == run_cli(*arguments, "--jobs", 1).out


def test_a_worker_killed_midway_loses_no_game(cluster):
    catalog, games, done = catalog_of(CARDS), 800, []
    victim = psutil.Process(cluster.workers[0].pid)

    def advance(count):
        done.append(count)
        if len(done) == 2:
            victim.kill()

    with Workers(catalog, scheduler=cluster.scheduler_address) as workers:
        remote = simulate(workers, MATCH, games, advance)
    assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
    with Workers(catalog, jobs=1) as workers:
        assert remote == simulate(workers, MATCH, games, lambda count: None)


def test_a_cluster_that_goes_away_midway_is_an_error_and_no_hang():
    with local_cluster(1) as doomed:
        workers = Workers(catalog_of(CARDS), scheduler=doomed.scheduler_address)
        with pytest.raises(AbdslError, match="did not finish the work"), workers:
            simulate(workers, MATCH, 100_000, lambda count: doomed.close())


def test_a_scheduler_that_does_not_answer_is_a_wrong_call(monkeypatch):
    monkeypatch.setattr(batches, "_SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        run = run_cli("simulate", "--scheduler", f"tcp://127.0.0.1:{unheard.getsockname()[1]}")
    assert run.status == 2
    assert "no Dask scheduler answers" in run.err


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("address", ["tcp://127.0.0.1:port", "pigeon://127.0.0.1:1"])
def test_a_garbled_address_is_a_wrong_call_with_no_traceback(address):
    run = run_cli("simulate", "--scheduler", address)
    gc.collect()
    assert run.status == 2
    assert address in run.err


def _pretend_to_be(version):
    """On a worker: be another build, or with `None` one that has no fingerprint."""
    from abdsl import fingerprint

    original = vars(fingerprint).setdefault("original", vars(fingerprint).get("code_fingerprint"))
    batches.code_fingerprint = fingerprint.code_fingerprint = (
        original if version == "itself" else lambda: version
    )
    if version is None:
        del fingerprint.code_fingerprint


@pytest.fixture
def disguise(cluster):
    with distributed.Client(cluster, set_as_default=False) as client:
        # Sent by value, since the workers cannot import this file.
        pretend = types.FunctionType(_pretend_to_be.__code__, {"batches": batches})
        yield lambda version: client.run(pretend, version)
        client.run(pretend, "itself")


@pytest.mark.parametrize("version", ["other", None])
def test_a_worker_of_another_version_is_refused(cluster, disguise, small_base, version):
    disguise(version)
    run = run_cli("simulate", "--games", 2, "--scheduler", cluster.scheduler_address)
    assert run.status == 2 and "another version of abdsl" in run.err


def test_a_worker_of_another_version_that_joins_late_is_refused(cluster, disguise):
    with Workers(catalog_of(CARDS), scheduler=cluster.scheduler_address) as workers:
        disguise("other")
        with pytest.raises(AbdslError, match="another version"):
            simulate(workers, MATCH, 4, lambda count: None)


def test_workers_are_sent_no_path_of_this_system():
    assert b"pathlib" not in zlib.decompress(batches._packed(catalog_of(CARDS)))


def test_windows_gets_no_more_processes_than_it_can_wait_for(monkeypatch):
    catalog, sizes = catalog_of(CARDS), []
    monkeypatch.setattr(batches, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(batches, "ProcessPoolExecutor", lambda n, *_: sizes.append(n) or Mock())
    with Workers(catalog, jobs=128):
        assert sizes == [61]
