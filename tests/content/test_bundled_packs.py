"""The bundled packs hold what their guide says, in both languages."""

from collections import Counter

import pytest

from support import ROOT, bundled, run_cli

PACKS = ["base", "tea_garden", "drowned_bells", "long_winter", "runaway_river"]


@pytest.mark.parametrize("pack", PACKS)
def test_the_portuguese_is_whole_and_says_who_wrote_it(pack):
    folder = ROOT / "content" / pack
    assert run_cli("translate", folder, "--check").status == 0
    heading = (folder / "locale/pt_BR.po").read_text(encoding="utf-8").splitlines()[0]
    assert "language model" in heading


def test_base_has_nine_key_houses_and_the_criers_steps():
    cards = bundled("base").cards
    assert Counter(card.kind for card in cards.values())["key house"] == 9
    assert cards["base.criers_steps"].kind == "house"


def test_the_campaign_has_its_factions_events_goals_and_waterworks():
    cards = [card for card in bundled("runaway_river").cards.values() if card.pack != "base"]
    decks = Counter(card.deck.removeprefix("runaway_river.") for card in cards if card.deck)
    assert (decks["callings"], decks["promises"]) == (5, 10)
    assert decks["dry_days"] == decks["quiet_days"] == decks["wet_days"] == 6
    assert sum(bool(card.other_side) for card in cards if card.kind in ("house", "outpost")) == 8
