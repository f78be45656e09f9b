"""What a block of effects is worth, in points, found by reading it.

Reading is quick, and weighs every die exactly. It covers only the common lines. Any other is handed
to `tried`, which runs it in an imagined game, so a new effect needs no reader.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from abdsl.analysis.constants import constant
from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.bots.valuation.parties import Party, Stakes
from abdsl.engine.effects.selections import keys_of
from abdsl.syntax import nodes as n

# Stories may loop and effects may nest without end in sight, so a reading is cut short.
_MOST_LINES = 400
_DEEPEST = 24

RIVALRY = 0.7
"""What a rival's gain takes from one's own standing, shared among the rivals."""
_DETOUR = 0.98
"""A `goto` is worth a little less than what it leads to, so that no loop is ever the best way."""
_ENDING = 10.0
DECISIVE = 100.0
"""The worth of winning the game on the spot."""
_TAKEN = 0.8
"""How much of what is to be taken from a rival is usually there."""
_SKIMMED = 0.7
TEMPO = 0.3

_Reader = Callable[["EffectReader", Any, float], float]


class Reading(NamedTuple):
    """A block, made ready to be read quickly."""

    block: n.Block
    """Held here, so that its `id` stays its own."""
    gains: tuple[tuple[str, int], ...]
    """The plain gains that it begins with."""
    others: tuple[tuple[_Reader, Any], ...]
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
        others: list[tuple[_Reader, Any]] = []
        if unread:
            # What comes before such a line may matter to it, so that is tried along with it.
            names = any(line.binds and not line.blocks for line in lines)
            end = len(lines) if names else unread[-1] + 1
            others, lines = [(_try, tuple(lines[:end]))], lines[end:]
        while lines and not others and (plain := _plain_gains(lines[0])):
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

    def _gain(self, node: n.Gain, then: float) -> float:
        return then + sum(map(self.receipt, node.items))

    def _lose(self, node: n.Lose, then: float) -> float:
        return then - self.cost(node.items, in_full=False)

    def _transfer(self, node: n.Transfer, then: float) -> float:
        both = 1 + RIVALRY / max(self.players - 1, 1)
        if node.verb == "give":
            return then - both * self.cost(node.items, in_full=False)
        return then + both * _TAKEN * sum(map(self.receipt, node.items))

    def _tokens(self, node: n.MoveTokens, then: float) -> float:
        key, amount = node.tokens.item.name.key, node.tokens.amount
        if node.verb == "put":
            return then + self.gain(lying(key), max(self.amount(amount), 0) if amount else 0)
        there = self.amount(self.content.tokens_on(node))
        taken = max(min(there, self.amount(amount)), 0) if amount else there
        return then + self.gain(key, taken) - taken * self.loss(lying(key))

    def _shift(self, node: n.Shift, then: float) -> float:
        each = {
            "injure": -self.injury,
            "heal": self.price("potion"),
            "exhaust": -self.worker,
            "ready": self.worker * 0.65,
        }
        return then + each[node.verb] * self.movable(node)

    def _if(self, node: n.If, then: float) -> float:
        total, unmet = 0.0, 1.0
        for branch in node.branches:
            if chance := unmet * self.chance(branch.condition):
                total += chance * self.worth(branch.body, then)
                unmet -= chance
        return total + unmet * then

    def _question(self, node: n.Question, then: float) -> float:
        chances = ((self.chance(c.condition) * self.affordable(c.costs), c) for c in node.choices)
        options = [(self.offer(choice, then), chance) for chance, choice in chances if chance]
        total, unmet = 0.0, 1.0
        for worth, chance in sorted(options, reverse=True):
            total += unmet * chance * worth
            unmet *= 1 - chance
        return total + unmet * then

    def _may(self, node: n.May, then: float) -> float:
        return then + self.affordable(node.costs) * max(self.offer(node, then) - then, 0)

    def _roll(self, node: n.Roll, then: float) -> float:
        return sum([(c.high - c.low + 1) * self.worth(c.body, then) for c in node.cases]) / 6

    def _for_each(self, node: n.ForEach, then: float) -> float:
        if node.who == "owner":
            return self.worth(node.body, then)
        rivals = self.players - 1
        share = RIVALRY / max(rivals, 1) if node.player else RIVALRY * bool(rivals)
        whose, self.party_sign = self.party_sign, 1.0
        worth = self.worth(node.body)
        self.party_sign = whose
        return then + ((node.who == "player") - share) * worth

    def _pick_rival(self, node: n.PickRival, then: float) -> float:
        return self.worth(node.body, then) if self.players > 1 else then

    def _pick_good(self, node: n.PickGood, then: float) -> float:
        return self.worth(node.body, then)

    def flag(self, flag: str) -> float:
        """The worth of having a flag."""
        worth = self.content.flag_worth(flag)
        return worth if flag in self.content.goals else worth * min(self.left + 0.5, 3) / 3

    def _remember(self, node: n.Remember, then: float) -> float:
        worth, held = self.flag(node.flag.key), self.remembered(node.flag.key)
        return then - worth * held if node.forget else then + worth * (1 - held)

    def _do(self, node: n.Do, then: float) -> float:
        outer = self.arguments
        self.arguments = tuple([self.amount(each) for each in node.arguments])
        worth = self.worth(self.content.catalog.effects[node.effect.key].body, then)
        self.arguments = outer
        return worth

    def _goto(self, node: n.Goto, then: float) -> float:
        worth = self.story(node.paragraph.key)
        return min(worth, worth * _DETOUR)

    def ending(self) -> float:
        """The worth of making this round the last."""
        return -_ENDING * self.left * bool(self.content.catalog.goals)


def _no_matter(reader: EffectReader, node: n.Node, then: float) -> float:
    return then


def _try(reader: EffectReader, lines: n.Block, then: float) -> float:
    return reader.tried(lines, then)


def _plain_gains(line: n.Effect) -> list[tuple[str, int]]:
    """The items of a `gain` line that leaves nothing to work out or to pick; otherwise none."""
    gains = []
    for share in line.items if isinstance(line, n.Gain) else ():
        if not isinstance(share, n.Quantity) or share.item.name.key in ("good", "that"):
            return []
        if share.amount is None or (amount := constant(share.amount)) is None:
            return []
        gains.append((share.item.name.key, max(amount, 0)))
    return gains


def lying(item: str) -> str:
    """The key under which an item is priced while it lies on a card."""
    return f"on a card: {item}"


def is_plain(target: n.Target | n.Selector) -> bool:
    """Whether a target is one's own, and is told by its printed traits and its area alone."""
    selector = target.selector if isinstance(target, n.Some) else target
    if isinstance(selector, n.Selector):
        return selector.where == "owned" and not (
            selector.whose or selector.filters or selector.deck
        )
    return isinstance(selector, n.NamedCard | n.Pronoun)


