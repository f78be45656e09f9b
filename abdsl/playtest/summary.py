"""The report of a simulation, as plain data."""

from collections.abc import Iterator
from math import isfinite
from typing import Any

from abdsl.packs.catalog import Catalog, id_of, pack_of
from abdsl.playtest.matches import Match
from abdsl.playtest.simulation import SOURCES, Standing, Tally
from abdsl.playtest.statistics import Rate
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import SENDING_ACTIONS


def summary(catalog: Catalog, match: Match, tally: Tally) -> dict[str, Any]:
    """What `simulate --format json` writes. Rates and means are over the games that finished."""
    games = max(tally.finished, 1)
    used = sorted({action for standing in tally.entrants for action in standing.actions})
    actions = dict.fromkeys((*SENDING_ACTIONS, *used))
    content = {
        group: [
            {"id": id_of(key), "pack": pack_of(key), "kind": kind, "games": tally.reached[key]}
            for key, kind in things
        ]
        for group, things in _content(catalog).items()
    }
    return {
        "games": tally.finished + tally.failed * match.chapters,
        "chapters": match.chapters,
        "failed": tally.failed * match.chapters,
        "decisions": tally.decisions,
        "seed": match.seed,
        "entrants": [
            {
                "bot": bot,
                **_rates(standing, match.chapters),
                "sources": {source: standing.sources[source] / games for source in SOURCES},
                "actions": {
                    catalog.notation(key): standing.actions[key] / games for key in actions
                },
            }
            for bot, standing in zip(match.entrants, tally.entrants, strict=True)
        ],
        "seats": [
            {"seat": seat, **_rates(standing, match.chapters)}
            for seat, standing in enumerate(tally.seats, 1)
        ],
        "by_chapter": [
            {
                "chapter": chapter,
                "mean_score": tally.scores[chapter] * match.chapters / games / len(match.entrants),
                "decks": _decks(catalog, tally, chapter),
            }
            for chapter in range(1, match.chapters + 1)
            if match.chapters > 1
        ],
        "decks": _decks(catalog, tally, 0),
        "exploring": _exploring(tally, games * len(match.entrants)),
        **content,
        "never_seen": [
            {key: each[key] for key in ("id", "pack", "kind")}
            for things in content.values()
            for each in things
            if not each["games"]
        ],
    }


def _rates(standing: Standing, chapters: int) -> dict[str, float | None]:
    low, high = (x / chapters if isfinite(x) else None for x in standing.score.interval())
    return {
        **_share("win_rate", standing.wins),
        "mean_score": standing.score.mean / chapters,
        "score_low": low,
        "score_high": high,
    }


def _share(name: str, rate: Rate) -> dict[str, float]:
    low, high = rate.interval()
    return {name: rate.share, "low": low, "high": high}


def _decks(catalog: Catalog, tally: Tally, chapter: int) -> list[dict[str, Any]]:
    """For each deck, how the holders of each of its cards have done."""
    decks: dict[str, list[dict[str, Any]]] = {}
    for key, card in catalog.cards.items():
        if card.deck and (standing := tally.holders.get((key, chapter))):
            held = standing.wins.trials
            decks.setdefault(card.deck, []).append(
                {
                    "id": card.id,
                    "pack": card.pack,
                    "title": card.title,
                    "holders": held,
                    **_share("win_rate", standing.wins),
                    "mean_score": standing.score.total / held,
                }
            )
    return [
        {"id": id_of(key), "pack": pack_of(key), "title": catalog.decks[key].title, "cards": cards}
        for key, cards in decks.items()
    ]


def _exploring(tally: Tally, players: int) -> dict[str, float]:
    """The share of explorations that succeed. The other figures are for a player in a game."""
    return {
        **_share("success_rate", tally.explorations),
        "explorations": tally.explorations.trials / players,
        "caves_won": tally.caves_won / players,
        "caves_built_on": tally.caves_built_on / players,
    }


def obtainable(catalog: Catalog) -> list[str]:
    """The keys of the cards that the named packs add or change, and that are got in play."""
    named = set(catalog.sources.named)
    return [
        key
        for key, card in catalog.cards.items()
        if not (card.removed or card.kind == "rule" or card.kind.startswith("starting"))
        and not named.isdisjoint((card.pack, *card.changed_by))
    ]


def _content(catalog: Catalog) -> dict[str, list[tuple[str, str]]]:
    named = catalog.sources.named
    return {
        "cards": [(key, catalog.cards[key].kind) for key in obtainable(catalog)],
        "caves": [
            (k, x.kind) for k, x in catalog.caves.items() if x.pack in named and not x.removed
        ],
        "paragraphs": [(k, x.kind) for k, x in catalog.paragraphs.items() if x.pack in named],
        "flags": [(key, "flag") for key in sorted(set(_flags_set(catalog)))],
    }


def _flags_set(catalog: Catalog) -> Iterator[str]:
    files = (file for pack in catalog.sources.named for file in catalog.files[pack])
    for declaration in (d for file in files for d in file.declarations if d.kind != "scenario"):
        for line in n.lines_in(declaration.body):
            if isinstance(line, n.Remember) and not line.forget:
                yield line.flag.key
