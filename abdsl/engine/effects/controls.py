"""Compiling the lines that decide, pick, name and repeat, and those that only keep notes."""

from abdsl.diagnostics.limits import WRITTEN_NUMBER
from abdsl.engine.decisions.card_picks import at_random, pick_cards
from abdsl.engine.decisions.choices import Answer, Choose, Consent, PickNumber
from abdsl.engine.decisions.picking import Option, pick
from abdsl.engine.effects.baskets import cost
from abdsl.engine.effects.dispatch import all_of, block, effect, nothing, optional, own_story, value
from abdsl.engine.effects.selections import SEATS, cards_in, keys_of
from abdsl.engine.rules import secrets, triggers
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op, Piece, Spot
from abdsl.engine.state.position import Context, State, put_question
from abdsl.engine.state.steps import Step, Steps, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

# Deciding


@effect.register
def _if(node: n.If, catalog: Catalog) -> Op:
    branches = [
        (optional(branch.condition, catalog), block(branch.body, catalog))
        for branch in node.branches
    ]

    def run(s: State, c: Context) -> None:
        for condition, body in branches:
            if condition is None or condition(s, c):
                body(s, c)
                return

    return run


@effect.register
def _question(node: n.Question, catalog: Catalog) -> Op:
    answers = tuple(_answer(choice, at, catalog) for at, choice in enumerate(node.choices))
    return lambda s, c: s.stack.append((put_question, (Choose(c.seat, answers, c),)))


def _answer(node: n.Choice, index: int, catalog: Catalog) -> Answer:
    affordable, pay = cost(node, catalog)
    conditions = [value(node.condition, catalog)] if node.condition else []
    offered = all_of([*conditions, affordable] if pay else conditions)
    return Answer(node, Step("choose", node.label, index), offered, block(node.body, catalog, pay))


@effect.register
def _may(node: n.May, catalog: Catalog) -> Op:
    affordable, pay = cost(node, catalog)
    body = block(node.body, catalog, pay)
    if (limit := node.limit) is None:
        return lambda s, c: s.ask(Consent(c.seat, node, affordable, body, c))

    def is_open(s: State, c: Context) -> bool:
        accepted = s.used.get(limit.per, {}).get(triggers.offer_of(s, c, node), 0)
        return accepted < (limit.times or 0) and bool(affordable(s, c))

    def accept(s: State, c: Context) -> None:
        triggers.count_use(s, limit, triggers.offer_of(s, c, node))
        body(s, c)

    return lambda s, c: s.ask(Consent(c.seat, node, is_open, accept, c))


@effect.register
def _roll(node: n.Roll, catalog: Catalog) -> Op:
    bodies: dict[int, Op] = {}
    for case in node.cases:
        bodies |= dict.fromkeys(range(case.low, case.high + 1), block(case.body, catalog))

    def run(s: State, c: Context) -> None:
        face = s.roll("roll", c.seat)
        s.note(events.Rolled(c.seat, face))
        bodies[face](s, c)

    return run


# Players


@effect.register
def _for_each(node: n.ForEach, catalog: Catalog) -> Op:
    seats = SEATS[{"rival": "any rival", "player": "everyone"}.get(node.who, node.who)]
    body = own_story(node.body, catalog)

    def run(s: State, c: Context) -> None:
        if node.secret and s.seal is None:
            secrets.seal(s, c, seats(s, c), body)
            return
        for seat in reversed(seats(s, c)):
            s.later(body, c._replace(seat=seat))

    return run


@effect.register
def _pick_player(node: n.PickRival | n.PickPlayer, catalog: Catalog) -> Op:
    is_rival = isinstance(node, n.PickRival)
    among = SEATS["any rival" if is_rival else "everyone"]
    count, best = optional(node.most or node.fewest, catalog), min if node.fewest else max
    body = (block if is_rival else own_story)(node.body, catalog)

    def with_them(s: State, c: Context, picked: Steps) -> None:
        seat = picked[0].number
        body(s, c._replace(rival=seat) if is_rival else c._replace(seat=seat))

    def run(s: State, c: Context) -> None:
        counts = {seat: count(s, c._replace(seat=seat)) if count else 0 for seat in among(s, c)}
        leaders = (seat for seat in counts if counts[seat] == best(counts.values()))
        pick(s, c, node, [Option(step("rival", "", seat), seat) for seat in leaders], 1, with_them)

    return run


