"""What a choice asks of the party: the first test that it comes to with no further decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.analysis.calls import line_types
from abdsl.analysis.constants import Known, constant
from abdsl.analysis.dice import Faces, chance_to_reach
from abdsl.analysis.traits import runs_now, traits_of
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_STORY_LINES = frozenset({n.Test, n.Goto, n.Settle, n.Cancel, n.Explore, n.WinGame})
_DEEPEST = 60
_MOST_LINES = 5_000
"""Past these two, the rest of a block counts as unknown."""


class FirstTest(NamedTuple):
    """A test that a block can come to first."""

    test: n.Test
    chance: Fraction | None
    """Of coming to it: 1 if that is sure, less under `roll:`, `None` if it hangs on an unknown."""
    bonus: int
    """The lanterns that are sure to be gained on the way; below 0 if some are lost."""

    @property
    def numbers(self) -> tuple[int, ...]:
        """Its explore numbers, from the lowest."""
        return numbers_of(self.test)


class TierChance(NamedTuple):
    """The chance that a party reaches an explore number, with no reroll."""

    needed: int
    on_the_dice: Fraction
    with_injuries: Fraction


def numbers_of(test: n.Test) -> tuple[int, ...]:
    """The explore numbers of a test, from the lowest."""
    return tuple(sorted(tier.lanterns for tier in test.tiers))


def first_tests(
    catalog: Catalog,
    block: n.Block,
    known: Known | None = None,
    arguments: Sequence[int | None] = (),
    goto: bool = False,
) -> tuple[FirstTest, ...]:
    """The tests of which `block` can come to one first, through `if`, `roll:` and `do`.

    `known` tells how things stand before the block runs; it is not asked about what the block has
    changed since. A way ends at a `goto`, because players do not hear the next paragraph before
    they choose. With `goto` set it is followed.
    """
    if line_types(catalog, block).isdisjoint((n.Test, n.Goto) if goto else (n.Test,)):
        return ()
    search = _Search(catalog, known, goto)
    ways = search.block(block, _Way(), tuple(arguments), 0)
    found: dict[int, FirstTest] = {}
    for way, chance in ways.items():
        if way.test:
            old = found.get(way.test, FirstTest(search.tests[way.test], Fraction(), way.bonus))
            found[way.test] = FirstTest(
                old.test, _sum(old.chance, chance), min(old.bonus, way.bonus)
            )
    is_sure = len({way.test for way in ways}) == 1
    return tuple(x._replace(chance=Fraction(1)) if is_sure else x for x in found.values())


def asked_by(
    catalog: Catalog,
    choice: n.Choice,
    known: Known | None = None,
    arguments: Sequence[int | None] = (),
) -> tuple[FirstTest, ...]:
    """`first_tests` of a choice: its cost is paid, its block runs, and then the lines below."""
    return first_tests(catalog, lines_of_choice(catalog, choice), known, arguments)


def explore_numbers(tests: Iterable[FirstTest]) -> tuple[int, ...]:
    """All the explore numbers of some tests, from the lowest."""
    return tuple(sorted({number for test in tests for number in test.numbers}))


def tier_chances(
    catalog: Catalog, first: FirstTest, party: Sequence[Faces], lanterns: int = 0
) -> tuple[TierChance, ...]:
    """The chances of a party that has `lanterns` now, once it has come to that test."""
    extra, injury = lanterns + first.bonus, catalog.rules.injury_lanterns
    return tuple(
        TierChance(k, chance_to_reach(k, party, extra), chance_to_reach(k, party, extra, injury))
        for k in first.numbers
    )


def questions_in(
    block: tuple[n.Node, ...], afterwards: n.Block = ()
) -> Iterator[tuple[n.Question, n.Block]]:
    """Each question in a block, with the lines that run after the block of its choice."""
    for at, line in enumerate(block):
        if inner_blocks := n.blocks_of(line):
            goes_on = isinstance(line, n.Effect) and all(map(runs_now, line.blocks))
            below = (x for x in block[at + 1 :] if isinstance(x, n.Effect))
            rest = (*below, *afterwards) if goes_on else ()
            if isinstance(line, n.Question):
                yield line, rest
            for inner in inner_blocks:
                yield from questions_in(inner, rest)


def lines_of_choice(catalog: Catalog, choice: n.Choice) -> n.Block:
    """All that follows from taking a choice, to the end of its paragraph, effect or ability."""
    payment = (n.Lose(choice.span, choice.costs),) if choice.costs else ()
    return (*payment, *choice.body, *_lines_below(catalog).get(choice.span, ()))


@per_catalog
def _lines_below(catalog: Catalog) -> Mapping[object, n.Block]:
    passages = (*catalog.paragraphs.values(), *catalog.effects.values())
    blocks = [*(x.body for x in passages), *(card.abilities for card in catalog.cards.values())]
    return {
        choice.span: rest
        for block in blocks
        for question, rest in questions_in(block)
        for choice in question.choices
    }


class _Way(NamedTuple):
    """How far one way through has come, and what it has changed."""

    over: bool = False
    test: int = 0
    """The `id` of the test at which it is over, if any."""
    bonus: int = 0
    flags: frozenset[tuple[str, bool]] = frozenset()
    items_changed: frozenset[str] = frozenset()
    named: frozenset[tuple[str, int | None]] = frozenset()
    all_changed: bool = False


_Ways = dict[_Way, Fraction | None]
_Arguments = tuple[int | None, ...]
_SURE = Fraction(1)


def _sum(one: Fraction | None, other: Fraction | None) -> Fraction | None:
    return None if one is None or other is None else one + other


def _add(ways: _Ways, more: _Ways, share: Fraction | None) -> None:
    for way, chance in more.items():
        scaled = None if chance is None or share is None else chance * share
        ways[way] = _sum(ways.get(way, Fraction()), scaled)


class _Search:
    def __init__(self, catalog: Catalog, known: Known | None, goto: bool) -> None:
        self._catalog = catalog
        self._known = known
        self._goto = goto
        self._lines_left = _MOST_LINES
        self._entered: list[str] = []
        self.tests: dict[int, n.Test] = {}

    def block(self, lines: n.Block, start: _Way, arguments: _Arguments, depth: int) -> _Ways:
        ways: _Ways = {start: _SURE}
        for line in lines:
            before, ways = ways, {}
            for way, chance in before.items():
                after: _Ways = (
                    {way: _SURE} if way.over else self._line(line, way, arguments, depth + 1)
                )
                _add(ways, after, chance)
        return ways

    def _line(self, line: n.Effect, way: _Way, arguments: _Arguments, depth: int) -> _Ways:
        self._lines_left -= 1
        over = way._replace(over=True)
        if depth > _DEEPEST or self._lines_left < 0:
            return {over: _SURE}
        ways: _Ways = {}
        match line:
            case n.Prose() | n.Nothing():
                return {way: _SURE}
            case n.Test():
                self.tests[id(line)] = line
                return {over._replace(test=id(line)): _SURE}
            case n.Goto(paragraph=n.Name(key=key)) if self._goto and key not in self._entered:
                paragraph = self._catalog.paragraphs.get(key)
                self._entered.append(key)
                there = self.block(paragraph.body if paragraph else (), way, (), depth)
                self._entered.pop()
                for end, chance in there.items():
                    _add(ways, {end._replace(over=True): chance}, _SURE)
            case n.Goto() | n.Settle() | n.Cancel() | n.Explore():
                return {over: _SURE}
            case n.Do() if line.effect.key in self._catalog.effects:
                values = tuple(self._value(each, way, arguments) for each in line.arguments)
                return self.block(self._catalog.effects[line.effect.key].body, way, values, depth)
            case n.Remember():
                flags = {**dict(way.flags), line.flag.key: not line.forget}
                return {way._replace(flags=frozenset(flags.items())): _SURE}
            case n.Let():
                named = {**dict(way.named), line.name.key: self._value(line.amount, way, arguments)}
                return {way._replace(named=frozenset(named.items())): _SURE}
            case n.Gain() | n.Lose():
                return {self._after_items(line, way, arguments): _SURE}
            case n.If():
                return self._if(line, way, arguments, depth)
            case n.Roll():
                for case in line.cases:
                    chance = Fraction(case.high - case.low + 1, len(DIE_FACES))
                    _add(ways, self.block(case.body, way, arguments, depth), chance)
            case _:
                return self._any_other(line, way, arguments, depth)
        return ways

    def _if(self, line: n.If, way: _Way, arguments: _Arguments, depth: int) -> _Ways:
        ways: _Ways = {}
        share: Fraction | None = _SURE
        for branch in (*line.branches, n.Branch(line.span, None, ())):
            holds = self._value(branch.condition, way, arguments) if branch.condition else 1
            if holds is None:
                share = None
            if holds != 0:
                _add(ways, self.block(branch.body, way, arguments, depth), share)
            if holds:
                break
        return ways

    def _any_other(self, line: n.Effect, way: _Way, arguments: _Arguments, depth: int) -> _Ways:
        """It may change anything, and it may or may not run each of its blocks."""
        if traits_of(line).leaves:
            return {way._replace(over=True): _SURE}
        if not all(map(runs_now, line.blocks)) or not line.blocks:
            return {way._replace(all_changed=True): _SURE}
        way = way._replace(flags=frozenset(), all_changed=True)
        is_apart = isinstance(line, n.MaySend) or any(x.other_player for x in line.blocks)
        if is_apart or line_types(self._catalog, (line,)).isdisjoint(_STORY_LINES):
            return {way: _SURE}
        must_choose = isinstance(line, n.Question) and any(c.is_free for c in line.choices)
        ways: _Ways = {} if must_choose else {way: None}
        for block in n.blocks_of(line):
            for end in self.block(block, way, arguments, depth):
                # A test behind a further decision is what that decision asks.
                ways[end._replace(test=0) if isinstance(line, n.Question | n.May) else end] = None
        return ways

    def _after_items(self, line: n.Gain | n.Lose, way: _Way, arguments: _Arguments) -> _Way:
        after = way
        for share in line.items:
            if not isinstance(share, n.Quantity) or share.item.name.key in ("good", "that"):
                after = after._replace(all_changed=True)
                continue
            key = share.item.name.key
            after = after._replace(items_changed=after.items_changed | {key})
            if key == "lantern" and share.amount:
                amount = max(self._value(share.amount, way, arguments) or 0, 0)
                sign = 1 if isinstance(line, n.Gain) else -1
                after = after._replace(bonus=after.bonus + sign * amount)
        return after

    def _value(self, expr: n.Expr, way: _Way, arguments: _Arguments) -> int | None:
        def known(part: n.Expr) -> int | None:
            if isinstance(part, n.Remembers) and part.flag.key in (flags := dict(way.flags)):
                return 1 if flags[part.flag.key] else None if part.anyone else 0
            if way.named and any(isinstance(x, n.Variable) for x in n.walk(part)):
                return dict(way.named).get(part.name.key) if isinstance(part, n.Variable) else None
            if self._known is None or _may_have_changed(part, way):
                return None
            return self._known(part)

        return constant(expr, known, arguments)


def _may_have_changed(part: n.Expr, way: _Way) -> bool:
    match part:
        case n.Measure(what="round" | "players" | "chapter"):
            return False
        case n.Count(at_least=None) if part.item.name.key not in ("good", "that"):
            return way.all_changed or part.item.name.key in way.items_changed
        case (
            n.Remembers()
            | n.Selector(filters=())
            | n.Owns()
            | n.Available()
            | n.IsIn()
            | n.Tokens()
        ):
            return way.all_changed
        case _:
            return way.all_changed or bool(way.items_changed or way.flags)
