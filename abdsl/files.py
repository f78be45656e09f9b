"""Writing files so that a crash or a full disk never leaves half of one."""

import os
import secrets
import shutil
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, or leave it as it was. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        path.write_bytes(data)
        return
    for folder in (path, *path.parents):
        if folder.name == "..":
            # `realpath` gets past `missing/..`, to a file that a caller's check did not see.
            folder.stat()
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".abdsl-{secrets.token_hex(6)}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
