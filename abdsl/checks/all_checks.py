"""Every check that runs on a catalog, in one list."""

from collections.abc import Iterator, Sequence
from itertools import chain

from abdsl.checks.abilities import check_abilities
from abdsl.checks.branches import check_branches
from abdsl.checks.calls import check_calls
from abdsl.checks.conditions import check_conditions
from abdsl.checks.context import check_context
from abdsl.checks.decks import check_decks
from abdsl.checks.idle_lines import check_idle_lines
from abdsl.checks.misleading_lines import check_misleading_lines
from abdsl.checks.playable import check_rules
from abdsl.checks.printed_words import check_printed_words
from abdsl.checks.repeats import check_repeats
from abdsl.checks.scenario_setups import check_scenarios
from abdsl.checks.sorts import check_sorts
from abdsl.checks.stories import check_stories
from abdsl.checks.survey import Survey
from abdsl.checks.unused import check_unused
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.art import picture_faults
from abdsl.packs.catalog import Card, Catalog, Cave, Deck, Passage, Picture


def prove(catalog: Catalog, faults: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    """What is wrong with a catalog besides the `faults` met in building it, or their effects."""
    survey = Survey(catalog, faults)
    yield from check_calls(survey)
    misplaced = list(check_context(survey))
    yield from misplaced
    yield from check_stories(survey)
    yield from check_branches(survey)
    yield from check_abilities(survey)
    yield from check_decks(survey)
    yield from check_scenarios(survey)
    yield from check_rules(survey)
    yield from check_unused(survey)
    yield from check_misleading_lines(survey)
    yield from check_repeats(survey)
    # A line that is at fault in one way would be in these ways too, for the same reason.
    faulty = {each.span[:2] for each in (*faults, *misplaced) if each.severity == "error"}
    for each in chain(check_sorts(survey), check_conditions(survey), check_idle_lines(survey)):
        if each.span[:2] not in faulty:
            faulty.add(each.span[:2])
            yield each
    yield from check_printed_words(catalog)
    yield from picture_faults(catalog, _pictures(catalog))


def _pictures(catalog: Catalog) -> Iterator[Picture]:
    entries: list[Card | Cave | Deck | Passage] = [*catalog.cards.values(), *catalog.caves.values()]
    entries += [*catalog.decks.values(), *catalog.paragraphs.values()]
    yield from (entry.art for entry in entries if entry.art and not entry.removed)
    yield from (item.icon for item in catalog.items.values() if item.icon)
    for pack in catalog.sources.packs:
        data = pack.manifest.document.data
        style = data.get("style") if isinstance(data, dict) else None
        if isinstance(style, dict) and not pack.manifest.diagnostics:
            files = [(("backs", pile), file) for pile, file in style.get("backs", {}).items()]
            for path, file in (*files, (("cover",), style.get("cover"))):
                if file:
                    yield Picture(file, pack.id, pack.manifest.span_of("style", *path))
