"""Saying why a move is illegal. Whether it is, is for the menus to say (see reading.py)."""

from collections import Counter
from collections.abc import Iterator

from abdsl.diagnostics.suggest import closest, listed
from abdsl.engine.decisions import move_reading, notation
from abdsl.engine.decisions.choices import Choose
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules import items, market, menus, village
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.rest import Rest
from abdsl.engine.rules.triggers import is_used_up
from abdsl.engine.state.pieces import Action
from abdsl.engine.state.position import CAVES, Context, Player, Question, State, on_card
from abdsl.engine.state.steps import Step
from abdsl.syntax import nodes as n

Reasons = Iterator[str]


def why_not(s: State, question: Question, move: n.Move) -> str:
    """The first reason that can be found against a move that was not accepted."""
    return next(_reasons(s, question, move), "that move is not possible now")


def _reasons(s: State, question: Question, move: n.Move) -> Reasons:
    p, verb = s.players[question.seat], move.verb
    if verb not in question.verbs:
        verbs = listed([f"`{each}`" for each in question.verbs])
        waits = "nothing is being asked" if question.kind == "turn" else f"answer with {verbs}"
        yield f"`{verb}` is not possible now: {waits}"
    for mention in (each for each in n.walk(move) if isinstance(each, n.Mention)):
        if not move_reading.keys(s, mention) and verb != "pick":
            near = closest(mention.name.id, s.program.catalog.spellings)
            yield f"there is no `{mention.name.text}`" + (
                f"; did you mean `{near}`?" if near else ""
            )
    if isinstance(question, Choose):
        yield from _choosing(s, question, move)
    elif isinstance(question, Pick | PickItems):
        yield _picking(s, p, question)
    elif isinstance(question, Rest):
        yield from _resting(s, p, question, move)
    elif verb in ("reroll", "injure"):
        if verb == "reroll" and not s.rerolls:
            yield "the party has no reroll"
        yield from _villagers(s, p, move.villagers, "sent")
    elif verb in ("advance", "offer", "withdraw"):
        yield from _placing(s, p, question, move)
    else:
        yield from _on_turn(s, p, move)


def _shown(mention: n.Mention) -> str:
    return mention.name.text + (f"@{mention.nth}" if mention.nth else "")


