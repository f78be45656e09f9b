"""Answering every question but that of the turn: choices, picks, dice, goods and rest."""

from collections.abc import Callable
from zlib import crc32

from abdsl.analysis.calls import lines_through
from abdsl.analysis.choices import explore_numbers, first_tests
from abdsl.bots import free_actions
from abdsl.bots.trials import Trials, completed
from abdsl.bots.valuation.content_summary import UNREAD_PARAGRAPH, guessed_test
from abdsl.bots.valuation.open_tests import injurable, open_test, stakes_of, worth_of_roll
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.readable import is_plain
from abdsl.engine.decisions.card_picks import PickFromDeck
from abdsl.engine.decisions.choices import Choose, Consent, PickNumber, Sending
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules import bans, items, market, piles, village
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.rules.rest import Rest
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Question
from abdsl.engine.state.steps import DONE, NO, ONLY_DONE, YES, Step, Steps, places, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_IN_PASSING = n.Need.DICE | n.Need.PREVENTING
_HIGHEST_GUESS = 5
"""A rival's sealed number is taken to be anything up to this, above the least."""


def by_trial(v: PositionValues, question: Question) -> Steps:
    """The answer that does best in imagined games. It serves for any question at all."""
    context = getattr(question, "context", None)
    is_unread = v.content.blind and context is not None and context.in_book
    if isinstance(v.trials, Trials) and not is_unread:
        return v.trials.best_move(v)
    return completed(v.s, ())


def _unread(v: PositionValues, node: n.Choice | n.May | n.MaySend) -> float:
    """The worth of an offer in the book, from what is read out: its cost and explore numbers."""
    if numbers := explore_numbers(first_tests(v.content.catalog, node.body)):
        costs = () if isinstance(node, n.MaySend) else node.costs
        return v.stakes(guessed_test(numbers)).expected(v.party) - v.cost(costs)
    # Whoever asks a price is taken to give fair value for it.
    return v.worth(UNREAD_PARAGRAPH) * 0.9 if v.p.sent else 0.01


def _offer(v: PositionValues, node: n.Choice | n.May) -> float:
    return v.offer(node) if v.content.can_read(node) else _unread(v, node)


def _is_amid(v: PositionValues) -> bool:
    """Whether dice are out, harm is on its way, answers are sealed or a rival's party is out."""
    s = v.s
    return bool(s.dice or s.threats or s.seal or (s.party and s.turn != v.p.seat))


def _must_be_tried(v: PositionValues, node: n.Choice | n.May) -> bool:
    """Whether an answer's worth lies in what is going on around it."""
    s = v.s
    if not _is_amid(v):
        return False
    is_own_test = s.turn == v.p.seat and not (s.threats or s.seal)
    return v.content.can_read(node) and (not is_own_test or _turns_dice(v.content.catalog, node))


def _turns_dice(catalog: Catalog, node: n.Choice | n.May) -> bool:
    return any(line.traits.needs & _IN_PASSING for line in lines_through(catalog, node.body))


def choose(v: PositionValues, question: Choose) -> Steps:
    """The choice that is worth most."""
    steps, answers = v.s.steps, question.answers
    if len(steps) == 1:
        return steps
    if v.s.dice or (_is_amid(v) and any(_must_be_tried(v, answer.node) for answer in answers)):
        return by_trial(v, question)
    v.enter(question.context)
    return (max(steps, key=lambda each: _offer(v, answers[each.number].node)),)


def consent(v: PositionValues, question: Consent) -> Steps:
    """Yes, if it gains. Lanterns bought after the roll are worth just what they change."""
    node = question.node
    if _must_be_tried(v, node):
        return by_trial(v, question)
    v.enter(question.context)
    worth = _offer(v, node)
    if (test := open_test(v.s)) and v.content.can_read(node):
        gains = (x for line in node.body if isinstance(line, n.Gain) for x in line.items)
        more = sum(
            v.amount(x.amount)
            for x in gains
            if isinstance(x, n.Quantity) and x.amount and x.item.name.key == "lantern"
        )
        worth += worth_of_roll(v, test, v.s, int(more)) - worth_of_roll(v, test, v.s)
        worth -= more * v.price("lantern")
    return (YES,) if worth > 0 else (NO,)


def number(v: PositionValues, question: PickNumber) -> Steps:
    """The number that does best. An imagined rival's sealed number is a guess."""
    s, trials = v.s, v.trials
    if isinstance(trials, Trials) and s.seal and trials.is_rival(question.seat):
        draw = crc32(bytes([s.chance.die("guess", question.seat, at) for at in range(3)]))
        return (s.steps[draw % min(len(s.steps), _HIGHEST_GUESS + 1)],)
    return by_trial(v, question)


def send(v: PositionValues, question: Sending) -> Steps:
    """The party that gains most over the work that it could do instead, if any does."""
    s, p, node = v.s, v.p, question.node
    ready = [place for place in v.summary.strongest if p.ready >> place & 1]
    best, answer = 0.0, Steps((NO,))
    for order in (ready[::-1], ready):
        for size in range(node.sends.count, node.sends.count + 1 + 2 * node.sends.or_more):
            move = free_actions.party_for(s, (), order, size)
            party = sum([1 << each.number for each in move if each.verb == "send"])
            w = v.sending(party, question.context)
            worth = w.worth(node.body) if v.content.can_read(node) else _unread(w, node)
            if (worth := worth - party.bit_count() * v.ready_worth) > best:
                best, answer = worth, move
    return answer


