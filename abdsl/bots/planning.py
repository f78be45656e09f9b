"""Choosing a main action: share out the ready villagers, then do the most pressing job first."""

from typing import NamedTuple

from abdsl.bots.free_actions import USE, usable
from abdsl.bots.valuation.position_values import TIE_BREAK, PositionValues
from abdsl.engine.decisions import menus
from abdsl.engine.rules import market, village
from abdsl.engine.state.pieces import HAMMERS, QUILLS
from abdsl.engine.state.position import CAVES, Context, on_card
from abdsl.engine.state.steps import DONE, PASS, Step, Steps, step

EXPLORE, LABOR, HARVEST, REFRESH = map(Step, ("explore", "labor", "harvest", "refresh"))

_PARTY_SIZES = 3
_EARNINGS = 3
"""The coins that the rest of a round may bring."""


class Job(NamedTuple):
    """A main action, its worth, and the set of villagers that it takes."""

    worth: float
    move: Steps
    workers: int
    price: int = 0
    short: int = 0
    """For a purchase, the coins that are missing. A missing cave counts as `_EARNINGS`."""


_NO_JOB = Job(0.0, (), 0)


def _send(place: int) -> Step:
    return step("send", "", place)


class Planner:
    """The jobs that are open to a player on their turn."""

    def __init__(self, v: PositionValues) -> None:
        self.v, self.s, self.p = v, v.s, v.p
        self.ready = [place for place in v.summary.strongest if v.p.ready >> place & 1]
        """From the strongest to the weakest."""
        self.builds = self._purchases("build", HAMMERS)
        self.trains = self._purchases("train", QUILLS)
        self.crops = v.track.crops(len(self.ready)) if v.p.stock else []
        self.actions = self._actions() if v.p.tableau.actions else []
        self._explorations: dict[tuple[int, ...], float] = {}

    def _fittest(self, action: str, among: list[int]) -> int:
        """Who gains most from an action, and is missed least below ground."""
        v = self.v
        if len(among) == 1 or not (v.summary.triggers or self.p.tableau.discounts):
            return among[-1]
        pieces, buying = self.p.tableau.pieces, action in ("build", "train")
        return max(
            reversed(among),
            key=lambda place: (
                v.bonus(action, place)
                + (buying and bool(pieces[place].discounts))
                - v.summary.strength[place] * v.weights.lantern / 2
            ),
        )

    def _purchases(self, verb: str, skill: str) -> list[Job]:
        """Cards that are within reach, the best bargain first."""
        v, s, p = self.v, self.s, self.p
        skilled = p.tableau.having.get(skill, 0) & p.ready
        if not skilled:
            return []
        worker = self._fittest(verb, [place for place in self.ready if skilled >> place & 1])
        coins, others, jobs = p.have["coin"], len(self.ready) - 1, []
        reach = coins + (_EARNINGS if others > 1 else others) * (verb == "build")
        liking = v.bonus(verb) + v.bonus(verb, worker) + getattr(v.weights, verb) * bool(v.left)
        # Coins that the last builder of the game leaves unspent are lost.
        last = not v.left and (verb == "build") == bool(p.ready & p.tableau.builders)
        refund = v.coin - TIE_BREAK if last and skilled.bit_count() == 1 else 0
        first, send, discounts = step(verb), _send(worker), p.tableau.discounts
        p.ready, p.sent = p.ready ^ 1 << worker, 1 << worker
        offers = [
            (piece, slot, village.price(s, p, cost, piece) if discounts else cost)
            for piece, slot, cost in market.on_offer(s, verb)
        ]
        p.ready, p.sent = p.ready | 1 << worker, 0
        for piece, slot, price in offers:
            no_cave = piece.needs_cave and not p.empty_caves
            if price > reach or (no_cave and others < s.rules.party_minimum):
                continue
            worth = v.bargain(piece, price) + refund * price + liking
            short = _EARNINGS if no_cave else max(price - coins, 0)
            move = (first, step("card", piece.key, slot), send)
            jobs.append(Job(worth, move, 1 << worker, price, short))
        jobs.sort(key=lambda job: -job.worth)
        return jobs

    def _actions(self) -> list[Job]:
        """The actions of cards that send villagers, each with a few sizes of party."""
        v, p, jobs = self.v, self.p, []
        for chosen in usable(v):
            action = menus.action_of(p, chosen)
            if (sends := action.node.sends) is None:
                continue
            # The strong go where there may be a test, which is where several are sent.
            order = self.ready if sends.count > 1 else [self._fittest(action.key, self.ready)]
            sizes = range(
                sends.count, sends.count + (2 if sends.or_more and sends.count > 1 else 1)
            )
            for move in dict.fromkeys(self._party((USE, chosen), order, size) for size in sizes):
                party = sum(1 << sent.number for sent in move[2:-1])
                v.context = on_card(p.seat, chosen.number)
                v.send(party)
                p.ready, p.sent = p.ready ^ party, party
                worth = v.offer(action.node)
                p.ready, p.sent = p.ready | party, 0
                worth += v.bonus(action.key) + sum(
                    v.bonus(action.key, x.number) for x in move[2:-1]
                )
                jobs.append(Job(worth, move, party))
        v.context, v.party = Context(p.seat), v.typical.party
        return sorted(jobs, key=lambda job: -job.worth)

    def _party(self, draft: Steps, order: list[int], size: int) -> Steps:
        """A whole move that sends `size` villagers, or as near as is legal, in that order."""
        question = self.s.question
        assert question is not None
        while steps := question.steps(self.s, draft):
            wanted = (_send(place) for place in (*order, *reversed(self.ready)))
            more = next((each for each in wanted if each in steps), DONE)
            draft += (DONE if DONE in steps and len(draft) - 2 >= size else more,)
        return draft

    def exploration(self, party: tuple[int, ...]) -> float:
        """The worth of exploring the top cave."""
        worth = self._explorations.get(party)
        if worth is None:
            v = self.v
            worth = v.exploration(
                CAVES, len(party), sum(map(v.summary.strength.__getitem__, party))
            )
            if v.summary.triggers:
                worth += sum([v.bonus("explore", place) for place in party])
            self._explorations[party] = worth
        return worth

    def expeditions(self, free: list[int]) -> list[tuple[float, tuple[int, ...], Steps]]:
        """What several `free` villagers could do together. An exploration has no move yet."""
        found: list[tuple[float, tuple[int, ...], Steps]] = []
        if self.s.caves[CAVES]:
            least = max(self.s.rules.party_minimum, 1)
            for size in range(least, min(least + _PARTY_SIZES, len(free) + 1)):
                found.append((self.exploration(party := tuple(free[:size])), party, ()))
        for job in self.actions:
            if 1 < (size := job.workers.bit_count()) <= len(free):
                found.append((job.worth, tuple(free[:size]), job.move))
        return found

    def chores(self) -> list[tuple[float, str]]:
        """What single villagers can do, the best first. There is one for everyone who is ready."""
        v, s = self.v, self.s
        wage = s.rules.labor_coins * v.coin
        extra = v.bonus("labor") + (0 if s.labored else s.board_cider * v.price("cider"))
        if v.summary.triggers:
            extra += max([v.bonus("labor", place) for place in self.ready])
        chores = [(wage + extra, "labor")] + [(wage, "labor")] * (len(self.ready) - 1)
        if self.crops:
            liking = v.bonus("harvest") + v.weights.harvest
            chores += [(worth + liking, "harvest") for worth, _, _ in self.crops]
        chores += [(job.worth, "use") for job in self.actions if job.workers.bit_count() == 1]
        return sorted(chores, reverse=True)

    def explore(self, party: tuple[int, ...]) -> Steps:
        """The move that sends a party to explore."""
        return (EXPLORE, *map(_send, party), DONE)

    def chore(self, kind: str, free: list[int], hands: int = 1) -> Steps:
        """The move for a chore, done by some of the `free` villagers."""
        if kind == "use":
            return next(job.move for job in self.actions if job.workers.bit_count() == 1)
        first = self._fittest(kind, free)
        if kind == "harvest":
            _, place, good = self.crops[0]
            return (HARVEST, step("take", good, place), _send(first), DONE)
        others = [place for place in reversed(free) if place != first][: hands - 1]
        return (LABOR, _send(first), *map(_send, others), DONE)

    def best(self) -> Steps:
        """The first move of the best way to share out the villagers."""
        v, p, weights = self.v, self.p, self.v.weights
        now = next((job for job in self.builds if not job.short), _NO_JOB)
        if (row := self._row_to_refresh(now)) is not None:
            return (REFRESH, step("row", row))
        builds = [_NO_JOB, now] if now.worth > 0 else [_NO_JOB]
        if self.builds and (soon := self.builds[0]).short and soon.worth > 0:
            builds.append(
                soon._replace(
                    worth=max(now.worth, 0) * (1 - weights.hope) + soon.worth * weights.hope
                )
            )
        trains = (
            [_NO_JOB, self.trains[0]] if self.trains and self.trains[0].worth > 0 else [_NO_JOB]
        )
        chores = self.chores()
        # Whoever finds no bed tonight cannot work tomorrow, and might as well be kept for then.
        beds = v.spare_beds + len(self.ready) + p.have["cider"]
        sleepless = weights.rest * v.typical.next_worker
        best: tuple[float, Job, Job, list[int], tuple[int, ...], Steps, int] | None = None
        for build in builds:
            for train in trains:
                busy = build.workers | train.workers
                if build.workers & train.workers:
                    continue
                free = [place for place in self.ready if not busy >> place & 1]
                short = build.short
                if train.workers and build.workers:
                    short = max(short, build.price + train.price - p.have["coin"])
                for worth, party, move in ((0.0, (), ()), *self.expeditions(free)):
                    hands = len(free) - len(party)
                    if short > (_EARNINGS if party else min(hands, _EARNINGS - 1)):
                        continue
                    working = len(self.ready) - hands + bool(train.workers)
                    worth += build.worth + train.worth - sleepless * max(working - max(beds, 0), 0)
                    done = 0
                    for chore, _ in chores[:hands]:
                        gain = chore - sleepless if working + done >= beds else chore
                        if gain <= 0 and (party or done >= short):
                            break
                        worth, done = worth + gain, done + 1
                    if best is None or worth > best[0]:
                        best = (worth, build, train, free, party, move, done)
        assert best is not None
        _, build, train, free, party, move, done = best
        kinds = [kind for _, kind in chores[:done]]
        return self._first(build, train, free[len(party) :], party, move, kinds)

    def _first(
        self,
        build: Job,
        train: Job,
        rest: list[int],
        party: tuple[int, ...],
        move: Steps,
        chores: list[str],
    ) -> Steps:
        """What rivals could take away comes first, then what may pay for a better building."""
        v, s = self.v, self.s
        urgency = build.worth / v.weights.hurry if v.left and not build.short else 0
        if "labor" in chores and s.board_cider and not s.labored and v.left and urgency < 1.5:
            return self.chore("labor", rest)
        if urgency > 1:
            return build.move
        if train.move:
            return train.move
        if party:
            return move or self.explore(party)
        if build.short and rest:
            return self.chore("labor", rest, build.short)
        if build.move and v.left:
            return build.move
        if chores:
            return self.chore(chores[0], rest, len(chores) if {*chores} == {"labor"} else 1)
        return build.move or (PASS,)

    def _row_to_refresh(self, now: Job) -> str | None:
        v, s, p = self.v, self.s, self.p
        if REFRESH not in s.steps or not v.left or not p.ready & p.tableau.builders:
            return None
        best = self.builds[0].worth if self.builds else now.worth
        if best >= v.weights.refresh or p.have["coin"] < 2 * _EARNINGS + s.rules.refresh_cost:
            return None
        row = "outposts" if p.empty_caves else "houses"
        return row if s.rows[row] and s.rules.refresh_cost <= 1 else None
