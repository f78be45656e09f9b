"""Running many jobs on every core, or on a Dask cluster, with results in a fixed order."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Protocol, Self, TypeVar

from abdsl.diagnostics.model import MachineError, UsageError
from abdsl.fingerprint import code_fingerprint
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER = 4
_SECONDS_TO_CONNECT = 10
_MOST_PROCESSES_ON_WINDOWS = 61
_OTHER_VERSION = (
    "a worker of the cluster has another version of abdsl, which would give other figures; "
    "install the same one on every machine"
)


class _Pending(Protocol):
    """A future of the standard library's or of Dask's."""

    def result(self) -> Any: ...


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """This process for one job, a process pool for more, or the Dask cluster at `scheduler`."""

    def __init__(
        self, catalog: Catalog, jobs: int | None = None, scheduler: str | None = None
    ) -> None:
        self._catalog = catalog
        self._jobs = jobs or cores()
        self._scheduler = scheduler
        self._submit: Callable[..., _Pending] | None = None
        self._losses: tuple[type[BaseException], ...] = ()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        if self._scheduler is not None:
            self._connect(self._scheduler)
        elif self._jobs > 1:
            # `spawn` is the only way on Windows and macOS, so it is the one that gets tested.
            if sys.platform == "win32":
                self._jobs = min(self._jobs, _MOST_PROCESSES_ON_WINDOWS)
            context = multiprocessing.get_context("spawn")
            pool = ProcessPoolExecutor(self._jobs, context, _start_worker)
            self._cleanup.callback(pool.shutdown, cancel_futures=True)
            self._submit = pool.submit
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def _connect(self, address: str) -> None:
        try:
            from distributed import Client, KilledWorker
            from distributed.comm.addressing import resolve_address
        except ImportError:
            raise UsageError(
                "--scheduler needs Dask: install abdsl with its `cluster` extra"
            ) from None
        try:
            resolve_address(address)  # a client with a garbled one would print a traceback
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None
        self._cleanup.enter_context(client)
        # One that has no abdsl, or one without this function, answers with an error.
        answers = client.run(code_fingerprint, on_error="return").values()
        if any(answer != code_fingerprint() for answer in answers):
            self._cleanup.close()
            raise UsageError(_OTHER_VERSION)
        self._jobs = max(sum(client.nthreads().values()), self._jobs)
        # Not `get_executor`: it garbles a result whose worker dies just as it is fetched.
        self._submit = partial(client.submit, pure=False)
        self._losses = (KilledWorker, CancelledError, OSError)

    def map(
        self,
        task: Callable[[Catalog, _Item], _Result],
        items: Iterable[_Item],
        catalog: Catalog | None = None,
    ) -> Iterator[_Result]:
        """`task(catalog, item)` for each item, in their order. `task` is a module's function.

        Only a few are queued at a time, so memory does not grow with the number of items.
        """
        catalog = catalog or self._catalog
        if self._submit is None:
            yield from (task(catalog, item) for item in items)
            return
        # Closures do not pickle, so workers get the sources. Each job carries them, which lets a
        # worker that joins late, or takes over from a dead one, start at once.
        parcel = _packed(catalog)
        queued: deque[_Pending] = deque()
        try:
            for item in items:
                queued.append(self._submit(_work, code_fingerprint(), parcel, task, item))
                if len(queued) >= self._jobs * _QUEUED_PER_WORKER:
                    yield queued.popleft().result()
            while queued:
                yield queued.popleft().result()
        except BrokenProcessPool:
            raise MachineError("a worker process was killed; try again with fewer --jobs") from None
        except self._losses as error:
            problem = f"the cluster at {self._scheduler} did not finish the work: {error}"
            raise MachineError(problem) from None


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def follow() -> None:
        if parent is not None:
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def _packed(catalog: Catalog) -> bytes:
    """Its sources without their folders: a path of Windows cannot be unpickled on Linux."""
    packs = tuple(replace(pack, root=None) for pack in catalog.sources.packs)
    return zlib.compress(pickle.dumps(replace(catalog.sources, packs=packs)))


def _work(
    fingerprint: str, parcel: bytes, task: Callable[[Catalog, _Item], _Result], item: _Item
) -> _Result:
    if fingerprint != code_fingerprint():  # it has joined since the cluster was asked
        raise UsageError(_OTHER_VERSION)
    with _UNPACKING:
        catalog = _unpacked(parcel)
    return task(catalog, item)


_UNPACKING = threading.Lock()  # a Dask worker may run several threads


@lru_cache(maxsize=4)
def _unpacked(parcel: bytes) -> Catalog:
    return build_catalog(pickle.loads(zlib.decompress(parcel)))[0]
