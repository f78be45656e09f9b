"""An illegal move says why."""

import pytest

from abdsl import IllegalMove
from abdsl.engine.game import game_in
from abdsl.playtest.scenarios import stage
from support import catalog_of

CARDS = """
house shed "Shed":
  cost 3
star house palace "Palace":
  cost 20
outpost seam "Seam":
  cost 1
house pond "Pond":
  cost 1
  stock 1 fish
  action skim "Skim": gain 1 coin
  action dredge "Dredge" sends 2 villagers costs 9 coins: gain 1 ore
  action mend "Mend" sends 1 villager with hammer if round > 3: gain 1 rope
villager mason "Mason":
  skills hammer
cave hole:
  1-6: gate
paragraph gate:
  choice "Climb":
    explore 3: gain 1 rope or 1 paper
  choice "Bribe" costs 50 coins: succeed
"""
EXPLORING = "dice 1, 6, 6; p1 explore scout, scribe"
NIGHT = "given p1: injure scout; p1 labor builder; p2 pass; p1 pass"


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "build shed with scout", "scout has no hammer"),
        ("", "train mason with builder", "builder has no quill"),
        ("", "build palace with builder", "palace costs 20 coins, and p1 has 7"),
        ("", "build seam with builder", "seam needs an empty cave"),
        ("", "build mason with builder", "mason is not on offer to build"),
        ("", "build shed@2 with builder", "shed@2 is not on offer to build"),
        ("", "build shde with builder", "there is no `shde`; did you mean `shed`?"),
        ("", "explore scout", "exploring takes at least 2 villagers"),
        ("", "labor scout, scout", "scout is named twice"),
        ("", "labor mason", "p1 has no villager mason"),
        ("", "labor starting_house", "p1 has no villager starting_house"),
        ("", "labr scout", "`labr` is not a word that can stand here; did you mean `labor`?"),
        ("", "", "no move was given"),
        ("", "yes", "`yes` is not possible now: nothing is being asked"),
        ("", "buy from p1", "p1 is not a rival"),
        ("", "buy from p2", "p2 has nothing on offer"),
        ("", "withdraw", "p1 has nothing on offer"),
        ("", "offer coin", "only goods, cider and potions can be offered"),
        ("", "offer fish", "p1 has no fish in the supply"),
        ("", "use skim", "p1 has no action skim"),
        ("", "harvest fish from pond with scout", "p1 has no building pond"),
        ("given p1: exhaust scout", "labor scout", "scout is exhausted, not ready"),
        ("given p1: gain 1 cave", "explore scout, scribe", "no cave is left to explore"),
        ("given p1: lose all coins", "refresh houses", "a refresh costs 1 coin, and p1 has 0"),
        ("p1 refresh houses", "refresh outposts", "a row has been refreshed this turn already"),
        ("given p1: gain 1 fish", "offer fish for 2", "the lowest price is 3 coins"),
        ("given p1: gain 1 fish", "advance 2 fish", "p1 has only 1 fish in the supply"),
        ("given p1: gain pond; p1 use skim", "use skim", "skim cannot be used again this turn"),
        (
            "given p1: gain pond",
            "use skim with scout",
            "skim is a free action and takes no villager",
        ),
        ("given p1: gain pond", "use dredge with scout", "dredge takes exactly 2 villagers"),
        ("given p1: gain pond", "use dredge with scout, scribe", "p1 cannot pay for dredge"),
        ("given p1: gain pond", "use mend with scout", "scout has no hammer"),
        ("given p1: gain pond", "use mend with builder", "the condition of mend is not met"),
        (
            "given p1: gain pond",
            "harvest fish from pond with scout, fish from pond with scribe",
            "pond has no fish left",
        ),
        (
            "given p1: gain pond, 1 ore; p1 harvest fish from pond with scout",
            "advance ore",
            "only goods gained in this action can be placed now",
        ),
        (EXPLORING, "pass", "`pass` is not possible now: answer with `choose`"),
        (EXPLORING, 'choose "Bribe"', '"Bribe" is not offered: its cost or condition is not met'),
        (EXPLORING, "choose 2", 'there is no such choice; on offer are 1 "Climb"'),
        (EXPLORING + "; p1 choose 1", "reroll scout", "the party has no reroll"),
        (EXPLORING + "; p1 choose 1", "injure builder", "builder is ready, not in the party"),
        (EXPLORING + "; p1 choose 1; p1 done", "pick ore", "pick 1 from: rope, paper"),
        (NIGHT, "rest potion scout", "p1 has no potion"),
        (NIGHT, "rest bed scout, bed scout", "scout cannot have two beds"),
        (NIGHT, "rest cider scout", "scout is not exhausted, so a cider does nothing"),
        ("round 7; p1 pass; p2 pass", "pass", "the game is over"),
        ("", "buy p2", "`p2` cannot follow `buy`; a whole move looks like `buy from p2`"),
        (
            "",
            "build shed",
            "this line ends too early; a whole move looks like `build mill with builder`",
        ),
    ],
)
def test_reason(before, move, reason):
    lines = "".join(f"  {line}\n" for line in (before or "seed 0").split("; "))
    catalog = catalog_of(f'{CARDS}scenario "Position":\n{lines}')
    game = game_in(stage(catalog, catalog.scenarios[0]))
    untouched = game.state.copy()
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == reason
    assert game.state == untouched
