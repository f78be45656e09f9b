"""Telling one build of abdsl from another, which its version number alone does not."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def code_fingerprint() -> str:
    """A digest of the library's code. It is the same on every system, whatever its line ends."""
    root, digest = Path(__file__).parent, hashlib.sha256()
    names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.py"))
    for name in (*names, "syntax/grammar.lark"):
        digest.update(name.encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