def after_roll(v: PositionValues, question: AfterRoll) -> Steps:
    """Roll the most promising die again, or injure as many as the better tier is worth."""
    s, p = v.s, v.p
    lanterns = s.lanterns + items.dice_lanterns(s)
    if question.trial.tiers[0][0].lanterns <= lanterns:
        return ONLY_DONE
    stakes, able = stakes_of(v, question), injurable(s, p.seat)
    size = able.bit_count()
    worth, injuries = stakes.best(lanterns, size)
    if injuries and injuries == size and v.left and v.is_last_builder(able):
        dearer = worth - v.weights.last_builder / v.left**2
        worth, injuries = max(stakes.best(lanterns, size - 1), (dearer, injuries))
    reroll = None
    for place, face in s.dice if s.rerolls else ():
        faces = p.tableau.pieces[place].lanterns
        totals = (lanterns - faces[face] + faces[new] for new in DIE_FACES)
        hope = sum(stakes.best(total, size)[0] for total in totals) / len(DIE_FACES)
        if hope > worth + 1e-9 and p.sent >> place & 1:
            worth, reroll = hope, place
    if reroll is not None:
        return (step("reroll", "", reroll),)
    if not injuries:
        return ONLY_DONE
    hurt = sorted(places(able), key=v.summary.usefulness.__getitem__)[:injuries]
    return (*[step("injure", "", place) for place in hurt], DONE)


def rest(v: PositionValues, question: Rest) -> Steps:
    """Make as many villagers ready as can be, the most useful first, and drink no more."""
    p, beds, dusk = v.p, question.beds, question.dusk
    exhausted, hurt = dusk.exhausted & ~dusk.bedless, dusk.injured
    if not hurt and exhausted.bit_count() <= beds:
        return ONLY_DONE
    cider, potions, by_use = p.have["cider"], p.have["potion"], v.summary.most_useful
    injured = [place for place in by_use if hurt >> place & 1]
    cured = injured[: min(potions, max(beds + cider - exhausted.bit_count(), 0))]
    exhausted |= sum([1 << place for place in cured]) & ~dusk.bedless
    tired = [place for place in by_use if exhausted >> place & 1]
    injured = [place for place in injured[len(cured) :] if not dusk.bedless >> place & 1]
    to_sleep = len(tired) + len(injured) * (v.left > 1)
    drinkers = tired[: min(cider, max(to_sleep - beds, 0))]
    sleepers = (tired[len(drinkers) :] + injured)[:beds]
    means = (("potion", cured), ("cider", drinkers), ("bed", sleepers))
    return (*[step(verb, "", place) for verb, chosen in means for place in chosen], DONE)


def place_goods(v: PositionValues, question: Placing) -> Steps:
    """Advance or offer what was just gained; before scoring, advance all that scores best so."""
    goods = question.goods(v.s)
    if question.fresh is not None:
        return free_actions.place_goods(v, goods) or ONLY_DONE
    for good in v.track.closing_order():
        amount = goods[good] - v.to_keep(good)
        if amount > 0 and not bans.forbids(v.s, v.p, "advance", good):
            return free_actions.advance(good, amount)
    return ONLY_DONE


def pick_from_deck(v: PositionValues, question: PickFromDeck) -> Steps:
    """The best of the cards that are seen: to keep, or to leave on top."""

    def worth(card: Step) -> float:
        seen = piles.cards_of(v.s, question.deck)[card.number]
        if not isinstance(seen, Piece):
            return v.round.typical.caves[seen][2]
        return v.card(seen) - seen.cost * v.prices.coin * isinstance(question.node, n.LookAt)

    move: Steps = ()
    while steps := question.steps(v.s, move):
        move += (max(steps, key=worth),)
    return move


def pick(v: PositionValues, question: Pick | PickItems) -> Steps:
    """The best things to get, or the least to lose."""
    merit = _merit(v, question) if question.context.seat == question.seat else None
    if merit is None:
        return by_trial(v, question)
    v.enter(question.context)
    move: Steps = ()
    while steps := question.steps(v.s, move):
        # A second good of one kind is seldom worth as much as a first of another.
        move += (
            max(steps, key=lambda each: merit(each) - 0.3 * abs(merit(each)) * (each in move)),
        )
    return move


def _merit(v: PositionValues, question: Pick | PickItems) -> Callable[[Step], float] | None:
    """What each step is worth, for the picks that can be judged without a trial."""
    s, p, node, verb = v.s, v.p, question.node, v.s.steps[0].verb

    def purchase(card: Step, free: bool) -> float:
        spot = market.spot_of(s, p, card)
        assert spot is not None
        cost = market.cost_of(s, spot.piece, card.number)
        return v.bargain(spot.piece, 0 if free else village.price(s, p, cost, spot.piece))

    def with_good(good: Step, body: n.Block) -> float:
        v.that_item, v.context = good.key, v.context._replace(that_item=good.key)
        return v.worth(body)

    match node:
        case n.Gain() | n.Transfer(verb="take") if verb == "item":
            return lambda each: v.gain(each.key, each.number)
        case n.Harvest() if verb == "take":
            return lambda each: v.loss(each.key)
        case n.Shift() if is_plain(node.target) and verb == "own":
            sign = 1 if node.verb in ("heal", "ready") else -1
            return lambda each: sign * v.summary.usefulness.get(each.number, 0)
        case n.Recruit() if verb == "card":
            return lambda each: purchase(each, node.free)
        case n.PickGood() if v.content.can_read(node):
            return lambda each: with_good(each, node.body)
        case n.Advance() if verb == "item":
            return lambda each: -p.goods.get(each.key, 0)
        case n.Lose() | n.Transfer() | n.Action() | n.May() | n.Choice() if verb == "item":
            return lambda each: v.gain(each.key, -each.number)
    return None
