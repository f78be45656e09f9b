"""The report as JSON-ready data, of which the text and the page are two drawings.

Every row names its `version`, and every figure is for `people` or for `bots`, never for both.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean, median
from textwrap import shorten
from typing import Any, TypeAlias

from abdsl.packs.catalog import Card, Passage, id_of, pack_of
from abdsl.playtest.reports.games import Answer, PlayedGame, SeatChoices
from abdsl.playtest.reports.gathering import Gathered
from abdsl.records.record import HUMAN
from abdsl.syntax import nodes as n
from abdsl.wording import Wording, spoken

ENOUGH_GAMES = 10
"""With fewer finished games by people, one player's taste or luck decides most figures."""
SOURCES = ("track", "buildings", "reputation", "cards")
PLAYERS = ("people", "bots")

Row: TypeAlias = dict[str, Any]
Report: TypeAlias = dict[str, list[Row]]
"""docs/guide/playtesting.md lists the keys."""
Quoter: TypeAlias = Callable[[Path], str]
"""Writes a path as a shell must be given it."""

_LONGEST_EXCERPT = 120


def report(gathered: Gathered, quoted: Quoter = str) -> Report:
    """All the figures, for each version of the packs in the order that they were first played."""
    by_version: dict[tuple[str, int], list[PlayedGame]] = {}
    for game in sorted(gathered.games, key=lambda game: game.record.journal.started or ""):
        by_version.setdefault((game.record.checksum, game.record.edition), []).append(game)
    versions = [_Version(games, quoted) for games in by_version.values()]
    return {
        "versions": [version.summary() for version in versions],
        "games": [row for version in versions for row in version.games()],
        "notes": [row for version in versions for row in version.notes()],
        "undos": [row for version in versions for row in version.undos()],
        "cards": [row for version in versions for row in version.cards()],
        "choices": [row for version in versions for row in version.choices()],
        "duplicates": [{"file": str(a), "same_as": str(b)} for a, b in gathered.duplicates],
        "skipped": [{"file": str(path), "reason": why} for path, why in gathered.skipped],
    }


