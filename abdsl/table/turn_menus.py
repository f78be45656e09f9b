"""The menus of a turn: what to do, and then with what and whom."""

from collections.abc import Iterator
from dataclasses import replace

from abdsl.analysis.calls import lines_through
from abdsl.diagnostics.limits import WRITTEN_NUMBER
from abdsl.engine.game import View
from abdsl.engine.state.steps import DONE, Step, Steps
from abdsl.syntax import nodes as n
from abdsl.table import refs
from abdsl.table.commands import spelt
from abdsl.table.menus import Entry, Question
from abdsl.table.reasons import Reasons, verb_for
from abdsl.table.shapes import Range, Text
from abdsl.table.step_entries import StepEntries, step_for
from abdsl.table.text import after, joined, plain, run_on, text
from abdsl.table.words import Words

_MAIN_ACTIONS = ("labor", "explore", "build", "train", "harvest", "pass")
_FREE_ACTIONS = ("advance", "offer", "withdraw", "refresh")
_NAMES_WIDTH = 48

ActionNumbers = dict[Step, int]
"""The order in which a player's actions first came up, which keeps their numbers the same."""


class TurnMenus:
    """Menus for the player who must decide. What is legal comes from the view alone."""

    def __init__(self, w: Words, view: View, steps: StepEntries, known: ActionNumbers) -> None:
        self._w = w
        self._view = view
        self._steps = steps
        self._own = steps.own
        self._known = known
        self._why = Reasons(w, view)

    # What to do

    def first(self) -> Question:
        """Every action has a number of its own, whether or not it can be taken now."""
        w = self._w
        every = [*map(self._built_in, _MAIN_ACTIONS + _FREE_ACTIONS), *self._purchases()]
        every = [replace(entry, number=at) for at, entry in enumerate(every, 1)]
        every += self._actions(len(every) + 1)
        main, others = every[: len(_MAIN_ACTIONS)], every[len(_MAIN_ACTIONS) :]
        commands = spelt(w, "market", "village", "rules", "hint", "undo", "note", "help")
        return Question(
            "",
            [*main, *(entry for entry in others if not entry.refusal)],
            [*(entry for entry in others if entry.refusal), *self._shortcuts()],
            obvious=(),
            typing=w.phrase("Type a number or a move, or: {commands}", commands=commands),
        )

    def _built_in(self, verb: str) -> Entry:
        w, step, seat = self._w, Step(verb), self._view.seat
        about = {"explore": [refs.deck("")], "withdraw": [refs.sale(seat)]}.get(verb, [])
        entry = Entry(w.name(verb), (step,), "", (verb, w.name(verb)), about)
        if step not in self._view.following(()):
            return replace(entry, refusal=self._why.verb(verb))
        detail = self._about(verb)
        return replace(entry, detail=self._free(detail) if verb in _FREE_ACTIONS else detail)

    def _free(self, about: Text | str) -> Text:
        return joined([about, text(self._w.phrase("(free action)"), "quiet")])

    def _about(self, verb: str) -> str:
        w, view = self._w, self._view
        match verb:
            case "labor":
                coins = w.amount("coin", self._own.wage)
                pay = w.phrase("earn {coins} for each villager sent", coins=coins)
                if view.board_cider:
                    return w.all_of([f"{pay},", w.amount("cider", view.board_cider)])
                return pay
            case "explore":
                cave = w.name(view.top_caves()[""] or "")
                least = self._own.smallest_party
                return w.phrase(
                    "send {n} or more villagers into a cave: {cave}", n=least, cave=cave
                )
            case "build" | "train":
                offers = (self._steps.offer(step)[1] for step in view.following((Step(verb),)))
                return self._some([f"{w.name(o.key)} ({o.price})" for o in offers])
            case "harvest":
                goods = (w.wording.noun(step.key) for step in view.following((Step(verb),)))
                return w.phrase(
                    "take from your buildings: {goods}", goods=", ".join(dict.fromkeys(goods))
                )
        return {
            "pass": w.phrase("do nothing more this round"),
            "advance": w.phrase("put goods on the track, for points and income"),
            "offer": w.phrase("put something up for sale"),
            "withdraw": w.phrase("take back your offer"),
            "refresh": w.phrase("pay to deal a row anew"),
        }[verb]

    def _some(self, names: list[str]) -> str:
        """As many of the names as fit beside a label, and how many more there are."""
        shown = names[:1]
        while len(shown) < len(names) and len(", ".join(names[: len(shown) + 1])) <= _NAMES_WIDTH:
            shown = names[: len(shown) + 1]
        if more := len(names) - len(shown):
            return self._w.phrase("{cards} and {n} more", cards=", ".join(shown), n=more)
        return ", ".join(shown)

    def _after(self, verb: str) -> Steps:
        """The second steps of the moves with that verb; none if it is not legal."""
        following, step = self._view.following, Step(verb)
        return following((step,)) if step in following(()) else ()

    def _purchases(self) -> Iterator[Entry]:
        w, legal = self._w, self._after("buy")
        for seat in (seat for seat in w.seats if seat != self._view.seat):
            step, offer = Step("rival", "", seat), self._view.village(seat).offer
            entry = Entry(w.name("buy"), (Step("buy"), step), about=[refs.sale(seat)])
            if offer is None or step not in legal:
                yield replace(entry, refusal=self._why.purchase(seat))
                continue
            thing, price = w.amount(offer[0], 1), w.amount("coin", offer[1])
            about = w.phrase(
                "{thing} from {rival}, for {price}", thing=thing, rival=w.seat(seat), price=price
            )
            yield replace(entry, detail=self._free(about), names=("buy", w.name("buy")))

    def _actions(self, first_number: int) -> list[Entry]:
        w, legal, entries = self._w, self._after("use"), []
        for held in self._view.actions():
            step, action = held.step, held.node
            said = run_on(w.wording.ability(action, w.wording.catalog.cards.get(held.card)))
            label, id = w.wording.text(action), self._steps.word(step)
            # The text begins with the label, which the menu has in a column of its own.
            if plain(said).startswith(label):
                said = after(said, plain(said).find(": ", len(label)) + 2)
            entries.append(
                Entry(
                    label,
                    (Step("use"), step),
                    said if action.sends else self._free(said),
                    (label, id, f"use {id}"),
                    [*self._steps.about((step,)), *self._claimed_by(action)],
                    first_number + self._known.setdefault(step, len(self._known)),
                    refusal="" if step in legal else self._why.action(id, action),
                )
            )
        return sorted(entries, key=lambda entry: entry.number or 0)

    def _claimed_by(self, action: n.Action) -> list[str]:
        """The cards in a deck's row lead to the action that claims them."""
        lines = lines_through(self._w.catalog, action.body)
        decks = {line.deck.key for line in lines if isinstance(line, n.Claim)}
        offers = self._steps.offers.items()
        return [ref for ref, offer in offers if self._w.card(offer.key).deck in decks]

    def _shortcuts(self) -> Iterator[Entry]:
        """A move can also be begun from the card, villager or good that it is about."""
        w, steps = self._w, self._steps
        for verb in _MAIN_ACTIONS + _FREE_ACTIONS:
            for step in self._after(verb):
                yield Entry(w.name(verb), (Step(verb), step), about=steps.about((step,)))
        for verb in ("build", "train"):
            yield from self._cards_refused(verb, self._after(verb))
            for card in self._after(verb)[:1]:
                able = self._view.following((Step(verb), card))
                yield Entry(w.name(verb), (Step(verb),), about=steps.about(able))
        yield from self._villagers_refused("", (*self._after("labor"), *self._after("explore")))

    def _cards_refused(self, verb: str, legal: Steps) -> Iterator[Entry]:
        for ref, offer in self._steps.offers.items():
            if verb_for(self._w, offer) == verb and step_for(offer) not in legal:
                label, why = (
                    f"{self._w.name(offer.key)} ({offer.price})",
                    self._why.card(verb, offer),
                )
                yield Entry(label, (step_for(offer),), about=[ref], refusal=why)

    def _villagers_refused(self, verb: str, legal: Steps) -> Iterator[Entry]:
        for card in self._own.cards:
            if card.area is not None and (step := Step("send", "", card.place)) not in legal:
                why, about = self._why.villager(card, verb), self._steps.about((step,))
                yield Entry(self._w.name(card.key), (step,), about=about, refusal=why)

    # With what, and whom

    def next(self, draft: Steps, steps: Steps) -> Question:
        """The menu of `steps`, which follow `draft`."""
        w, verb = self._w, draft[0].verb
        match next(step.verb for step in steps if step != DONE):
            case "card":
                return self._cards(verb, steps)
            case "send":
                return self.party(draft, steps)
            case "take":
                enough = [Entry(w.phrase("Nothing more"), (DONE,))] if DONE in steps else []
                takes = [self._steps.entry(step) for step in steps if step != DONE]
                return Question(w.phrase("Harvest what?"), takes + enough)
            case "item" if verb == "advance":
                goods = [self._item(step, self.slot_of(step.key)) for step in steps]
                return Question(w.phrase("Advance what? It stays on the track for good."), goods)
            case "item":
                return Question(w.phrase("Offer what?"), [self._item(step) for step in steps])
            case "amount":
                return self._numbers(w.phrase("How many?"), draft[1].key, steps, steps[-1].number)
            case "price":
                prices = self._numbers(w.phrase("At what price?"), "coin", steps, WRITTEN_NUMBER)
                return replace(prices, typing=w.phrase("Type the price. It may be higher."))
        rows = [
            Entry(w.row(s.key), (s,), self._row(s.key), (s.key, w.row(s.key)), [refs.row(s.key)])
            for s in steps
        ]
        return Question(w.phrase("Deal which row anew?"), rows)

    def _item(self, step: Step, detail: str = "") -> Entry:
        return replace(self._steps.entry(step), label=self._w.name(step.key), detail=detail)

    def _numbers(self, title: str, item: str, steps: Steps, most: int) -> Question:
        """Each answer is its own number."""
        entries = [Entry(self._w.amount(item, s.number), (s,), number=s.number) for s in steps]
        return Question(title, entries, numbers=Range(least=steps[0].number, most=most))

    def _row(self, row: str) -> str:
        return ", ".join(self._w.name(o.key) for o in self._steps.offers.values() if o.row == row)

    def party(self, draft: Steps, steps: Steps) -> Question:
        """Who is sent."""
        w, verbs = self._w, [step.verb for step in draft]
        verb = verbs[0] if verbs else "send"
        sends = [self._steps.entry(step) for step in steps if step.verb == "send"]
        title = w.phrase("Who else goes?") if "send" in verbs[-1:] else w.phrase("Who goes?")
        refused = list(self._villagers_refused(verb, steps + draft))
        if verb in ("build", "train", "harvest"):
            return Question(title, sends, refused)
        return Question(
            title,
            sends,
            refused,
            finish=Entry(w.phrase("That is all"), (DONE,)) if DONE in steps else None,
            several=True,
            wanted=self._party_sizes(draft),
            obvious=sends if verb == "explore" and self._needs_everyone(draft, steps) else (),
            typing=w.phrase(
                "Type one or more numbers, as in `1 2`, or `{all}`, or `{back}`.",
                all=spelt(w, "all"),
                back=spelt(w, "back"),
            ),
        )

    def _party_sizes(self, draft: Steps) -> Range:
        """How many more must go, and how many can."""
        sizes, more = [], 0
        while True:
            steps = self._view.following(draft)
            sends = [step for step in steps if step.verb == "send"]
            sizes += [more] * (DONE in steps or not sends)
            if not sends:
                return Range(least=sizes[0], most=more)
            draft, more = (*draft, sends[0]), more + 1

    def _needs_everyone(self, draft: Steps, steps: Steps) -> bool:
        """Whether the only party is all who can go."""
        return DONE not in steps and DONE not in self._view.following(draft + steps[:-1])

    def _cards(self, verb: str, steps: Steps) -> Question:
        """Those within reach with their text, and the others by name."""
        w, refused = self._w, list(self._cards_refused(verb, steps))
        rows = (self._steps.offer(step)[1].row for step in steps)
        entries = [
            replace(self._steps.entry(step), group=w.row(row) if row != "villagers" else "")
            for step, row in zip(steps, rows, strict=True)
        ]
        names = ", ".join(plain(joined([entry.label])) for entry in refused)
        notes = [
            text(names and w.phrase("Out of reach for now: {cards}", cards=names), "quiet"),
            self.purse(),
        ]
        title = w.phrase("Build what?") if verb == "build" else w.phrase("Train whom?")
        # Even a single card is shown before it is paid for.
        return Question(title, entries, refused, obvious=(), notes=notes)

    def purse(self) -> Text:
        """What the player could pay with."""
        w, items = self._w, self._own.items
        held = w.amounts({k: v for k, v in items.items() if k != "point"}) or w.amount("coin", 0)
        said, shared = w.phrase("You have {things}.", things=held), w.amounts(self._view.shared)
        return text(f"{said} {w.phrase('Shared')}: {shared}." if shared else said, "quiet")

    def slot_of(self, good: str) -> str:
        """What advancing a good would bring."""
        w, filled = self._w, [key for key, _ in self._own.track]
        slot = filled.index(good) if good in filled else len(filled)
        points = w.amount("point", w.rules.track_points[slot])
        each = w.phrase("slot {n}: {points} each", n=slot + 1, points=points)
        levels = (w.rules.base_income, *w.rules.track_income)
        rise = 0 if good in filled else levels[slot + 1] - levels[slot]
        return f"{each}, +{w.amount('income', rise)}" if rise > 0 else each
