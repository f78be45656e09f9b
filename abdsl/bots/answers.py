"""Answering every question but that of the turn: choices, picks, dice, goods and rest."""

from collections.abc import Callable

from abdsl.analysis.choices import explore_numbers, first_tests, numbers_of
from abdsl.bots import free_actions
from abdsl.bots.valuation.content_summary import UNREAD_PARAGRAPH, guessed_test
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.decisions.choices import Choose, Consent
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules import items, market, scoring, village
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.rules.rest import Rest
from abdsl.engine.state.position import Context
from abdsl.engine.state.steps import DONE, NO, ONLY_DONE, YES, Step, Steps, places, step
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES


def _enter(v: PositionValues, context: Context) -> None:
    """Read lines as they would run where the question was asked."""
    v.context, v.arguments, v.that_item = context, context.arguments, context.that_item
    if v.p.sent:
        v.send(v.p.sent, v.s.lanterns)


def _unread(v: PositionValues, node: n.Choice | n.May) -> float:
    """The worth of an offer in the book, from what is read out: its cost and explore numbers."""
    if numbers := explore_numbers(first_tests(v.content.catalog, node.body)):
        return v.stakes(guessed_test(numbers)).expected(v.party) - v.cost(node.costs)
    # Whoever asks a price is taken to give fair value for it.
    return v.worth(UNREAD_PARAGRAPH) * 0.9 if v.p.sent else 0.01


def _offer(v: PositionValues, node: n.Choice | n.May) -> float:
    return v.offer(node) if v.content.can_read(node) else _unread(v, node)


def choose(v: PositionValues, question: Choose) -> Steps:
    """The choice that is worth most."""
    _enter(v, question.context)
    steps = v.s.steps
    if len(steps) == 1:
        return steps
    return (max(steps, key=lambda each: _offer(v, question.answers[each.number].node)),)


def consent(v: PositionValues, question: Consent) -> Steps:
    """Yes, if it gains. Lanterns bought after the roll are worth just what they change."""
    _enter(v, question.context)
    node, test = question.node, _open_test(v)
    worth = _offer(v, node)
    if test and v.content.can_read(node):
        gains = (x for line in node.body if isinstance(line, n.Gain) for x in line.items)
        more = sum(
            v.amount(x.amount)
            for x in gains
            if isinstance(x, n.Quantity) and x.amount and x.item.name.key == "lantern"
        )
        _enter(v, test.context)
        stakes, size = v.stakes(_known(v, test.trial.node)), v.p.sent.bit_count()
        lanterns = v.s.lanterns + items.dice_lanterns(v.s)
        worth += stakes.best(lanterns + int(more), size)[0] - stakes.best(lanterns, size)[0]
        worth -= more * v.price("lantern")
    return (YES,) if worth > 0 else (NO,)


def _open_test(v: PositionValues) -> AfterRoll | None:
    """The test whose dice lie on the table, if they are this player's."""
    waiting = (each for _, arguments in reversed(v.s.stack) for each in arguments)
    test = next((each for each in waiting if isinstance(each, AfterRoll)), None)
    return test if v.s.dice and test and test.seat == v.p.seat else None


def _known(v: PositionValues, test: n.Test) -> n.Test:
    return (
        test
        if v.content.can_read(test)
        else guessed_test(numbers_of(test))
    )


def after_roll(v: PositionValues, question: AfterRoll) -> Steps:
    """Roll the most promising die again, or injure as many as the better tier is worth."""
    s, p, test = v.s, v.p, question.trial.node
    lanterns, size = s.lanterns + items.dice_lanterns(s), p.sent.bit_count()
    if all(tier.lanterns <= lanterns for tier in test.tiers):
        return ONLY_DONE
    _enter(v, question.context)
    stakes = v.stakes(_known(v, test))
    worth, injuries = stakes.best(lanterns, size)
    if injuries == size and v.left and v.is_last_builder(p.sent):
        safe = stakes.best(lanterns, size - 1)
        dearer = worth - v.weights.last_builder / v.left**2
        worth, injuries = max(safe, (dearer, injuries))
    reroll = None
    for place, face in s.dice if s.rerolls else ():
        faces = p.tableau.pieces[place].lanterns
        totals = (lanterns - faces[face] + faces[new] for new in DIE_FACES)
        hope = sum(stakes.best(total, size)[0] for total in totals) / len(DIE_FACES)
        if hope > worth + 1e-9 and p.sent >> place & 1:
            worth, reroll = hope, place
    if reroll is not None:
        return (step("reroll", "", reroll),)
    hurt = sorted(places(p.sent), key=lambda place: _usefulness(v, place))[:injuries]
    return (*[step("injure", "", place) for place in hurt], DONE)


