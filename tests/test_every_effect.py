"""An effect is four things: a rule of the grammar, a node with traits, a closure and a sentence."""

import re
from dataclasses import replace
from typing import get_args

import pytest

import abdsl.wording.wording  # noqa: F401  (it registers the sentences)
from abdsl.analysis import bounds, changes, choices, constants, odds
from abdsl.analysis.flow import Flows
from abdsl.checks.context import check_context
from abdsl.checks.loops import check_loops
from abdsl.checks.survey import Survey
from abdsl.diagnostics.model import Span
from abdsl.engine.effects import compiler
from abdsl.syntax import build_effects, build_lines, build_terms, tables
from abdsl.syntax import nodes as n
from abdsl.syntax.nodes import controls, primitives
from abdsl.wording import registry
from abdsl.wording.wording import Wording
from support import catalog_of

PARTS_OF_EFFECTS = {n.WhichDice, n.Branch, n.Choice, n.Case, n.Tier, n.Outcome, n.Sends}
MADE_OF_SEVERAL_LINES = {n.Prose, n.Question}
DECLARED = [
    each
    for module in (primitives, controls)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, n.Node) and each.__module__ == module.__name__
    if each not in PARTS_OF_EFFECTS
]


def built_by_the_grammar():
    """The names of the nodes that some rule leads to."""
    for rule in tables.current_tables().rules:
        name = rule.alias or rule.symbol
        builders = (
            getattr(x, f"build_{name}", None) for x in (build_effects, build_lines, build_terms)
        )
        if builder := next(filter(None, builders), None):
            yield from re.findall(r"\w+", str(builder.__annotations__["return"]))
        elif rule.alias:
            yield name.title().replace("_", "")


IN_THE_GRAMMAR = set(built_by_the_grammar())


def lacking(kind):
    has = {
        "a rule in grammar.lark": kind.__name__ in IN_THE_GRAMMAR or kind in MADE_OF_SEVERAL_LINES,
        "its `traits`": "traits" in vars(kind),
        "a place in `Primitive` or `Control`": kind in get_args(n.Effect),
        "a closure in engine/effects": kind in compiler.effect.registry,
        "a sentence in wording": any(
            kind in table.functions for table in (registry.CLAUSES, registry.STATEMENTS)
        ),
    }
    return [part for part, is_there in has.items() if not is_there]


@pytest.mark.parametrize("kind", DECLARED, ids=lambda kind: kind.__name__)
def test_an_effect_is_whole(kind):
    assert lacking(kind) == []


@n.node
class Juggle(n.Node):
    """A node that nothing has been told about."""


def test_each_missing_part_is_noticed():
    assert len(lacking(Juggle)) == 5


STRANGER = Juggle(Span.start_of("test.abd"))
POOL = "test.pool"


@pytest.fixture(scope="module")
def catalog():
    sound = catalog_of("cave c: 1-6: pool\nparagraph pool:\n  explore 3: nothing")
    pool = sound.paragraphs[POOL]
    return replace(sound, paragraphs={POOL: replace(pool, body=(STRANGER, *pool.body))})


WALKERS = {
    "flow": Flows,
    "context": lambda c: check_context(Survey(c, ())),
    "loops": lambda c: list(check_loops(c, [[POOL]])),
    "first tests": lambda c: choices.first_tests(c, c.paragraphs[POOL].body),
    "odds": lambda c: odds.paragraph_odds(c, c.paragraphs[POOL], odds.default_party(c)),
    "changes": lambda c: list(changes.changes_of(c, STRANGER)),
    "constants": lambda c: constants.constant(STRANGER),
    "bounds": lambda c: bounds.bounds(c, STRANGER),
    "closures of effects": lambda c: compiler.effect(STRANGER, c),
    "closures of amounts": lambda c: compiler.value(STRANGER, c),
    "sentences": lambda c: Wording(c).block([STRANGER]),
}


@pytest.mark.parametrize("walker", WALKERS)
def test_no_walker_passes_over_an_unknown_node(walker, catalog):
    with pytest.raises((TypeError, NotImplementedError), match="Juggle"):
        WALKERS[walker](catalog)
