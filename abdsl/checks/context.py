"""Effects out of their context: a lantern with no party, `that` with nothing to point at.

An effect runs in the context of whoever calls it. So each is summarised once, as the needs that it
leaves to its callers, and a `do` line has the needs of its effect.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from abdsl.analysis.calls import Calls
from abdsl.checks import places
from abdsl.checks.places import Need
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.syntax import nodes as n

_OF_THE_PARTY = ("lantern", "reroll")
_PRONOUNS = {
    ("this", False): Need.THIS_CARD,
    ("this", True): Need.THIS_VILLAGER,
    ("that", False): Need.THAT_CARD,
    ("that", True): Need.THAT_VILLAGER,
}
_PLAIN = frozenset({n.Prose, n.Name, n.Number, n.Selector, n.Limit, n.Remember})


class _Use(NamedTuple):
    """The words `what` at `span` have a need. With `via`, they are in an effect run by that."""

    need: Need
    what: str
    span: Span
    via: n.Do | None = None


def check_context(survey: Survey, calls: Calls) -> Iterator[Diagnostic]:
    """Every line that stands where it cannot work."""
    catalog, checker = survey.catalog, _Checker()
    for key in calls.order:
        checker.summarise(key, catalog.effects[key].body)
    for paragraph in catalog.paragraphs.values():
        checker.check(paragraph.body, places.PARAGRAPH)
    for kind, ability in survey.abilities():
        checker.check(_heading(ability), places.in_heading(kind, ability))
        for block in n.blocks_of(ability):
            checker.check(block, places.in_block(kind, ability))
    checker.check((goal.condition for goal in catalog.goals), places.GOAL)
    for line in survey.everywhere(n.Given):
        checker.check(line.body, places.GIVEN)
    checker.check((line.condition for line in survey.everywhere(n.Expect)), places.EXPECT)
    return checker.reports()


def _heading(ability: n.Ability) -> list[n.Node]:
    return list(n.children(n.rebuilt(ability, {"body": ()})))


class _Checker:
    def __init__(self) -> None:
        self._effects: dict[str, list[_Use]] = {}
        self._unmet: list[_Use] = []
        self._met: set[Span] = set()
        self._barred: list[Diagnostic] = []

    def summarise(self, key: str, body: n.Block) -> None:
        first: dict[Need, _Use] = {}
        for use in self._uses(body):
            first.setdefault(use.need, use)
        self._effects[key] = list(first.values())

    def check(self, nodes: Iterable[n.Node], given: Need) -> None:
        self._unmet.extend(self._left_over(nodes, given))

    def reports(self) -> Iterator[Diagnostic]:
        yield from self._barred
        by_origin: dict[Span, list[_Use]] = {}
        for use in self._unmet:
            by_origin.setdefault(use.span, []).append(use)
        blamed: set[tuple[str, int]] = set()
        for origin, uses in by_origin.items():
            # When an effect suits none of its several callers, the fault is its own.
            if len(uses) > 1 and origin not in self._met:
                uses = [uses[0]._replace(via=None)]
            for use in uses:
                span = use.via.span if use.via else use.span
                if span[:2] not in blamed:
                    blamed.add(span[:2])
                    yield _report(use)

    def _left_over(self, nodes: Iterable[n.Node], given: Need) -> list[_Use]:
        uses = self._uses(nodes)
        self._met.update(use.span for use in uses if use.via and use.need in given)
        return [use for use in uses if use.need not in given]

    def _uses(self, nodes: Iterable[n.Node]) -> list[_Use]:
        return [use for node in nodes if type(node) not in _PLAIN for use in self._of(node)]

    def _of(self, node: n.Node) -> list[_Use]:
        match node:
            case n.Item():
                return _item(node, Need.PARTY)
            case n.Count():
                return _item(node.item, Need.PARTY_IN_VIEW)
            case n.Event(subject=n.Item(name=n.Name(key="lantern" | "reroll"))):
                return []
            case n.Shift(target=n.Pronoun() as it) | n.IsIn(target=n.Pronoun() as it):
                return [_Use(_PRONOUNS[it.word, True], f"`{it.word}`", it.span)]
            case n.Pronoun():
                return [_Use(_PRONOUNS[node.word, False], f"`{node.word}`", node.span)]
            case n.Do():
                inner = self._effects.get(node.effect.key, ())
                return self._uses(node.arguments) + [use._replace(via=node) for use in inner]
            case n.Test():
                # If the test is out of place, the `goto` inside it is no second fault.
                inner = self._left_over(n.children(node), places.PARAGRAPH)
                return [_Use(Need.STORY, "a test", node.span), *inner]
            case n.PickRival():
                most = self._uses([node.most] if node.most else [])
                return most + self._left_over(node.body, Need.THAT_RIVAL)
            case n.PickGood():
                return self._of(node.among) + self._left_over(node.body, Need.THAT_ITEM)
            case n.ForEach():
                return self._for_each(node)
            case _:
                return [*_own_needs(node), *self._uses(n.children(node))]

    def _for_each(self, loop: n.ForEach) -> list[_Use]:
        if loop.who == "that rival":
            own = _Use(Need.THAT_RIVAL, "`that rival`", loop.span)
            uses = [own, *self._left_over(loop.body, Need.THAT_RIVAL)]
        else:
            uses = self._uses(loop.body)
        for use in uses:
            if use.need in places.OWN_TURN:
                why = "someone else is “you” in this block"
                help = "move it below the block; it concerns only the player who sent the villagers"
                self._barred.append(_out_of_context(use, why, help))
        return [use for use in uses if use.need not in places.OWN_TURN]


def _item(item: n.Item, party: Need) -> list[_Use]:
    if item.name.key in _OF_THE_PARTY:
        return [_Use(party, f"`{item.name.text}`", item.span)]
    return [_Use(Need.THAT_ITEM, "`that`", item.span)] if item.name.key == "that" else []


def _own_needs(node: n.Node) -> Iterator[_Use]:
    match node:
        case n.Goto():
            yield _Use(Need.STORY, "`goto`", node.span)
        case n.Settle():
            yield _Use(Need.STORY, "`succeed`" if node.success else "`fail`", node.span)
        case n.Explore():
            yield _Use(Need.EXPEDITION, f"`explore {node.deck.text}`", node.span)
        case n.Cancel():
            yield _Use(Need.CANCELLING, "`cancel`", node.span)
        case n.Transfer():
            words = node.span._replace(column=node.span.end_column - len("that rival"))
            yield _Use(Need.THAT_RIVAL, "`that rival`", words)
        case n.Measure(what="score"):
            yield _Use(Need.SCORE, "`score`", node.span)
        case n.Wins():
            yield _Use(Need.WINNER, "`wins`", node.span)
        case n.May():
            yield _Use(Need.ASKING, "`may`", node.span)
        case n.Question():
            yield _Use(Need.ASKING, "a choice", node.span)
            if not any(choice.is_free for choice in node.choices):
                yield _Use(Need.SKIPPING, "a question", node.span)


def _report(use: _Use) -> Diagnostic:
    if use.need is not Need.SKIPPING:
        return _out_of_context(use, *places.WHERE[use.need])
    help = 'add a choice with no cost and no condition, such as `choice "Turn back": fail`'
    if use.via is None:
        message = "this question can leave a player with no choice"
        return Diagnostic(Code.NO_FREE_CHOICE, message, use.span, help)
    message = f"`{use.via.effect.text}` asks a question that can leave a player with no choice"
    labels = (Label(use.span, "every choice here has a cost or a condition"),)
    return Diagnostic(Code.NO_FREE_CHOICE, message, use.via.span, help, labels)


def _out_of_context(use: _Use, why: str, help: str) -> Diagnostic:
    if use.via is None:
        return Diagnostic(Code.OUT_OF_CONTEXT, f"{use.what} cannot be used: {why}", use.span, help)
    message = f"`{use.via.effect.text}` uses {use.what}, but {why}"
    labels = (Label(use.span, "it is used here"),)
    return Diagnostic(Code.OUT_OF_CONTEXT, message, use.via.span, help, labels)
