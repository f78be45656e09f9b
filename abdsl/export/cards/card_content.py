"""The words and numbers on one card, as JSON data for the templates."""

from collections.abc import Iterator, Mapping
from typing import Any

from abdsl.export.cards.decks import deck_of
from abdsl.export.iconset import skill_key
from abdsl.packs.catalog import Card, Cave
from abdsl.wording import Wording, as_json, spoken

Content = Mapping[str, Any]


def content_of(
    wording: Wording, numbers: Mapping[str, str], card: Card | Cave, other_side: str = ""
) -> Content:
    """What `card` says. `other_side` is the key of the card behind it, if there is one."""
    deck, flavour = deck_of(wording.catalog, card), wording.flavour(card)
    content: dict[str, Any] = {
        "id": card.id,
        "kind": card.kind,
        "kind_name": wording.kind(card.kind),
        "title": card.title,
        "flavour": "\n".join(spoken(line.parts) for line in flavour),
        "flavour_lines": as_json(flavour),
        "deck": wording.name(deck.key) if deck else None,
        "secret": bool(deck and deck.secret),
        "other_side": wording.name(other_side) if other_side else None,
        "cost": None,
        **dict.fromkeys(("beds", "income", "points"), 0),
        **{key: [] for key in ("lines", "needs", "price", "stock", "tags", "skills", "lanterns")},
        "paragraphs": [],
    }
    if isinstance(card, Cave):
        content["title"] = wording.name(card.key)
        content["paragraphs"] = [numbers[key] for key in card.faces]
    else:
        content |= _card_content(wording, numbers, card)
    content["labels"] = list(_labels(wording, content))
    behind = wording.gettext("other side: {title}")
    content["behind"] = [behind.format(title=content["other_side"])] if other_side else []
    return content


def all_lines(content: Content) -> list[Mapping[str, Any]]:
    """Every line of parts on a card."""
    return [*content["needs"], *content["lines"], *content["flavour_lines"]]


def _labels(wording: Wording, content: Content) -> Iterator[str]:
    """The small words under the title."""
    kind = content["kind"]
    if content["other_side"]:
        kind = kind.removeprefix("special ")
    if not (kind == "card" and content["deck"]):
        yield wording.kind(kind)
    if content["deck"]:
        yield content["deck"]
    if content["secret"]:
        yield wording.gettext("secret")
    yield from content["tags"]


def _card_content(wording: Wording, numbers: Mapping[str, str], card: Card) -> dict[str, Any]:
    def goods(key: str, amount: int) -> dict[str, Any]:
        return {"icon": key, "name": wording.noun(key, amount), "amount": amount}

    text = wording.card(card, numbers.__getitem__)
    thresholds = card.lanterns or wording.catalog.rules.lanterns.items()
    return {
        "lines": as_json(text.lines),
        "needs": as_json(text.needs),
        "cost": card.cost,
        "price": [goods(*each) for each in card.cost_items],
        "beds": text.beds,
        "income": text.income,
        "points": text.points,
        "stock": [
            goods(stock.good.name.key, stock.amount) | {"renewing": stock.renewing}
            for stock in card.stock
        ],
        "tags": [wording.tag(tag) for tag in card.tags],
        "skills": [{"icon": skill_key(each), "name": wording.skill(each)} for each in card.skills],
        "lanterns": [{"roll": roll, "amount": n} for roll, n in thresholds if card.is_villager],
    }
