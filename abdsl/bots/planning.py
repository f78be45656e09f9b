"""Choosing a main action: share out the ready villagers, then do the most pressing job first."""

from itertools import accumulate
from typing import NamedTuple

from abdsl.bots.jobs import NO_JOB, Job, Jobs, send
from abdsl.bots.valuation.item_values import EARNINGS, TIE_BREAK
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.typical_values import LARGEST_PARTY
from abdsl.bots.valuation.village_values import NO_SLOPE
from abdsl.engine.rules import bans
from abdsl.engine.state.position import CAVES
from abdsl.engine.state.steps import DONE, PASS, Step, Steps, places, step

EXPLORE, LABOR, HARVEST = map(Step, ("explore", "labor", "harvest"))

_SECOND_COIN = 0.75
"""The chance that an exploration which brings a missing coin brings the next one too."""


class Plan(NamedTuple):
    """A way to share out the ready villagers."""

    worth: float
    build: Job
    train: Job
    explorers: int
    """How many go on expeditions. The rest do chores."""
    earners: int
    """How many of those must labor, to pay for the building."""


class Planner(Jobs):
    """The best use of all the villagers who are ready."""

    def __init__(self, v: PositionValues) -> None:
        super().__init__(v)
        self.chores = self._chores()
        """What single villagers can do, the best first. There is one for everyone."""
        self._done = [0.0, *accumulate([worth for worth, _ in self.chores])]
        self.expeditions = self._expeditions()
        """By how many go in all: their worth, the size of the first party, and any card's move."""
        self._outings = [(size, worth) for size, (worth, _, _) in self.expeditions.items()]

    def _chores(self) -> list[tuple[float, str]]:
        v, s, p, hands = self.v, self.s, self.p, len(self.ready)
        self.wage = bans.wage(s, p)
        wage, laborers = v.gain("coin", self.wage), self.able("labor").bit_count()
        if not v.left and self.builders:  # the plan counts what they pay for
            wage = self.wage * (TIE_BREAK + v.slopes.get("coin", NO_SLOPE).up)
        first = v.bonus("labor")
        if s.board_cider and not s.labored:
            first += v.gain("cider", s.board_cider)
        if v.summary.has_own_triggers:
            first += max([v.bonus("labor", place) for place in self.ready])
        chores = ([(wage + first, "labor")] + [(wage, "labor")] * (laborers - 1))[:laborers]
        self.laborers = laborers
        if self.crops:
            liking = v.bonus("harvest") + v.weights.harvest
            chores += [(worth + liking, "harvest") for worth, _, _ in self.crops if worth > 0]
        if self.actions:
            chores += [(job.worth, "use") for job in self.actions if job.workers.bit_count() == 1]
        # Whoever finds no bed tonight cannot work tomorrow, and might as well be kept for then.
        self.bedless = -v.spare_beds - p.have["cider"]
        if self.bedless > 0 and v.left:
            chores += [(v.weights.rest * v.prices.next_worker, "pass")] * min(self.bedless, hands)
        if laborers < hands or min(wage, wage + first) < 0:
            chores += [(0.0, "pass")] * hands
        chores.sort(reverse=True)
        return chores

    def _expeditions(self) -> dict[int, tuple[float, int, Steps]]:
        v, s, hands = self.v, self.s, len(self.ready)
        firsts: dict[int, tuple[float, int, Steps]] = {}
        least, caves = max(bans.smallest_party(s, self.p), 1), s.caves[CAVES]
        if EXPLORE in s.steps:
            strength, typical, finds = v.summary.strength, v.round.typical, v.finds()
            able = self.able("explore")
            hands = able.bit_count()
            lanterns = [0.0, *accumulate([strength[at] for at in self.ready if able >> at & 1])]
            worths, sizes = typical.caves[caves[0]], range(least, max(LARGEST_PARTY, least) + 1)
            for size in sizes[: hands - least + 1]:
                worth = v.exploration(worths, lanterns[size]) + finds
                if v.summary.has_own_triggers:
                    worth += sum([v.bonus("explore", place) for place in self.ready[:size]])
                firsts[size] = (worth, size, ())
        else:
            least = hands + 1
        for job in self.actions:
            size = job.workers.bit_count()
            if size > 1 and (size not in firsts or job.worth > firsts[size][0]):
                firsts[size] = (job.worth, size, job.move)
        if hands < 2 * least:
            return firsts
        # Those who are left over go to caves that nobody has seen yet.
        found, usual = dict(firsts), typical.usual_cave()
        for gone in range(least, hands - least + 1):
            for size in sizes[: min(hands - gone - least + 1, 2)] if gone in found else ():
                more = v.exploration(usual, lanterns[gone + size] - lanterns[gone]) + finds
                worth = found[gone][0] + more * v.weights.later_caves
                if gone + size not in found or worth > found[gone + size][0]:
                    found[gone + size] = (worth, *found[gone][1:])
        return found

    def others(self, hands: int, earners: int = 0, must_go: bool = False) -> tuple[float, int]:
        """The most that so many villagers can do, and how many of them then go on expeditions."""
        done = self._done
        if earners:
            wages = [worth for worth, kind in self.chores if kind == "labor"]
            rest = [worth for worth, kind in self.chores if kind != "labor"] + wages[earners:]
            done = list(accumulate(sorted(rest, reverse=True), initial=sum(wages[:earners])))
            hands -= earners
        best, explorers = -1e9 if must_go else done[hands], 0
        for size, worth in self._outings:
            if size <= hands and worth + done[hands - size] > best:
                best, explorers = worth + done[hands - size], size
        return best, explorers

    def plan(self) -> Plan:
        """The best way to share out the villagers."""
        v, hands, coins = self.v, len(self.ready), self.p.have["coin"]
        worth, explorers = self.others(hands)
        best = Plan(worth, NO_JOB, NO_JOB, explorers, 0)
        train, now = self.trains[0] if self.trains else NO_JOB, 0.0
        if train.worth > 0:
            if self.bedless >= 0 and v.left:
                train = train._replace(worth=train.worth - v.weights.bedless * v.prices.next_worker)
            worth, explorers = self.others(hands - 1)
            if train.worth + worth > best.worth:
                best = Plan(train.worth + worth, NO_JOB, train, explorers, 0)
        for build in self.builds:
            with_train = train.worth > 0 and not build.workers & train.workers
            for trainee in (NO_JOB, train) if with_train else (NO_JOB,):
                free = hands - (build.workers | trainee.workers).bit_count()
                worth, price = build.worth + trainee.worth, build.price + trainee.price
                if trainee.price and v.left:  # together they dig deeper into the purse
                    worth += v.gain("coin", -price) - v.gain("coin", -build.price)
                    worth -= v.gain("coin", -trainee.price)
                short = price - coins
                if short <= 0 and not build.needs_cave:
                    more, explorers = self.others(free)
                    now = max(now, build.worth)
                    if worth + more > best.worth:
                        best = Plan(worth + more, build, trainee, explorers, 0)
                    continue
                if short > EARNINGS:
                    continue
                earners = -(-short // self.wage) if self.wage else 0
                if 0 < earners <= min(free, self.laborers) and not build.needs_cave:
                    more, explorers = self.others(free, earners)
                    if worth + more > best.worth:
                        best = Plan(worth + more, build, trainee, explorers, earners)
                if not self._outings:
                    continue
                hope = v.weights.hope * _SECOND_COIN ** (short - 1) if short > 0 else _SECOND_COIN
                more, explorers = self.others(free, must_go=True)
                worth -= (1 - hope) * (build.worth - max(now, self.chores[free][0]))
                if worth + more > best.worth:
                    best = Plan(worth + more, build, trainee, explorers, 0)
        return best

    def best(self) -> Steps:
        """The first move of the best plan, or a refresh before the last builder is sent."""
        plan = self.plan()
        move = self._first(plan)
        if builders := self.builders:
            going = sum([1 << each.number for each in move if each.verb == "send"])
            if move is plan.build.move or move[0] is PASS or not builders & ~going:
                hands = len(self.ready)
                instead = self.others(hands)[0] - self.others(hands - 1)[0]
                return self.refresh(instead) or move
        return move

    def _first(self, plan: Plan) -> Steps:
        """What rivals could take away comes first, then what may pay for a better building."""
        v, s = self.v, self.s
        _, build, train, explorers, earners = plan
        busy = build.workers | train.workers
        free = [place for place in self.ready if not busy >> place & 1] if busy else self.ready
        if self.p.tableau.provisos:
            able = self.able("explore")
            free = sorted(free, key=lambda place: not able >> place & 1)
        idle = free[explorers:]
        chores = [kind for _, kind in self.chores[: len(idle) - earners] if kind != "pass"]
        can_build = build.move and build.price <= self.p.have["coin"] and not build.needs_cave
        urgency = self.urgency(build) if can_build else 0
        is_cider_there = s.board_cider and not s.labored and v.left
        if is_cider_there and (earners or "labor" in chores) and urgency < 1.5:
            return self.chore("labor", idle, earners + chores.count("labor"))
        if urgency > 1:
            return build.move
        if train.move and (v.left or not explorers):
            return train.move
        if explorers:
            _, size, move = self.expeditions[explorers]
            return move or self.explore(free[:explorers], size)
        if earners:
            return self.chore("labor", idle, earners)
        if can_build and (v.left or "labor" not in chores):
            return build.move
        if chores:
            is_at_once = chores[0] == "harvest" or {*chores} == {"labor"}
            return self.chore(chores[0], idle, chores.count(chores[0]) if is_at_once else 1)
        return build.move if can_build else (PASS,)

    def explore(self, explorers: list[int], size: int) -> Steps:
        """The move that sends the first party of some explorers."""
        if len(explorers) > size > 1:  # the next party gets its share of the strong
            explorers = [*explorers[: size - 1], explorers[-1]]
        return (EXPLORE, *map(send, explorers[:size]), DONE)

    def chore(self, kind: str, free: list[int], hands: int = 1) -> Steps:
        """The move for a chore, done by some of the `free` villagers."""
        if kind == "use":
            return next(job.move for job in self.actions if job.workers.bit_count() == 1)
        if self.p.tableau.provisos:
            able = self.able(kind)
            free = [at for at in free if able >> at & 1] or list(places(able))
        first = self.fittest(kind, free)
        others = [place for place in reversed(free) if place != first][: hands - 1]
        if kind == "harvest":
            pairs = zip(self.crops, (first, *others), strict=False)
            steps = (x for (_, at, good), who in pairs for x in (step("take", good, at), send(who)))
            return (HARVEST, *steps, DONE)
        return (LABOR, send(first), *map(send, others), DONE)
