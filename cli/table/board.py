"""Drawing the table: villages, the cards on offer, goals and scores."""

from collections.abc import Iterator, Sequence
from typing import get_args

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from abdsl.engine.game import Game
from abdsl.engine.view import Offer, OwnedCard, View, Village
from abdsl.syntax import nodes as n

from .screen import bulleted, columns, heading, joined, text
from .words import Words

_Row = tuple[Text | str, Text | str]
_AREAS: tuple[n.Area, ...] = get_args(n.Area)
_DOT = " · "


def overview(w: Words, view: View) -> RenderableType:
    """What a player needs for a turn: rivals in a line each, then their own village."""
    rows: list[_Row] = []
    for seat in w.seats:
        if seat != view.seat:
            rows.append((text(w.player(seat), "cyan"), _summary(w, view.village(seat))))
    own = view.village()
    rows += _village_rows(w, own)
    rows += [(text(w.area(area), "dim"), names) for area, names in _villagers(w, own)]
    buildings = [holding(w, each) for each in own.cards if w.card(each.key).is_building]
    if built := w.tallied([*buildings, *_caves(w, own)]):
        rows.append((text(w.phrase("Buildings"), "dim"), built))
    rows += _table_rows(w, view, own)
    title = w.phrase("Round {n} of {last}", n=view.round, last=view.last_round)
    whose = "" if view.seat == w.you else f"{_DOT}p{view.seat}"
    return Group(heading(title + whose), columns(rows))


def _summary(w: Words, v: Village) -> Text:
    ready = sum(each.area == "ready" for each in v.cards)
    villagers = sum(each.area is not None for each in v.cards)
    state = w.phrase("{n} of {all} ready", n=ready, all=villagers)
    parts = [_score(w, v), w.phrase("passed") if v.passed else state, _supply(w, v)]
    return joined([*parts, text(_offer(w, v), "bold")], _DOT)


def _score(w: Words, v: Village) -> str:
    return w.phrase("score {n}", n=v.score)


def _supply(w: Words, v: Village) -> str:
    held = {item: number for item, number in v.items.items() if item not in ("coin", "point")}
    return ", ".join(filter(None, (w.amount("coin", v.items["coin"]), w.amounts(held))))


def _caves(w: Words, v: Village) -> list[str]:
    return [w.kinds("empty cave", v.empty_caves)] if v.empty_caves else []


def _offer(w: Words, v: Village) -> str:
    if v.offer is None:
        return ""
    thing, price = w.amount(v.offer[0], 1), w.amount("coin", v.offer[1])
    return w.phrase("offers {thing} for {price}", thing=thing, price=price)


def _village_rows(w: Words, v: Village) -> Iterator[_Row]:
    yields = f"{w.phrase('income {n}', n=v.income)}, {w.amount('bed', v.beds)}"
    parts = (_score(w, v), text(_supply(w, v), "bold"), yields, _offer(w, v))
    yield text(w.player(v.seat), "bold cyan"), joined(parts, _DOT)
    if v.track:
        slots = zip(v.track, w.rules.track_points, strict=False)
        goods = ", ".join(f"{w.amount(good, k)} ×{points}" for (good, k), points in slots)
        yield text(w.phrase("Track"), "dim"), goods
    if v.flags:
        yield text(w.phrase("Memories"), "dim"), "; ".join(sorted(map(w.name, v.flags)))


def _villagers(w: Words, v: Village) -> Iterator[tuple[n.Area, str]]:
    for area in _AREAS:
        if there := [each for each in v.cards if each.area == area]:
            yield area, w.tallied(holding(w, each, skills=True) for each in there)


def holding(w: Words, card: OwnedCard, skills: bool = False) -> str:
    """A card's name, with what lies on it."""
    known = map(w.wording.skill, w.card(card.key).skills if skills else ())
    notes = ", ".join(filter(None, (*known, w.amounts(card.holds))))
    return f"{w.name(card.key)} ({notes})" if notes else w.name(card.key)


def _table_rows(w: Words, view: View, own: Village) -> Iterator[_Row]:
    rules = [each for each in own.cards if each.holds and w.card(each.key).kind == "rule"]
    if rules:
        yield text(w.phrase("Rules"), "dim"), ", ".join(holding(w, each) for each in rules)
    if view.shared:
        shared = ", ".join(w.amount(item, number) for item, number in view.shared.items())
        yield text(w.phrase("Shared"), "dim"), text(shared, "bold")
    if w.catalog.goals:
        yield text(w.phrase("Goals"), "dim"), _goals(w, view)


