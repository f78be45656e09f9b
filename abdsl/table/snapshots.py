"""The table as one seat sees it. All of it comes from that seat's view, so nothing is hidden."""

from collections.abc import Mapping
from itertools import zip_longest

from abdsl.engine import view as engine
from abdsl.engine.game import View
from abdsl.engine.view import Offer, OwnedCard
from abdsl.table import refs
from abdsl.table.shapes import (
    Card,
    Deck,
    Die,
    Goal,
    Pile,
    ReputationStep,
    Row,
    Sale,
    Slot,
    Snapshot,
    Village,
)
from abdsl.table.text import run_on, text
from abdsl.table.words import Words


def snapshot(w: Words, view: View, revision: int) -> Snapshot:
    """Everything on the table."""
    prompt = view.prompt()
    villages = [_village(w, view.village(seat)) for seat in w.seats]
    return Snapshot(
        seat=view.seat,
        revision=revision,
        title=w.phrase("Round {n} of {last}", n=view.round, last=view.last_round),
        round=view.round,
        last_round=view.last_round,
        chapter=1,
        first_player=view.first_player,
        waiting_for=prompt.seat if prompt else None,
        villages=villages,
        rows=_rows(w, view),
        decks=_decks(w, view),
        shared=[_pile(w, refs.shared(key), key, k) for key, k in view.shared.items()],
        board_cider=view.board_cider,
        reputation=[
            ReputationStep(
                position=position,
                points=points,
                seats=[v["seat"] for v in villages if v["reputation"] == position],
            )
            for position, points in w.rules.reputation_points.items()
        ],
        goals=goals(w, view),
        dice=_dice(w, view),
    )


def goals(w: Words, view: View) -> list[Goal]:
    """The goals, and whether the seat meets them."""
    marks = {True: w.phrase("met"), False: w.phrase("not met")}
    return [
        Goal(
            title=goal.title,
            met=met,
            label=text(f"{goal.title} ({marks[met]})", "gain" if met else "loss"),
            text=run_on(w.wording.goal(goal)),
        )
        for goal, met in zip(w.wording.catalog.goals, view.goals_met(), strict=True)
    ]


def die(w: Words, villager: str, face: int, lanterns: int) -> Die:
    """A villager's die."""
    shown = w.amount("lantern", lanterns)
    label = w.phrase("{name} rolls {n}: {lanterns}.", name=w.name(villager), n=face, lanterns=shown)
    return Die(face=face, lanterns=lanterns, key=villager, label=label)


def _dice(w: Words, view: View) -> list[Die]:
    prompt = view.prompt()
    if prompt is None or not prompt.dice:
        return []
    cards = {each.place: each.key for each in view.village(prompt.seat).cards}
    found = []
    for place, face in prompt.dice:
        lanterns = w.catalog.lanterns_by_face(w.card(cards[place]))[face - 1]
        found.append(die(w, cards[place], face, lanterns))
        found[-1]["ref"] = refs.card(prompt.seat, place)
    return found


def _pile(w: Words, ref: str, key: str, count: int) -> Pile:
    return Pile(ref=ref, key=key, count=count, label=w.amount(key, count))


def _card(w: Words, ref: str, key: str, holds: Mapping[str, int] | None = None) -> Card:
    is_cave = key not in w.catalog.cards
    return Card(
        ref=ref,
        key=key,
        id=w.catalog.notation(key),
        title=w.name(key),
        kind="cave" if is_cave else w.card(key).kind,
        text=[] if is_cave else w.card_text(key),
        holds=[_pile(w, refs.on_card(ref, item), item, k) for item, k in (holds or {}).items()],
        changes=[],
    )


def _owned(w: Words, seat: int, owned: OwnedCard) -> Card:
    card = _card(w, refs.card(seat, owned.place), owned.key, owned.holds)
    if owned.area is not None:
        card["area"] = owned.area
        card["skills"] = [w.wording.skill(each) for each in w.card(owned.key).skills]
    return card


def offered(w: Words, ref: str, offer: Offer) -> Card:
    """A card on offer."""
    card = _card(w, ref, offer.key)
    card["price"] = w.amount("coin", offer.price)
    if offer.price != offer.cost:
        card["price"] = w.phrase("{price} instead of {n}", price=card["price"], n=offer.cost)
    return card


def _village(w: Words, v: engine.Village) -> Village:
    cards = [_owned(w, v.seat, each) for each in v.cards]
    held = {key: k for key, k in v.items.items() if k and key != "point"}
    slots = zip_longest(w.rules.track_points, w.rules.track_income, v.track)
    return Village(
        ref=refs.village(v.seat),
        seat=v.seat,
        name=w.player(v.seat),
        is_bot=v.seat not in w.humans,
        passed=v.passed,
        score=v.score,
        income=v.income,
        beds=v.beds,
        reputation=v.items["reputation"],
        supply=[
            _pile(w, refs.item(v.seat, key), key, k) for key, k in ({"coin": 0} | held).items()
        ],
        track=[
            Slot(
                points=points,
                income=income,
                goods=goods and _pile(w, refs.advanced(v.seat, goods[0]), *goods),
            )
            for points, income, goods in slots
        ],
        villagers=[card for card in cards if "area" in card],
        houses=[card for card in cards if card["kind"].endswith("house")],
        outposts=[card for card in cards if card["kind"].endswith("outpost")],
        empty_caves=v.empty_caves,
        rules=[card for card in cards if card["kind"] == "rule"],
        hand=[card for card in cards if card["kind"].endswith("card")],
        hidden_cards=0,
        reserved=[],
        set_aside=[],
        lasting=[],
        memories=sorted(map(w.name, v.flags)),
        sale=_sale(w, v),
    )


def _sale(w: Words, v: engine.Village) -> Sale | None:
    if v.offer is None:
        return None
    key, price = v.offer
    thing, coins = w.amount(key, 1), w.amount("coin", price)
    label = w.phrase("offers {thing} for {price}", thing=thing, price=coins)
    return Sale(ref=refs.sale(v.seat), key=key, price=price, label=label)


def _rows(w: Words, view: View) -> list[Row]:
    rows: dict[str, list[Card]] = {}
    for ref, offer in refs.on_offer(view.market()).items():
        rows.setdefault(offer.row, []).append(offered(w, ref, offer))
    return [Row(ref=refs.row(k), key=k, title=w.row(k), cards=cards) for k, cards in rows.items()]


def _decks(w: Words, view: View) -> list[Deck]:
    return [
        Deck(
            ref=refs.deck(key),
            key=key or "caves",
            title=w.deck(key),
            holds="caves",
            size=int(top is not None),
            top=_card(w, f"{refs.deck(key)}/top", top) if top else None,
            showing=None,
        )
        for key, top in view.top_caves().items()
    ]
