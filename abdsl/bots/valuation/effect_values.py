"""What a block of effects is worth, in points, found by reading it.

Reading is quick, and weighs every die exactly. It covers only the common lines. Any other is handed
to `tried`, which runs it in an imagined game, so a new effect needs no reader.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.bots.valuation.line_readers import READERS, Reader
from abdsl.bots.valuation.parties import Party, Stakes
from abdsl.bots.valuation.readable import is_readable, plain_gains
from abdsl.engine.effects.selections import keys_of
from abdsl.syntax import nodes as n

# Stories may loop and effects may nest without end in sight, so a reading is cut short.
_MOST_LINES = 400
_DEEPEST = 24

_ENDING = 10.0
_SKIMMED = 0.7


class Reading(NamedTuple):
    """A block, made ready to be read quickly."""

    block: n.Block
    """Held here, so that its `id` stays its own."""
    gains: tuple[tuple[str, int], ...]
    """The plain gains that it begins with."""
    others: tuple[tuple[Reader, Any], ...]
    """Its other lines, from the last, each with its reader."""


class EffectReader(ABC):
    """Reads effects. A subclass says what things cost, and how the village stands.

    Lines are read from the last to the first, and each is told the worth of what follows it,
    `then`, which a `goto` or a `fail` throws away.
    """

    content: ContentSummary
    left: int
    """Rounds to come after this one."""
    players: int
    coin: float
    worker: float
    injury: float
    party: Party
    in_play: bool
    """Whether it reads for a real position, where trying a line is better than guessing."""
    readings: dict[int, Reading]

    party_sign = 1.0
    """What a lantern for the party that is out counts as: less than nothing for a rival's."""
    at_stake = 1.0
    """What `prevent 1` is worth."""
    that_item = ""
    arguments: tuple[float, ...] = ()
    _lines = _depth = 0

    @abstractmethod
    def price(self, item: str) -> float:
        """The worth of one more of an item."""

    @abstractmethod
    def loss(self, item: str) -> float:
        """The worth of the last of an item that the player has."""

    @abstractmethod
    def amount(self, node: n.Expr) -> float:
        """What an amount comes to."""

    @abstractmethod
    def chance(self, condition: n.Expr | None) -> float:
        """How likely a condition is to hold."""

    @abstractmethod
    def remembered(self, flag: str) -> float:
        """How likely it is that the player has a flag."""

    @abstractmethod
    def parting(self, node: n.Quantity, in_full: bool) -> float:
        """What it costs to part with items: all of them, or as many as there are."""

    @abstractmethod
    def affordable(self, costs: tuple[n.Share, ...]) -> float:
        """How likely it is that costs can be paid."""

    @abstractmethod
    def gift(self, key: str) -> float:
        """The worth of a special card."""

    @abstractmethod
    def movable(self, node: n.Shift) -> float:
        """How many villagers a line will move."""

    @abstractmethod
    def recruit(self, node: n.Recruit) -> float:
        """The worth of a purchase with no worker."""

    @abstractmethod
    def harvest(self, node: n.Harvest) -> float:
        """The worth of a harvest with no worker."""

    @abstractmethod
    def explore(self, deck: str) -> float:
        """The worth of an exploration from a deck."""

    @abstractmethod
    def tried(self, lines: n.Block, then: float) -> float:
        """The worth of lines that cannot be read, and of what follows them."""

    def gain(self, item: str, amount: float) -> float:
        """The worth of that many more of an item."""
        return amount * self.price(item)

    def worth(self, lines: n.Block, then: float = 0.0) -> float:
        """The worth of a block and of what follows it."""
        _, gains, others = self.readings.get(id(lines)) or self._prepared(lines)
        if others:
            depth = self._depth
            self._lines = self._lines + len(others) if depth else 0
            if depth >= _DEEPEST or self._lines > _MOST_LINES:
                return then
            self._depth = depth + 1
            for read, line in others:
                then = read(self, line, then)
            self._depth = depth
        for item, amount in gains:
            then += self.gain(item, amount)
        return then

    def _prepared(self, block: n.Block) -> Reading:
        lines = [line for line in block if not isinstance(line, n.Prose | n.Nothing)]
        unread = [at for at, line in enumerate(lines) if not is_readable(line, self.in_play)]
        gains: list[tuple[str, int]] = []
        others: list[tuple[Reader, Any]] = []
        if unread:
            # What comes before such a line may matter to it, so that is tried along with it.
            names = any(line.binds and not line.blocks for line in lines)
            end = len(lines) if names else unread[-1] + 1
            others, lines = [(_try, tuple(lines[:end]))], lines[end:]
        while lines and not others and (plain := plain_gains(lines[0])):
            gains, lines = gains + plain, lines[1:]
        others += [(READERS[type(line)], line) for line in lines]
        reading = self.readings[id(block)] = Reading(block, tuple(gains), tuple(others[::-1]))
        return reading

    def skimmed(self, lines: n.Block, then: float) -> float:
        """A guess at lines that can be neither read nor tried: the worth of their plain parts."""
        for line in reversed(lines):
            if is_readable(line, in_play=False):
                then = READERS[type(line)](self, line, then)
            elif isinstance(line, n.Lasting | n.Grant):
                then += _SKIMMED
            elif not self.in_play:
                inside = (inner.lines for inner in line.blocks if not inner.other_player)
                then += _SKIMMED * sum(map(self.worth, inside))
        return then

    def offer(self, node: n.Choice | n.May | n.Action, then: float = 0.0) -> float:
        """The worth of a block, less what it costs."""
        worth = self.worth(node.body, then)
        return worth - self.cost(node.costs) if node.costs else worth

    def cost(self, shares: tuple[n.Share, ...], in_full: bool = True) -> float:
        """What it costs to part with items, the cheapest where there is a choice."""
        total = 0.0
        for share in shares:
            if isinstance(share, n.Quantity):
                total += self.parting(share, in_full)
            elif isinstance(share, n.Either):
                total += min(self.parting(each, in_full) for each in share.options)
        return total

    def keys(self, item: n.Item) -> tuple[str, ...]:
        """The items that a word may stand for."""
        if item.name.key == "that":
            return (self.that_item,) if self.that_item else self.content.goods
        return keys_of(item, self.content.catalog)

    def receipt(self, share: n.Share) -> float:
        """The worth of being given something, the best where there is a choice."""
        if isinstance(share, n.NamedCard):
            return self.gift(share.card.key)
        if isinstance(share, n.Either):
            return max(map(self.receipt, share.options))
        amount = max(self.amount(share.amount), 0) if share.amount else 1
        return max([self.gain(key, amount) for key in self.keys(share.item)], default=0)

    def stakes(self, node: n.Test, then: float = 0.0) -> Stakes:
        """What each end of a test is worth."""
        won = then + self.gain("cave", 1)
        tiers = [(tier.lanterns, self.worth(tier.body, won)) for tier in node.tiers]
        if node.success:
            tiers = [(needed, self.worth(node.success.body, worth)) for needed, worth in tiers]
        tiers.sort()
        failure = self.worth(node.failure.body, then) if node.failure else then
        return Stakes(tiers, failure, self.injury, self.content.rules.injury_lanterns)

    def story(self, paragraph: str) -> float:
        """The worth of a paragraph, as far as the bot knows it."""
        body, settles = self.content.paragraph(paragraph)
        return self.worth(body, 0.0 if settles else self.price("cave"))

    def flag(self, flag: str) -> float:
        """The worth of having a flag."""
        worth = self.content.flag_worth(flag)
        return worth if flag in self.content.goals else worth * min(self.left + 0.5, 3) / 3

    def ending(self) -> float:
        """The worth of making this round the last."""
        return -_ENDING * self.left * bool(self.content.catalog.goals)


def _try(reader: EffectReader, lines: n.Block, then: float) -> float:
    return reader.tried(lines, then)
