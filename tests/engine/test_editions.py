"""A game of the first edition keeps the rules that it was played under."""

import pytest

from abdsl.engine.scenarios import ScenarioFailed, stage
from support import catalog_of

CARDS = """
house herald "Herald":
  cost 1
  action boast "Boast": gain 1 reputation
  when you gain a reputation: gain 1 coin
cave sump: 1-6: wade
paragraph wade:
  lose 1 lantern
  explore 4: nothing
scenario "S":
"""
PLAYED = {
    "a gain at the top of the track": (
        ["given p1: gain herald, 7 reputation", "p1 use boast"],
        ("expect p1 coins == 8", "expect p1 coins == 7"),
    ),
    "a second offer": (
        ["given p1: gain 1 fish, 1 ore", "p1 offer fish"],
        ("refuse p1 offer ore", "p1 offer ore"),
    ),
    "a lantern lost before the roll": (
        ["dice 1, 6, 6", "p1 explore scout, scribe"],
        ("expect p1 caves == 1", "expect p1 no caves"),
    ),
}


@pytest.mark.parametrize(("edition", "other"), [(1, 2), (2, 1)])
@pytest.mark.parametrize("rule", PLAYED)
def test_each_edition_has_its_own_rule(rule, edition, other):
    lines, endings = PLAYED[rule]
    catalog = catalog_of(CARDS + "".join(f"  {x}\n" for x in (*lines, endings[edition - 1])))
    stage(catalog, catalog.scenarios[-1], edition=edition)
    with pytest.raises(ScenarioFailed):
        stage(catalog, catalog.scenarios[-1], edition=other)
