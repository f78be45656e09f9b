"""Saying why a move is illegal. Whether it is, is for the menus to say (see move_reading.py).

Each function yields the reasons that it can find, and only the first is ever asked for, so it may
go on as if each earlier one were not so.
"""

from collections import Counter
from collections.abc import Iterator

from abdsl.diagnostics.suggest import closest
from abdsl.engine.decisions import move_reading, notation
from abdsl.engine.decisions.card_picks import PickFromDeck
from abdsl.engine.decisions.choices import Choose, PickNumber, Sending
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules import bans, items, market, menus, village, whereabouts
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.rest import Rest
from abdsl.engine.rules.triggers import is_used_up
from abdsl.engine.state.pieces import Action, Spot
from abdsl.engine.state.position import CAVES, NOWHERE, Context, Player, Question, State, on_card
from abdsl.engine.state.steps import Step
from abdsl.i18n.deferred import Named, all_later, later, nlater, one_later
from abdsl.syntax import nodes as n

Reasons = Iterator[str]


def why_not(s: State, question: Question, move: n.Move) -> str:
    """The first reason that can be found against a move that was not accepted."""
    return next(_reasons(s, question, move), later("that move is not possible now"))


def _reasons(s: State, question: Question, move: n.Move) -> Reasons:
    p, verb = s.players[question.seat], move.verb
    if verb not in question.verbs:
        if question.kind == "turn":
            yield later("`{verb}` is not possible now: nothing is being asked", verb=verb)
        verbs = one_later([f"`{each}`" for each in question.verbs])
        yield later("`{verb}` is not possible now: answer with {verbs}", verb=verb, verbs=verbs)
    for mention in (each for each in n.walk(move) if isinstance(each, n.Mention)):
        if not move_reading.keys(s, mention) and verb != "pick":
            name = mention.name.text
            if near := closest(mention.name.id, s.program.catalog.spellings):
                yield later("there is no `{name}`; did you mean `{near}`?", name=name, near=near)
            yield later("there is no `{name}`", name=name)
    if isinstance(question, Choose):
        yield from _choosing(s, question, move)
    elif isinstance(question, Pick | PickItems | PickFromDeck):
        yield _picking(s, p, question)
    elif isinstance(question, PickNumber):
        least, most = question.least, question.most
        yield later("pick a number from {least} to {most}", least=least, most=most)
    elif isinstance(question, Sending):
        yield from _sending(s, p, question, tuple(part.subject for part in move.parts))
    elif isinstance(question, Rest):
        yield from _resting(s, p, question, move)
    elif verb in ("reroll", "injure"):
        if verb == "reroll" and not s.rerolls:
            yield later("the party has no reroll")
        yield from _villagers(s, p, move.villagers, "sent")
        yield from _bound(s, p, move.villagers, "be injured")
    elif verb in ("advance", "offer", "withdraw"):
        yield from _placing(s, p, question, move)
    else:
        yield from _on_turn(s, p, move)


def _shown(mention: n.Mention) -> str:
    return mention.name.text + (f"@{mention.nth}" if mention.nth else "")


def _coins(amount: int) -> str:
    return nlater("{n} coin", "{n} coins", amount)


def _title(p: Player, place: int) -> str:
    card = p.tableau.pieces[place].card
    return Named.of(card.title, card.key) if card.key else later("a lasting effect")


def _forbidden(p: Player, place: int) -> Reasons:
    if place != NOWHERE:
        yield later("{card} forbids that", card=_title(p, place))


def _banned(s: State, p: Player, action: str, subject: str | Spot | None = None) -> Reasons:
    return _forbidden(p, bans.banned_by(s, p, action, subject))


def _bound(
    s: State, p: Player, mentions: tuple[n.Mention, ...], rule: str, action: str = ""
) -> Reasons:
    """That a card forbids something to a villager who is named."""
    for mention in mentions:
        copies = sum(1 << each.number for each in move_reading.owned(s, p, mention))
        for place, villagers in bans.bound_by(s, p, rule, action):
            if copies & villagers:
                card, name = _title(p, place), _shown(mention)
                yield later("{card} forbids that for {name}", card=card, name=name)


def _area(area: n.Area | None) -> str:
    if area == "sent":
        return later("sent")
    if area == "ready":
        return later("ready")
    return later("injured") if area == "injured" else later("exhausted")


def _no_villager(p: Player, mention: n.Mention) -> str:
    return later("p{seat} has no villager {name}", seat=p.seat, name=_shown(mention))