def _usefulness(v: PositionValues, place: int) -> float:
    """How much a villager would be missed. The first with each skill is missed most."""
    hammers, quills, bit = v.p.tableau.builders, v.p.tableau.trainers, 1 << place
    worth = v.summary.strength.get(place, 0) + 0.5 * bool(v.p.tableau.pieces[place].triggers)
    if hammers & bit:
        worth += 3 / hammers.bit_count()
    return worth + 0.3 / quills.bit_count() if quills & bit else worth


def rest(v: PositionValues, question: Rest) -> Steps:
    """Make as many villagers ready as can be, the most useful first, and drink no more."""
    p, beds = v.p, question.beds
    cider, potions = p.have["cider"], p.have["potion"]
    if not p.injured and p.exhausted.bit_count() <= beds:
        return ONLY_DONE

    def by_use(villagers: int) -> list[int]:
        return sorted(places(villagers), key=lambda place: -_usefulness(v, place))

    injured = by_use(p.injured)
    cured = injured[: min(potions, max(beds + cider - p.exhausted.bit_count(), 0))]
    tired, injured = by_use(p.exhausted | sum(1 << x for x in cured)), injured[len(cured) :]
    to_sleep = len(tired) + len(injured) * (v.left > 1)
    drinkers = tired[: min(cider, max(to_sleep - beds, 0))]
    sleepers = (tired[len(drinkers) :] + injured)[:beds]
    means = (("potion", cured), ("cider", drinkers), ("bed", sleepers))
    return (*[step(verb, "", place) for verb, chosen in means for place in chosen], DONE)


def place_goods(v: PositionValues, question: Placing) -> Steps:
    """Advance or offer what was just gained; before scoring, advance everything."""
    goods = question.goods(v.s)
    if question.fresh is not None:
        return free_actions.place_goods(v, goods) or ONLY_DONE
    order = v.track.closing_order()
    return free_actions.advance(order[0], goods[order[0]]) if order else ONLY_DONE


def pick(v: PositionValues, question: Pick | PickItems) -> Steps:
    """The best things to get, or the least to lose."""
    _enter(v, question.context)
    merit = _merit(v, question.node)
    move: Steps = ()
    while steps := question.steps(v.s, move):
        # A second good of one kind is seldom worth as much as a first of another.
        move += (
            max(steps, key=lambda each: merit(each) - 0.3 * abs(merit(each)) * (each in move)),
        )
    return move


def _merit(v: PositionValues, node: n.Node) -> Callable[[Step], float]:
    s, p = v.s, v.p

    def purchase(card: Step, free: bool) -> float:
        piece = s.program.piece(card.key)
        cost = market.cost_of(s, piece, card.number)
        return v.bargain(piece, 0 if free else village.price(s, p, cost, piece))

    def with_good(good: Step, body: n.Block) -> float:
        v.that_item, v.context = good.key, v.context._replace(that_item=good.key)
        return v.worth(body)

    match node:
        case n.Gain() | n.Transfer(verb="take"):
            return lambda each: each.number * v.price(each.key)
        case n.Harvest():
            return lambda each: v.price(each.key)
        case n.Shift():
            sign = 1 if node.verb in ("heal", "ready") else -1
            return lambda each: sign * _usefulness(v, each.number)
        case n.MoveTokens():
            key = node.tokens.item.name.key
            return lambda each: p.tokens.get((each.number, key), 0)
        case n.Recruit():
            return lambda each: purchase(each, node.free)
        case n.PickGood() if v.content.can_read(node):
            return lambda each: with_good(each, node.body)
        case n.PickRival():
            lines = n.lines_in(node.body) if v.content.can_read(node) else ()
            kind = any(isinstance(line, n.Transfer) and line.verb == "give" for line in lines)
            scores = scoring.scores(s)
            return lambda each: (-1 if kind else 1) * scores[each.number - 1].total
        case n.Advance():
            return lambda each: -p.goods.get(each.key, 0)
    return lambda each: -each.number * v.loss(each.key)
