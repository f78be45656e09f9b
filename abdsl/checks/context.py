"""Effects out of their context: a lantern with no party, `that` with nothing to point at.

An effect runs in the context of whoever calls it. So each is summarised once, as the needs that it
leaves to its callers, and a `do` line has the needs of its effect. What a node needs, and what a
line gives to its blocks, is declared beside the node.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from abdsl.analysis.calls import calls_of, first_test_without_party
from abdsl.analysis.sites import has_own_party
from abdsl.analysis.traits import runs_now, traits_of
from abdsl.checks import places
from abdsl.checks.survey import Survey, is_on
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.syntax import nodes as n
from abdsl.syntax.nodes import Need

_PLAIN = frozenset({n.Prose, n.Name, n.Number, n.Limit, n.Remember})
_IN_A_TEST = places.PARAGRAPH & ~Need.ASKING
_POINTED_AT: dict[Need, type[n.Node]] = {
    Need.THIS_VILLAGER: n.Pronoun,
    Need.THAT_VILLAGER: n.Pronoun,
    Need.PARTY: n.Item,
    Need.PARTY_IN_VIEW: n.Item,
}
"""For these needs, the part of a node that is to blame."""


class _Use(NamedTuple):
    """A node has one need. With `via`, it is in an effect run by that.

    A `goto` needs a story only if it leads to a test. One "for another" player is wrong where a
    story is being told already, and so stays a use until the end.
    """

    need: Need
    node: n.Node
    via: n.Do | None = None
    goto: Literal["", "plain", "for another"] = ""


def check_context(survey: Survey) -> Iterator[Diagnostic]:
    """Every line that stands where it cannot work."""
    catalog, checker = survey.catalog, _Checker(survey)
    for key in calls_of(catalog).order:
        checker.summarise(key, catalog.effects[key].body)
    for paragraph in catalog.paragraphs.values():
        checker.check(paragraph.body, places.PARAGRAPH)
    for kind, ability in survey.abilities():
        checker.check([ability], places.on_card(kind))
    checker.check((goal.condition for goal in catalog.goals), places.GOAL)
    checker.check((c for line in survey.in_play(n.Needs) for c in line.conditions), places.NEEDS)
    for line in survey.everywhere(n.Given):
        checker.check(line.body, places.GIVEN, tells_stories=False)
    checker.check((line.condition for line in survey.everywhere(n.Expect)), places.EXPECT)
    return checker.reports()


class _Checker:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._tests = first_test_without_party(survey.catalog)
        self._needy = {node.span[:2] for node in survey.with_needs()}
        """Most lines need nothing, and are not worth taking apart."""
        self._effects: dict[str, list[_Use]] = {}
        self._unmet: list[_Use] = []
        self._met: set[Span] = set()
        self._barred: list[Diagnostic] = []

    def summarise(self, key: str, body: n.Block) -> None:
        first: dict[tuple[Need, str], _Use] = {}
        for use in self._uses(body):
            first.setdefault((use.need, use.goto), use)
        self._effects[key] = list(first.values())

    def check(self, nodes: Iterable[n.Node], given: Need, tells_stories: bool = True) -> None:
        for use in self._left_over(self._uses(nodes), given):
            if use.goto and not tells_stories:
                help = "make the move that leads there, or write the outcome, such as `gain 1 coin`"
                self._bar(use, "`given` tells no story", help)
            elif use.need:
                self._unmet.append(use)

    def reports(self) -> Iterator[Diagnostic]:
        yield from self._barred
        by_origin: dict[Span, list[_Use]] = {}
        for use in self._unmet:
            by_origin.setdefault(use.node.span, []).append(use)
        blamed = {each.span[:2] for each in self._barred}
        for origin, uses in by_origin.items():
            # When an effect suits none of its several callers, the fault is its own.
            if len({use.via and use.via.span for use in uses}) > 1 and origin not in self._met:
                uses = [uses[0]._replace(via=None)]
            for use in uses:
                span = (use.via or use.node).span
                if span[:2] not in blamed:
                    blamed.add(span[:2])
                    yield self._report(use)

    def _left_over(self, uses: list[_Use], given: Need) -> list[_Use]:
        left = []
        for use in uses:
            if use.goto == "for another" and Need.STORY in given:
                self._bar_for_another(use)
            elif (Need.STORY if use.goto else use.need) not in given:
                left.append(use)
            elif use.via:
                self._met.add(use.node.span)
        return left

    def _uses(self, nodes: Iterable[n.Node]) -> list[_Use]:
        return [use for node in nodes if type(node) not in _PLAIN for use in self._of(node)]

    def _of(self, line: n.Node) -> list[_Use]:
        if isinstance(line, n.Goto):
            need = Need.STORY if line.paragraph.key in self._tests else Need.NOTHING
            return [_Use(need, line, goto="plain")]
        if isinstance(line, n.NamesProperty | n.Lanterns):
            return []
        own = traits_of(line).needs
        uses = [
            _Use(need, _to_blame(part, need))
            for part in (n.heading_of(line) if is_on(line, self._needy) else ())
            if type(part) not in _PLAIN and (needs := part.traits.needs)
            for need in needs
        ]
        if isinstance(line, n.Do):
            uses += [use._replace(via=line) for use in self._effects.get(line.effect.key, ())]
        elif isinstance(line, n.Trigger):
            uses = self._left_over(uses, line.event.gives)
        # If a line is out of place, the like of it in its blocks is no second fault.
        excused = _IN_A_TEST if isinstance(line, n.Test) else own
        for inner in line.blocks:
            uses += self._of_block(line, inner, inner.gives | excused)
        return uses

    def _of_block(self, line: n.Node, inner: n.Inner, given: Need) -> list[_Use]:
        left = []
        for use in self._left_over(self._uses(inner.lines), given):
            if use.goto and not runs_now(inner):
                event = line.event if isinstance(line, n.Trigger | n.NextTime) else None
                if use.need and not (event and has_own_party(event)):
                    self._barred.append(self._test_without_party(use, Need.DICE in given))
            elif use.goto and inner.other_player:
                left.append(use._replace(goto="for another"))
            elif use.goto or use.need not in inner.withholds:
                left.append(use)
            elif inner.other_player:
                self._bar_for_another(use)
            else:
                self._bar(use, *places.WHERE[use.need])
        for use in [use for use in left if inner.other_player and use.goto and use.need]:
            left[left.index(use)] = use._replace(need=Need.NOTHING)
            self._barred.append(self._test_without_party(use, False))
        return left

    def _bar_for_another(self, use: _Use) -> None:
        help = "move it below the block; it concerns only the player who sent the villagers"
        self._bar(use, "someone else is “you” in this block", help)

    def _bar(self, use: _Use, why: str, help: str) -> None:
        if all(each.span[:2] != (use.via or use.node).span[:2] for each in self._barred[-20:]):
            self._barred.append(self._out_of_context(use, why, help))

    def _test_without_party(self, use: _Use, dice_are_down: bool) -> Diagnostic:
        assert isinstance(use.node, n.Goto)
        paragraph = use.node.paragraph
        why = "no party of yours is out here"
        help = "to let the player send one, put it under `may send 2 or more villagers:`"
        if dice_are_down:
            why = "the dice of another test are still down"
            help = (
                "tell it under `after you explore:`; or when nobody is out, under "
                "`may send 2 or more villagers:`"
            )
        message = f"`{paragraph.text}` can lead to a test, but {why}"
        labels = [Label(self._tests[paragraph.key].span, "the test is here")]
        labels += [Label(use.node.span, "this leads to it")] if use.via else []
        span = (use.via or use.node).span
        return Diagnostic(Code.OUT_OF_CONTEXT, message, span, help, tuple(labels))

    def _report(self, use: _Use) -> Diagnostic:
        if use.need is not Need.SKIPPING:
            return self._out_of_context(use, *places.WHERE[use.need])
        help = 'add a choice with no cost and no condition, such as `choice "Turn back": fail`'
        if use.via is None:
            message = "this question can leave a player with no choice"
            return Diagnostic(Code.NO_FREE_CHOICE, message, use.node.span, help)
        message = f"`{use.via.effect.text}` asks a question that can leave a player with no choice"
        labels = (Label(use.node.span, "every choice here has a cost or a condition"),)
        return Diagnostic(Code.NO_FREE_CHOICE, message, use.via.span, help, labels)

    def _out_of_context(self, use: _Use, why: str, help: str) -> Diagnostic:
        what, span = self._words(use.node), use.node.span
        if use.via is None:
            return Diagnostic(Code.OUT_OF_CONTEXT, f"{what} cannot be used: {why}", span, help)
        message = f"`{use.via.effect.text}` uses {what}, but {why}"
        labels = (Label(span, "it is used here"),)
        return Diagnostic(Code.OUT_OF_CONTEXT, message, use.via.span, help, labels)

    def _words(self, node: n.Node) -> str:
        named = {n.Test: "a test", n.Question: "a choice", n.May: "`may`", n.Goto: "`goto`"}
        if isinstance(node, n.May) and node.limit:
            return "a `may` with a limit"
        return named.get(type(node)) or f"`{self._survey.text_of(node)}`"


def _to_blame(node: n.Node, need: Need) -> n.Node:
    kind = _POINTED_AT.get(need, ())
    return next((part for part in n.children(node) if isinstance(part, kind)), node)
