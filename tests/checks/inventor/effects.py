"""Effects and abilities, which can each hold the other."""

from .terms import DECKS, ON_CARDS, Terms

PARAGRAPHS, TALES, EFFECTS, ACTIONS = 4, 2, 3, 3
_THAT = {"that_any", "that_villager", "that_building", "that_card"}
_HERO = {word.replace("that", "hero") for word in _THAT}
_OWN_TURN = {"story", "sends", "cancel", "out"}
_PASSING = _OWN_TURN | {"party", "dice", "prevent", "scored", "told"}

# What each event lets its block speak of.
DEEDS = {
    "explore": "party out",
    "build": "that_any that_building",
    "build a house tagged old": "that_any that_building",
    "train a villager": "that_any that_villager",
    "draw": "that_any that_card",
    "draw from hand": "that_any that_card",
    "discard": "that_any",
    "injure a villager": "that_any that_villager",
    "harvest": "good",
    "harvest a fish": "good",
    "advance": "good many",
    "use act0": "",
    "pass": "",
    **dict.fromkeys(("succeed", "fail", "labor"), "out"),
    **dict.fromkeys(("buy", "sell"), "rival"),
    **{f"gain {it}": "many" for it in ("coins", "a good", "a cave", "flood", "a lantern")},
    **{f"lose {it}": "many" for it in ("coins", "a good", "reputation")},
}
_YOURS = {
    **{f"when you {deed}": gives for deed, gives in DEEDS.items()},
    "after you roll": "party dice",
    "before you injure a villager": "prevent that_any that_villager",
    "after you explore": "out",
    "after you act": "out",
    **{f"before you {it}": "prevent many" for it in ("gain coins", "lose coins", "lose a good")},
}
EVENTS = [
    _YOURS,
    _YOURS,
    {x.replace("you", "a rival"): f"rival {y.replace('out', '')}" for x, y in _YOURS.items()},
    {
        "after you roll": "party dice",
        "after a rival rolls": "party dice rival",
        "before a rival harms you": "prevent many rival",
        "before you lose reputation": "prevent many",
        "after scoring": "scored",
        "when all have passed": "",
        "at turn start": "",
    },
    {f"at {step}": "" for step in ("setup", "round start", "round start", "round end", "game end")},
]
OWN_EVENTS = {
    "building": {"when built": "", "when discarded": ""},
    "card": {"when drawn": "", "when revealed": "", "when discarded": ""},
    "villager": {
        **dict.fromkeys(("when recruited", "when injured", "when discarded"), ""),
        **dict.fromkeys(("when sent", "when sent to explore"), "party out"),
        **dict.fromkeys(("when sent to labor", "when sent to act0"), "out"),
        **{f"before sent{to}": "party cancel out" for to in ("", " to build", " to act1")},
        "before injured": "prevent",
    },
}


def indented(heading, lines):
    return [f"{heading}:", *(f"  {line}" for line in lines if line)]


