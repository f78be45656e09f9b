"""The table as one seat sees it. All of it comes from that seat's view, so nothing is hidden."""

from collections.abc import Mapping
from itertools import zip_longest

from abdsl.engine import view_parts as engine
from abdsl.engine.game import View
from abdsl.engine.view_parts import AsideCard, Offer, Ongoing, OwnedCard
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
    Text,
    Village,
)
from abdsl.table.text import joined, run_on, text
from abdsl.table.words import Words


def snapshot(w: Words, view: View, revision: int) -> Snapshot:
    """Everything on the table."""
    prompt = view.prompt()
    villages = [_village(w, view.village(seat)) for seat in w.seats]
    aside = refs.lying(refs.aside(0), view.set_aside())
    chapter = w.phrase("Chapter {n}", n=view.chapter)
    round = w.phrase("Round {n} of {last}", n=view.round, last=view.last_round)
    return Snapshot(
        seat=view.seat,
        revision=revision,
        title=" · ".join([chapter] * (view.chapter > 1) + [round]),
        round=view.round,
        last_round=view.last_round,
        chapter=view.chapter,
        first_player=view.first_player,
        waiting_for=prompt.seat if prompt else None,
        villages=villages,
        rows=_rows(w, view),
        decks=_decks(w, view),
        set_aside=[_aside(w, ref, each) for ref, each in aside.items()],
        shared=[_pile(w, refs.shared(key), key, k) for key, k in w.shown(view.shared).items()],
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
        dice=dice(w, view),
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


def dice(w: Words, view: View) -> list[Die]:
    """Those of the test that is open, if one is."""
    prompt = view.prompt()
    if prompt is None or not prompt.dice:
        return []
    villages = (view.village(seat) for seat in w.seats)
    party = {(v.seat, x.place): x for v in villages for x in v.cards if x.area == "sent"}
    faces = dict(prompt.dice)
    found = []
    for (seat, place), villager in party.items():
        if face := faces.get(place):
            found.append(die(w, villager.key, face, villager.lanterns[face - 1]))
            found[-1]["ref"] = refs.card(seat, place)
    return found


def _pile(w: Words, ref: str, key: str, count: int) -> Pile:
    return Pile(ref=ref, key=key, count=count, label=w.amount(key, count))


def card(w: Words, ref: str, key: str, holds: Mapping[str, int] | None = None) -> Card:
    """A card or a cave, as it is printed."""
    shown, printed = _side(w, ref, key, holds), w.catalog.cards.get(key)
    others = [printed.other_side] if printed and printed.other_side else w.catalog.fronts.get(key)
    if others and len(others) == 1:
        shown["other_side"] = _side(w, ref, others[0], None)
    return shown


def _side(w: Words, ref: str, key: str, holds: Mapping[str, int] | None) -> Card:
    return Card(
        ref=ref,
        key=key,
        id=w.catalog.notation(key),
        title=w.name(key),
        kind=w.card(key).kind if key in w.catalog.cards else "cave",
        text=w.card_text(key),
        holds=[
            _pile(w, refs.on_card(ref, item), item, k) for item, k in w.shown(holds or {}).items()
        ],
        changes=[],
    )


def owned(w: Words, seat: int, held: OwnedCard) -> Card:
    """A card in a village."""
    shown = card(w, refs.card(seat, held.place), held.key, held.holds)
    shown["changes"] = [w.ongoing(each, on=held.key) for each in held.changes]
    shown["changes"] += [text(w.phrase("Kept for the next game."))] * held.kept
    if held.area is not None:
        shown["area"] = held.area
        shown["skills"] = [w.wording.skill(each) for each in held.skills]
    if held.face_down:
        shown["secret"] = True
    return shown


def _on_table(w: Words, ref: str, offer: Offer) -> Card:
    shown = card(w, ref, offer.key, offer.holds)
    shown["changes"] = [w.ongoing(each, on=offer.key) for each in offer.changes]
    return shown


def offered(w: Words, ref: str, offer: Offer) -> Card:
    """A card on offer."""
    coins = w.amount("coin", offer.price) if offer.cost or not offer.items else ""
    if offer.price != offer.cost:
        coins = w.phrase("{price} instead of {n}", price=coins, n=offer.cost)
    price = w.all_of(filter(None, [coins, *(w.amount(*each) for each in offer.items)]))
    shown: Card = {**_on_table(w, ref, offer), "price": price}
    if coins:
        shown["coins"] = offer.price
    return shown


def _aside(w: Words, ref: str, aside: AsideCard) -> Card:
    until = text(w.phrase("until round {n}", n=aside.round), "quiet")
    return {**card(w, ref, aside.key, aside.holds), "changes": [until]}


def _village(w: Words, v: engine.Village) -> Village:
    cards = [owned(w, v.seat, each) for each in v.cards if each.key]
    aside = refs.lying(refs.aside(v.seat), (each for each in v.set_aside if each.key))
    reserved = refs.lying(refs.reserved(v.seat), v.reserved)
    held = {key: k for key, k in w.shown(v.items).items() if k and key != "point"}
    slots = zip_longest(w.rules.track_points, w.rules.track_income, v.track)
    return Village(
        ref=refs.village(v.seat),
        seat=v.seat,
        name=w.player(v.seat),
        is_bot=v.seat not in w.humans,
        passed=v.passed,
        lost=v.lost,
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
        villagers=[each for each in cards if "area" in each],
        houses=[each for each in cards if each["kind"].endswith("house")],
        outposts=[each for each in cards if each["kind"].endswith("outpost")],
        empty_caves=v.empty_caves,
        rules=[each for each in cards if each["kind"] == "rule"],
        hand=[each for each in cards if each["kind"].endswith("card")],
        hidden_cards=sum(not x.key for x in v.cards) + sum(not x.key for x in v.set_aside),
        reserved=[offered(w, ref, each) for ref, each in reserved.items()],
        set_aside=[_aside(w, ref, each) for ref, each in aside.items()],
        lasting=[_lasting(w, each) for each in v.ongoing],
        memories=sorted(w.name(flag) for flag in v.flags if not w.is_hidden(flag)),
        sale=_sale(w, v),
    )


def _lasting(w: Words, ongoing: Ongoing) -> Text:
    source = text(f"({w.name(ongoing.card)})" if ongoing.card else "", "quiet")
    return joined([w.ongoing(ongoing), source])


def _sale(w: Words, v: engine.Village) -> Sale | None:
    if v.offer is None:
        return None
    key, price = v.offer
    thing, coins = w.amount(key, 1), w.amount("coin", price)
    label = w.phrase("offers {thing} for {price}", thing=thing, price=coins)
    return Sale(ref=refs.sale(v.seat), key=key, price=price, label=label)


def _rows(w: Words, view: View) -> list[Row]:
    rows: dict[str, list[Card]] = {}
    for ref, offer in refs.on_offer(view).items():
        if offer.row != "reserved":
            rows.setdefault(offer.row, []).append(offered(w, ref, offer))
    return [Row(ref=refs.row(k), key=k, title=w.row(k), cards=cards) for k, cards in rows.items()]


def _decks(w: Words, view: View) -> list[Deck]:
    caves = [
        Deck(
            ref=refs.deck(key),
            key=key or "caves",
            title=w.deck(key),
            holds="caves",
            size=int(top is not None),
            top=card(w, refs.top(key), top) if top else None,
            showing=None,
            discards=[],
        )
        for key, top in view.top_caves().items()
    ]
    return caves + [
        Deck(
            ref=refs.deck(deck.key),
            key=deck.key,
            title=w.deck(deck.key),
            holds="cards",
            size=deck.size,
            top=card(w, refs.top(deck.key), deck.top) if deck.top else None,
            showing=_on_table(w, refs.showing(deck.key), deck.showing) if deck.showing else None,
            discards=[w.title(key) for key in deck.discards],
        )
        for deck in view.decks()
    ]
