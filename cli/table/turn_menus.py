"""The menus of a turn: what to do, and then with what and whom."""

from collections.abc import Iterator

from rich.text import Text

from abdsl.engine.state.steps import DONE, Step, Steps
from abdsl.engine.view import View
from abdsl.syntax import nodes as n

from . import board
from .menu import Entry, Menu
from .screen import joined, text
from .words import Words

_NAMES_WIDTH = 48


class TurnMenus:
    """Menus for the player who must decide. What is legal comes from the view alone."""

    def __init__(self, w: Words, view: View) -> None:
        self.w = w
        self.view = view
        self.own = view.village()

    def first(self) -> Menu:
        """The main actions, which always have the same numbers, and then all others."""
        w, verbs = self.w, {step.verb for step in self.view.following(())}
        entries = [
            Entry(w.name(verb), (Step(verb),), self._about(verb), (verb, w.name(verb)), True)
            if verb in verbs
            else Entry(w.name(verb), (), self._lack(verb), keeps_number=True)
            for verb in ("labor", "explore", "build", "train", "harvest", "pass")
        ]
        entries += self._actions() if "use" in verbs else ()
        entries += self._purchases() if "buy" in verbs else ()
        free = {
            "advance": w.phrase("put goods on the track, for points and income"),
            "offer": w.phrase("put something up for sale"),
            "withdraw": w.phrase("take back your offer"),
            "refresh": w.phrase("pay to deal a row anew"),
        }
        entries += (
            Entry(w.name(verb), (Step(verb),), self._free(about), (verb, w.name(verb)))
            for verb, about in free.items()
            if verb in verbs
        )
        keys = w.phrase(
            "Type a number or a move, or: market, village, rules, hint, undo, help, quit"
        )
        return Menu("", entries, note=text(keys, "dim"))

    def _free(self, about: str) -> Text:
        return joined([about, text(self.w.phrase("(free action)"), "dim")])

    def _about(self, verb: str) -> str:
        w, view = self.w, self.view
        match verb:
            case "labor":
                coins = w.amount("coin", w.rules.labor_coins)
                pay = w.phrase("earn {coins} for each villager sent", coins=coins)
                if view.board_cider:
                    return w.all_of([f"{pay},", w.amount("cider", view.board_cider)])
                return pay
            case "explore":
                cave = w.name(view.top_caves()[""] or "")
                least = w.rules.party_minimum
                return w.phrase(
                    "send {n} or more villagers into a cave: {cave}", n=least, cave=cave
                )
            case "build" | "train":
                cards = view.following((Step(verb),))
                offers = [o for o in view.market() if Step("card", o.key, o.slot) in cards]
                return self._some([f"{w.name(o.key)} ({o.price})" for o in offers])
            case "harvest":
                goods = (w.wording.noun(step.key) for step in view.following((Step(verb),)))
                return w.phrase(
                    "take from your buildings: {goods}", goods=", ".join(dict.fromkeys(goods))
                )
        return w.phrase("do nothing more this round")

    def _some(self, names: list[str]) -> str:
        """As many of the names as fit beside a label, and how many more there are."""
        shown = names[:1]
        while len(shown) < len(names) and len(", ".join(names[: len(shown) + 1])) <= _NAMES_WIDTH:
            shown = names[: len(shown) + 1]
        if more := len(names) - len(shown):
            return self.w.phrase("{cards} and {n} more", cards=", ".join(shown), n=more)
        return ", ".join(shown)

    def _lack(self, verb: str) -> str:
        """Why a main action is not listed."""
        w = self.w
        if verb == "harvest":
            return w.phrase("needs goods on your buildings")
        if verb == "explore":
            if self.view.top_caves()[""] is None:
                return w.phrase("no cave is left")
            return w.phrase("needs {n} ready villagers", n=w.rules.party_minimum)
        skill = "hammer" if verb == "build" else "quill"
        if any(c.area == "ready" and skill in w.card(c.key).skills for c in self.own.cards):
            return w.phrase("nothing on offer is within your means")
        return w.phrase("needs a ready villager with a {skill}", skill=w.wording.skill(skill))

    def _actions(self) -> Iterator[Entry]:
        w, use = self.w, Step("use")
        for step in self.view.following((use,)):
            card = w.card(self.own.cards[step.number].key)
            actions = (each for each in card.abilities if isinstance(each, n.Action))
            action = next(each for each in actions if each.name.key == step.key)
            said = w.run_on(w.wording.ability(action, card))
            # The text begins with the label, which the menu has in a column of its own.
            if said.plain.startswith(action.label):
                said = said[said.plain.find(": ", len(action.label)) + 2 :]
            id = self._word(step)
            detail = said if action.sends else joined([said, self._free("")])
            yield Entry(action.label, (use, step), detail, (action.label, id, f"use {id}"))

    def _purchases(self) -> Iterator[Entry]:
        w, buy = self.w, Step("buy")
        for step in self.view.following((buy,)):
            offer = self.view.village(step.number).offer
            assert offer is not None
            thing, price = w.amount(offer[0], 1), w.amount("coin", offer[1])
            about = w.phrase(
                "{thing} from p{n}, for {price}", thing=thing, n=step.number, price=price
            )
            yield Entry(w.name("buy"), (buy, step), self._free(about), ("buy", w.name("buy")))

    def next(self, draft: Steps, steps: Steps) -> Menu:
        """The menu of `steps`, which follow `draft`."""
        w, verb = self.w, draft[0].verb
        match next(step.verb for step in steps if step != DONE):
            case "card":
                title = w.phrase("Build what?") if verb == "build" else w.phrase("Train whom?")
                coins = w.amount("coin", self.own.items["coin"])
                note = w.phrase("You have {coins}. Type a number, or `back`.", coins=coins)
                return Menu(title, list(self._cards(verb, steps)), note=text(note, "dim"))
            case "send":
                sends = [self.entry(step) for step in steps if step != DONE]
                title = (
                    w.phrase("Who else goes?")
                    if draft[-1].verb == "send"
                    else w.phrase("Who goes?")
                )
                if verb in ("build", "train", "harvest"):
                    return Menu(title, sends)
                return Menu(title, sends, several=True, note=self._how_to_name_several())
            case "take":
                enough = [Entry(w.phrase("Nothing more"), (DONE,))] if DONE in steps else []
                takes = [self.entry(step) for step in steps if step != DONE]
                return Menu(w.phrase("Harvest what?"), takes + enough)
            case "item" if verb == "advance":
                goods = [
                    Entry(w.name(s.key), (s,), self.slot_of(s.key), self._names(s)) for s in steps
                ]
                return Menu(w.phrase("Advance what? It stays on the track for good."), goods)
            case "item":
                items = [Entry(w.name(s.key), (s,), names=self._names(s)) for s in steps]
                return Menu(w.phrase("Offer what?"), items)
            case "amount":
                amounts = [Entry(w.amount(draft[1].key, s.number), (s,)) for s in steps]
                return Menu(w.phrase("How many?"), amounts)
            case "price":
                prices = [Entry(w.amount("coin", s.number), (s,)) for s in steps]
                return Menu(w.phrase("At what price?"), prices)
        rows = [Entry(board.row_title(w, s.key), (s,), self._row(s.key), (s.key,)) for s in steps]
        return Menu(w.phrase("Deal which row anew?"), rows)

    def _how_to_name_several(self) -> Text:
        """The note below a menu that takes several numbers."""
        return text(
            self.w.phrase("Type one or more numbers, as in `1 2`, or `all`, or `back`."), "dim"
        )

    def _row(self, row: str) -> str:
        return ", ".join(self.w.name(each.key) for each in self.view.market() if each.row == row)

    def _cards(self, verb: str, steps: Steps) -> Iterator[Entry]:
        """Those within reach with their text, and then the others by name."""
        w, others, row = self.w, [], "villagers"
        for offer in self.view.market():
            step = Step("card", offer.key, offer.slot)
            if step in steps:
                if row != offer.row:
                    row = offer.row
                    yield Entry(text(board.row_title(w, row), "underline"))
                yield Entry(board.offered(w, offer), (step,), names=self._names(step))
            elif (offer.row == "villagers") == (verb == "train"):
                others.append(offer)
        if others:
            names = ", ".join(f"{w.name(offer.key)} ({offer.price})" for offer in others)
            yield Entry(w.phrase("Out of reach for now: {cards}", cards=names))

    def slot_of(self, good: str) -> str:
        """What advancing a good would bring."""
        w, filled = self.w, [key for key, _ in self.own.track]
        slot = filled.index(good) if good in filled else len(filled)
        points = w.amount("point", w.rules.track_points[slot])
        each = w.phrase("slot {n}: {points} each", n=slot + 1, points=points)
        levels = (w.rules.base_income, *w.rules.track_income)
        rise = 0 if good in filled else levels[slot + 1] - levels[slot]
        return f"{each}, +{w.amount('income', rise)}" if rise > 0 else each

    def entry(self, step: Step) -> Entry:
        """A card, villager, item or rival to take."""
        w, names = self.w, self._names(step)
        match step.verb:
            case "card":
                offers = self.view.market()
                offer = next(o for o in offers if (o.key, o.slot) == (step.key, step.number))
                return Entry(board.offered(w, offer), (step,), names=names)
            case "item":
                return Entry(w.amount(step.key, step.number), (step,), names=names)
            case "rival":
                return Entry(w.player(step.number), (step,), names=names)
        card = self.own.cards[step.number]
        if step.verb == "take":
            return Entry(w.name(step.key), (step,), board.holding(w, card), names)
        where = f"{w.area(card.area)}." if card.area and step.verb == "own" else ""
        return Entry(board.holding(w, card), (step,), joined([where, w.card_text(card.key)]), names)

    def _names(self, step: Step) -> tuple[str, ...]:
        if step.verb == "rival":
            return (self._word(step),)
        return self._word(step), self.w.name(step.key or self.own.cards[step.number].key)

    def _word(self, step: Step) -> str:
        return self.view.describe(step).partition(" ")[2]
