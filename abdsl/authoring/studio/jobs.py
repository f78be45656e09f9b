"""Long work. Each job is one of abdsl's commands, in a process that can be stopped."""

import json
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from abdsl.authoring.studio.open_pack import Json
from abdsl.diagnostics.model import UsageError

RESULTS = {"balance": "balance.html", "report": "report.html", "web": "play.html", "kit": "kit.zip"}
"""The file that each kind of job leaves."""

_SECONDS_TO_TIDY = 3


class Job:
    """One run of a command, in a folder of its own."""

    def __init__(self, kind: str, call: Sequence[str], folder: Path) -> None:
        self.result = folder / RESULTS[kind]
        self._folder = folder
        self._progress: Json = {}
        self._said: list[str] = []
        self._state = "running"
        with (folder / "stdout").open("wb") as out:
            self._process = subprocess.Popen(
                call,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=subprocess.PIPE,
                env=os.environ | {"ABDSL_PROGRESS": "1"},
            )
        self._follower = threading.Thread(target=self._follow, daemon=True)
        self._follower.start()

    def _follow(self) -> None:
        for line in self._process.stderr or ():
            text = line.decode(errors="replace").rstrip()
            if text.startswith('{"progress"'):
                self._progress = json.loads(text)
            else:
                self._said.append(text)
        is_done = self._process.wait() == 0
        if is_done and (kit := self.result.with_suffix("")).is_dir():
            for hidden in kit.glob(".*"):
                hidden.unlink()
            shutil.make_archive(str(kit), "zip", kit)
        if self._state == "running":
            self._state = "done" if is_done and self.result.exists() else "failed"

    def status(self) -> Json:
        """Its `state` and progress; when done any JSON that it gave, and if it failed, why."""
        status: Json = {"state": self._state, **self._progress}
        if self._state in ("done", "failed"):
            out = (self._folder / "stdout").read_text("utf-8", "replace")
            status["message"] = "\n".join([out, *self._said]).strip()
            with suppress(ValueError):
                status |= {"data": json.loads(out), "message": "\n".join(self._said)}
        return status

    def stop(self) -> None:
        """End it, if it is still running. Its workers follow it."""
        if self._state == "running":
            self._state = "stopped"
            self._process.terminate()
            self._follower.join(_SECONDS_TO_TIDY)
            self._process.kill()
            self._process.wait()


class Jobs:
    """The latest job of each kind. `command` is how abdsl is run, such as `["abdsl"]`."""

    def __init__(self, command: Sequence[str], runtime: Path | None) -> None:
        self._command = command
        self._runtime = ["--runtime", str(runtime.absolute())] if runtime else []
        self._scratch = tempfile.TemporaryDirectory(prefix="abdsl-", ignore_cleanup_errors=True)
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, kind: str, pack: Path, paper: str, records: Mapping[str, str]) -> None:
        """Start a job in place of the last of its kind. `records` are those for a report."""
        if kind not in RESULTS:
            raise UsageError(f"there is no job `{kind}`")
        result = RESULTS[kind]
        keep = f"--records={(pack if pack.is_dir() else pack.parent) / 'loopholes'}"
        arguments = {
            "balance": ["balance", str(pack), "--format", "json", "--html", result, keep],
            "report": ["report", "records", "--html", result],
            "web": ["export", "web", str(pack), "-o", result, *self._runtime],
            "kit": ["export", "kit", str(pack), "-o", "kit", f"--paper={paper}"],
        }[kind]
        with self._lock:
            if old := self._jobs.get(kind):
                old.stop()
                shutil.rmtree(old.result.parent, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(dir=self._scratch.name))
            (folder / "records").mkdir()
            for name, text in records.items():
                plain = "".join(c if c.isalnum() or c in "-_ " else "_" for c in Path(name).stem)
                while (path := folder / "records" / f"{plain[:80]}.json").exists():
                    plain = f"_{plain}"
                path.write_text(text, "utf-8", "replace")
            self._jobs[kind] = Job(kind, [*self._command, *arguments], folder)

    def latest(self, kind: str) -> Job:
        """Raises `UsageError` if none was started."""
        if kind not in self._jobs:
            raise UsageError("that has not been run since the studio started")
        return self._jobs[kind]

    def close(self) -> None:
        """Stop them all, and delete what they left."""
        for job in self._jobs.values():
            job.stop()
        self._scratch.cleanup()
