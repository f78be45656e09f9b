"""The moments at which a card could be taken, and taking it there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.decisions import machine, menus
from abdsl.engine.rules import market, village
from abdsl.engine.rules.triggers import BY_THE_RULES
from abdsl.engine.state.pieces import HAMMERS, QUILLS, Piece
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import PASS, Step, Steps
from abdsl.packs.catalog import SPECIAL_KINDS

_SKILLS = {"build": HAMMERS, "train": QUILLS}
_FOCUS = 3
"""A card is tried in proportion to this power of its use, so mostly when a player would want it."""
_LEAST_USE = 0.5


def verb_for(piece: Piece) -> str:
    """The action at which a card is tried. A special card comes as a gift at the same moments."""
    return "train" if piece.is_villager else "build"


@dataclass(frozen=True, slots=True)
class Moment:
    """A player is about to use a villager who could `build` or `train`, or to pass with one."""

    s: State
    verb: str
    worker: int

    def lent(self, coins: int) -> "Moment":
        """The same moment, had the player that many more coins."""
        s = self.s.copy()
        p = s.players[s.turn]
        p.have["coin"] += coins
        s.steps = menus.first_steps(s, p)
        return replace(self, s=s)

    def shortfall(self, piece: Piece) -> int | None:
        """The coins that are missing for a card; `None` if something else stands in the way."""
        s, p = self.s, self.s.players[self.s.turn]
        if piece.key in p.tableau.having:
            return None
        if piece.card.kind in SPECIAL_KINDS:
            return 0
        slot = self._slot(piece)
        if slot is None or (piece.needs_cave and not p.empty_caves):
            return None
        cost = market.cost_of(s, piece, slot)
        price = menus.with_party(p, 1 << self.worker, lambda: village.price(s, p, cost, piece))
        return max(price - p.have["coin"], 0)

    def _slot(self, piece: Piece) -> int | None:
        if piece.is_villager:
            return next((at for at, each in enumerate(self.s.training) if each), None)
        return 0

    def taking(self, piece: Piece) -> State:
        """The game after the player has taken an extra copy of a card, paying as for any other.

        Whichever card of a kind that is, the table is left the same.
        """
        s = self.s.copy()
        if piece.card.kind in SPECIAL_KINDS:
            assert s.question is not None
            s.ask(s.question)
            s.question = None
            market.hand_over(s, BY_THE_RULES, s.players[s.turn], piece)
            return s
        slot = self._slot(piece)
        assert slot is not None
        if piece.is_villager:
            s.decks["villagers"] = (
                *filter(None, s.training[slot : slot + 1]),
                *s.decks["villagers"],
            )
            s.training = (*s.training[:slot], piece, *s.training[slot + 1 :])
        else:
            row = s.rows[piece.row]
            if piece.row in s.decks:  # the purchase deals this card back into its slot
                s.decks[piece.row], row = row[:1] + s.decks[piece.row], row[1:]
            s.rows[piece.row] = (piece, *row)
        move = (Step(self.verb), Step("card", piece.key, slot), Step("send", "", self.worker))
        machine.commit(s, move, True)
        return s


def use_of(piece: Piece, values: PositionValues) -> float:
    """How much a moment counts for a card. The price plays no part, so that it can be judged."""
    return max(values.card(piece) / values.prices.coin, _LEAST_USE) ** _FOCUS


def moments(dice: SharedDice, s: State, seat: int) -> Iterator[Moment]:
    """Play a game, stopping at one seat's moments.

    The last round has none: coins that are saved in it buy nothing, so any price would look fair.
    """
    for move in dice.turns(s):
        if s.round == s.last_round > 1:
            return
        if s.turn == seat:
            for verb, skill in _SKILLS.items():
                if workers := _spent(s, move) & s.players[seat].tableau.having.get(skill, 0):
                    yield Moment(s.copy(), verb, (workers & -workers).bit_length() - 1)


def _spent(s: State, move: Steps) -> int:
    if move[0] == PASS:
        return s.players[s.turn].ready
    return sum(1 << each.number for each in move if each.verb == "send")
