"""Between a page's socket and a language server of its own, which may hear only of the pack."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from starlette.websockets import WebSocket, WebSocketDisconnect

from abdsl.packs.disk import real


async def bridge(socket: WebSocket, command: Sequence[str], folder: Path) -> None:
    """Carry messages both ways until either side has gone."""
    await socket.accept()
    pipe = asyncio.subprocess.PIPE
    server = await asyncio.create_subprocess_exec(
        *command, "lsp", stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
    )
    assert server.stdin and server.stdout
    tasks = [
        asyncio.create_task(_to_server(socket, server.stdin, folder)),
        asyncio.create_task(_to_page(server.stdout, socket)),
    ]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        with suppress(ProcessLookupError):
            server.kill()
        await server.wait()
        with suppress(RuntimeError, WebSocketDisconnect):
            await socket.close()


async def _to_server(socket: WebSocket, server: asyncio.StreamWriter, folder: Path) -> None:
    with suppress(WebSocketDisconnect, OSError, ValueError, KeyError, RecursionError):
        async for text in socket.iter_text():
            if not all(_is_inside(uri, folder) for uri in _addresses(json.loads(text))):
                return
            body = text.encode()
            server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            await server.drain()


async def _to_page(server: asyncio.StreamReader, socket: WebSocket) -> None:
    with suppress(asyncio.IncompleteReadError, WebSocketDisconnect, RuntimeError):
        while True:
            lines = (await server.readuntil(b"\r\n\r\n")).decode().lower().split("\r\n")
            headers = dict(line.split(": ", 1) for line in lines if line)
            body = await server.readexactly(int(headers["content-length"]))
            await socket.send_text(body.decode())


def _addresses(message: object) -> Iterator[str]:
    if isinstance(message, dict):
        for key, value in message.items():
            if isinstance(value, str) and key.lower().endswith(("uri", "path")):
                yield value
            yield from _addresses(value)
    elif isinstance(message, list):
        for each in message:
            yield from _addresses(each)


def _is_inside(uri: str, folder: Path) -> bool:
    parts = urlsplit(uri)
    is_local_file = parts.scheme == "file" and parts.netloc == urlsplit(folder.as_uri()).netloc
    host = f"//{parts.netloc}" * bool(parts.netloc)
    return is_local_file and real(Path(url2pathname(host + parts.path))).is_relative_to(folder)
