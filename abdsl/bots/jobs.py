"""The main actions that are open to a player, each with its worth."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from abdsl.bots.free_actions import USE, party_for, usable
from abdsl.bots.valuation.item_values import EARNINGS, TIE_BREAK
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.village_values import Ware
from abdsl.engine.rules import bans, menus, village
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import on_card
from abdsl.engine.state.steps import Step, Steps, places, step

BUILD, TRAIN, REFRESH = map(Step, ("build", "train", "refresh"))


class Job(NamedTuple):
    """A main action, its worth, and the set of villagers that it takes."""

    worth: float
    move: Steps
    workers: int
    price: int = 0
    piece: Piece | None = None
    needs_cave: bool = False
    """Whether it is an outpost for which a cave must be won first."""


NO_JOB = Job(0.0, (), 0)
_WORTH = itemgetter(0)


def send(place: int) -> Step:
    """The step that sends a villager."""
    return step("send", "", place)


class Jobs:
    """The purchases, crops and cards' actions that a player's ready villagers could take."""

    def __init__(self, v: PositionValues) -> None:
        self.v, self.s, self.p = v, v.s, v.p
        p = v.p
        self.ready = [place for place in v.summary.strongest if p.ready >> place & 1]
        """From the strongest to the weakest."""
        self.bargains: list[tuple[float, Ware]] = []
        """The buildings that can be paid for now, with their worth after that, the best first."""
        self.builders = self.able("build") & p.tableau.builders
        self.builds = self._builds() if self.builders else []
        """The best that can be paid for now, then any better that the round may yet pay for."""
        self.trains = self._trains() if TRAIN in v.s.steps else []
        self.crops = v.crops(self.able("harvest").bit_count()) if p.stock else []
        self.actions = self._actions() if p.tableau.actions else []

    def able(self, action: str) -> int:
        """The set of ready villagers who may be sent to an action."""
        return bans.able(self.s, self.p, action) if self.p.tableau.provisos else self.p.ready

    def fittest(self, action: str, among: Sequence[int]) -> int:
        """Who gains most from an action, and is missed least elsewhere."""
        v, tableau = self.v, self.p.tableau
        if len(among) == 1:
            return among[0]
        skilled = tableau.builders if action == "train" else 0
        if not (v.summary.has_own_triggers or tableau.discounts or skilled):
            return among[-1]
        buying = action in ("build", "train")
        return max(
            reversed(among),
            key=lambda place: (
                v.bonus(action, place)
                + (buying and bool(tableau.pieces[place].discounts))
                - v.summary.strength[place] * v.weights.lantern / 2
                - (skilled >> place & 1)
            ),
        )

    def _worker(self, verb: str, skilled: int) -> tuple[int, float]:
        """Who would buy, and what is to be said for that whatever the card."""
        v = self.v
        able = places(skilled)
        if len(able) > 1:
            able = tuple([place for place in self.ready if skilled >> place & 1])
        worker = self.fittest(verb, able)
        liking = v.bonus(verb) + (v.bonus(verb, worker) if v.summary.has_own_triggers else 0)
        if len(self.ready) > 2:  # the others are reckoned to have the strongest among them
            liking -= (
                v.summary.strength[worker] - v.summary.strength[self.ready[-1]]
            ) * v.weights.missed
        return worker, liking + (getattr(v.weights, verb) if v.left else 0)

    def purchase(self, verb: Step, worth: float, ware: Ware, worker: int) -> Job:
        """The job of buying a card."""
        _, price, piece, slot = ware
        move = (verb, step("card", piece.key, slot), send(worker))
        return Job(
            worth, move, 1 << worker, price, piece, piece.needs_cave and not self.p.empty_caves
        )

    def _builds(self) -> list[Job]:
        v, p = self.v, self.p
        self.builder, self._liking = worker, liking = self._worker("build", self.builders)
        coins, others = p.have["coin"], len(self.ready) - 1
        if not v.left:
            return self._last_builds(coins + (EARNINGS if others > 1 else others))
        can_dig, purse = others >= self.s.rules.party_minimum, v.prices.purse
        slope = v.slopes["coin"].down if "coin" in v.slopes else 0
        liking, purses = liking - purse(coins), v.prices.purses
        hoped: list[tuple[float, Ware]] = []
        for ware in v.wares("build", worker, coins + (others > 0)):
            worth, price, piece, _ = ware
            left = coins - price
            worth += (purses[left] if 0 <= left < len(purses) else purse(left)) + liking
            worth -= price * slope
            if worth <= 0 and left < 0:
                continue
            if piece.needs_cave and not p.empty_caves:
                if can_dig and price <= coins:
                    hoped.append((worth, ware))
            else:
                (self.bargains if price <= coins else hoped).append((worth, ware))
        self.bargains.sort(key=_WORTH, reverse=True)
        best = self.bargains[:1] if self.bargains and self.bargains[0][0] > 0 else []
        least = best[0][0] if best else 0
        for worth, ware in sorted([x for x in hoped if x[0] > least], key=lambda each: each[1][1]):
            if not best or worth > best[-1][0]:
                best.append((worth, ware))
        return [self.purchase(BUILD, worth, ware, worker) for worth, ware in best]

    def _last_builds(self, reach: int) -> list[Job]:
        """Coins that are left at the end are lost, so only what they buy counts."""
        v, p, coins = self.v, self.p, self.p.have["coin"]
        baskets, jobs, last = v.baskets(), [], None
        slope = v.slopes["coin"].down if "coin" in v.slopes else 0
        second = [at for at in places(self.builders) if at != self.builder]
        for budget in range(coins, reach + 1):
            basket = baskets[min(budget, len(baskets) - 1)]
            if basket is not last and basket.wares:
                last, first = basket, max(basket.wares, key=lambda ware: bool(ware[2].stock))
                worth = basket.worth + self._liking - basket.price * (TIE_BREAK + slope)
                job = self.purchase(BUILD, worth, first, self.builder)._replace(price=basket.price)
                if len(basket.wares) > 1:
                    worth += v.worker * v.weights.rest
                    job = job._replace(worth=worth, workers=job.workers | 1 << second[0])
                jobs.append(job)
        wares = v.wares("build", self.builder, coins)
        self.bargains = [
            (x[0] + self._liking, x) for x in wares if p.empty_caves or not x[2].needs_cave
        ]
        if self.bargains and (not jobs or jobs[0].needs_cave):
            jobs.insert(0, self.purchase(BUILD, *self.bargains[0], self.builder))
        return jobs

    def _trains(self) -> list[Job]:
        v, coins = self.v, self.p.have["coin"]
        if not (v.left or v.prized or v.summary.triggers):
            return []
        worker, liking = self._worker("train", self.able("train") & self.p.tableau.trainers)
        best: tuple[float, Ware] | None = None
        for ware in v.wares("train", worker, coins):
            worth = (
                ware[0] + liking + (v.gain("coin", -ware[1]) if v.left else -TIE_BREAK * ware[1])
            )
            if best is None or worth > best[0]:
                best = worth, ware
        return [self.purchase(TRAIN, *best, worker)] if best else []

    def urgency(self, build: Job) -> float:
        """Above 1 if a building should be bought before anything else is done."""
        v, piece = self.v, build.piece
        if any(piece.role == "lasting" and piece.discounts for piece in self.p.tableau.pieces[-2:]):
            return 2.0  # the discount may not last
        if piece is not None and piece.stock and (piece.renewing or not v.left):
            return 1.2  # its goods can be harvested in this round
        price = piece.cost if piece else 0
        for rival in self.s.players.values():
            can_build = rival.ready & rival.tableau.builders and rival.have["coin"] >= price
            if can_build and rival is not self.p and not rival.passed and self.bargains:
                others = (worth for worth, ware in self.bargains if ware[2] is not piece)
                return (self.bargains[0][0] - max(next(others, 0), v.worker)) / v.weights.hurry
        return 0.0

    def refresh(self, instead: float) -> Steps | None:
        """The refresh that pays, if any. The builder's work is worth `instead` somewhere else."""
        v, s, p = self.v, self.s, self.p
        if REFRESH not in s.steps:
            return None
        cost = village.price(s, p, s.rules.refresh_cost, None)
        coins, bargains = p.have["coin"] - cost, self.bargains
        now = max(bargains[0][0], instead) if bargains else instead
        best, chosen = now + v.weights.refresh, None
        for row in ("houses", "outposts") if p.empty_caves else ("houses",):
            if not s.rows[row] or not s.decks[row]:
                continue
            # What is on offer elsewhere will still be there, if it can still be paid for.
            kept = (worth for worth, ware in bargains if ware[2].row != row and ware[1] <= coins)
            fallback = max(next(kept, 0), instead)
            hopes = v.round.deals[row, coins, v.spare_beds, v.summary.hammers, len(p.track)]
            worth = sum([max(hope + self._liking, fallback) for hope in hopes]) / len(hopes)
            worth += v.gain("coin", -cost) if v.left else -TIE_BREAK * cost
            if worth > best:
                best, chosen = worth, (REFRESH, step("row", row))
        return chosen

    def _actions(self) -> list[Job]:
        """The actions of cards that send villagers, each with a few sizes of party."""
        v, p, jobs = self.v, self.p, []
        for chosen in usable(v):
            action = menus.action_of(p, chosen)
            if (sends := action.node.sends) is None:
                continue
            # The strong go where there may be a test, which is where several are sent.
            order = self.ready
            if sends.count == 1:
                order = [self.fittest(action.key, order), *reversed(order)]
            sizes = range(
                sends.count, sends.count + (2 if sends.or_more and sends.count > 1 else 1)
            )
            for move in dict.fromkeys(
                party_for(self.s, (USE, chosen), order, size) for size in sizes
            ):
                party = sum(1 << sent.number for sent in move[2:-1])
                worth = v.sending(party, on_card(p.seat, chosen.number)).offer(action.node)
                for verb in filter(None, (action.key, action.node.counts_as)):
                    worth += v.bonus(verb) + sum([v.bonus(verb, at) for at in places(party)])
                jobs.append(Job(worth, move, party))
        return sorted(jobs, key=lambda job: -job.worth)
