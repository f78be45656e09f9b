"""Proofs about the book as a whole: every path settles, every loop has an exit, all is reached.

Paragraphs and effects are the nodes of one graph, and `goto` and `do` are its edges.
"""

from collections.abc import Iterator

from abdsl.analysis import graphs
from abdsl.analysis.calls import leads_to, story_graph
from abdsl.analysis.flow import ANY, UNSETTLED, Flows
from abdsl.checks.loops import check_loops
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.diagnostics.suggest import counted
from abdsl.packs.catalog import Passage, id_of
from abdsl.syntax import nodes as n

_NEVER_SETTLED = "this path is never settled"
_HOW_TO_SETTLE = "end it with a test such as `explore 3:`, or with `succeed`, `fail` or `goto`"


def check_stories(survey: Survey) -> Iterator[Diagnostic]:
    """Faults in the ways through paragraphs, effects and abilities."""
    book = _Book(survey, Flows(survey.catalog))
    yield from book.dead_lines()
    yield from book.loose_ends()
    yield from book.loops()
    yield from book.orphans()


class _Book:
    def __init__(self, survey: Survey, flows: Flows) -> None:
        self._survey = survey
        self._flows = flows
        self._paragraphs = survey.catalog.paragraphs
        self._links = story_graph(survey.catalog)
        abilities = [ability for _, ability in survey.abilities()]
        self._from_abilities = set(leads_to(abilities))
        for block in (block for ability in abilities for block in n.blocks_of(ability)):
            flows.of_block(block)
        self._perhaps_used = {key for key in self._links if survey.may_be_used(key)}

    def _graph(self, paths: int) -> dict[str, list[str]]:
        """The edges that a path of that sort can take."""
        return {
            key: [jump.target for jump in flow.jumps if jump.paths & paths]
            for key, flow in self._flows.by_key.items()
        }

    def dead_lines(self) -> Iterator[Diagnostic]:
        for line, stop in self._flows.dead:
            simple = not (stop.blocks or isinstance(stop, n.Do | n.Outcome))
            label = Label(
                stop.span, f"{'this' if simple else 'every way through this'} never returns"
            )
            help = "move it above the line that ends the block, or delete it"
            if isinstance(stop, n.Question):
                help = "indent it to put it in the last choice; no line can stand between choices"
            elif isinstance(stop, n.Outcome):
                help = "`success:` runs before the tier; move its last line into each tier"
            yield Diagnostic(Code.DEAD_LINE, "this line can never run", line.span, help, (label,))

    def loose_ends(self) -> Iterator[Diagnostic]:
        led_to = {goto.paragraph.key for goto in self._survey.everywhere(n.Goto)}
        starts = {face for cave in self._survey.catalog.caves.values() for face in cave.faces}
        starts |= self._paragraphs.keys() - led_to - self._perhaps_used
        for key in graphs.reached(self._graph(UNSETTLED), starts) & self._paragraphs.keys():
            if self._flows.by_key[key].onward & UNSETTLED:
                paragraph = self._paragraphs[key]
                whole = (paragraph.span, "this paragraph is never settled")
                for span, message in self._blame(paragraph.body, whole):
                    yield Diagnostic(Code.UNSETTLED, message, span, _HOW_TO_SETTLE)

    def _blame(self, block: n.Block, whole: tuple[Span, str]) -> Iterator[tuple[Span, str]]:
        """The narrowest places that let a path through an unsettled block."""
        forks = (line for line in reversed(block) if self._flows.of_line(line).settles)
        match next(forks, block[-1] if isinstance(block[-1], n.Question) else None):
            case None:
                yield whole
            case n.Question(choices=choices):
                yield from self._blame_arms(*choices)
            case n.Roll(cases=cases):
                yield from self._blame_arms(*cases)
            case n.If(branches=branches):
                yield from self._blame_arms(*branches)
                if branches[-1].condition:
                    yield branches[-1].span, f"{_NEVER_SETTLED} when the condition does not hold"
            case n.May() as line:
                yield line.span, f"{_NEVER_SETTLED} when the player says no"
            case n.PickGood() | n.PickRival() | n.PickCard() | n.PickNumber() as line:
                yield line.span, f"{_NEVER_SETTLED} when there is nothing to pick"
            case line:
                yield line.span, "some ways through this line are never settled"

    def _blame_arms(self, *arms: n.Choice | n.Case | n.Branch) -> Iterator[tuple[Span, str]]:
        for arm in arms:
            if self._flows.of_block(arm.body).onward & UNSETTLED:
                yield from self._blame(arm.body, (arm.span, _NEVER_SETTLED))

    def loops(self) -> Iterator[Diagnostic]:
        endless = self._without_exit()
        for group in _closed_loops(endless):
            if paragraphs := [self._paragraphs[key] for key in group if key in self._paragraphs]:
                first = min(paragraphs, key=lambda paragraph: paragraph.span)
                way = [id_of(key) for key in graphs.shortest_loop(endless, first.key, group)]
                message = f"this loop has no exit: {graphs.described(way)}"
                help = "give one of its paragraphs a way to `succeed`, `fail` or `goto` elsewhere"
                yield Diagnostic(Code.ENDLESS_LOOP, message, first.span, help)
        if not endless:
            graph = self._graph(ANY)
            groups = (group for group in graphs.components(graph) if graphs.is_loop(graph, group))
            loops = [[key for key in group if key in self._paragraphs] for group in groups]
            yield from check_loops(self._survey.catalog, loops)

    def _without_exit(self) -> dict[str, list[str]]:
        """The part of the graph from which no path gets to an end."""
        graph = self._graph(ANY)
        exits = (
            key
            for key, flow in self._flows.by_key.items()
            # At the bottom of an effect its caller goes on, so only a paragraph ends there.
            if (flow.ended | (flow.onward if key in self._paragraphs else 0)) & ANY
        )
        can_end = graphs.reached(graphs.reversed_graph(graph), exits)
        leads_on = graphs.reached(graphs.reversed_graph(graph), self._paragraphs) - can_end
        return {
            key: [target for target in targets if target in leads_on]
            for key, targets in graph.items()
            if key in leads_on
        }

    def orphans(self) -> Iterator[Diagnostic]:
        caves = [cave for cave in self._survey.catalog.caves.values() if not cave.removed]
        starts = {face for cave in caves for face in cave.faces}
        # A line that is at fault in some other way still shows what its author meant to reach.
        in_use = {face for cave in self._survey.catalog.caves.values() for face in cave.faces}
        starts |= {line.paragraph.key for line in self._survey.in_play(n.Faces)} - in_use
        seen = graphs.reached(self._links, starts | self._from_abilities | self._perhaps_used)
        lost = {key: targets for key, targets in self._links.items() if key not in seen}
        # Only the head of a lost chain is reported: mending that mends the rest.
        for group in reversed(list(graphs.components(lost))):
            paragraphs = [self._paragraphs[key] for key in group if key in self._paragraphs]
            if paragraphs and group[0] in lost:
                chain = graphs.reached(lost, group) & lost.keys()
                for key in chain:
                    del lost[key]
                followers = sum(key in self._paragraphs for key in chain) - 1
                yield _orphan(min(paragraphs, key=lambda each: each.span), followers)


def _closed_loops(graph: graphs.Graph) -> Iterator[list[str]]:
    """The loops that lead on to no other."""
    for group in graphs.components(graph):
        members = set(group)
        if graphs.is_loop(graph, group) and all(members.issuperset(graph[key]) for key in group):
            yield group


def _orphan(paragraph: Passage, followers: int) -> Diagnostic:
    message = f"no cave leads to `{paragraph.title}`"
    if followers:
        others = counted(followers, "paragraph") if followers > 1 else "paragraph"
        message += f", nor to the {others} after it"
    help = f"name it on a cave, as in `1-2: {paragraph.title}`, or `goto` it from a paragraph"
    return Diagnostic(Code.UNREACHABLE, message, paragraph.span, help)
