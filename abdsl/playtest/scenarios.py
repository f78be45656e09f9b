"""Running the scenarios that designers write."""

from collections.abc import Iterator
from dataclasses import dataclass

from abdsl.diagnostics.model import Span
from abdsl.engine.scenarios import ScenarioFailed as ScenarioFailed
from abdsl.engine.scenarios import settings as settings
from abdsl.engine.scenarios import stage as stage
from abdsl.engine.state.position import Mark
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog, Scenario


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a scenario went. `failed_at` is the line that did not hold, if one did not."""

    scenario: Scenario
    failed_at: Span | None = None
    message: str | None = None

    @property
    def passed(self) -> bool:
        """Whether every line held."""
        return self.failed_at is None


def run_scenarios(catalog: Catalog, trace: list[Mark] | None = None) -> Iterator[Outcome]:
    """Run the scenarios of the named packs. `trace` collects what they run.

    Each sees only its own pack and those that it requires, whatever else was named.
    """
    for pack in catalog.sources.named:
        sources = catalog.sources.only([pack])
        alone = len(sources.packs) == len(catalog.sources.packs)
        own = catalog if alone else build_catalog(sources)[0]
        for scenario in own.scenarios:
            if scenario.pack == pack:
                try:
                    stage(own, scenario, trace=trace)
                except ScenarioFailed as failure:
                    yield Outcome(scenario, failure.span, failure.message)
                else:
                    yield Outcome(scenario)
