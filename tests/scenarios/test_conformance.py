"""Every scenario below this folder passes.

A pack here is a folder with a pack.yaml, or any other `.abd` file on its own. Each sees only the
goods and starting cards of base, so that tuning the other base cards cannot disturb it.
"""

from pathlib import Path

import pytest

from abdsl.playtest.scenarios import ScenarioFailed, stage
from support import report_at

HERE = Path(__file__).parent
FOLDERS = sorted(manifest.parent for manifest in HERE.rglob("pack.yaml"))
FILES = sorted(file for file in HERE.rglob("*.abd") if not set(file.parents) & set(FOLDERS))
REPORTS = {path.relative_to(HERE).as_posix(): report_at(path) for path in FOLDERS + FILES}
SCENARIOS = [
    pytest.param(report.catalog, scenario, id=f"{pack}: {scenario.name}")
    for pack, report in REPORTS.items()
    if report.ok
    for scenario in report.catalog.scenarios
    if scenario.pack in report.catalog.sources.named
]


@pytest.mark.parametrize("pack", REPORTS)
def test_the_pack_is_sound(pack):
    errors = [d for d in REPORTS[pack].diagnostics if d.severity == "error"]
    assert [f"{error.span}: {error.message}" for error in errors] == []


@pytest.mark.parametrize(("catalog", "scenario"), SCENARIOS)
def test_scenario(catalog, scenario):
    try:
        stage(catalog, scenario)
    except ScenarioFailed as failure:
        raise pytest.fail.Exception(f"{failure.span}: {failure.message}", pytrace=False) from None
