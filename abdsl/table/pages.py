"""A snapshot as pages to read, for a front end that has only words to draw with."""

from collections.abc import Iterable, Iterator

from abdsl.table.shapes import Card, Page, PageLine, Section, Snapshot, Text, Village
from abdsl.table.text import bold, joined, text
from abdsl.table.words import Words

_AREAS = ("ready", "exhausted", "injured", "sent")
_DOT = " · "


def row(label: Text | str, words: Text | str) -> PageLine:
    """A line with a label beside it."""
    label = text(label, "quiet") if isinstance(label, str) else label
    return PageLine(label=label, text=joined([words]), bullet=False, depth=0)


def paragraph(words: Text | str) -> PageLine:
    """A line by itself."""
    return row("", words)


def bullet(words: Text | str, depth: int = 0) -> PageLine:
    """An item of a list."""
    return PageLine(label=[], text=joined([words]), bullet=True, depth=depth)


def section(title: str, lines: Iterable[PageLine]) -> Section:
    """The lines that say something, below a title."""
    return Section(title=title, lines=[line for line in lines if line["text"]])


def overview(w: Words, table: Snapshot) -> Page:
    """What a player needs for a turn: rivals in a line each, then their own village."""
    own = table["villages"][table["seat"] - 1]
    rivals = (v for v in table["villages"] if v is not own)
    lines = [row(text(v["name"], "player"), _summary(w, v)) for v in rivals]
    lines += _village_rows(w, own)
    for area in _AREAS:
        there = (card for card in own["villagers"] if card["area"] == area)
        lines.append(row(w.area(area), w.tallied(_holding(card, skills=True) for card in there)))
    buildings = [*map(_holding, (*own["houses"], *own["outposts"])), *_caves(w, own)]
    shared = ", ".join(pile["label"] for pile in table["shared"])
    showing = (deck["showing"] for deck in table["decks"] if deck["showing"])
    lines += [
        row(w.phrase("Buildings"), w.tallied(buildings)),
        row(w.phrase("Cards"), w.tallied(map(_holding, own["hand"]))),
        *_waiting_rows(w, own),
        row(w.phrase("Rules"), ", ".join(_holding(c) for c in own["rules"] if c["holds"])),
        *(row(w.phrase("Showing"), in_full(w, card)) for card in showing),
        row(w.phrase("Shared"), bold(shared)),
        row(w.phrase("Goals"), joined((goal["label"] for goal in table["goals"]), ", ")),
    ]
    whose = "" if own["seat"] == w.you else f"{_DOT}{w.who(own['seat'])}"
    return [section(table["title"] + whose, lines)]


def in_brief(w: Words, table: Snapshot) -> Text:
    """The round and one's own village in a line, where there is no room for an overview."""
    own = table["villages"][table["seat"] - 1]
    return joined([bold(table["title"]), text(own["name"], "player"), _summary(w, own)], _DOT)


def _summary(w: Words, v: Village) -> Text:
    ready = sum(card["area"] == "ready" for card in v["villagers"])
    state = w.phrase("{n} of {all} ready", n=ready, all=len(v["villagers"]))
    hand = w.tallied([*(card["title"] for card in v["hand"]), *_hidden(w, v)])
    state = (
        w.phrase("out of the game") if v["lost"] else w.phrase("passed") if v["passed"] else state
    )
    parts = [_score(w, v), state, _supply(v), hand]
    return joined([*parts, bold(_sale(v))], _DOT)


def _score(w: Words, v: Village) -> str:
    return w.phrase("score {n}", n=v["score"])


def _supply(v: Village) -> str:
    return ", ".join(pile["label"] for pile in v["supply"])


def _caves(w: Words, v: Village) -> list[str]:
    return [w.kinds("empty cave", v["empty_caves"])] if v["empty_caves"] else []


def _hidden(w: Words, v: Village) -> list[str]:
    count = v["hidden_cards"]
    return [w.nphrase("{n} secret card", "{n} secret cards", count)] if count else []


def _sale(v: Village) -> str:
    return v["sale"]["label"] if v["sale"] else ""


def _village_rows(w: Words, v: Village) -> Iterator[PageLine]:
    yields = f"{w.phrase('income {n}', n=v['income'])}, {w.amount('bed', v['beds'])}"
    parts = (_score(w, v), bold(_supply(v)), yields, _sale(v))
    yield row(bold(v["name"], "player"), joined(parts, _DOT))
    goods = (f"{s['goods']['label']} ×{s['points']}" for s in v["track"] if s["goods"])
    yield row(w.phrase("Track"), ", ".join(goods))
    yield row(w.phrase("Memories"), "; ".join(v["memories"]))


def _waiting_rows(w: Words, v: Village) -> Iterator[PageLine]:
    yield row(w.phrase("Reserved"), w.tallied(card["title"] for card in v["reserved"]))
    aside = (joined([card["title"], *card["changes"]]) for card in v["set_aside"])
    yield row(w.phrase("Set aside"), joined(aside, ", "))
    yield from (row(w.phrase("In effect"), each) for each in v["lasting"])


def _holding(card: Card, skills: bool = False) -> str:
    """A card's name, with what lies on it. A star says that it is not as printed."""
    notes = [*(card.get("skills", ()) if skills else ()), *(p["label"] for p in card["holds"])]
    name = card["title"] + "*" * bool(card["changes"])
    return f"{name} ({', '.join(notes)})" if notes else name


def in_full(w: Words, card: Card) -> Text:
    """A card with its price, place and text, and its id if that cannot be guessed."""
    guessed = card["title"].casefold().replace(" ", "_") == card["id"]
    name = joined([bold(_holding(card)), text("" if guessed else f"[{card['id']}]", "quiet")])
    name += text(", ") + text(f"{card['price']}.", "cost") if "price" in card else text(".")
    where = f"{w.area(card['area'])}." if "area" in card else ""
    secret = text(w.phrase("Secret.") if card.get("secret") else "", "memory")
    return joined([name, where, secret, card["text"], *card["changes"]])


def village(w: Words, v: Village) -> Page:
    """One village in full, with the text of every card."""
    rules = (card for card in v["rules"] if card["holds"] or card["changes"])
    cards = (*v["villagers"], *v["houses"], *v["outposts"], *v["hand"], *rules, *v["reserved"])
    listed = [*(in_full(w, card) for card in cards), *map(text, _caves(w, v) + _hidden(w, v))]
    return [section(v["name"], [*_village_rows(w, v), *_waiting_rows(w, v), *map(bullet, listed)])]


def market(w: Words, table: Snapshot) -> Page:
    """Each row of cards on offer, and then the decks."""
    rows = [
        section(each["title"], (bullet(in_full(w, card)) for card in each["cards"]))
        for each in table["rows"]
    ]
    tops = []
    for deck in table["decks"]:
        top, size = deck["top"], deck["size"]
        if deck["holds"] == "caves":
            tops.append(row(text(deck["title"]), top["title"] if top else "—"))
        else:
            gone = w.tallied(deck["discards"])
            counts = [w.nphrase("{n} card", "{n} cards", size)]
            counts += [w.phrase("discarded: {cards}", cards=gone)] * bool(gone)
            left = text("; ".join(counts), "quiet")
            tops.append(row(text(deck["title"]), joined([in_full(w, top) if top else "", left])))
    aside = (joined([card["title"], *card["changes"]]) for card in table["set_aside"])
    tops.append(row(w.phrase("Set aside"), joined(aside, ", ")))
    return [*rows, section(w.phrase("Top of the deck"), tops)]
