"""The Python half of the browser table: it answers the page's requests, which come as JSON."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from abdsl.diagnostics.model import AbdslError
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog
from abdsl.packs.tree_cache import file_from_data
from abdsl.records.record_packs import sources_from_json
from abdsl.records.recording import Recording, blamed_on
from abdsl.table import starting, trials
from abdsl.table.frames import Screen
from abdsl.table.menus import Refusal
from abdsl.table.session import Session
from abdsl.table.shapes import Sitting
from abdsl.wording import Wording


class Host:
    """`game` has the `packs` and `rules` as a record does, `trees`, `wording` and `colours`."""

    _screen: Screen

    def __init__(self, game: Mapping[str, Any], clock: Callable[[], float] | None = None) -> None:
        self._catalog = _catalog_of(game)
        self._game, self._clock = game, clock
        self._wording = self._wording_of(self._catalog)
        self._record = ""

    def answer(self, request: str) -> str:
        """The answer to `[name, arguments…]`, as JSON.

        It has a `refusal`, a `failure` if the game has run past a limit, or else a `result`. A
        request that can change the game also gives the `frame`, and the `record` if that is new.
        """
        name, *arguments = json.loads(request)
        try:
            if name in self._STARTS:
                return json.dumps(self._changed(self._STARTS[name](self, *arguments)))
            return json.dumps(self._in_game(name, arguments))
        except AbdslError as error:
            if isinstance(error, Refusal) or name in self._STARTS:
                return json.dumps({"refusal": str(error)})
            return json.dumps({"failure": str(error), "record": self._screen.session.record()})

    def _in_game(self, name: str, arguments: Sequence[Any]) -> dict[str, object]:
        screen, session = self._screen, self._screen.session
        looks: dict[str, Callable[..., object]] = {
            "hint": session.hint,
            "rules": session.rules,
            "scores": lambda: session.scores(screen.seat),
        }
        writes: dict[str, Callable[..., str]] = {"note": session.note, "rate": session.rate}
        changes: dict[str, Callable[..., object]] = {
            "take": session.take,
            "takeParty": lambda *ids: session.take(*ids, whole_party=True),
            "number": session.take_number,
            "play": session.play,
            "back": session.back,
            "undo": screen.undo,
            "bots": screen.bot_turn,
            "closeStory": screen.close_story,
            "handOver": screen.hand_over,
        }
        if name in looks:
            return {"result": looks[name](*arguments)}
        if name in writes:
            return {"result": writes[name](*arguments), "record": session.record()}
        return self._changed(changes[name](*arguments))

    def _changed(self, result: object) -> dict[str, object]:
        answer = {"result": result, "frame": self._screen.frame()}
        if (record := self._screen.session.record()) != self._record:
            answer["record"] = self._record = record
        return answer

    def _new(
        self, seats: Sequence[str], names: Sequence[str], first: int | None, seed: int | None = None
    ) -> Sitting:
        return self._sit(starting.new_game(self._catalog, seats, seed, names=names, first=first))

    def _trial(self, key: str) -> Sitting:
        catalog = self._catalog
        return self._sit(trials.game_with(catalog, key) if key else starting.new_game(catalog))

    def _open(self, text: str, name: str) -> Sitting:
        recording = starting.opened_game(text, name, self._catalog)
        with blamed_on(name, recording.catalog):
            starting.bots_for(recording.seats, recording.seed)
            return self._sit(recording)

    def _next_chapter(self) -> Sitting:
        last = self._screen.session.recording
        return self._sit(starting.new_game(self._catalog, after=last))

    def _sit(self, recording: Recording) -> Sitting:
        is_own = recording.catalog is self._catalog
        wording = self._wording if is_own else self._wording_of(recording.catalog)
        session = Session(recording, wording, self._clock, colours=self._game["colours"])
        stars = {each.seat: each.stars for each in recording.journal.ratings}
        sitting = Sitting(
            id=recording.journal.id or f"seed-{recording.seed}",
            seats=list(recording.seats),
            welcome=session.welcome(),
            ratings=[stars.get(seat, 0) for seat in session.words.seats],
            unpictured=[] if is_own else _changed_cards(self._wording, wording),
        )
        self._screen, self._record = Screen(session), ""
        return sitting

    def _wording_of(self, catalog: Catalog) -> Wording:
        return Wording.from_data(catalog, self._game["wording"]).for_print()

    _STARTS: Mapping[str, Callable[..., Sitting]] = {
        "new": _new,
        "trial": _trial,
        "open": _open,
        "nextChapter": _next_chapter,
    }


def _catalog_of(game: Mapping[str, Any]) -> Catalog:
    """From the resolved tree of each file, which saves a browser a second of parsing."""
    sources = sources_from_json(game["packs"], game["rules"])
    paths = (path for pack in sources.packs for path in pack.files)
    trees = dict(zip(paths, game["trees"], strict=True))
    catalog, _ = build_catalog(
        sources,
        parse=lambda text, path: file_from_data(path, *trees[path]),
        resolve=lambda scope, report: lambda declaration: declaration,
    )
    return catalog


def _changed_cards(pictured: Wording, played: Wording) -> list[str]:
    def printed(wording: Wording, key: str) -> object:
        card = wording.catalog.cards.get(key)
        return card and (card.title, wording.card(card))

    return [key for key in played.catalog.cards if printed(pictured, key) != printed(played, key)]
