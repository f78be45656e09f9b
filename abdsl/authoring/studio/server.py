"""The studio over HTTP, on the loopback interface."""

import base64
import hashlib
import inspect
import json
import os
import socket
from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from abdsl.authoring.studio.guard import Guard
from abdsl.authoring.studio.language_bridge import bridge
from abdsl.authoring.studio.requests import ANSWERS
from abdsl.authoring.studio.studio import Studio
from abdsl.diagnostics.model import AbdslError, ContentError, UsageError
from abdsl.diagnostics.render import as_json
from abdsl.downloads.runtime import Download

HOST = "127.0.0.1"

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'self'; script-src 'self' 'sha256-{}'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'"
)


def serve(
    studio: Studio, editor: Mapping[str, Download], port: int | None, ready: Callable[[str], None]
) -> None:
    """Serve until Ctrl-C, and then stop all that was started. `ready` is given the address."""
    try:
        with _listening(port, studio.port) as listener:
            studio.port = listener.getsockname()[1]
            studio.remember()
            config = uvicorn.Config(
                application(studio, editor),
                ws="websockets-sansio",
                lifespan="off",
                log_level="error",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
            ready(f"http://{HOST}:{studio.port}/{studio.token}/")
            uvicorn.Server(config).run([listener])
    finally:
        studio.jobs.close()


def _listening(port: int | None, usual: int) -> socket.socket:
    try:
        return socket.create_server((HOST, usual if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return socket.create_server((HOST, 0))
        raise UsageError(f"port {port} cannot be used ({error}); choose another") from None


def application(studio: Studio, editor: Mapping[str, Download]) -> ASGIApp:
    """The page, its requests, its language server and the results of its jobs."""
    page = {each.name: each.read_bytes() for each in files(__package__).joinpath("page").iterdir()}
    modules = {f"{x.package.folder}.js": x.files[x.package.entry] for x in editor.values()}
    imports = {name: f"./{each.package.folder}.js" for name, each in editor.items()}
    import_map = json.dumps({"imports": imports}).encode()
    index = page.pop("index.html").replace(b"IMPORT_MAP", import_map)
    policy = _POLICY.format(base64.b64encode(hashlib.sha256(import_map).digest()).decode())
    notices = "\n\n\n".join(each.notice for each in editor.values()).encode()
    served = page | modules | {"licences.txt": notices}

    async def send_index(request: Request) -> Response:
        return Response(index, headers={"Content-Security-Policy": policy}, media_type="text/html")

    async def send_file(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in served:
            return PlainTextResponse("There is no such page.", 404)
        return Response(served[name], media_type=_TYPES.get(Path(name).suffix, "text/plain"))

    async def answer(request: Request) -> Response:
        name, body = request.path_params["name"], await request.body()
        status, document = await run_in_threadpool(_answered, studio, name, body)
        return Response(json.dumps(document), status, media_type="application/json")

    async def send_result(request: Request) -> Response:
        try:
            path = studio.jobs.latest(request.path_params["kind"]).result
            return FileResponse(path, stat_result=path.stat())
        except (UsageError, OSError):
            return PlainTextResponse("That has not been made yet.", 404)

    async def talk(socket: WebSocket) -> None:
        try:
            folder = studio.pack.files.folder
        except UsageError:
            await socket.close()
        else:
            await bridge(socket, studio.command, folder)

    routes = [
        Route("/", send_index),
        Route("/api/{name}", answer, methods=["POST"]),
        Route("/result/{kind}", send_result),
        WebSocketRoute("/lsp", talk),
        Route("/{name}", send_file),
    ]
    app = Starlette(routes=[Mount(f"/{studio.token}", routes=routes)])
    return Guard(app, studio.token, studio.port)


def _answered(studio: Studio, name: str, body: bytes) -> tuple[int, object]:
    try:
        call = inspect.signature(ANSWERS[name]).bind(studio, **json.loads(body))
    except (KeyError, TypeError, ValueError):
        return 400, {"error": "the studio does not know this request; reload the page"}
    try:
        return 200, ANSWERS[name](*call.args)
    except ContentError as error:
        problems = [as_json(each) for each in error.diagnostics if each.severity == "error"]
        return 422, {"error": "there are errors to mend first", "problems": problems}
    except AbdslError as error:
        return 422, {"error": str(error)}
    except OSError as error:
        return 422, {"error": f"{error.filename}: {error.strerror}"}
    except Exception as error:
        if os.environ.get("ABDSL_DEBUG"):
            raise
        return 500, {"error": f"this is a fault in abdsl, not in your pack: {error!r}"}
