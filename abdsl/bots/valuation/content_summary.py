"""What a bot has read before the game: the cards and goals, and the book only if it may."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from abdsl.diagnostics.model import Span
from abdsl.engine.effects.expressions import keys_of, value
from abdsl.engine.state.pieces import Value, traits_asked
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Slopes = dict[str | frozenset[str], float]
"""What one more of a thing adds to an amount. Items and flags go by key, cards by their traits."""

_NOWHERE = Span.start_of("")
_GOAL = 12.0
"""The points that it is worth to meet a goal."""
_FLAG, _KEY_FLAG = 0.5, 3.0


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
    """The facts about a catalog that do not depend on the game or on weights."""

    def __init__(self, catalog: Catalog, blind: bool) -> None:
        self.catalog, self.rules, self.blind = catalog, catalog.rules, blind
        self.goods = catalog.goods()
        self._values: dict[int, tuple[n.Expr, Value]] = {}
        self._paragraphs: dict[str, tuple[n.Block, bool]] = {}
        self._tokens: dict[int, n.Tokens] = {}
        abilities = [
            a for card in catalog.cards.values() if not card.removed for a in card.abilities
        ]
        printed = list(self.with_effects(*abilities))
        self._printed = frozenset(map(id, printed))
        self._abilities = abilities
        self.token_points = {
            node.count.resource.name.key: node.amount.value / node.every
            for ability in abilities
            if isinstance(ability, n.Yield) and ability.what == "points"
            for node in n.walk(ability.amount)
            if isinstance(node, n.Per) and node.every
            if isinstance(node.count, n.Tokens) and isinstance(node.amount, n.Number)
        }
        self.goals: Slopes = {}
        """What one more of a thing does for the goals, in points."""
        for goal in catalog.goals:
            self._read_goal(goal.condition, 1)

    def with_effects(self, *roots: n.Node) -> Iterator[n.Node]:
        """Every node in `roots`, and in the named effects that they do."""
        pending, seen = list(roots), set()
        while pending:
            for node in n.walk(pending.pop()):
                yield node
                if isinstance(node, n.Do) and node.effect.key not in seen:
                    seen.add(node.effect.key)
                    pending += self.catalog.effects[node.effect.key].body

    def can_read(self, node: n.Node) -> bool:
        """Whether the bot knows what a line leads to: it is on a card, or the book is open."""
        return not self.blind or id(node) in self._printed

    def paragraph(self, key: str) -> tuple[n.Block, bool]:
        """A paragraph's lines, and whether they settle the exploration anew."""
        if self.blind:
            return UNREAD_PARAGRAPH, True
        if key not in self._paragraphs:
            body = self.catalog.paragraphs[key].body
            ends = (isinstance(x, n.Test | n.Settle | n.Goto) for x in self.with_effects(*body))
            self._paragraphs[key] = body, any(ends)
        return self._paragraphs[key]

    def flag_worth(self, flag: str) -> float:
        """A flag is worth most for a goal, much for an ability, a little if a story asks for it."""
        if flag in self.goals:
            return self.goals[flag]
        return self._flags.get(flag, 0.0)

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
            match ability:
                case n.Yield(what="points", amount=n.Number(value=points)):
                    prize = points
                case _:
                    prize = 0
            for flag in +_flags_wanted([ability.condition]):
                prizes[flag] = max(prizes.get(flag, 0), prize)
        return prizes

    def value(self, node: n.Expr) -> Value:
        """The engine's closure for an amount or a condition."""
        if id(node) not in self._values:
            self._values[id(node)] = node, value(node, self.catalog)  # the node keeps its id taken
        return self._values[id(node)][1]

    def tokens_on(
        self, node: n.MoveTokens, target: n.Pronoun | n.NamedCard | n.Selector
    ) -> n.Tokens:
        """The count of the tokens that a line takes from."""
        return self._tokens.setdefault(id(node), n.Tokens(node.span, node.tokens.item, target))

    def slopes(self, node: n.Expr, factor: float = 1.0) -> Slopes:
        """The part of an amount that rises in a straight line."""
        match node:
            case n.Count(kinds=False) if node.item.name.key != "that":
                return dict.fromkeys(keys_of(node.item, self.catalog), factor)
            case n.Selector(area=None):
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
                slopes = self.slopes(node.count, _GOAL / 3 * (-sign if node.how == "no" else sign))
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


@lru_cache(maxsize=8)
def summary_of(catalog: Catalog, blind: bool) -> ContentSummary:
    """The summary of a catalog, shared by all bots."""
    return ContentSummary(catalog, blind)
