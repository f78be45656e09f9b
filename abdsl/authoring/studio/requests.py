"""What the page can ask for. page/api.js has the shape of each answer."""

import base64
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from abdsl.authoring.studio import cards, stories
from abdsl.authoring.studio.open_pack import Json
from abdsl.authoring.studio.pack_files import Clash
from abdsl.authoring.studio.recipes import recipes
from abdsl.authoring.studio.studio import Studio
from abdsl.diagnostics.model import ContentError
from abdsl.diagnostics.render import as_json
from abdsl.packs.disk import SUFFIX
from abdsl.syntax.lines import line_parser
from abdsl.syntax.vocabulary import ITEMS
from abdsl.table.starting import opened_game
from abdsl.table.trials import as_scenario

ANSWERS: dict[str, Callable[..., Any]] = {}
"""By name. Each takes the studio, and the keys of the request as keywords."""

_PREVIEW_WIDTH, _GALLERY_WIDTH = 500, 360


def _answer(function: Callable[..., Any]) -> Callable[..., Any]:
    ANSWERS[function.__name__.lstrip("_")] = function
    return function


# Packs and their files


@_answer
def _state(studio: Studio) -> Json:
    return studio.state()


@_answer
def _open(studio: Studio, name: str, with_examples: bool) -> None:
    studio.open(name, with_examples)


@_answer
def _read(studio: Studio, name: str) -> Json:
    with studio.pack.lock:
        text, version = studio.pack.files.read(name)
    return {"text": text, "version": version}


@_answer
def _save(studio: Studio, name: str, text: str, version: str) -> Json:
    with studio.pack.lock:
        try:
            return {"version": studio.pack.files.save(name, text, version)}
        except Clash:
            return {"clash": _read(studio, name)}


@_answer
def _create(studio: Studio, name: str, source: str) -> Json:
    stem = re.sub(r"[^\w/-]+", "_", name.removesuffix(SUFFIX).lower()).strip("_/")
    files = studio.pack.files
    is_lone = files.location != files.folder
    wanted = files.location.name if is_lone and source else files.free_name(stem + SUFFIX)
    return studio.pack.append(wanted, source)


@_answer
def _delete(studio: Studio, name: str) -> None:
    with studio.pack.lock:
        studio.pack.files.delete(name)


@_answer
def _keep(studio: Studio, name: str, text: str) -> None:
    with studio.pack.lock:
        studio.pack.files.keep(name, text)


@_answer
def _bring_back(studio: Studio, id: str) -> Json:
    with studio.pack.lock:
        return {"file": studio.pack.files.bring_back(id), "line": 1}


@_answer
def _import(studio: Studio, name: str, content: str, kind: str, save: bool) -> Json:
    update = studio.import_sheet(name, base64.b64decode(content), kind or None, save)
    changes = [asdict(each) for each in update.changes]
    return {"changes": changes, "problems": [as_json(each) for each in update.warnings]}


# Writing


@_answer
def _words(studio: Studio) -> Json:
    return {"keywords": sorted(line_parser().keywords), "things": sorted(ITEMS)}


@_answer
def _problems(studio: Studio) -> Json:
    return studio.pack.problems()


@_answer
def _scenarios(studio: Studio) -> list[Json]:
    return list(studio.pack.scenarios())


@_answer
def _preview(studio: Studio, name: str, line: int) -> Json:
    """What is at a line: a `card` with its `image`, a `paragraph`, something `broken`, or none."""
    key, analysis = cards.key_at(studio.pack, name, line), studio.pack.analysis()
    if key in analysis.catalog.paragraphs:
        return {"kind": "paragraph", "key": key}
    if not key or not cards.is_printed(analysis, key):
        return {"kind": "broken" if key == "" else "none"}
    try:
        return {"kind": "card", **_face(studio, key, _PREVIEW_WIDTH)}
    except ContentError as error:
        return {"kind": "broken", "problems": [studio.pack.problem(x) for x in error.diagnostics]}


@_answer
def _recipes(studio: Studio) -> list[Json]:
    return [asdict(each) for each in recipes()]


# Cards


@_answer
def _cards(studio: Studio) -> list[Json]:
    return cards.rows(studio.pack)


@_answer
def _face(studio: Studio, key: str, width: int = _GALLERY_WIDTH) -> Json:
    png = cards.face(studio.pack, key, min(width, _PREVIEW_WIDTH))
    entry = studio.pack.analysis().catalog.entries[key]
    image = "data:image/png;base64," + base64.b64encode(png).decode()
    return {"key": key, "title": entry.title, "is_cave": "cave" in entry.kind, "image": image}


@_answer
def _set_number(studio: Studio, key: str, topic: str, typed: str) -> None:
    cards.set_number(studio.pack, key, topic, typed)


@_answer
def _set_coins(studio: Studio, key: str, coins: int) -> None:
    cards.set_coins(studio.pack, key, coins)


@_answer
def _give_art(studio: Studio, key: str, name: str, content: str) -> None:
    cards.give_art(studio.pack, key, name, base64.b64decode(content))


# Stories and play


@_answer
def _stories(studio: Studio) -> Json:
    return stories.places(studio.pack)


@_answer
def _reading(studio: Studio, paragraph: str, seed: int, answers: list[str]) -> Json:
    return stories.reading(studio.pack, paragraph, seed, answers)


@_answer
def _save_scenario(studio: Studio, name: str, record: str) -> Json:
    game = opened_game(record, "the game", studio.pack.sound_catalog())
    files = studio.pack.files
    file = "scenarios.abd" if files.location == files.folder else files.location.name
    return studio.pack.append(file, as_scenario(game, name))


# Jobs


@_answer
def _start_job(studio: Studio, kind: str, paper: str, records: dict[str, str]) -> None:
    if kind != "report":
        studio.pack.sound_catalog()
    studio.jobs.start(kind, studio.pack.files.location, paper, records)


@_answer
def _job(studio: Studio, kind: str) -> Json:
    return studio.jobs.latest(kind).status()


@_answer
def _stop_job(studio: Studio, kind: str) -> None:
    studio.jobs.latest(kind).stop()
