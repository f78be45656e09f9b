"""What a block of effects is worth, in points, found by reading it and never by running it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.bots.valuation.parties import Party, Stakes
from abdsl.engine.effects.expressions import keys_of
from abdsl.syntax import nodes as n

# Stories may loop and effects may nest without end in sight, so a reading is cut short.
_MOST_LINES = 400
_DEEPEST = 24

_RIVALRY = 0.7
"""What a rival's gain takes from one's own standing, shared among the rivals."""
_DETOUR = 0.98
"""A `goto` is worth a little less than what it leads to, so that no loop is ever the best way."""
_ENDING = 10.0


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

    that_item = ""
    arguments: tuple[float, ...] = ()
    _lines = _depth = 0

    @abstractmethod
    def price(self, item: str) -> float:
        """The worth of one more of an item."""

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

    def worth(self, lines: n.Block, then: float = 0.0) -> float:
        """The worth of a block and of what follows it."""
        if not self._depth:
            self._lines = 0
        self._lines += len(lines)
        if self._depth >= _DEEPEST or (self._depth and self._lines > _MOST_LINES):
            return then
        self._depth += 1
        for line in reversed(lines):
            then = READERS[type(line)](self, line, then)
        self._depth -= 1
        return then

    def offer(self, node: n.Choice | n.May | n.Action, then: float = 0.0) -> float:
        """The worth of a block, less what it costs."""
        return self.worth(node.body, then) - self.cost(node.costs)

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
        return amount * max(map(self.price, self.keys(share.item)), default=0)

    def stakes(self, node: n.Test, then: float = 0.0) -> Stakes:
        """What each end of a test is worth."""
        won, success = then + self.price("cave"), node.success.body if node.success else ()
        tiers = sorted([(t.lanterns, self.worth(success + t.body, won)) for t in node.tiers])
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
        if node.verb == "give":
            return then - self.cost(node.items, in_full=False)
        return then + sum(map(self.receipt, node.items))

    def _tokens(self, node: n.MoveTokens, then: float) -> float:
        if node.verb == "put":
            each = self.content.token_points.get(node.tokens.item.name.key)
            amount = self.amount(node.tokens.amount) if node.tokens.amount else 0
            return then + (amount * each if each else self.receipt(node.tokens) / 2)
        target = node.target.selector if isinstance(node.target, n.Some) else node.target
        there = self.amount(self.content.tokens_on(node, target))
        wanted = self.amount(node.tokens.amount) if node.tokens.amount else there
        return then + min(there, wanted) * self.price(node.tokens.item.name.key)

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
        rivals = self.players - 1
        share = _RIVALRY / max(rivals, 1) if node.who == "that rival" else _RIVALRY * bool(rivals)
        return then + ((node.who == "player") - share) * self.worth(node.body)

    def _pick_rival(self, node: n.PickRival, then: float) -> float:
        return self.worth(node.body, then) if self.players > 1 else then

    def _pick_good(self, node: n.PickGood, then: float) -> float:
        return self.worth(node.body, then)

    def _remember(self, node: n.Remember, then: float) -> float:
        flag = node.flag.key
        worth = self.content.flag_worth(flag)
        if flag not in self.content.goals:
            worth *= min(self.left + 0.5, 3) / 3
        held = self.remembered(flag)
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

    def _end_game(self, node: n.EndGame, then: float) -> float:
        return then - _ENDING * self.left * bool(self.content.catalog.goals)


def _no_matter(reader: EffectReader, node: n.Node, then: float) -> float:
    return then


READERS: Mapping[type, Callable[[EffectReader, Any, float], float]] = {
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
    n.EndGame: EffectReader._end_game,
    n.Test: lambda a, node, then: a.stakes(node, then).expected(a.party),
    n.Settle: lambda a, node, then: a.price("cave") if node.success else 0.0,
    n.Explore: lambda a, node, then: then + a.explore(node.deck.key),
    n.Recruit: lambda a, node, then: then + a.recruit(node),
    n.Harvest: lambda a, node, then: then + a.harvest(node),
    n.Cancel: lambda a, node, then: -a.worker,
}
"""For each kind of effect, its worth together with what follows. A test holds this complete."""
