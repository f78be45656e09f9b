"""The parts of a line. `has` is a set of words for what the line's place gives it."""

GOODS = ["fish", "rope", "ore", "honey"]
COUNTERS = ["coins", "cider", "potions", "reputation", "points", "ghosts", "flood", "fame"]
ON_CARDS = ["ghosts", "ghosts", "flood", "coins", "cider", "fish"]
BUILDINGS = ["buildings", "houses", "plain houses", "star houses", "key houses", "outposts"]
AREAS = ["ready", "exhausted", "injured", "sent"]
DECKS = ["omens", "hand", "jobs"]
DEEDS_DONE = [
    *("explored", "succeeded", "failed", "labored", "bought", "sold", "passed", "built an outpost"),
    *("trained", "drew", "drew from hand", "discarded", "injured a villager", "harvested a fish"),
    *("advanced", "gained coins", "lost reputation", "used act0"),
]


class Terms:
    def __init__(self, rng):
        self.rng = rng

    def one(self, *options):
        """One of the options; any may be a function, called only if it is chosen."""
        chosen = self.rng.choice(options)
        return chosen() if callable(chosen) else chosen

    def maybe(self, chance, option):
        return self.one(option) if self.rng.random() < chance else ""

    def given(self, has, need, *options):
        return options if need in has or self.rng.random() < 0.003 else ()

    def some(self, most, make):
        return [make() for _ in range(self.rng.randint(1, most))]

    def player(self, has):
        rival = self.given(has, "rival", "that rival", "that rival")
        return self.one("the next player", *rival, *self.given(has, "this", "the owner"))

    # Selections and targets

    def whereabouts(self, has):
        return self.one(
            *[""] * 6, " on offer", " of any rival", " of everyone", f" of {self.player(has)}"
        )

    def narrowed(self, has, *more):
        filters = (" tagged old", " with ghost", " without ghosts", " with 2 or more ghosts")
        return self.maybe(0.3, self.one(*filters, " costing at most 2", *more))

    def other(self, has):
        return self.maybe(0.1, self.one("starting ", *self.given(has, "this", "other ", "other ")))

    def villagers(self, has=(), where=""):
        adjective = self.maybe(0.3, self.one(*AREAS, "trained") + " ") or self.other(has)
        skills = (" with hammer", " with quill", " without hammer")
        adjective = "" if where == " on offer" else adjective
        return f"{adjective}villagers{self.narrowed(has, *skills)}{where}"

    def buildings(self, has=(), where=""):
        side = self.one("next to", "below", "above")
        beside = self.given(has, "building", f" {side} this") if not where else ()
        narrowed = self.one(self.narrowed(has), self.narrowed(has), *beside)
        return f"{self.other(has)}{self.one(*BUILDINGS)}{narrowed}{where}"

    def deck_cards(self, where=""):
        deck = "jobs" if where == " on offer" else self.one("hand", "jobs")
        return f"cards{self.maybe(0.7, f' from {deck}')}{where}"

    def selection(self, has, sort=None, where=None):
        where = self.whereabouts(has) if where is None else where
        sort = sort or self.one("villager", "villager", "building", "building", "card")
        if sort == "card":
            return self.deck_cards(where)
        if not where and self.rng.random() < 0.03:
            return f"reserved {sort}s"
        return (self.villagers if sort == "villager" else self.buildings)(has, where)

    def best(self, has, sort=None, where=None):
        cards = self.selection(has, sort, where)
        by = self.one("points", "ghosts", *["lanterns"] * ("villagers" in cards))
        most = f"the {cards} with {self.one('most', 'fewest')} {by}"
        return self.one(f"the dearest {cards}", f"the cheapest {cards}", most)

    def card(self, has, sort=None):
        """One card, of a sort if that is given."""
        named = {"villager": ("scout", "owl"), "building": ("hut", "card0"), "card": ("job0",)}
        return self.one(
            self.one(*named[sort or self.one(*named)]),
            lambda: self.best(has, sort),
            *self.given(has, sort or "this", *["this"] * 3),
            *self.given(has, f"that_{sort or 'any'}", *["that"] * 4),
            *["hero"] * 12 * (f"hero_{sort or 'any'}" in has),
        )

    def target(self, has, sort=None, where=None):
        def several():
            return f"{self.one('1', 'all', self.amount(has))} {self.selection(has, sort, where)}"

        return self.one(several, lambda: self.card(has, sort))

    # Items and amounts

    def good(self, has):
        return self.one(*GOODS, "goods", "good tagged sweet", *self.given(has, "good", "that"))

    def item(self, has):
        party = self.given(has, "party", "lanterns", "rerolls")
        return self.one(*COUNTERS, "coins", "coins", *party, *[lambda: self.good(has)] * 4)

    def count(self, has):
        return self.one(
            *[lambda: self.item(has)] * 4,
            lambda: self.one("round", "players", "income", "beds", "caves", "empty caves"),
            lambda: self.one("chapter", "margin", "turn order", f"dice showing {self.one(1, 6)}"),
            lambda: self.one("spare ", "advanced ") + self.good(has),
            lambda: f"kinds of {self.one('', 'advanced ')}goods{self.one('', ' with 2 or more')}",
            lambda: f"points of slot {self.one(0, 1, 8, 30, '(round)')}",
            lambda: f"{self.one(*ON_CARDS)} on {self.one(self.card(has), self.buildings)}",
            lambda: f"{self.one('cost', 'points')} of {self.card(has)}",
            lambda: f"{self.one('everyone', self.player(has))}'s {self.plain_count()}",
            lambda: f"rank in {self.plain_count()}",
            lambda: f"times you {self.one(*DEEDS_DONE)}{self.maybe(0.4, ' this round')}",
            lambda: f"sets of ({self.plain_count()}, {self.item(has)})",
            *[lambda: self.selection(has)] * 2,
            lambda: self.one("huts", "scout", "job0", f"cost of {self.buildings(has)}"),
            *self.given(has, "dice", *[lambda: f"the die of {self.card(has, 'villager')}"] * 6),
            *self.given(has, "many", *["that many"] * 4),
            *self.given(has, "scored", "score"),
            *[name for name in ("size", "bid", "share") if name in has] * 5,
        )

    def plain_count(self):
        return self.one("coins", "coins", "reputation", "goods", "outposts", "villagers", "income")

    def table(self, has):
        return f"{self.one('1, 3, 6', '-1, 2')} by {self.count(has)}"

    def amount(self, has):
        return self.one(
            *("1", "1", "1", "1", "1", "1", "2", "2", "2", "3", "a", "0"),
            *[lambda: f"({self.count(has)})"] * 2,
            lambda: f"({self.count(has)} {self.one(*'+-*/')} {self.amount(has)})",
            lambda: self.one(
                lambda: f"{self.one('min', 'max')}(-{self.count(has)}, {self.amount(has)})",
                lambda: f"{self.one('min', 'max')}({self.count(has)}, round, 3)",
                lambda: f"remainder({self.count(has)}, {self.one(0, 2, 5)})",
                lambda: f"({self.table(has)})",
            ),
        )

    def condition(self, has):
        comparator = self.one("==", "!=", "<", "<=", ">", ">=")
        return self.one(
            *[lambda: f"({self.count(has)}) {comparator} {self.amount(has)}"] * 2,
            *[lambda: f"{self.one('any', 'any', 'no', 'most', 'fewest')} {self.count(has)}"] * 2,
            lambda: f"{self.one('more', 'fewer')} {self.plain_count()} than any rival",
            lambda: f"{self.one('round', 'coins')} is {self.one('odd', 'even')}",
            lambda: f"not {self.condition(has)}",
            lambda: f"({self.condition(has)} {self.one('and', 'or')} {self.condition(has)})",
            lambda: self.one("owns hut", "owns job0", "owl is available", "crypt is available"),
            lambda: self.one("remembers rang", "anyone remembers rang", "omen0 is showing"),
            lambda: f"{self.card(has, 'villager')} is {self.one(*AREAS)}",
            *self.given(has, "scored", *["wins"] * 30),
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

    def duration(self, has):
        until = f"until {self.condition(has - {'party', 'scored'})}"
        theirs = self.player(has) + "'s"
        turn = f"until {self.one('your', 'your', theirs)} next turn"
        return self.one("this turn", "this round", turn, "from now on", until)
