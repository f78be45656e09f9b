"""The moments at which a card could be taken, and taking it there."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.decisions import machine
from abdsl.engine.rules import items, market, menus, piles, village
from abdsl.engine.rules.triggers import BY_THE_RULES
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.pieces import HAMMERS, QUILLS, Piece
from abdsl.engine.state.position import State, set_question_aside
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
    at: int
    """How many moves of the trunk came before."""
    verb: str
    worker: int

    def lent(self, coins: int) -> "Moment":
        """The same moment, had the player that many more coins."""
        if not coins:
            return self
        s = self.s.copy()
        p = s.players[s.turn]
        p.have["coin"] += coins
        s.steps = menus.first_steps(s, p)
        return replace(self, s=s)

    def spare(self, piece: Piece) -> int | None:
        """The coins that buying a card would leave, even below 0; `None` if it has no place."""
        s, p = self.s, self.s.players[self.s.turn]
        if piece.key in p.tableau.having:
            return None
        if piece.card.kind in SPECIAL_KINDS:
            return 0
        slot = self._slot(piece)
        if slot is None or (piece.needs_cave and not p.empty_caves):
            return None
        cost = market.cost_of(s, piece, slot)
        return p.have["coin"] - market.price_for(s, p, piece, cost, self.worker)

    def allows(self, piece: Piece) -> bool:
        """Whether the player meets a card's needs, and has the goods of its price."""
        is_gift = piece.card.kind in SPECIAL_KINDS
        return is_gift or market.may_buy(self.s, self.s.players[self.s.turn], piece)

    def _slot(self, piece: Piece) -> int | None:
        if piece.is_villager:
            return next((at for at, each in enumerate(self.s.training) if each), None)
        return 0

    def taking(self, piece: Piece) -> State:
        """The game after the player has taken an extra copy of a card, paying as for any other.

        Whichever card of a kind that is, the table is left the same.
        """
        s = self.s.copy()
        s.trace = []
        if piece.card.kind in SPECIAL_KINDS:
            give(s, s.turn, piece)
            return s
        for item, amount in missing_items(s, s.turn, piece):
            items.change(s, s.players[s.turn], item, amount)
        slot, piece = self._slot(piece), village.new_copy(s, piece)
        assert slot is not None
        if piece.is_villager:
            displaced = filter(None, s.training[slot : slot + 1])
            s.decks["villagers"] = (*displaced, *s.decks["villagers"])
            s.training = (*s.training[:slot], piece, *s.training[slot + 1 :])
        else:
            row = s.rows[piece.row]
            if piece.row in s.decks:  # the purchase deals this card back into its slot
                s.decks[piece.row], row = row[:1] + s.decks[piece.row], row[1:]
            s.rows[piece.row] = (piece, *row)
        move = (Step(self.verb), Step("card", piece.key, slot), Step("send", "", self.worker))
        machine.commit(s, move, True)
        return s


def give(s: State, seat: int, piece: Piece) -> None:
    """Hand a player a card for nothing. What it does on arrival is left on the stack."""
    set_question_aside(s)
    market.hand_over(s, BY_THE_RULES, s.players[seat], piece)


def withhold(s: State, keys: Collection[str]) -> None:
    """Take cards out of the market. Decks of a pack's own cards stay whole."""
    for name in (*piles.REFRESHABLE, "villagers"):
        s.decks[name] = tuple(piece for piece in s.decks[name] if piece.key not in keys)
    for name, row in s.rows.items():
        for slot in reversed(range(len(row))):
            if row[slot].key in keys:
                piles.take_from_row(s, name, slot)
    if any(piece and piece.key in keys for piece in s.training):
        deck = iter(s.decks["villagers"])
        s.training = tuple(next(deck, None) if x and x.key in keys else x for x in s.training)
        s.decks["villagers"] = tuple(deck)
    if s.question is not None:
        s.steps = s.question.steps(s, ())


def missing_items(s: State, seat: int, piece: Piece) -> list[tuple[str, int]]:
    """What a player lacks of a card's price, other than coins."""
    p = s.players[seat]
    short = ((item, k - items.payable(s, p, item)) for item, k in piece.card.cost_items)
    return [(item, amount) for item, amount in short if amount > 0]


def debt(values: PositionValues, piece: Piece) -> float:
    """The worth of the `missing_items`, which is taken off the lead of whoever is given them."""
    missing = missing_items(values.s, values.p.seat, piece)
    typical = values.round.typical
    return sum(typical.price(item) * amount for item, amount in missing)


def use_of(piece: Piece, values: PositionValues) -> float:
    """How much a moment counts for a card. The price plays no part, so that it can be judged."""
    return max(values.card(piece) / values.prices.coin, _LEAST_USE) ** _FOCUS


def moments_before(s: State, at: int, move: Steps) -> Iterator[Moment]:
    """The moments of the player on turn, if that is the move which is about to be made.

    The last round has none: coins that are saved in it buy nothing, so any price would look fair.
    """
    if type(s.question) is Turn and not s.round == s.last_round > 1:
        for verb, skill in _SKILLS.items():
            if workers := _spent(s, move) & s.players[s.turn].tableau.having.get(skill, 0):
                yield Moment(s.copy(), at, verb, (workers & -workers).bit_length() - 1)


def _spent(s: State, move: Steps) -> int:
    if move[0] == PASS:
        return s.players[s.turn].ready
    return sum(1 << each.number for each in move if each.verb == "send")