class Effects(Terms):
    def with_items(self, has):
        on_card = f"{self.one('1', '2', 'all')} {self.one(*ON_CARDS, 'goods')}"
        handed = f"{self.one('1', '3', 'all')} {self.one('coins', 'ghosts', self.good(has))}"
        cards = ("1 cave", self.one("owl", "hut", "shed", "relic", "job0"))
        return self.one(
            *[lambda: f"gain {self.shares(has, *cards)}"] * 5,
            *[lambda: f"lose {self.price(has)}"] * 2,
            lambda: f"advance {self.one(self.amount(has), 'all')} {self.good(has)}",
            lambda: f"give {handed} to {self.player(has)}",
            lambda: f"take {handed} from {self.player(has)}",
            lambda: f"put {self.amount(has)} {self.one(*ON_CARDS)} on {self.target(has)}",
            lambda: f"put 1 of your {self.one('coins', 'cider', 'goods')} on {self.target(has)}",
            lambda: f"{self.one('take', 'clear')} {on_card} from {self.target(has)}",
        )

    def with_piles(self, has):
        bargain = self.one("", " for free", " for free", f" for {self.amount(has)} less")
        source = self.maybe(0.4, lambda: f" from {self.target(has, 'building')}")
        piles = (*DECKS, "lake", "caves", "houses", "outposts", "villagers")
        return self.one(
            lambda: f"build {self.one('a', 'a', 'the dearest')} {self.buildings()}{bargain}",
            lambda: f"train {self.one('a', 'the cheapest')} {self.villagers()}{bargain}",
            lambda: f"harvest {self.one(self.amount(has), 'all')} {self.good(has)}{source}",
            lambda: self.one("refresh houses", "refresh outposts"),
            lambda: (
                f"reserve {self.one('1 ', 'the dearest ')}{self.selection(has, where=' on offer')}"
            ),
            lambda: f"draw {self.amount(has)} from {self.one(*DECKS)}",
            lambda: f"draw {self.one(2, 3)} from hand and keep {self.amount(has)}",
            lambda: f"claim {self.amount(has)} from jobs{self.maybe(0.4, ' for free')}",
            lambda: f"reveal from {self.one('omens', *DECKS)}",
            lambda: f"look at {self.amount(has)} from {self.one(*piles)}",
            lambda: f"shuffle {self.one('relic into hand', 'crypt into caves', 'crypt into lake')}",
        )

    def with_cards(self, has):
        def shift():
            return (
                f"{self.one('injure', 'heal', 'exhaust', 'ready')} {self.target(has, 'villager')}"
            )

        def strip():
            what = self.one("abilities", "abilities", "skills", "lanterns")
            target = self.target(has, None if what == "abilities" else "villager")
            loss = f"{target} loses its {what} {self.maybe(0.7, self.duration(has))}".strip()
            return self.one(loss, loss, f"{target} regains its {what}")

        sort, special = self.one(("villager", "owl"), ("building", "shed"), ("card", "relic"))
        return self.one(
            *[shift] * 3,
            strip,
            lambda: f"discard {self.target(has)}",
            lambda: f"replace {self.target(has, sort)} with {special}",
            lambda: f"flip {self.target(has)}",
            lambda: f"give {self.target(has)} to {self.player(has)}",
            lambda: f"take {self.target(has, where=self.one(' on offer', ' of any rival'))}",
            lambda: f"set aside {self.target(has)} for {self.amount(has)} rounds",
            lambda: f"keep {self.target(has)} for the next game",
        )

    def with_dice(self, has):
        dice = self.one(
            *("1 die", "2 dice", "all dice", "all dice showing 1"),
            *("the highest die", "the lowest die"),
            lambda: f"the die of {self.target(has, 'villager')}",
        )
        by = f"{self.one('raise', 'lower')} {dice} by {self.amount(has)}"
        return self.one(f"reroll {dice}", by, f"set {dice} to {self.one(1, 6, 9)}")

    def step(self, has):
        """An effect that opens no block."""
        first_effect = next((k + 1 for k in range(EFFECTS) if f"effect{k}" in has), 0)
        ending = self.maybe(0.3, self.one("end the game", "lose the game"))
        return self.one(
            *[lambda: self.with_items(has)] * 4,
            *[lambda: self.with_piles(has), lambda: self.with_cards(has)] * 3,
            self.one("remember rang", "forget rang", "nothing", "> So it goes."),
            ending or self.one("take another turn", "take another turn", "go first next round"),
            *[
                lambda k=k: f"do effect{k}({self.amount(has)})"
                for k in range(first_effect, EFFECTS)
            ][:1],
            *self.given(has, "sends", *["explore lake"] * 3),
            *self.given(has, "dice", *[lambda: self.with_dice(has)] * 14),
            *self.given(has, "prevent", *["prevent all", "prevent 1"] * 5),
        )

    def block(self, heading, has, depth):
        lines = []
        if self.rng.random() < 0.06 and "share" not in has:
            lines, has = [f"let share = {self.count(has)}"], has | {"share"}
        lines += [line for each in self.some(2, lambda: self.effect(has, depth)) for line in each]
        paragraph = f"goto p{self.rng.randrange(PARAGRAPHS)}"
        endings = (
            *self.given(has, "story", "succeed", "fail", paragraph),
            *self.given(has, "out", paragraph),
            *self.given(has, "cancel", "cancel", "cancel", "cancel"),
        )
        if endings and self.rng.random() < 0.3:
            lines.append(self.one(*endings))
        elif self.rng.random() < 0.05 and "told" not in has:
            lines.append(self.one(*(f"goto tale{k}" for k in range(TALES))))
        elif self.rng.random() < 0.01:
            lines += ["if round > 2: win the game"]
        return indented(heading, lines)

    def effect(self, has, depth):
        if depth == 0 or self.rng.random() < 0.55:
            return [self.step(has)]

        def arms(*headings, also="", without=()):
            inner = has - set(without) | set(also.split())
            return [x for each in headings if each for x in self.block(each, inner, depth - 1)]

        def choice(label):
            costs = self.maybe(0.5, lambda: f" costs {self.price(has)}")
            return f'choice "{label}"{costs}{self.guard(has)}'

        def about_cards():
            sort = self.one("villager", "building", "card")
            cards = self.selection(has, sort)
            picks = (f"pick a {cards}", f"pick a random {cards}", f"pick {self.best(has, sort)}")
            heading = self.one(*picks, f"pick a {cards}", f"for each {cards}")
            if self.rng.random() < 0.35 and "hero_any" not in has:
                return arms(f"{heading} as hero", also=f"hero_any hero_{sort}", without=_HERO)
            return arms(heading, also=f"that_any that_{sort}", without=_THAT)

        def for_others():
            heading = self.one(
                *("for each rival", "for each player", "for each player in secret"),
                *(f"for {self.player(has)}", f"pick a player{leading}"),
            )
            return arms(heading, without=_OWN_TURN, also="told" * ("story" in has))

        def later():
            deed = self.one(*DEEDS)
            heading, gives = self.one(
                ("next round", ""),
                (f"in {self.amount(has)} rounds", ""),
                (f"next time you {deed}", DEEDS[deed]),
            )
            return arms(heading, also=gives, without=_PASSING | _THAT)

        leading = self.maybe(0.5, f" with {self.one('most', 'fewest')} {self.plain_count()}")
        tiers = ("explore 2", self.maybe(0.5, "explore 5"))
        outcomes = (self.maybe(0.3, "success"), self.maybe(0.5, "failure"))
        number = f"pick a number from {self.one(0, 1)} to {self.one(2, 'coins')} as bid"
        often = self.maybe(0.3 * ("this" in has), " once per round")
        party = f"may send {self.one(1, 2, '1 or more')} villagers"
        return self.one(
            lambda: arms(
                f"if {self.condition(has)}",
                self.maybe(0.2, lambda: f"else{self.guard(has, 1)}"),
                self.maybe(0.5, "else"),
            ),
            lambda: arms(choice("One"), 'choice "Free"' if "told" in has else choice("Two")),
            lambda: arms("may" + self.maybe(0.6, lambda: f" pay {self.price(has)}") + often),
            lambda: indented("roll", arms("1-4", "5-6")),
            *[about_cards, for_others] * 2,
            later,
            lambda: self.granted(has, depth - 1),
            lambda: arms(f"pick a rival{leading}", also="rival"),
            lambda: arms(f"pick a {self.good(has)}{self.maybe(0.7, ' you own')}", also="good"),
            lambda: arms(number, also="bid") if "bid" not in has else ["nothing"],
            lambda: arms(party, also="party story sends", without={"cancel", "dice"}),
            *self.given(has, "story", *[lambda: arms(*tiers, *outcomes)] * 6),
        )

    def granted(self, has, depth):
        inner = has - _PASSING
        if self.rng.random() < 0.5:
            return indented(self.duration(has), self.ability(inner, depth, own_events=False))
        sort = self.one("villager", "building", "card")
        heading = f"{self.target(has, sort)} gains {self.maybe(0.6, self.duration(has))}".strip()
        inner = inner - set(OWN_EVENTS) | {"this", sort}
        traits = ("skills hammer", "lanterns 2 on 1+") if sort == "villager" else ()
        return indented(heading, [self.one("", "tags old", *traits), *self.ability(inner, depth)])

    def passive(self, has):
        amount = f"{self.amount(has)}{self.rate(has)}"
        villagers = self.one(self.villagers(has), *self.given(has, "villager", "this", "this"))
        discounted = self.one(self.buildings, self.villagers, "refresh", "cards from jobs")
        banned = (
            *("explore", "labor", "refresh", "withdraw", "build", "build outposts", "train"),
            *("harvest", "harvest fish", "advance", "buy", "sell goods", "use act0"),
        )
        barred = ("labor", "explore", "build", "use act0", "be sent", "be injured", "rest")
        return self.one(
            *[f"{self.one('beds', 'income', 'points')} {self.one(amount, self.table(has))}"] * 2,
            f"{discounted} cost {amount} {self.one('less', 'more', 'less, to a minimum of 1')}",
            f"you cannot {self.one(*banned)}",
            f"{villagers} cannot {self.one(*barred)}",
            f"{villagers} needs no bed",
            f"labor earns {self.amount(has)} coins",
            f"explore with {self.one(1, 3)} or more villagers",
        ) + self.guard(has)

    def ability(self, has, depth=2, own_events=True):
        limit = self.one(" once per turn", " twice per round", " 3 times per game")
        sort = self.rng.random()
        if sort < 0.25:
            return [self.passive(has)]
        if sort < 0.5:
            party = f" sends {self.one(1, 2, '1 or more')} {self.villagers()}"
            sends, costs = self.maybe(0.5, party), self.maybe(0.4, f" costs {self.price(has)}")
            clauses = self.maybe(0.4, self.one(limit, limit, costs and " any number of times"))
            clauses += sends + costs + self.guard(has)
            if sends and self.rng.random() < 0.3:
                clauses += f" counts as {self.one('build', 'train', 'harvest', 'labor')}"
            inner = has | ({"party", "story", "sends"} if sends else set())
            heading = f'action act{self.rng.randrange(ACTIONS)} "Act"{clauses}'
            return self.block(heading, inner, depth)
        if sort < 0.54:
            return self.block(f"as soon as {self.condition(has)}", has, depth)
        own = [events for word, events in OWN_EVENTS.items() if word in has and own_events]
        event, gives = self.one(*self.one(*EVENTS, *own, *own).items())
        for_everyone = event.startswith("at") and "common" in has and depth == 2
        has = (has - _THAT if "that" in gives else has) - {"common"} | set(gives.split())
        clauses = self.guard(has, 0.7 if "scored" in has else 0.2) + self.maybe(0.2, limit)
        clauses += self.maybe(0.5 * for_everyone, " once for everyone")
        return self.block(event + clauses, has, depth)
