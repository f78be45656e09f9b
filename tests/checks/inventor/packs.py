"""Whole packs, in which most of what is written also comes into play."""

from .effects import EFFECTS, PARAGRAPHS, TALES, Effects, indented
from .terms import GOODS

PRELUDE = """\
good honey "Honey":
  tags sweet
  limit 4
resource ghost "Ghost": can be offered
lasting resource fame "Fame": hidden
shared resource flood "Flood"
lasting flag rang "You rang"
deck lake "Lake"
rule staples "Staples":
  at setup: draw 2 from hand and keep 1
  at round start once for everyone: reveal from omens
  action act0 "Act" sends 1 villager: explore lake
  action act1 "Act" sends 1 villager: claim 1 from jobs
"""
RULES = [
    "",
    "rounds: 3",
    "rounds: 4, starting_coins: 20, party_minimum: 1",
    "rounds: 3, row_size: 1, key_houses: 0, training_costs: [0], minimum_price: 0",
    "rounds: 3, row_size: 0, training_costs: [], track_points: [], track_income: []",
    "rounds: 3, track_points: [2], track_income: [0], reputation_points: {0: 1}, lanterns: {}",
    "rounds: 4, players: [1], extra_coins: {1: [9]}, reputation_awards: {1: []}",
    "rounds: 2, players: [6], extra_coins: {6: [0, 1, 2, 3, 4, 5]}, reputation_awards: {6: [1]}",
]
_OTHER_SIDES = {"house": "shed", "outpost": "hut", "villager": "owl", "card": "relic"}


class Inventor(Effects):
    def properties(self, kind):
        sort, is_special = kind.rpartition(" ")[2], kind.startswith("special")
        needs = self.one("1 outpost", "card0", lambda: self.condition(set()))
        yield from (f"copies {self.rng.randint(1, 4)}", self.maybe(0.4, "tags old"))
        yield self.maybe(0 if is_special else 0.3, f"other side {_OTHER_SIDES[sort]}")
        yield self.maybe(0 if is_special or "starting" in kind else 0.2, f"needs {needs}")
        if sort == "villager":
            yield self.one("", "skills hammer", "skills quill", "skills hammer, quill")
            yield self.maybe(0.4, "lanterns 1 on 2+, 3 on 5+")
            return
        in_goods = self.one(" coins, 1 fish", " coins, 1 cider, 1 ghost")
        yield f"cost {self.rng.randrange(4)}{self.maybe(0.2, in_goods)}"
        if sort != "card":
            stock = f"stock {self.one(0, 1, 2)} {self.one(*GOODS)}{self.maybe(0.4, ' renewing')}"
            yield from (self.maybe(0.6, stock), "beds 1")

    def declaration(self, kind, id, deck=""):
        sort = kind.rpartition(" ")[2]
        has = {"this", "building" if sort in ("house", "outpost") else sort}
        has |= {"common"} if kind == "rule" or deck == "omens" else set()
        lines = [f"in {deck}" * bool(deck), *(self.properties(kind) if kind != "rule" else ())]
        lines += [line for each in self.some(2, lambda: self.ability(has)) for line in each]
        return indented(f'{kind} {id} "{id.title()}"', lines)

    def decks(self):
        yield f'deck omens "Omens"{self.maybe(0.5, ": top card showing")}'
        yield f'deck hand "Hand"{self.maybe(0.7, ": secret")}'
        yield f'deck jobs "Jobs": row {self.one(1, 2, "all")}'

    def cards(self):
        kinds = ["house", "star house", "key house", "outpost", "villager"]
        kinds += ["rule", "starting house", "starting villager"] * 2
        cards = [(f"special {sort}", id) for sort, id in _OTHER_SIDES.items()]
        cards += [("house", "card0"), *((self.one(*kinds), f"card{k}") for k in range(1, 6))]
        cards += [("card", "omen0", "omens"), ("card", "job0", "jobs")]
        cards += [("card", f"trick{k}", "hand") for k in range(2)]
        return [line for card in cards for line in self.declaration(*card)]

    def book(self):
        for k in range(EFFECTS):
            yield from self.block(f"effect effect{k}(size)", {"size", "told", f"effect{k}"}, 2)
        for k in range(PARAGRAPHS):
            yield from self.block(f"paragraph p{k}", {"story", "party", "told"}, 2)
            yield "  explore 3: nothing"
        for k in range(TALES):
            yield from self.block(f"paragraph tale{k}", {"told"}, 2)
        caves = [("cave cave0", ""), ('cave cave1 "Reef"', "in lake"), ("special cave crypt", "")]
        for heading, deck in caves:
            faces = [f"{face}: p{self.rng.randrange(PARAGRAPHS)}" for face in range(1, 7)]
            yield from indented(heading, [f"copies {self.one(1, 8)}", deck, *faces])

    def pack(self):
        goal = self.maybe(0.2, lambda: f'goal "Goal": score > 5 or {self.condition(set())}')
        lines = [*self.decks(), *self.cards(), *self.book(), goal]
        return PRELUDE + "".join(f"{line}\n" for line in lines if line)
