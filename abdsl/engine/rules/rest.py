"""Rest: potions, cider and beds.

Rest is a quarter of all decisions, and the same nights keep recurring, so they are remembered.
"""

from dataclasses import dataclass, field
from functools import lru_cache

from abdsl.engine.rules import bans, items, village
from abdsl.engine.state.position import Question, State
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
    bedless: int
    """Those who need no bed, and so are given none."""
    steps: Steps = field(init=False)

    def __post_init__(self) -> None:
        awake = (self.exhausted | self.injured) & ~self.in_bed
        self.steps = ONLY_DONE
        if self.potions:
            self.steps += one_for_each("potion", self.injured)
        if self.cider:
            self.steps += one_for_each("cider", self.exhausted & awake)
        if self.beds:
            self.steps += one_for_each("bed", awake & ~self.bedless)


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
        night.bedless,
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

    def reopen(self, s: State) -> None:
        s.later(ask_rest, self.seat)

    def usual(self) -> Steps:
        """The beds of a plain `done`: the exhausted first, then the injured, by arrival."""
        dusk = self.dusk
        exhausted, injured = dusk.exhausted & ~dusk.bedless, dusk.injured & ~dusk.bedless
        return (one_for_each("bed", exhausted) + one_for_each("bed", injured))[: self.beds]

    def answer(self, s: State, draft: Steps) -> None:
        p = s.players[self.seat]
        dawn = dusk = self.dusk
        for care in draft[:-1] or self.usual():
            dawn = _after(dawn, care)
        if dusk.bedless:
            for care in one_for_each("bed", dusk.bedless & (dawn.exhausted | dawn.injured)):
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
def _rest(
    seat: int, exhausted: int, injured: int, potions: int, cider: int, beds: int, bedless: int
) -> Rest:
    return Rest(seat, beds, _night(exhausted, injured, 0, potions, cider, beds, bedless))


def ask_rest(s: State, seat: int) -> None:
    """Ask a player about their rest, if there is anything to decide."""
    p = s.players[seat]
    exhausted, injured, bedless = p.exhausted, p.injured, 0
    if not (exhausted or injured) or p.lost:
        return
    if p.face_down:
        village.show_yielding(s, p, "beds")
    if p.tableau.provisos:
        may_rest = ~bans.binding(s, p, "rest", exhausted | injured)
        exhausted, injured = exhausted & may_rest, injured & may_rest
        bedless = bans.binding(s, p, "no bed", exhausted | injured)
    potions = p.have["potion"] if injured else 0
    rest = _rest(seat, exhausted, injured, potions, p.have["cider"], village.beds(s, p), bedless)
    if len(steps := rest.dusk.steps) > 1:
        s.question, s.steps = rest, steps
    elif bedless:
        rest.answer(s, ONLY_DONE)