def _several(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def _villagers(s: State, p: Player, mentions: tuple[n.Mention, ...], area: n.Area) -> Reasons:
    named = 0
    for mention in mentions:
        copies = [each.number for each in move_reading.owned(s, p, mention)]
        there = [at for at in copies if p.area_of(at) == area]
        fresh = [at for at in there if not named >> at & 1]
        if not copies or p.area_of(copies[0]) is None:
            yield f"p{p.seat} has no villager {_shown(mention)}"
        elif not there:
            wanted = "in the party" if area == "sent" else area
            yield f"{_shown(mention)} is {p.area_of(copies[0])}, not {wanted}"
        elif not fresh:
            yield f"{_shown(mention)} is named twice"
        else:
            named |= 1 << fresh[0]


def _on_turn(s: State, p: Player, move: n.Move) -> Reasons:
    workers = (*move.villagers, *(part.worker for part in move.parts if part.worker))
    if move.verb in menus.SKILL_FOR:
        yield from _lacking(s, p, workers[0], menus.SKILL_FOR[move.verb])
    yield from _villagers(s, p, workers, "ready")
    match move.verb, move.subject:
        case "explore", _:
            if not s.caves[CAVES]:
                yield "no cave is left to explore"
            yield f"exploring takes at least {_several(s.rules.party_minimum, 'villager')}"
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
                yield "a row has been refreshed this turn already"
            if not s.rows[move.text or ""]:
                yield f"no {move.text} are left"
            yield from _short(p, "a refresh", village.price(s, p, s.rules.refresh_cost, None))


def _lacking(s: State, p: Player, worker: n.Mention, trait: str) -> Reasons:
    copies = move_reading.owned(s, p, worker)
    if copies and trait not in p.tableau.pieces[copies[0].number].traits:
        yield f"{_shown(worker)} has no {trait.removeprefix('with ')}"


def _short(p: Player, what: str, price: int) -> Reasons:
    if price > p.have["coin"]:
        yield f"{what} costs {_several(price, 'coin')}, and p{p.seat} has {p.have['coin']}"


def _buying(s: State, p: Player, verb: str, card: n.Mention, worker: n.Mention) -> Reasons:
    offers = move_reading.on_offer(s, card, (verb,))
    if not offers:
        yield f"{_shown(card)} is not on offer to {verb}"
    piece = s.program.piece(offers[0].key)
    if piece.needs_cave and not p.empty_caves:
        yield f"{_shown(card)} needs an empty cave"
    cost = market.cost_of(s, piece, offers[0].number)
    price = menus.with_party(
        p, 1 << _first_ready(s, p, worker), lambda: village.price(s, p, cost, piece)
    )
    yield from _short(p, _shown(card), price)


def _harvesting(s: State, p: Player, move: n.Move) -> Reasons:
    left = Counter(p.stock)
    for part in move.parts:
        assert part.source is not None
        if not move_reading.owned(s, p, part.source):
            yield f"p{p.seat} has no building {_shown(part.source)}"
        stocks = (
            (each.number, each.key) for each in move_reading.takes(s, p, part.subject, part.source)
        )
        if stock := next((each for each in stocks if left[each]), None):
            left[stock] -= 1
        else:
            yield f"{_shown(part.source)} has no {_shown(part.subject)} left"


def _using(s: State, p: Player, mention: n.Mention, move: n.Move) -> Reasons:
    held, name = move_reading.actions(s, p, mention), _shown(mention)
    if not held:
        yield f"p{p.seat} has no action {name}"
    action, place = menus.action_of(p, held[0]), held[0].number
    context, limit = on_card(p.seat, place), action.limit
    yield from _party(s, p, context, action, name, move.villagers)
    if limit is not None and is_used_up(s, (p.seat, place, action), limit):
        yield f"{name} cannot be used again this {limit.per}"
    party = sum({1 << _first_ready(s, p, each) for each in move.villagers})
    if not menus.with_party(p, party, lambda: action.affordable(s, context)):
        yield f"p{p.seat} cannot pay for {name}"
    yield f"the condition of {name} is not met"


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
            yield f"{name} is a free action and takes no villager"
        return
    if len(party) < sends.count or (len(party) > sends.count and not sends.or_more):
        bound = "at least" if sends.or_more else "exactly"
        yield f"{name} takes {bound} {_several(sends.count, 'villager')}"
    for mention in party:
        for skill in sends.selector.skills:
            yield from _lacking(s, p, mention, f"with {skill.id}")
        if not action.workers(s, context) >> _first_ready(s, p, mention) & 1:
            yield f"{_shown(mention)} cannot be sent to {name}"


def _trading(s: State, p: Player, seat: int) -> Reasons:
    if seat == p.seat or seat not in s.players:
        yield f"p{seat} is not a rival"
    elif (offer := s.players[seat].offer) is None:
        yield f"p{seat} has nothing on offer"
    else:
        yield from _short(p, f"the offer of p{seat}", offer[1])


def _placing(s: State, p: Player, question: Question, move: n.Move) -> Reasons:
    if isinstance(question, Placing) and question.fresh is None and move.verb == "offer":
        yield "nothing can be offered before scoring"
    if move.verb != "advance" and s.offered:
        yield "an offer can be made or withdrawn only once before the main action, and once after"
    if move.subject is None:
        yield f"p{p.seat} has nothing on offer"
        return
    name, meant = _shown(move.subject), move_reading.keys(s, move.subject)
    fitting = {*s.program.goods, *(("cider", "potion") if move.verb == "offer" else ())}
    key = next((each for each in meant if each in fitting), "")
    if not key:
        what = (
            "goods, cider and potions can be offered" if move.verb == "offer" else "goods advance"
        )
        yield f"only {what}"
    if move.verb == "offer" and move.number is not None and move.number < s.rules.minimum_price:
        yield f"the lowest price is {_several(s.rules.minimum_price, 'coin')}"
    wanted = 1 if move.verb == "offer" or move.number is None else move.number
    if not wanted:
        yield "advance at least 1"
    if (spare := items.spare(s, p, key)) < wanted:
        yield f"p{p.seat} has {f'only {spare}' if spare else 'no'} {name} in the supply"
    if isinstance(question, Placing) and question.goods(s).get(key, 0) < wanted:
        yield "only goods gained in this action can be placed now"
    yield f"the track has no slot left for {name}"


def _picking(s: State, p: Player, question: Pick | PickItems) -> str:
    by_count: dict[int, dict[str, None]] = {}
    for each in question.steps(s, ()):
        by_count.setdefault(question.count_after((each,)), {})[notation.word(s, p, each)] = None
    return "pick " + "; or ".join(f"{k} from: {', '.join(words)}" for k, words in by_count.items())


def _choosing(s: State, question: Choose, move: n.Move) -> Reasons:
    offered = question.steps(s, ())
    for answer in question.answers:
        if move.text is not None and move_reading.same_label(answer.node.label, move.text):
            yield f'"{answer.node.label}" is not offered: its cost or condition is not met'
    labels = listed([f'{number} "{each.key}"' for number, each in enumerate(offered, 1)], "and")
    yield f"there is no such choice; on offer are {labels}"


def _resting(s: State, p: Player, question: Rest, move: n.Move) -> Reasons:
    have = {"potion": p.have["potion"], "cider": p.have["cider"], "bed": question.beds}
    draft: tuple[Step, ...] = ()
    for means, most in have.items():
        cares = [part.subject for part in move.parts if part.means == means]
        if len(cares) > most:
            yield f"p{p.seat} has {f'only {_several(most, means)}' if most else f'no {means}'}"
        for villager in cares:
            copies, steps = move_reading.owned(s, p, villager, means), question.steps(s, draft)
            if not copies:
                yield f"p{p.seat} has no villager {_shown(villager)}"
            elif care := next((each for each in copies if each in steps), None):
                draft += (care,)
            elif means == "bed" and copies[0] in draft:
                yield f"{_shown(villager)} cannot have two beds"
            else:
                needs = {"potion": "injured", "cider": "exhausted", "bed": "in need of rest"}[means]
                yield f"{_shown(villager)} is not {needs}, so a {means} does nothing"