def _villagers(s: State, p: Player, mentions: tuple[n.Mention, ...], area: n.Area) -> Reasons:
    named = 0
    for mention in mentions:
        copies, name = [each.number for each in move_reading.owned(s, p, mention)], _shown(mention)
        there = [at for at in copies if p.area_of(at) == area]
        fresh = [at for at in there if not named >> at & 1]
        if not copies or p.area_of(copies[0]) is None:
            yield _no_villager(p, mention)
        elif not there:
            now = _area(p.area_of(copies[0]))
            if area == "sent":
                yield later("{name} is {area}, not in the party", name=name, area=now)
            yield later("{name} is {area}, not ready", name=name, area=now)
        elif not fresh:
            yield later("{name} is named twice", name=name)
        else:
            named |= 1 << fresh[0]


def _on_turn(s: State, p: Player, move: n.Move) -> Reasons:
    workers = (*move.villagers, *(part.worker for part in move.parts if part.worker))
    yield from _banned(s, p, move.verb)
    if move.verb in menus.SKILL_FOR:
        yield from _lacking(s, p, workers[0], menus.SKILL_FOR[move.verb])
    yield from _villagers(s, p, workers, "ready")
    match move.verb, move.subject:
        case "explore", _:
            if not s.caves[CAVES]:
                yield later("no cave is left to explore")
            if len(workers) < (fewest := bans.smallest_party(s, p)):
                yield nlater(
                    "exploring takes at least {n} villager",
                    "exploring takes at least {n} villagers",
                    fewest,
                )
        case "build" | "train", n.Mention() as card:
            yield from _buying(s, p, move.verb, card, workers[0])
        case "harvest", _:
            yield from _harvesting(s, p, move)
        case "use", n.Mention() as action:
            yield from _using(s, p, action, move)
        case "buy", _:
            yield from _trading(s, p, move.number or 0)
        case "refresh", _:
            if s.refreshed:
                yield later("a row has been refreshed this turn already")
            if not s.rows[move.text or ""]:
                is_houses = move.text == "houses"
                yield later("no houses are left") if is_houses else later("no outposts are left")
            price = village.price(s, p, s.rules.refresh_cost, None)
            yield from _short(p, later("a refresh"), price)
    yield from _bound(s, p, workers, "be sent", move.verb)


def _lacking(s: State, p: Player, worker: n.Mention, trait: str) -> Reasons:
    copies = [p.tableau.pieces[each.number] for each in move_reading.owned(s, p, worker)]
    if copies and not any(trait in piece.traits for piece in copies):
        skill = trait.removeprefix("with ")
        skill = {"hammer": later("hammer"), "quill": later("quill")}.get(skill, skill)
        yield later("{name} has no {skill}", name=_shown(worker), skill=skill)


def _short(p: Player, what: str, price: int) -> Reasons:
    if price > (coins := p.have["coin"]):
        yield later(
            "{what} costs {price}, and p{seat} has {coins}",
            what=what,
            price=_coins(price),
            seat=p.seat,
            coins=coins,
        )


def _buying(s: State, p: Player, verb: str, card: n.Mention, worker: n.Mention) -> Reasons:
    offers, name = move_reading.on_offer(s, card, (verb,)), _shown(card)
    spot = market.spot_of(s, p, offers[0]) if offers else None
    if spot is None:
        for rival in (each for each in s.players.values() if each is not p):
            if any(piece.key in move_reading.keys(s, card) for piece in rival.reserved):
                yield later("p{seat} has reserved {name}", seat=rival.seat, name=name)
        if verb == "build":
            yield later("{name} is not on offer to build", name=name)
        yield later("{name} is not on offer to train", name=name)
        return
    piece = spot.piece
    yield from _banned(s, p, verb, spot)
    if piece.needs_cave and not p.empty_caves:
        yield later("{name} needs an empty cave", name=name)
    if piece.needs is not None and not piece.needs(s, Context(p.seat)):
        yield later("p{seat} does not have what {name} needs", seat=p.seat, name=name)
    if short := market.lacking(s, p, piece):
        item, amount = short
        yield later(
            "{what} also costs {price}, and p{seat} has {count}",
            what=name,
            price=Named.of(f"{amount} {s.program.catalog.notation(item)}", item, amount),
            seat=p.seat,
            count=items.payable(s, p, item),
        )
    cost = whereabouts.cost_at(s, spot)
    yield from _short(p, name, market.price_for(s, p, piece, cost, _first_ready(s, p, worker)))
    skill = menus.SKILL_FOR[verb]
    if not any(_is_ready_with(p, each.number, skill) for each in move_reading.owned(s, p, worker)):
        yield later("{name} cannot be sent to {action}", name=_shown(worker), action=verb)


