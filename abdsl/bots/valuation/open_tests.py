"""A test whose dice lie on the table."""

from abdsl.analysis.choices import numbers_of
from abdsl.bots.valuation.content_summary import guessed_test
from abdsl.bots.valuation.parties import Stakes
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.rules import bans, items
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.state.position import State


def open_test(s: State) -> AfterRoll | None:
    """The question that the party will be asked once the abilities of the roll have run."""
    waiting = (each for _, arguments in reversed(s.stack) for each in arguments)
    return next((each for each in waiting if isinstance(each, AfterRoll)), None) if s.dice else None


def stakes_of(v: PositionValues, test: AfterRoll) -> Stakes:
    """What each end of a test is worth, as far as the bot knows its rewards."""
    node = test.trial.node
    with_words = v.within(test.context)
    return with_words.stakes(node if v.content.can_read(node) else guessed_test(numbers_of(node)))


def injurable(s: State, seat: int) -> int:
    """The set of villagers who could be injured for a lantern."""
    p = s.players[seat]
    return p.sent & ~bans.bound(s, p, "be injured")


def worth_of_roll(v: PositionValues, test: AfterRoll, s: State, more: int = 0) -> float:
    """The worth of the dice as they lie in `s`, with `more` lanterns."""
    lanterns = s.lanterns + items.dice_lanterns(s) + more
    best, _ = stakes_of(v, test).best(lanterns, injurable(s, test.seat).bit_count())
    return best
