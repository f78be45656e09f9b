"""Rest: potions, cider and beds."""

from dataclasses import dataclass

from abdsl.engine import items, village
from abdsl.engine.state import Player, Question, State
from abdsl.engine.steps import DONE, ONLY_DONE, Steps, one_for_each

CARES = ("potion", "cider", "bed")
"""In the order in which they take effect."""


@dataclass(frozen=True, slots=True)
class Rest(Question):
    """Who gets a potion, a cider or a bed. `done` alone fills the beds in the usual order."""

    kind = "rest"
    verbs = ("rest", "done")

    seat: int
    beds: int
    """Counted before anything is drunk."""

    def after(self, p: Player, draft: Steps) -> tuple[int, int, int, int, int, int]:
        """Who would be exhausted, injured and in bed, and what potions, cider and beds left."""
        exhausted, injured, in_bed = p.exhausted, p.injured, 0
        potions, cider, beds = p.have["potion"], p.have["cider"], self.beds
        for verb, _, place in draft:
            villager = 1 << place
            if verb == "bed":
                in_bed |= villager
                beds -= 1
            elif verb == "cider":
                cider -= 1
            elif verb == "potion":
                potions -= 1
            else:
                break
            injured &= ~villager
            exhausted ^= villager  # one step: in from the injured, or out to the ready
        return exhausted, injured, in_bed, potions, cider, beds

    def steps(self, s: State, draft: Steps) -> Steps:
        if draft and draft[-1] == DONE:
            return ()
        exhausted, injured, in_bed, potions, cider, beds = self.after(s.players[self.seat], draft)
        steps = one_for_each("potion", injured) if potions and injured else ()
        if cider and exhausted:
            steps += one_for_each("cider", exhausted & ~in_bed)
        if beds:
            steps += one_for_each("bed", (exhausted | injured) & ~in_bed)
        return ONLY_DONE + steps if steps or draft else ()

    def usual(self, p: Player) -> Steps:
        """The beds of a plain `done`: the exhausted first, then the injured, by arrival."""
        return (one_for_each("bed", p.exhausted) + one_for_each("bed", p.injured))[: self.beds]

    def answer(self, s: State, draft: Steps) -> None:
        p = s.players[self.seat]
        cares = self.usual(p) if len(draft) == 1 else draft
        exhausted, injured, _, potions, cider, _ = self.after(p, cares)
        if potions != p.have["potion"]:
            items.change(s, p, "potion", potions - p.have["potion"])
        if cider != p.have["cider"]:
            items.change(s, p, "cider", cider - p.have["cider"])
        if healed := p.injured & exhausted:
            village.move_villagers(s, p, healed, "exhausted")
        if rested := (p.exhausted | p.injured) & ~(exhausted | injured):
            village.move_villagers(s, p, rested, "ready")
