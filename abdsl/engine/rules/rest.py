"""Rest: potions, cider and beds.

Rest is a quarter of all decisions, and the same nights keep recurring, so they are remembered.
"""

from dataclasses import dataclass, field
from functools import lru_cache

from abdsl.engine.rules import items, village
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import DONE, ONLY_DONE, Step, Steps, one_for_each

CARES = ("potion", "cider", "bed")
"""In the order in which they take effect."""


@dataclass(slots=True, eq=False)
class _Night:
    """Where the villagers are part of the way through a rest, and what is left to give them."""

    exhausted: int
    injured: int
    in_bed: int
    """Those whom a bed has healed, and who can have nothing more."""
    potions: int
    cider: int
    beds: int
    steps: Steps = field(init=False)

    def __post_init__(self) -> None:
        awake = (self.exhausted | self.injured) & ~self.in_bed
        self.steps = ONLY_DONE
        if self.potions:
            self.steps += one_for_each("potion", self.injured)
        if self.cider:
            self.steps += one_for_each("cider", self.exhausted & awake)
        if self.beds:
            self.steps += one_for_each("bed", awake)


_night = lru_cache(maxsize=2048)(_Night)


@lru_cache(maxsize=4096)
def _after(night: _Night, care: Step) -> _Night:
    verb, villager = care.verb, 1 << care.number
    return _night(
        night.exhausted ^ villager,  # one step: in from the injured, or out to the ready
        night.injured & ~villager,
        night.in_bed | villager if verb == "bed" and night.injured & villager else night.in_bed,
        night.potions - (verb == "potion"),
        night.cider - (verb == "cider"),
        night.beds - (verb == "bed"),
    )


@dataclass(frozen=True, slots=True)
class Rest(Question):
    """Who gets a potion, a cider or a bed. `done` alone fills the beds in the usual order."""

    kind = "rest"
    verbs = ("rest", "done")

    seat: int
    beds: int
    """Counted before anything is drunk."""
    dusk: _Night = field(compare=False)
    """How things stand as it is asked. Whoever changes the player meanwhile must ask anew."""

    def steps(self, s: State, draft: Steps) -> Steps:
        night = self.dusk
        for care in draft:
            if care is DONE:
                return ()
            night = _after(night, care)
        return night.steps

    def usual(self, p: Player) -> Steps:
        """The beds of a plain `done`: the exhausted first, then the injured, by arrival."""
        return (one_for_each("bed", p.exhausted) + one_for_each("bed", p.injured))[: self.beds]

    def answer(self, s: State, draft: Steps) -> None:
        p = s.players[self.seat]
        dawn = dusk = self.dusk
        for care in draft[:-1] or self.usual(p):
            dawn = _after(dawn, care)
        if dawn.potions < dusk.potions:
            items.change(s, p, "potion", dawn.potions - dusk.potions)
        if dawn.cider < dusk.cider:
            items.change(s, p, "cider", dawn.cider - dusk.cider)
        if healed := dusk.injured & dawn.exhausted:
            village.move_villagers(s, p, healed, "exhausted")
        if rested := (dusk.exhausted | dusk.injured) & ~(dawn.exhausted | dawn.injured):
            village.move_villagers(s, p, rested, "ready")


@lru_cache(maxsize=2048)
def _rest(seat: int, exhausted: int, injured: int, potions: int, cider: int, beds: int) -> Rest:
    return Rest(seat, beds, _night(exhausted, injured, 0, potions, cider, beds))


def ask_rest(s: State, seat: int) -> None:
    """Ask a player about their rest, if there is anything to decide."""
    p = s.players[seat]
    if p.exhausted or p.injured:
        potions = p.have["potion"] if p.injured else 0
        rest = _rest(seat, p.exhausted, p.injured, potions, p.have["cider"], village.beds(s, p))
        if len(steps := rest.dusk.steps) > 1:
            s.question, s.steps = rest, steps