def is_readable(line: n.Effect, in_play: bool) -> bool:
    """Whether reading does justice to a line, leaving aside the blocks below it."""
    match line:
        case n.ForEach() | n.PickRival() | n.Transfer():
            return not in_play  # what rivals have and will answer is there to be seen
        case n.Shift():
            return is_plain(line.target) and not (in_play and isinstance(line.target, n.Pronoun))
        case n.MoveTokens():
            is_resource = "." in line.tokens.item.name.key
            return not in_play and is_resource and not line.own and is_plain(line.target)
        case n.Recruit():
            return not in_play or (is_plain(line.selector) and not (line.less or line.dearest))
        case n.Harvest():
            return not in_play or line.source is None
        case n.ChangeDice() | n.Prevent():
            return not in_play
    return type(line) in READERS


def _dice(reader: EffectReader, node: n.ChangeDice, then: float) -> float:
    amount = reader.amount(node.amount) if node.amount else 0
    before = {"highest": 4.5, "lowest": 2.5}.get(node.dice.which, 3.5)
    if node.dice.showing:
        before = reader.amount(node.dice.showing)
    elif node.dice.which == "some":
        before = 2.5 if reader.party_sign > 0 else 4.5
    after = {"reroll": 3.5, "set": amount, "raise": before + amount, "lower": before - amount}
    dice = (reader.party.size if node.dice.which == "all" else 1) / (6 if node.dice.showing else 1)
    return then + dice * (min(max(after[node.verb], 1), 6) - before) * reader.price("lantern") / 3


def _prevent(reader: EffectReader, node: n.Prevent, then: float) -> float:
    return then + reader.at_stake * (min(reader.amount(node.amount), 2) if node.amount else 2)


READERS: Mapping[type, _Reader] = {
    n.Prose: _no_matter,
    n.Nothing: _no_matter,
    n.Advance: _no_matter,
    n.Refresh: _no_matter,
    n.Gain: EffectReader._gain,
    n.Lose: EffectReader._lose,
    n.Transfer: EffectReader._transfer,
    n.MoveTokens: EffectReader._tokens,
    n.Shift: EffectReader._shift,
    n.If: EffectReader._if,
    n.Question: EffectReader._question,
    n.May: EffectReader._may,
    n.Roll: EffectReader._roll,
    n.ForEach: EffectReader._for_each,
    n.PickRival: EffectReader._pick_rival,
    n.PickGood: EffectReader._pick_good,
    n.Remember: EffectReader._remember,
    n.Do: EffectReader._do,
    n.Goto: EffectReader._goto,
    n.EndGame: lambda a, node, then: then + a.ending(),
    n.Test: lambda a, node, then: a.stakes(node, then).expected(a.party),
    n.Settle: lambda a, node, then: a.price("cave") if node.success else 0.0,
    n.Explore: lambda a, node, then: then + a.explore(node.deck.key),
    n.Recruit: lambda a, node, then: then + a.recruit(node),
    n.Harvest: lambda a, node, then: then + a.harvest(node),
    n.Cancel: lambda a, node, then: -a.worker,
    n.ChangeDice: _dice,
    n.Prevent: _prevent,
    n.ExtraTurn: lambda a, node, then: then + TEMPO,
    n.WinGame: lambda a, node, then: DECISIVE,
    n.LoseGame: lambda a, node, then: -DECISIVE,
}
"""For each kind of effect that can be read, its worth together with what follows."""
