"""What a bot has read before the game: the cards and goals, and the book only if it may."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from abdsl.analysis.cache import per_catalog
from abdsl.analysis.calls import line_types, lines_through, printed_on
from abdsl.analysis.constants import constant
from abdsl.analysis.supply import cards_in_play
from abdsl.diagnostics.model import Span
from abdsl.engine.effects.dispatch import value
from abdsl.engine.effects.selections import keys_of, own_set
from abdsl.engine.state.pieces import Value, traits_asked
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Slopes = dict[str | frozenset[str], float]
"""What one more of a thing adds to an amount. Items and flags go by key, cards by their traits."""

KINDS = "kinds of goods"
"""A thing that is no item, and can be counted like one."""

_NOWHERE = Span.start_of("")
_GOAL = 12.0
"""The points that it is worth to meet a goal."""
_FLAG, _KEY_FLAG = 0.5, 3.0
NEXT_GAME = 0.3
"""What a lasting resource or flag is worth for the next game of a campaign."""


def guessed_test(numbers: tuple[int, ...]) -> n.Test:
    """A test as one imagines it from its explore numbers: a coin a lantern, a good from 4 up."""

    def some(amount: int, item: str) -> n.Quantity:
        name = n.Name(_NOWHERE, item, key=item)
        return n.Quantity(_NOWHERE, n.Number(_NOWHERE, amount), n.Item(_NOWHERE, name))

    def reward(number: int) -> n.Gain:
        items = (
            (some(number, "coin"),) if number < 4 else (some(number - 3, "coin"), some(1, "good"))
        )
        return n.Gain(_NOWHERE, items)

    tiers = tuple(n.Tier(_NOWHERE, number, (reward(number),)) for number in numbers)
    return n.Test(_NOWHERE, tiers, None, None)


UNREAD_PARAGRAPH: n.Block = (guessed_test((3, 5)),)
"""What stands in for every paragraph in the mind of a bot that does not know the book."""


class ContentSummary:
    """The facts about a catalog that depend neither on the game nor on a bot's weights."""

    def __init__(self, catalog: Catalog, blind: bool) -> None:
        self.catalog, self.rules, self.blind = catalog, catalog.rules, blind
        self.goods = catalog.goods()
        self.resources = frozenset(catalog.items).difference(self.goods)
        self.readings: tuple[dict[int, Any], dict[int, Any]] = ({}, {})
        """Blocks made ready for reading, by `id`: for a typical village, and for a real one."""
        self._values: dict[int, tuple[n.Expr, Value]] = {}
        self._sets: dict[int, Value] = {}
        self._paragraphs: dict[str, tuple[n.Block, bool]] = {}
        self._tokens: dict[int, n.Tokens] = {}
        self._cards = cards_in_play(catalog)
        self._abilities = [ability for card in self._cards for ability in card.abilities]
        self.card_of = {id(ability): card for card in self._cards for ability in card.abilities}
        """The card that each ability is printed on, by the ability's `id`."""
        self.goals: Slopes = {}
        """What one more of a thing does for the goals, in points."""
        for goal in catalog.goals:
            self._read_goal(goal.condition, 1)

    @cached_property
    def _printed(self) -> frozenset[int]:
        return frozenset[int]().union(*(printed_on(self.catalog, c.key) for c in self._cards))

    @cached_property
    def found(self) -> frozenset[str]:
        """The resources that the book hands out, as far as the bot knows."""
        book = () if self.blind or not self.resources else self.catalog.paragraphs.values()
        lines = lines_through(self.catalog, [line for passage in book for line in passage.body])
        parts = n.walk(*(line for line in lines if isinstance(line, n.Gain)))
        return self.resources & {part.name.key for part in parts if isinstance(part, n.Item)}

    @cached_property
    def asks_for_goods(self) -> bool:
        """Whether any card or action has a price in particular goods, or a card in resources."""
        actions = (ability for ability in self._abilities if isinstance(ability, n.Action))
        prices = (part for action in actions for part in n.walk(*action.costs))
        return any(card.cost_items for card in self._cards) or any(
            isinstance(part, n.Item) and part.name.key in self.goods for part in prices
        )

    def can_read(self, node: n.Node) -> bool:
        """Whether the bot knows what a line leads to: it is on a card, or the book is open."""
        return not self.blind or id(node) in self._printed

    def paragraph(self, key: str) -> tuple[n.Block, bool]:
        """A paragraph's lines, and whether they settle the exploration anew."""
        if self.blind:
            return UNREAD_PARAGRAPH, True
        if key not in self._paragraphs:
            body = self.catalog.paragraphs[key].body
            ends = line_types(self.catalog, body) & {n.Test, n.Settle, n.Goto}
            self._paragraphs[key] = body, bool(ends)
        return self._paragraphs[key]

    def flag_worth(self, flag: str) -> float:
        """A flag is worth most for a goal, much for an ability, a little if a story asks for it."""
        if flag in self.goals:
            return self.goals[flag]
        declared = self.catalog.flags.get(flag)
        return self._flags.get(flag, 0.0) + NEXT_GAME * bool(declared and declared.lasting)

    @cached_property
    def _flags(self) -> dict[str, float]:
        book = () if self.blind else self.catalog.paragraphs.values()
        lines = {passage.key: list(n.walk(*passage.body)) for passage in book}
        actions = (ability for ability in self._abilities if isinstance(ability, n.Action))
        lines |= {f"action {at}": list(n.walk(*each.body)) for at, each in enumerate(actions)}
        asks = {
            key: [x.condition for x in nodes if isinstance(x, n.Branch | n.Choice)]
            for key, nodes in lines.items()
        }
        wanted = _flags_wanted(condition for each in asks.values() for condition in each)
        worths = {flag: _FLAG * min(times, 4) for flag, times in (+wanted).items()}
        for flag, prize in self._prizes().items():
            # What is asked on the way to such a flag is an earlier part of the same quest.
            on_the_way = (asked for key in _leading_to(flag, lines) for asked in asks[key])
            parts = {flag, *_flags_wanted(on_the_way)}
            for part in parts:
                share = prize if part == flag else prize / len(parts)
                worths[part] = max(worths.get(part, 0), _KEY_FLAG, share)
        return worths

    def _prizes(self) -> dict[str, float]:
        """The flags that a goal or an ability asks for, with any points that they plainly bring."""
        prizes = dict.fromkeys(+_flags_wanted(goal.condition for goal in self.catalog.goals), _GOAL)
        for ability in self._abilities:
            prize = 0
            if isinstance(ability, n.Yield) and ability.what == "points":
                prize = constant(ability.amount) or 0
            for flag in +_flags_wanted([ability.condition]):
                prizes[flag] = max(prizes.get(flag, 0), prize)
        return prizes

    def value(self, node: n.Expr) -> Value:
        """The engine's closure for an amount or a condition."""
        if id(node) not in self._values:
            self._values[id(node)] = node, value(node, self.catalog)  # the node keeps its id taken
        return self._values[id(node)][1]

    def own_set(self, node: n.OneCard | n.Selector) -> Value:
        """The engine's closure for the set of one's own cards that some words mean."""
        if id(node) not in self._sets:
            self._sets[id(node)] = own_set(node, self.catalog)
        return self._sets[id(node)]

    def tokens_on(self, node: n.MoveTokens) -> n.Tokens:
        """The count of the tokens that a line takes from."""
        if id(node) not in self._tokens:
            target = node.target.selector if isinstance(node.target, n.Some) else node.target
            self._tokens[id(node)] = n.Tokens(node.span, node.tokens.item, target)
        return self._tokens[id(node)]

    def slopes(self, node: n.Expr, factor: float = 1.0) -> Slopes:
        """The part of an amount that rises in a straight line."""
        match node:
            case n.Count(kinds=True):
                return {KINDS: factor}
            case n.Count() if node.item.name.key != "that":
                return dict.fromkeys(keys_of(node.item, self.catalog), factor)
            case n.Selector(area=None, where="owned", whose=None):
                return {traits_asked(node): factor}
            case n.Measure():
                return {node.what: factor}
            case n.Negative():
                return self.slopes(node.operand, -factor)
            case n.Per(amount=n.Number(value=each)) if node.every:
                return self.slopes(node.count, factor * each / node.every)
            case n.Arithmetic(operator="*", left=n.Number(value=each), right=other):
                return self.slopes(other, factor * each)
            case n.Arithmetic(operator="*", left=other, right=n.Number(value=each)):
                return self.slopes(other, factor * each)
            case n.Arithmetic(operator="+" | "-" | "min" | "max"):
                sign = -1 if node.operator == "-" else 1
                return added(self.slopes(node.left, factor), self.slopes(node.right, sign * factor))
        return {}

    def _read_goal(self, node: n.Expr, sign: int) -> None:
        slopes: Slopes = {}
        match node:
            case n.Logic():
                self._read_goal(node.left, sign)
                self._read_goal(node.right, sign)
            case n.Not():
                self._read_goal(node.operand, -sign)
            case n.Has():
                sign *= -1 if node.how in ("no", "fewest", "fewer") else 1
                slopes = self.slopes(node.count, _GOAL / 3 * sign)
            case n.Owns():
                slopes = {frozenset({node.card.key}): _GOAL * sign}
            case n.Remembers():
                slopes = {node.flag.key: _GOAL * sign}
            case n.Comparison(operator="<" | "<=" | ">" | ">=" | "=="):
                wants_none = node.operator == "==" and node.right == n.Number(node.span, 0)
                sign *= -1 if node.operator[0] == "<" or wants_none else 1
                slopes = added(self.slopes(node.left, sign), self.slopes(node.right, -sign))
                if "score" not in slopes:
                    sides = (node.left, node.right)
                    far = max((x.value for x in sides if isinstance(x, n.Number)), default=6)
                    slopes = {thing: k * _GOAL / max(far, 2) for thing, k in slopes.items()}
        self.goals = added(self.goals, slopes)