def _is_ready_with(p: Player, place: int, skill: str) -> bool:
    return bool(p.ready >> place & 1) and skill in p.tableau.pieces[place].traits


def _harvesting(s: State, p: Player, move: n.Move) -> Reasons:
    left = Counter(p.stock)
    for part in move.parts:
        assert part.source is not None
        name = _shown(part.source)
        if not move_reading.owned(s, p, part.source):
            yield later("p{seat} has no building {name}", seat=p.seat, name=name)
        stocks = (
            (each.number, each.key) for each in move_reading.takes(s, p, part.subject, part.source)
        )
        if stock := next((each for each in stocks if left[each]), None):
            left[stock] -= 1
            yield from _banned(s, p, "harvest", stock[1])
        else:
            yield later("{name} has no {good} left", name=name, good=_shown(part.subject))


def _using(s: State, p: Player, mention: n.Mention, move: n.Move) -> Reasons:
    held, name = move_reading.actions(s, p, mention), _shown(mention)
    if not held:
        yield later("p{seat} has no action {name}", seat=p.seat, name=name)
    action, place = menus.action_of(p, held[0]), held[0].number
    context = on_card(p.seat, place)
    yield from _forbidden(p, menus.action_banned_by(s, p, place, action))
    yield from _party(s, p, context, action, name, move.villagers)
    if action.limit is not None and is_used_up(s, p, place, action):
        if action.limit.per == "turn":
            yield later("{name} cannot be used again this turn", name=name)
        if action.limit.per == "round":
            yield later("{name} cannot be used again this round", name=name)
        yield later("{name} cannot be used again this game", name=name)
    party = sum({1 << _first_ready(s, p, each) for each in move.villagers})
    if not action.affordable(s.with_sent(p.seat, party), context):
        yield later("p{seat} cannot pay for {name}", seat=p.seat, name=name)
    if action.can_claim is not None and not action.can_claim(s, context):
        yield later("there is nothing that p{seat} can claim", seat=p.seat)
    yield later("the condition of {name} is not met", name=name)


def _first_ready(s: State, p: Player, mention: n.Mention) -> int:
    return next(
        each.number for each in move_reading.owned(s, p, mention) if p.ready >> each.number & 1
    )


def _party(
    s: State, p: Player, context: Context, action: Action, name: str, party: tuple[n.Mention, ...]
) -> Reasons:
    sends = action.node.sends
    if sends is None or action.workers is None:
        if party:
            yield later("{name} is a free action and takes no villager", name=name)
        return
    yield from _unfit(s, p, sends, action.workers(s, context), name, party)
    for verb in (action.key, action.node.counts_as or action.key):
        yield from _bound(s, p, party, "be sent", verb)


def _unfit(
    s: State, p: Player, sends: n.Sends, fit: int, name: str, party: tuple[n.Mention, ...]
) -> Reasons:
    """That a party is not what a `sends` asks for."""
    if sends.or_more and len(party) < sends.count:
        yield nlater(
            "{name} takes at least {n} villager",
            "{name} takes at least {n} villagers",
            sends.count,
            name=name,
        )
    if not sends.or_more and len(party) != sends.count:
        yield nlater(
            "{name} takes exactly {n} villager",
            "{name} takes exactly {n} villagers",
            sends.count,
            name=name,
        )
    for mention in party:
        for skill in sends.selector.skills:
            yield from _lacking(s, p, mention, f"with {skill.id}")
        if not fit >> _first_ready(s, p, mention) & 1:
            yield later("{name} cannot be sent to {action}", name=_shown(mention), action=name)


def _sending(s: State, p: Player, question: Sending, party: tuple[n.Mention, ...]) -> Reasons:
    yield from _villagers(s, p, party, "ready")
    yield from _bound(s, p, party, "be sent")
    yield from _unfit(s, p, question.node.sends, question.able(s), later("this"), party)
    yield later("name the villagers who go, or answer `no`")


def _nothing_on_offer(seat: int) -> str:
    return later("p{seat} has nothing on offer", seat=seat)


def _trading(s: State, p: Player, seat: int) -> Reasons:
    if seat == p.seat or seat not in s.players:
        yield later("p{seat} is not a rival", seat=seat)
    elif (offer := s.players[seat].offer) is None:
        yield _nothing_on_offer(seat)
    else:
        yield from _banned(s, p, "buy", offer[0])
        yield from _short(p, later("the offer of p{seat}", seat=seat), offer[1])
        seller = s.players[seat]
        if (place := bans.banned_by(s, seller, "sell", offer[0])) != NOWHERE:
            if not seller.face_down >> place & 1:
                yield from _forbidden(seller, place)
            yield later("p{seat} cannot sell that", seat=seat)


