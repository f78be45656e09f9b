"""c7cc659.tar.xz holds what that release shipped and wrote. It is never made again.

packs/     its bundled packs, a pack from `abdsl new`, and a pack with a card template
records/   a finished and an unfinished game of each bundled pack, and of `glory`, which pays
           for reputation that is gained at the top of the track
results.json    what its `replay --format json` gave for each record
tea_garden.*    its `export cards`, `export json` and `export csv` of that pack
"""

import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def released(tmp_path):
    """A fresh copy of the release's files."""
    with tarfile.open(Path(__file__).with_name("c7cc659.tar.xz")) as archive:
        for member in archive:
            if member.isfile():
                path = tmp_path / "released" / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    return tmp_path / "released"
