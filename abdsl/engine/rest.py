"""Rest: potions, cider and beds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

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

    def steps(self, s: State, draft: Steps) -> Steps:
        p = s.players[self.seat]
        have = p.have
        return _night(p.exhausted, p.injured, have["potion"], have["cider"], self.beds, draft).steps

    def usual(self, p: Player) -> Steps:
        """The beds of a plain `done`: the exhausted first, then the injured, by arrival."""
        return (one_for_each("bed", p.exhausted) + one_for_each("bed", p.injured))[: self.beds]

    def answer(self, s: State, draft: Steps) -> None:
        p = s.players[self.seat]
        had_potions, had_cider = p.have["potion"], p.have["cider"]
        cares = self.usual(p) if len(draft) == 1 else draft[:-1]
        night = _night(p.exhausted, p.injured, had_potions, had_cider, self.beds, cares)
        _, healed, rested, potions, cider = night
        if potions:
            items.change(s, p, "potion", -potions)
        if cider:
            items.change(s, p, "cider", -cider)
        if healed:
            village.move_villagers(s, p, healed, "exhausted")
        if rested:
            village.move_villagers(s, p, rested, "ready")


class _Night(NamedTuple):
    """What some cares come to: what may follow them, who has moved, and what was drunk."""

    steps: Steps
    healed: int
    rested: int
    potions: int
    cider: int


@lru_cache(maxsize=8192)
def _night(
    exhausted: int, injured: int, potions: int, cider: int, beds: int, cares: Steps
) -> _Night:
    """Remembered, because rest is a quarter of all decisions and the same nights keep recurring."""
    was_injured, not_ready, in_bed = injured, exhausted | injured, 0
    given = dict.fromkeys(CARES, 0)
    for care in cares:
        if care is DONE:
            return _Night((), 0, 0, 0, 0)
        verb, villager = care.verb, 1 << care.number
        given[verb] += 1
        if verb == "bed":
            in_bed |= villager
        injured &= ~villager
        exhausted ^= villager  # one step: in from the injured, or out to the ready
    steps = one_for_each("potion", injured) if given["potion"] < potions else ()
    if given["cider"] < cider:
        steps += one_for_each("cider", exhausted & ~in_bed)
    if given["bed"] < beds:
        steps += one_for_each("bed", (exhausted | injured) & ~in_bed)
    return _Night(
        ONLY_DONE + steps if steps or cares else (),
        was_injured & exhausted,
        not_ready & ~(exhausted | injured),
        given["potion"],
        given["cider"],
    )