def _placing(s: State, p: Player, question: Question, move: n.Move) -> Reasons:
    offering = move.verb == "offer"
    if isinstance(question, Placing) and question.fresh is None and offering:
        yield later("nothing can be offered before scoring")
    if move.verb != "advance" and s.offered and s.edition == 1:
        yield later(
            "an offer can be made or withdrawn only once before the main action, and once after"
        )
    if move.subject is None:
        yield from _banned(s, p, "withdraw")
        yield _nothing_on_offer(p.seat)
        return
    name, meant = _shown(move.subject), move_reading.keys(s, move.subject)
    fitting = {*s.program.goods, *(s.program.for_sale if offering else ())}
    key = next((each for each in meant if each in fitting), "")
    if not key and offering:
        yield later("only goods, cider and potions can be offered")
    if not key:
        yield later("only goods advance")
    yield from _banned(s, p, "sell" if offering else "advance", key)
    if offering and move.number is not None and move.number < s.rules.minimum_price:
        yield later("the lowest price is {price}", price=_coins(s.rules.minimum_price))
    wanted = 1 if offering or move.number is None else move.number
    if not wanted:
        yield later("advance at least 1")
    if not (spare := items.spare(s, p, key)):
        yield later("p{seat} has no {name} in the supply", seat=p.seat, name=name)
    if spare < wanted:
        yield later(
            "p{seat} has only {count} {name} in the supply", seat=p.seat, count=spare, name=name
        )
    if isinstance(question, Placing) and question.goods(s).get(key, 0) < wanted:
        yield later("only goods gained in this action can be placed now")
    yield later("the track has no slot left for {name}", name=name)


def _picking(s: State, p: Player, question: Pick | PickItems | PickFromDeck) -> str:
    by_count: dict[int, dict[str, None]] = {}
    for each in question.steps(s, ()):
        by_count.setdefault(question.count_after((each,)), {})[notation.word(s, p, each)] = None
    (count, words), *others = ((k, ", ".join(words)) for k, words in by_count.items())
    reason = later("pick {count} from: {words}", count=count, words=words)
    for count, words in others:
        reason = later("{ways}; or {count} from: {words}", ways=reason, count=count, words=words)
    return reason


def _choosing(s: State, question: Choose, move: n.Move) -> Reasons:
    offered = question.steps(s, ())
    for answer in question.answers:
        if move.text is not None and move_reading.same_label(answer.node.label, move.text):
            label = answer.node.label
            yield later('"{label}" is not offered: its cost or condition is not met', label=label)
    labels = all_later([f'{number} "{each.key}"' for number, each in enumerate(offered, 1)])
    yield later("there is no such choice; on offer are {labels}", labels=labels)


def _resting(s: State, p: Player, question: Rest, move: n.Move) -> Reasons:
    have = {"potion": p.have["potion"], "cider": p.have["cider"], "bed": question.beds}
    draft: tuple[Step, ...] = ()
    for means, most in have.items():
        cares = [part.subject for part in move.parts if part.means == means]
        if len(cares) > most:
            yield _too_few(p.seat, means, most)
        for villager in cares:
            copies, steps = move_reading.owned(s, p, villager, means), question.steps(s, draft)
            if care := next((each for each in copies if each in steps), None):
                draft += (care,)
                continue
            name = _shown(villager)
            if not copies:
                yield _no_villager(p, villager)
            yield from _bound(s, p, (villager,), "rest")
            if means == "potion":
                yield later("{name} is not injured, so a potion does nothing", name=name)
            if means == "cider":
                yield later("{name} is not exhausted, so a cider does nothing", name=name)
            if copies[0] in draft:
                yield later("{name} cannot have two beds", name=name)
            if question.dusk.bedless >> copies[0].number & 1:
                yield later("{name} needs no bed", name=name)
            yield later("{name} is not in need of rest, so a bed does nothing", name=name)


def _too_few(seat: int, means: str, most: int) -> str:
    if not most:
        things = {"potion": later("potion"), "cider": later("cider"), "bed": later("bed")}
        return later("p{seat} has no {thing}", seat=seat, thing=things[means])
    counted = {
        "potion": nlater("{n} potion", "{n} potions", most),
        "cider": nlater("{n} cider", "{n} ciders", most),
        "bed": nlater("{n} bed", "{n} beds", most),
    }
    return later("p{seat} has only {things}", seat=seat, things=counted[means])
