"""Random packs that use the whole language.

The inventor knows only roughly which line may stand where, and now and then ignores even that.
`pruned` then deletes what the validator refuses, so what is left lies right up against its limits.
"""

from support import report_of

GOODS = ["fish", "rope", "ore", "honey"]
COUNTERS = ["coins", "cider", "potions", "reputation", "points", "ghosts", "flood"]
BUILDINGS = ["buildings", "houses", "plain houses", "star houses", "key houses", "outposts"]
AREAS = ["ready", "exhausted", "injured", "sent"]
PARAGRAPHS, EFFECTS, ACTIONS = 5, 3, 3
PRELUDE = """\
good honey "Honey": tags sweet
resource ghost "Ghost"
shared resource flood "Flood"
deck lake "Lake"
flag rang "You rang"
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
# What each event lets its block speak of.
EVENTS = {
    "when built": "",
    "when recruited": "",
    "when you explore": "party",
    "after you roll": "party",
    "when sent": "party",
    "when sent to explore": "party",
    "when sent to labor": "",
    "when sent to act0": "",
    "before sent": "party cancel",
    "before sent to build": "party cancel",
    "before sent to act1": "party cancel",
    "when you build": "card",
    "when you build a house tagged old": "card",
    "when you train a villager": "card trained",
    "when you harvest": "good",
    "when you harvest a fish": "good",
    **{f"when you {deed}": "" for deed in ("succeed", "fail", "labor", "buy", "sell", "pass")},
    **{f"when you gain {it}": "" for it in ("coins", "a good", "a cave", "flood", "a lantern")},
    "when you use act0": "",
    "when a rival explores": "rival party",
    "when a rival builds": "rival card",
    "when a rival trains": "rival card trained",
    "when a rival harvests": "rival good",
    **{f"when a rival {it}": "rival" for it in ("labors", "passes", "gains coins", "uses act1")},
    **{f"at {step}": "" for step in ("setup", "round start", "round end", "game end")},
}


class Inventor:
    def __init__(self, rng):
        self.rng = rng

    def one(self, *options):
        """One of the options; any may be a function, called only if it is chosen."""
        chosen = self.rng.choice(options)
        return chosen() if callable(chosen) else chosen

    def maybe(self, chance, option):
        return self.one(option) if self.rng.random() < chance else ""

    def given(self, has, need, *options):
        return options if need in has or self.rng.random() < 0.02 else ()

    def some(self, most, make):
        return [make() for _ in range(self.rng.randint(1, most))]

    def villagers(self):
        narrowed = self.one(" with hammer", " with quill", " tagged old", " with ghost")
        return f"{self.maybe(0.3, self.one(*AREAS) + ' ')}villagers{self.maybe(0.3, narrowed)}"

    def buildings(self):
        return self.one(*BUILDINGS) + self.maybe(0.2, self.one(" tagged old", " with ghost"))

    def card(self, has):
        pronouns = (*self.given(has, "this", "this", "this"), *self.given(has, "card", "that"))
        return self.one("scout", "owl", "hut", "card0", *pronouns)

    def good(self, has):
        return self.one(*GOODS, "goods", "good tagged sweet", *self.given(has, "good", "that"))

    def item(self, has):
        party = self.given(has, "party", "lanterns", "rerolls")
        return self.one(*COUNTERS, "coins", *party, *[lambda: self.good(has)] * 4)

    def count(self, has):
        return self.one(
            *[lambda: self.item(has)] * 3,
            lambda: self.one("round", "players", "income", "beds", "caves", "empty caves"),
            lambda: self.one("spare ", "advanced ") + self.good(has),
            lambda: self.one("kinds of goods", "kinds of advanced goods"),
            lambda: f"points of slot {self.one(0, 1, 8, 30, '(round)')}",
            lambda: f"ghosts on {self.one(self.card(has), self.buildings)}",
            self.villagers,
            self.buildings,
            *self.given(has, "size", "size"),
        )

    def amount(self, has):
        return self.one(
            *("1", "1", "1", "1", "2", "2", "3", "a", "0"),
            lambda: f"({self.count(has)})",
            lambda: f"({self.count(has)} {self.one(*'+-*/')} {self.amount(has)})",
            lambda: f"{self.one('min', 'max')}(-{self.count(has)}, {self.amount(has)})",
        )

    def condition(self, has):
        comparator = self.one("==", "!=", "<", "<=", ">", ">=")
        who = ("scout", "owl", *self.given(has, "villager", "this"))
        return self.one(
            *[lambda: f"{self.count(has)} {comparator} {self.amount(has)}"] * 2,
            lambda: f"{self.one('any', 'no', 'most')} {self.count(has)}",
            lambda: f"not {self.condition(has)}",
            lambda: f"({self.condition(has)} {self.one('and', 'or')} {self.condition(has)})",
            lambda: self.one("owns hut", "owl is available", "remembers rang"),
            "anyone remembers rang",
            f"{self.one(*who, *self.given(has, 'trained', 'that'))} is {self.one(*AREAS)}",
        )

    def guard(self, has, chance=0.2):
        return self.maybe(chance, lambda: f" if {self.condition(has)}")

    def rate(self, has):
        return self.maybe(0.15, lambda: f" per {self.one('', '2 ', '0 ')}{self.count(has)}")

    def shares(self, has, *more):
        def quantity():
            return f"{self.amount(has)} {self.item(has)}{self.rate(has)}"

        options = [quantity] * 6 + [lambda: f"{quantity()} or {quantity()}", *more]
        return ", ".join(self.some(2, lambda: self.one(*options)))

    def price(self, has):
        return self.shares(has, "1 coin", "1 coin", "1 coin", lambda: f"all {self.item(has)}")

    def step(self, has):
        """An effect that opens no block."""
        any_cards = (
            f"{self.one(self.amount(has), 'all')} {self.one(self.buildings, self.villagers)}"
        )
        holder, free = self.one(self.card(has), any_cards), self.maybe(0.6, " for free")
        patient = self.one(
            f"{self.one(self.amount(has), 'all')} {self.villagers()}",
            self.one("scout", "owl", *self.given(has, "villager", "this", "this")),
            *self.given(has, "trained", "that"),
        )
        first_effect = next((k + 1 for k in range(EFFECTS) if f"effect{k}" in has), 0)
        return self.one(
            *[lambda: f"gain {self.shares(has, '1 cave', self.one('owl', 'hut', 'shed'))}"] * 5,
            lambda: f"lose {self.price(has)}",
            lambda: f"advance {self.one(self.amount(has), 'all')} {self.good(has)}",
            *[f"{self.one('injure', 'heal', 'exhaust', 'ready')} {patient}"] * 2,
            self.one("remember rang", "forget rang", "nothing", "> So it goes."),
            self.one(
                "refresh houses", "refresh outposts", self.maybe(0.2, "end the game") or "> ."
            ),
            f"build a {self.buildings()}{self.maybe(0.3, ' costing at most 2')}{free}",
            f"train {self.one('a', 'the cheapest')} {self.villagers()}{free}",
            lambda: f"harvest {self.one(self.amount(has), 'all')} {self.good(has)}",
            f"put {self.amount(has)} {self.one('ghosts', 'ghosts', 'flood')} on {holder}",
            f"take {self.one('1', '2', 'all')} {self.one('ghosts', 'flood')} from {holder}",
            *[f"do effect{k}({self.amount(has)})" for k in range(first_effect, EFFECTS)][:1],
            *self.given(has, "rival", lambda: f"give {self.price(has)} to that rival"),
            *self.given(has, "rival", lambda: f"take {self.price(has)} from that rival"),
            *self.given(has, "sends", "explore lake", "explore lake", "explore lake"),
        )

    def block(self, heading, has, depth):
        lines = [line for each in self.some(2, lambda: self.effect(has, depth)) for line in each]
        endings = (
            *self.given(has, "story", "succeed", "fail", f"goto p{self.rng.randrange(PARAGRAPHS)}"),
            *self.given(has, "cancel", "cancel"),
        )
        if endings and self.rng.random() < 0.3:
            lines.append(self.one(*endings))
        return [f"{heading}:", *(f"  {line}" for line in lines)]

    def effect(self, has, depth):
        if depth == 0 or self.rng.random() < 0.5:
            return [self.step(has)]

        def arms(*headings, also="", without=""):
            inner = (has | set(also.split())) - set(without.split())
            return [x for each in headings if each for x in self.block(each, inner, depth - 1)]

        def choice(label):
            costs = self.maybe(0.5, lambda: f" costs {self.price(has)}")
            return f'choice "{label}"{costs}{self.guard(has)}'

        own = "story sends cancel"
        tiers = ("explore 2", self.maybe(0.5, "explore 5"))
        outcomes = (self.maybe(0.3, "success"), self.maybe(0.5, "failure"))
        return self.one(
            lambda: arms(
                f"if {self.condition(has)}",
                self.maybe(0.2, lambda: f"else{self.guard(has, 1)}"),
                self.maybe(0.5, "else"),
            ),
            lambda: arms(choice("One"), 'choice "Free"' if "story" in has else choice("Two")),
            lambda: arms("may" + self.maybe(0.6, lambda: f" pay {self.price(has)}")),
            lambda: ["roll:", *(f"  {line}" for line in arms("1-4", "5-6"))],
            lambda: arms(self.one("for each rival", "for each player"), without=own),
            lambda: arms(f"pick a rival{self.maybe(0.4, ' with most coins')}", also="rival"),
            lambda: arms(f"pick a {self.good(has)} you own", also="good"),
            *self.given(has, "rival", lambda: arms("for that rival", without=own)),
            *self.given(has, "story", *[lambda: arms(*tiers, *outcomes)] * 4),
        )

    def ability(self, has):
        limit = self.one(" once per turn", " twice per round", " 3 times per game")
        amount = f"{self.amount(has)}{self.rate(has)}"
        sort = self.rng.random()
        if sort < 0.1:
            return [f"{self.one('beds', 'income', 'points')} {amount}{self.guard(has)}"]
        if sort < 0.18:
            what = self.one(self.buildings, self.villagers, "refresh")
            return [f"{what} cost {amount} {self.one('less', 'more')}{self.guard(has)}"]
        if sort < 0.45:
            party = f" sends {self.one(1, 2, '1 or more')} {self.villagers()}"
            sends, costs = self.maybe(0.6, party), self.maybe(0.5, f" costs {self.price(has)}")
            clauses = self.maybe(0.4, self.one(limit, limit, " any number of times"))
            clauses += sends + costs + self.guard(has)
            inner = has | ({"party", "story", "sends"} if sends else set())
            return self.block(f'action act{self.rng.randrange(ACTIONS)} "Act"{clauses}', inner, 2)
        own = ("sent", "recruited") if "villager" not in has else ("built",)
        event = self.one(*(each for each in EVENTS if not any(word in each for word in own)))
        has = has | set(EVENTS[event].split())
        return self.block(event + self.guard(has) + self.maybe(0.2, limit), has, 2)

    def declaration(self, kind, id):
        has, lines = {"this"}, []
        if kind != "rule":
            lines += [f"copies {self.rng.randint(1, 4)}", self.maybe(0.4, "tags old")]
        if kind.endswith("villager"):
            has.add("villager")
            lines.append(self.one("", "skills hammer", "skills quill", "skills hammer, quill"))
            lines.append(self.maybe(0.4, "lanterns 1 on 2+, 3 on 5+"))
        elif kind != "rule":
            stock = f"stock {self.one(0, 1, 2)} {self.one(*GOODS)}{self.maybe(0.4, ' renewing')}"
            lines += [f"cost {self.rng.randrange(4)}", self.maybe(0.6, stock), "beds 1"]
        lines += [line for each in self.some(2, lambda: self.ability(has)) for line in each]
        return [f'{kind} {id} "Card":', *(f"  {line}" for line in lines if line)]

    def pack(self):
        kinds = ["house", "star house", "key house", "outpost", "villager", "rule"]
        kinds += ["starting house", "starting villager"] * 2
        cards = [("special villager", "owl"), ("special outpost", "hut"), ("special house", "shed")]
        cards += [("house", "card0"), *((self.one(*kinds), f"card{k}") for k in range(1, 7))]
        lines = [line for card in cards for line in self.declaration(*card)]
        lines += ['rule all_acts "Acts":']
        lines += [f'  action act{k} "Act" sends 1 villager: explore lake' for k in range(2)]
        for k in range(EFFECTS):
            lines += self.block(f"effect effect{k}(size)", {"size", f"effect{k}"}, 2)
        for k in range(PARAGRAPHS):
            lines += [*self.block(f"paragraph p{k}", {"story", "party"}, 2), "  explore 3: nothing"]
        for k, deck in enumerate(["", "  in lake"]):
            lines += [f"cave cave{k}:", f"  copies {self.one(1, 8)}", deck]
            lines += [f"  {face}: p{self.rng.randrange(PARAGRAPHS)}" for face in range(1, 7)]
        lines.append(self.maybe(0.2, lambda: f'goal "Goal": score > 5 or {self.condition(set())}'))
        return PRELUDE + "".join(f"{line}\n" for line in lines if line)


def pruned(text, rules):
    """`text` without the lines that have errors, or their blocks, and its report."""
    while not (report := report_of(text, rules=rules)).ok:
        faulty = {each.span.line for each in report.diagnostics if each.severity == "error"}
        kept, skip_below = [], None
        for number, line in enumerate(text.split("\n"), 1):
            indent = len(line) - len(line.lstrip())
            if skip_below is None or indent <= skip_below:
                skip_below = indent if number in faulty else None
                if skip_below is None:
                    kept.append(line)
                elif line.startswith(("paragraph", "effect")):
                    kept.append(
                        f"{line.partition(':')[0]}: {'fail' if line[0] == 'p' else 'nothing'}"
                    )
        assert "\n".join(kept) != text, report.diagnostics
        text = "\n".join(kept)
    return text, report


def invented(rng):
    """The text of a random pack that validates, the rules for it, and its report."""
    rules = rng.choice(RULES)
    text, report = pruned(Inventor(rng).pack(), rules)
    return text, rules, report