def added(first: Slopes, second: Slopes) -> Slopes:
    """Two sets of slopes together."""
    return first | {thing: first.get(thing, 0) + slope for thing, slope in second.items()}


def _leading_to(flag: str, paragraphs: Mapping[str, list[n.Node]]) -> list[str]:
    """The paragraphs that may set `flag`, or go straight to one that may."""
    setters = {
        key
        for key, nodes in paragraphs.items()
        if any(isinstance(x, n.Remember) and not x.forget and x.flag.key == flag for x in nodes)
    }
    return [
        key
        for key, nodes in paragraphs.items()
        if key in setters
        or any(isinstance(x, n.Goto) and x.paragraph.key in setters for x in nodes)
    ]


def _flags_wanted(conditions: Iterable[n.Expr | None]) -> Counter[str]:
    """How much more often each flag is asked for than asked against."""
    wanted: Counter[str] = Counter()
    for node in n.walk(*filter(None, conditions)):
        if isinstance(node, n.Remembers):
            wanted[node.flag.key] += 1
        elif isinstance(node, n.Not) and isinstance(node.operand, n.Remembers):
            wanted[node.operand.flag.key] -= 2
    return wanted


@per_catalog
def summary_of(catalog: Catalog, blind: bool) -> ContentSummary:
    """The summary of a catalog, shared by all bots."""
    return ContentSummary(catalog, blind)
