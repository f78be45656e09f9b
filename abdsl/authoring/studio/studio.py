"""One running studio: where it was started, and which pack it has open."""

import json
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import Path

import platformdirs

from abdsl.authoring.new_pack import create_pack
from abdsl.authoring.spreadsheets.reading import Sheet
from abdsl.authoring.spreadsheets.updating import Update, update_from
from abdsl.authoring.studio.jobs import Jobs
from abdsl.authoring.studio.open_pack import Json, OpenPack
from abdsl.authoring.studio.pack_files import PackFiles
from abdsl.diagnostics.model import UsageError
from abdsl.files import write_whole
from abdsl.packs.disk import SUFFIX, enclosing_pack, has_manifest, real

_MOST_FOLDERS = 1000


class Studio:
    """`place` is a pack, a folder to keep packs in, or the name of a pack that is to be made."""

    def __init__(self, place: Path, command: Sequence[str], runtime: Path | None = None) -> None:
        self.place, self.command = real(place), command
        self.jobs = Jobs(command, runtime)
        name = sha256(str(self.place).encode(errors="replace")).hexdigest()[:16]
        self._notes = platformdirs.user_state_path("abdsl", appauthor=False) / "studio" / name
        notes = self._read_notes()
        # The address stays the same from run to run, so that an open page finds its way back.
        self.token = str(notes.get("token") or secrets.token_urlsafe(24))
        self.port: int = notes["port"] if isinstance(notes.get("port"), int) else 0
        self._pack: OpenPack | None = None
        if location := _pack_at(self.place):
            self._pack = OpenPack(PackFiles(location))
        elif notes.get("pack") in self.packs_here():
            self._pack = OpenPack(PackFiles(self.place / notes["pack"]))

    @property
    def pack(self) -> OpenPack:
        """Raises `UsageError` if none is open."""
        if self._pack is None:
            raise UsageError("no pack is open")
        return self._pack

    def state(self) -> Json:
        """The files of the open pack, or else what can be opened."""
        others = [] if _pack_at(self.place) else self.packs_here()
        listing = self._pack.listing() if self._pack else None
        name = "" if self.place.exists() else self.place.name
        return {"pack": listing, "packs": others, "name": name, "place": str(self.place)}

    def packs_here(self) -> list[str]:
        """The packs in the folder where it was started."""
        inside = islice(self.place.iterdir(), _MOST_FOLDERS) if self.place.is_dir() else ()
        return sorted(each.name for each in inside if has_manifest(each) and not each.is_symlink())

    def open(self, name: str, with_examples: bool = True) -> None:
        """Open the pack of that name, and make it from the starter if there is none."""
        if _pack_at(self.place):
            raise UsageError("this studio was started for one pack")
        name = "_".join(name.split())
        if not name or name.startswith(".") or not {*"/\\:"}.isdisjoint(name):
            raise UsageError("give the pack a name made of letters and digits")
        folder = self.place / name if self.place.exists() else self.place
        if name not in self.packs_here():
            for file in create_pack(folder):
                if file.suffix == SUFFIX and not with_examples:
                    file.unlink()
        self._pack = OpenPack(PackFiles(folder))
        self.remember()

    def import_sheet(self, name: str, content: bytes, kind: str | None, save: bool) -> Update:
        """Merge a spreadsheet into the pack, or without `save` only work out what that does."""
        with tempfile.TemporaryDirectory(prefix="abdsl-") as folder, self.pack.lock:
            path = Path(folder, "".join(c for c in name if c.isalnum() or c in "-_. ")[-80:] + "_")
            path.write_bytes(content)
            update = update_from(Sheet(path, (), kind), self.pack.files.location)
            if save:
                update.save()
        return update

    def remember(self) -> None:
        """Note the address and the pack for the next run, where only this user can read them."""
        pack = self._pack and self._pack.files.location.name
        notes = json.dumps({"token": self.token, "port": self.port, "pack": pack})
        with suppress(OSError):
            self._notes.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(self._notes, notes)

    def _read_notes(self) -> Json:
        try:
            return dict(json.loads(self._notes.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}


def _pack_at(place: Path) -> Path | None:
    if not place.exists():
        return None
    if pack := enclosing_pack(place):
        return pack
    if place.is_file() and place.suffix.lower() != SUFFIX:
        raise UsageError(f"`{place}` is not a folder or a `{SUFFIX}` file")
    return place if place.is_file() or any(place.glob(f"[!.]*{SUFFIX}")) else None