# Picking and naming


@effect.register
def _pick_good(node: n.PickGood, catalog: Catalog) -> Op:
    """Goods on the track are owned too."""
    keys, body = keys_of(node.among, catalog), block(node.body, catalog)

    def with_it(s: State, c: Context, picked: Steps) -> None:
        body(s, c._replace(that_item=picked[0].key))

    def run(s: State, c: Context) -> None:
        p = s.players[c.seat]
        goods = (good for good in keys if not node.owned or good in p.goods or good in p.track)
        options = [Option(step("item", good, 1), good) for good in goods]
        pick(s, c, node, options, 1, with_it)

    return run


def _about(node: n.PickCard | n.ForEachCard, c: Context, piece: Piece) -> Context:
    """The context of a block that is about one card."""
    if node.selector.area == "sent":
        c = c._replace(picked_as_sent=(*c.picked_as_sent, piece.serial))
    return c.naming(node.name.key, piece) if node.name else c._replace(that=piece)


@effect.register
def _pick_card(node: n.PickCard, catalog: Catalog) -> Op:
    cards, body = cards_in(node.best or node.selector, catalog), block(node.body, catalog)

    def with_it(s: State, c: Context, spots: list[Spot]) -> None:
        for spot in spots:
            body(s, _about(node, c, spot.piece))

    if node.random:
        return lambda s, c: with_it(s, c, list(at_random(s, cards(s, c))[:1]))
    return lambda s, c: pick_cards(s, c, node, cards(s, c), 1, with_it)


@effect.register
def _for_each_card(node: n.ForEachCard, catalog: Catalog) -> Op:
    cards, body = cards_in(node.selector, catalog), block(node.body, catalog)

    def run(s: State, c: Context) -> None:
        for spot in reversed(cards(s, c)):
            s.later(body, _about(node, c, spot.piece))

    return run


@effect.register
def _pick_number(node: n.PickNumber, catalog: Catalog) -> Op:
    low, high, body = value(node.low, catalog), value(node.high, catalog), block(node.body, catalog)

    def run(s: State, c: Context) -> None:
        least, most = low(s, c), high(s, c)
        if least < most:
            # An answer must be a number that can be written.
            least, most = (max(-WRITTEN_NUMBER, min(k, WRITTEN_NUMBER)) for k in (least, most))
        if least < most:
            s.ask(PickNumber(c.seat, node, least, most, body, c))
        elif least == most:
            body(s, c.naming(node.name.key, least))

    return run


@effect.register
def _let(node: n.Let, catalog: Catalog) -> Op:
    key, amount = node.name.key, value(node.amount, catalog)
    return lambda s, c: c.naming(key, amount(s, c))


@effect.register
def _do(node: n.Do, catalog: Catalog) -> Op:
    key, arguments = node.effect.key, [value(each, catalog) for each in node.arguments]

    # Through the stack and not by a call: Python's own stack could not take 16 levels of `do`,
    # each of 32 blocks.
    def run(s: State, c: Context) -> None:
        values = tuple([argument(s, c) for argument in arguments])
        s.later(s.program.passage(key), c._replace(arguments=values) if values else c)

    return run


# Notes


@effect.register
def _nothing(node: n.Nothing, catalog: Catalog) -> Op:
    return nothing


@effect.register
def _remember(node: n.Remember, catalog: Catalog) -> Op:
    flag, remembered = node.flag.key, not node.forget

    def run(s: State, c: Context) -> None:
        p = s.players[c.seat]
        if (flag in p.flags) != remembered:
            p.flags ^= {flag}
            if s.trace is not None and remembered:
                s.trace.append(flag)
            s.note(events.FlagChanged(c.seat, flag, remembered))

    return run
