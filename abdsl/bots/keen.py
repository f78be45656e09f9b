"""The bot that is set on making the most of one card."""

from abdsl.analysis.calls import printed_on
from abdsl.bots.free_actions import USE, free_move, uses_of
from abdsl.bots.greedy import GreedyBot, is_stalling
from abdsl.bots.valuation.weights import GREEDY, STYLES, Weights
from abdsl.engine.decisions.choices import Consent
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import YES, Steps
from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n

_STYLE_FOR = {
    **dict.fromkeys(("explore", "succeed", "fail", "roll", "after explore"), "explorer"),
    "build": "builder",
    "harvest": "harvester",
}


class KeenBot(GreedyBot):
    """A greedy bot, but for one seat's taking all that a card offers, whatever it seems worth.

    It finds the plans whose first steps look like a loss.
    """

    def __init__(self, seat: int, key: str, weights: Weights = GREEDY, blind: bool = False) -> None:
        super().__init__(weights, blind)
        self._seat, self._key = seat, key

    def move(self, s: State) -> Steps:
        question = s.question
        if question is None or question.seat != self._seat or is_stalling(s):
            return super().move(s)
        if type(question) is Consent and id(question.node) in printed_on(
            s.program.catalog, self._key
        ):
            return (YES,)
        if type(question) is Turn and USE in s.steps:
            v = self.values(s, s.turn)
            pieces = v.p.tableau.pieces
            for move in () if free_move(v) else uses_of(v):
                if pieces[move[1].number].key == self._key:
                    return move
        return super().move(s)


def style_for(card: Card) -> Weights:
    """The weights of a bot that likes to do what a card's abilities wait for."""
    events = (line.event for line in card.abilities if isinstance(line, n.Trigger))
    styles = (_STYLE_FOR.get(event.moment) for event in events if not event.rival)
    return STYLES[next(filter(None, styles), "greedy")]