class _Version:
    """The games that were played with the very same packs and rules."""

    def __init__(self, games: list[PlayedGame], quoted: Quoter) -> None:
        record = games[0].record
        self._games = games
        self._quoted = quoted
        self._catalog = games[0].catalog
        self._wording = Wording(self._catalog)
        self._id = f"{record.checksum[:8]}.{record.edition}"

    def summary(self) -> Row:
        sources = self._catalog.sources
        with_people = [game for game in self._games if HUMAN in game.record.seats]
        finished = [game for game in with_people if game.result]
        seconds = [k for game in finished if (k := game.record.journal.seconds) is not None]
        stars = [each.stars for game in with_people for each in game.record.journal.ratings]
        named = (sources[pack].manifest for pack in sources.named)
        return {
            "version": self._id,
            "title": " + ".join(f"{m.title or m.name} {m.version or ''}".strip() for m in named),
            "packs": {pack.manifest.name: pack.manifest.version for pack in sources.packs},
            "tested": list(sources.named),
            "games": len(self._games),
            "with_people": len(with_people),
            "finished_by_people": len(finished),
            "enough_games": len(finished) >= ENOUGH_GAMES,
            "stopped_in_rounds": sorted(game.rounds for game in with_people if not game.result),
            "seconds": _spread(seconds),
            "moves": _spread([len(game.record.moves) for game in finished]),
            "stars": _spread(stars),
            "scores": {who: self._scores(who) for who in PLAYERS},
        }

    def _scores(self, who: str) -> Row | None:
        seats = [
            (score, score.seat in game.result.winners)
            for game in self._games
            if game.result
            for score in game.result.players
            if game.is_person(score.seat) == (who == "people")
        ]
        if not seats:
            return None
        means = {k: round(fmean(getattr(s, k) for s, _ in seats), 1) for k in (*SOURCES, "total")}
        return {"seats": len(seats), "wins": sum(won for _, won in seats), **means}

    def games(self) -> Iterator[Row]:
        for game in self._games:
            record, journal, result = game.record, game.record.journal, game.result
            yield {
                "version": self._id,
                "file": str(game.path),
                "seats": list(record.seats),
                "names": [game.who(seat) for seat in range(1, len(record.seats) + 1)],
                "started": journal.started,
                "seconds": journal.seconds,
                "finished": result is not None,
                "rounds": game.rounds,
                "moves": len(record.moves),
                "winners": list(result.winners) if result else [],
                "players": [asdict(score) for score in result.players] if result else [],
                "ratings": [asdict(each) for each in journal.ratings],
            }

    def notes(self) -> list[Row]:
        rows = [
            self._position(game, note.seat, note.move, note.about) | {"text": note.text}
            for game in self._games
            for note in game.record.journal.notes
        ]
        return _most_discussed_first(rows)

    def undos(self) -> list[Row]:
        rows = [
            self._position(game, undo.seat, undo.move, undo.about) | {"taken_back": undo.taken_back}
            for game in self._games
            for undo in game.record.journal.undos
        ]
        return _most_discussed_first(rows)

    def _position(self, game: PlayedGame, seat: int, move: int, about: str) -> Row:
        return {
            **self._subject(about),
            "printed": self._printed(about),
            "file": str(game.path),
            "seat": seat,
            "player": game.who(seat),
            "move": move,
            "command": f"abdsl play --resume {self._quoted(game.path)} --at {move}",
        }

    def _subject(self, key: str) -> Row:
        """A card or paragraph, or with no key, the game."""
        thing = self._catalog.entries.get(key)
        if thing is None:
            return {"version": self._id, "kind": "game", "pack": "", "id": "", "title": "The game"}
        title = thing.id if isinstance(thing, Passage) else self._wording.name(key)
        names = {"pack": pack_of(key), "id": id_of(key), "title": title}
        return {"version": self._id, "kind": thing.kind, **names}

    def _printed(self, key: str) -> str:
        """What a card says, or how a paragraph begins."""
        thing = self._catalog.entries.get(key)
        if isinstance(thing, Card):
            said = self._wording.card(thing)
            return " · ".join(spoken(line.parts) for line in (*said.facts, *said.lines))
        body = thing.body if isinstance(thing, Passage) else ()
        prose = (self._wording.prose(line) for line in body[:2] if isinstance(line, n.Prose))
        words = " ".join(spoken(line.parts) for lines in prose for line in lines)
        return shorten(words, _LONGEST_EXCERPT, placeholder=" …")

    def _seats(self, who: str) -> list[SeatChoices]:
        return [
            choices
            for game in self._games
            for seat, choices in game.choices.items()
            if game.is_person(seat) == (who == "people")
        ]

    def cards(self) -> list[Row]:
        """For each card, by how many seats it was seen on offer, within reach, and taken."""
        counts = {
            who: {
                "offered": _tally(seat.cards_seen for seat in self._seats(who)),
                "in_reach": _tally(s.cards_in_reach | s.cards_taken for s in self._seats(who)),
                "taken": _tally(seat.cards_taken for seat in self._seats(who)),
            }
            for who in PLAYERS
        }
        return [
            self._subject(key)
            | {who: {what: tally[key] for what, tally in counts[who].items()} for who in PLAYERS}
            for key in self._catalog.cards
            if any(counts[who]["offered"][key] for who in PLAYERS)
        ]

    def choices(self) -> list[Row]:
        """For each answer and action, how often it was offered and how often taken."""
        offered = {who: _tally(s.answers_offered for s in self._seats(who)) for who in PLAYERS}
        taken = {who: _tally(s.answers_taken for s in self._seats(who)) for who in PLAYERS}
        answers: list[Answer] = sorted({each for who in PLAYERS for each in offered[who]})
        return [
            self._subject(each.about)
            | {"label": each.label}
            | {who: {"offered": offered[who][each], "taken": taken[who][each]} for who in PLAYERS}
            for each in answers
        ]


def _tally(groups: Iterable[Any]) -> Counter[Any]:
    total: Counter[Any] = Counter()
    for group in groups:
        total.update(group)
    return total


def _spread(values: Sequence[float]) -> Row | None:
    if not values:
        return None
    middle = {"mean": round(fmean(values), 1), "median": median(values)}
    return {"count": len(values), **middle, "least": min(values), "most": max(values)}


def _most_discussed_first(rows: list[Row]) -> list[Row]:
    counts = Counter((row["pack"], row["id"]) for row in rows)
    return sorted(
        rows, key=lambda r: (not r["id"], -counts[r["pack"], r["id"]], r["pack"], r["id"])
    )