def _goals(w: Words, view: View) -> Text:
    marks = {True: (w.phrase("met"), "green"), False: (w.phrase("not met"), "yellow")}
    goals = zip(w.wording.catalog.goals, view.goals_met(), strict=True)
    return joined((text(f"{g.title} ({marks[met][0]})", marks[met][1]) for g, met in goals), ", ")


def village(w: Words, v: Village) -> RenderableType:
    """One village in full, with the text of every card."""
    lines = []
    for each in sorted(v.cards, key=lambda card: card.area is None):
        if w.card(each.key).kind != "rule" or each.holds:
            name = _named(w, each.key, holding(w, each)).append(".")
            where = f"{w.area(each.area)}." if each.area else ""
            lines.append(joined([name, where, w.card_text(each.key)]))
    lines += map(text, _caves(w, v))
    return Group(heading(w.player(v.seat)), columns(_village_rows(w, v)), *map(bulleted, lines))


def _named(w: Words, key: str, name: str) -> Text:
    """A name, with the id that moves use if that cannot be guessed from it."""
    id = w.catalog.notation(key)
    guessed = w.name(key).casefold().replace(" ", "_") == id
    return joined([text(name, "bold"), text("" if guessed else f"[{id}]", "dim")])


def row_title(w: Words, row: str) -> str:
    """The name of a row of cards on offer."""
    kinds = {"houses": "house", "outposts": "outpost", "stars": "star house", "keys": "key house"}
    title = w.wording.kind(kinds.get(row, "villager"), 2)
    return title[:1].upper() + title[1:]


def offered(w: Words, offer: Offer) -> Text:
    """A card on offer: its name, its price and its text."""
    price = w.amount("coin", offer.price)
    if offer.price != offer.cost:
        price = w.phrase("{price} instead of {n}", price=price, n=offer.cost)
    name = _named(w, offer.key, w.name(offer.key))
    return joined([name.append(","), text(f"{price}.", "yellow"), w.card_text(offer.key)])


def market(w: Words, view: View) -> list[RenderableType]:
    """Each row of cards on offer, and then the caves."""
    rows: dict[str, list[RenderableType]] = {}
    for offer in view.market():
        rows.setdefault(offer.row, []).append(bulleted(offered(w, offer)))
    drawn: list[RenderableType] = [
        Group(heading(row_title(w, row)), *cards) for row, cards in rows.items()
    ]
    tops = [
        (w.name(deck) if deck else w.phrase("Caves"), w.name(cave) if cave else "—")
        for deck, cave in view.top_caves().items()
    ]
    return [*drawn, Group(heading(w.phrase("Top of the deck")), columns(tops))]


def scores(w: Words, game: Game) -> RenderableType:
    """The score table, with the winners if the game is over."""
    result, view = game.result, game.view(1)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(text(w.phrase("Player")), overflow="fold")
    sources = (w.phrase("Track"), w.phrase("Buildings"), w.name("reputation"), w.phrase("Cards"))
    for title in (*sources, w.phrase("Total")):
        table.add_column(text(title), justify="right", overflow="fold")
    for s in sorted(view.scores(), key=lambda score: -score.total):
        figures = map(str, (s.track, s.buildings, s.reputation, s.cards, s.total))
        style = "bold" if result and s.seat in result.winners else ""
        table.add_row(text(w.player(s.seat)), *figures, style=style)
    if result is None:
        title = w.phrase("Scores so far, in round {n}", n=view.round)
        return Group(heading(title), table)
    goals = [
        (w.player(seat), joined([_goals(w, game.view(seat)), w.amounts(view.shared)], _DOT))
        for seat in w.seats
        if w.catalog.goals
    ]
    verdict = text(_verdict(w, result.winners), "bold")
    extra: list[RenderableType] = ["", columns(goals)] if goals else []
    return Group(heading(w.phrase("Final scores")), table, *extra, "", verdict)


def _verdict(w: Words, winners: Sequence[int]) -> str:
    if not winners:
        return w.phrase("Nobody wins: the goals were not met.")
    if list(winners) == [w.you]:
        return w.phrase("You win!")
    names = w.all_of(map(w.player, winners))
    return w.nphrase("{who} wins.", "{who} share the win.", len(winners), who=names)
