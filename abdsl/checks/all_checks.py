"""Every check that runs on a catalog, in one list."""

from collections.abc import Iterator, Sequence

from abdsl.analysis.calls import calls_of
from abdsl.checks.abilities import check_abilities
from abdsl.checks.branches import check_branches
from abdsl.checks.calls import check_calls
from abdsl.checks.context import check_context
from abdsl.checks.misleading_lines import check_misleading_lines
from abdsl.checks.playable import check_rules
from abdsl.checks.scenario_setups import check_scenarios
from abdsl.checks.stories import check_stories
from abdsl.checks.survey import Survey
from abdsl.checks.unused import check_unused
from abdsl.diagnostics.model import ContentError, Diagnostic
from abdsl.packs.art import locate
from abdsl.packs.catalog import Card, Catalog, Cave


def prove(catalog: Catalog, faults: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    """What is wrong with a catalog besides the `faults` met in building it, or their effects."""
    survey, calls = Survey(catalog, faults), calls_of(catalog)
    yield from check_calls(survey, calls)
    yield from check_context(survey, calls)
    yield from check_stories(survey, calls)
    yield from check_branches(survey)
    yield from check_abilities(survey)
    yield from check_scenarios(survey)
    yield from check_rules(survey)
    yield from check_unused(survey)
    yield from check_misleading_lines(survey)
    yield from _check_art(catalog)


def _check_art(catalog: Catalog) -> Iterator[Diagnostic]:
    cards: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    pictures = [card.art for card in cards if not card.removed]
    for picture in filter(None, [*pictures, *(item.icon for item in catalog.items.values())]):
        root = catalog.sources[picture.pack].root
        # Sources from a record, or sent to another machine, are played without their folder.
        if root is None or not root.is_dir():
            continue
        try:
            locate(catalog, picture)
        except ContentError as error:
            yield from error.diagnostics
