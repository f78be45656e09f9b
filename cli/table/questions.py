"""The menus of everything but a turn: choices, dice, picks, new goods and rest.

What a choice leads to is shown only if it is printed on a card. The book keeps its secrets.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from rich.text import Text

from abdsl.engine.state.steps import ADVANCE, DONE, NO, OFFER, YES, Step, Steps
from abdsl.engine.view import Option, Prompt, View
from abdsl.syntax import nodes as n
from abdsl.wording import spoken
from abdsl.wording.unfolding import with_arguments

from .menu import Entry, Menu
from .screen import joined, text
from .turn_menus import TurnMenus
from .words import Words

_N = TypeVar("_N", bound=n.Node)


class Menus:
    """All the menus of one decision."""

    def __init__(self, w: Words, view: View) -> None:
        prompt = view.prompt()
        assert prompt is not None
        self.w = w
        self.view = view
        self.prompt = _with_numbers(prompt)
        self._turn = TurnMenus(w, view)
        self._own = self._turn.own
        self._card = w.card(prompt.card) if prompt.card else None

    def after(self, draft: Steps) -> Menu:
        """The menu of the steps that may follow `draft`."""
        steps = self.view.following(draft)
        match self.prompt.kind:
            case "choice":
                return self._choice()
            case "may":
                return self._may()
            case "pick":
                return self._pick(draft, steps)
            case "roll":
                return self._roll(draft, steps)
            case "rest":
                return self._rest(draft, steps)
            case "goods" if not draft:
                return self._goods(steps)
        return self._turn.next(draft, steps) if draft else self._turn.first()

    def _asked(self, question: Text | str) -> Text:
        """A question, after the name of the card that asks it."""
        asker = text(f"{self._card.title}:" if self._card else "", "bold")
        return joined([asker, text(question, "bold") if isinstance(question, str) else question])

    def _effects(self, lines: Sequence[n.Effect]) -> Text:
        return self.w.run_on(self.w.wording.block(lines, card=self._card))

    def _purse(self) -> Text:
        w, own = self.w, self._own
        held = w.amounts({k: v for k, v in own.items.items() if k != "point"}) or w.amount(
            "coin", 0
        )
        said = w.phrase("You have {things}.", things=held)
        shared = w.amounts(self.view.shared)
        return text(f"{said} {w.phrase('Shared')}: {shared}." if shared else said, "dim")

    # Choices

    def _choice(self) -> Menu:
        w, options = self.w, self.prompt.options
        entries = [
            Entry(w.story(o.label), (o.step,), self._terms(o), (w.story(o.label), o.label))
            for o in options
        ]
        notes: list[Text | str] = []
        if self._card or any(option.costs for option in options):
            notes.append(self._purse())
        if any(option.explore for option in options):
            said = w.phrase(
                "The party needs that many lanterns. In brackets is its chance on the dice."
            )
            notes.append(text(said, "dim"))
        return Menu(self._asked(w.phrase("What do you do?")), entries, note=joined(notes, "\n"))

    def _terms(self, option: Option) -> Text:
        w = self.w
        cost = text(spoken(w.wording.cost(option.costs, self._card)), "yellow")
        tests = (
            w.phrase("explore {n} ({chance}%)", n=number, chance=self._chance(number))
            for number in option.explore
        )
        lines = [line for line in option.printed if not isinstance(line, n.Nothing)]
        return joined([cost, ", ".join(tests), self._effects(lines) if lines else ""], " · ")

    def _chance(self, needed: int) -> int:
        """Of reaching a number with the party's dice and the lanterns that it has, in percent."""
        ways = Counter({self.prompt.lanterns: 1})
        for card in self._own.cards:
            if card.area == "sent":
                before, ways = ways, Counter()
                for lanterns in self.w.catalog.lanterns_by_face(self.w.card(card.key)):
                    ways.update({total + lanterns: k for total, k in before.items()})
        good = sum(k for total, k in ways.items() if total >= needed)
        # Rounding must not promise a certainty, or deny a chance.
        certain = good in (0, ways.total())
        percent = round(100 * good / ways.total())
        return percent if certain else min(max(percent, 1), 99)

    def _may(self) -> Menu:
        w, may = self.w, self.prompt.effect
        assert isinstance(may, n.May)
        question: Text | str = w.phrase("Do you accept?")
        if self._card or _only_helps_the_roll(may.body):
            question = self._effects([may])
        elif may.costs:
            question = w.phrase("Will you {pay}?", pay=spoken(w.wording.cost(may.costs)))
        yes, no = w.phrase("Yes"), w.phrase("No")
        entries = [Entry(yes, (YES,), names=(yes, "y")), Entry(no, (NO,), names=(no, "n"))]
        return Menu(self._asked(question), entries, note=self._purse() if may.costs else "")

    def _pick(self, draft: Steps, steps: Steps) -> Menu:
        w, left = self.w, max(1, self.prompt.picks - len(draft))
        title = self._asked(joined([self._purpose(), text(w.phrase("Pick {n}.", n=left), "bold")]))
        note = text(w.phrase("Type {n} numbers.", n=left), "dim") if left > 1 else ""
        return Menu(title, [self._turn.entry(step) for step in steps], left > 1, note)

    def _purpose(self) -> Text | str:
        """What a pick is for."""
        match line := self.prompt.effect:
            case n.Choice() | n.May() | n.Action():
                cost = spoken(self.w.wording.cost(line.costs, self._card))
                return f"{cost[:1].upper()}{cost[1:]}."
            case n.PickRival() | n.PickGood() if self._card is None:
                return ""
        return self._effects([line]) if isinstance(line, n.Effect) else ""

    # Dice

    def _roll(self, draft: Steps, steps: Steps) -> Menu:
        w, prompt = self.w, self.prompt
        lanterns = prompt.lanterns + len(draft) * w.rules.injury_lanterns
        reached = max((each for each in prompt.explore if each <= lanterns), default=None)
        if reached is None:
            entries = [Entry(w.phrase("Give up"), (DONE,), text(w.phrase("failure"), "red"))]
        else:
            success = text(w.phrase("success, with explore {n}", n=reached), "green")
            entries = [Entry(w.phrase("Go on"), (DONE,), success)]
        # With nothing left to reach, these would only be a trap. They can still be typed.
        for step in steps if lanterns < max(prompt.explore, default=0) else ():
            name = w.name(self._own.cards[step.number].key)
            if step.verb == "reroll":
                left = w.amount("reroll", prompt.rerolls)
                about = w.phrase("the new die stands; you have {things}", things=left)
                entries.append(Entry(w.phrase("Reroll for {name}", name=name), (step,), about))
            elif step.verb == "injure":
                about = f"+{w.amount('lantern', w.rules.injury_lanterns)}"
                entries.append(Entry(w.phrase("Injure {name}", name=name), (step,), about))
        numbers = ", ".join(w.phrase("explore {n}", n=number) for number in prompt.explore)
        total = w.phrase(
            "{lanterns} in all, for {numbers}.",
            lanterns=w.amount("lantern", lanterns),
            numbers=numbers,
        )
        title = joined([*(() if draft else self._dice()), text(total, "bold")], "\n")
        note = text(w.phrase("`back` spares them after all."), "dim") if draft else ""
        return Menu(title, entries, several=True, note=note)

    def _dice(self) -> Iterator[str]:
        w, bonus = self.w, self.prompt.lanterns
        for place, face in self.prompt.dice:
            card = w.card(self._own.cards[place].key)
            lanterns = w.catalog.lanterns_by_face(card)[face - 1]
            bonus -= lanterns
            shown = w.amount("lantern", lanterns)
            yield w.phrase("{name} rolls {n}: {lanterns}.", name=card.title, n=face, lanterns=shown)
        if bonus:
            yield w.phrase("Besides the dice: {lanterns}.", lanterns=w.amount("lantern", bonus))

    # Goods and rest

    def _goods(self, steps: Steps) -> Menu:
        w, following = self.w, self.view.following
        goods = following((ADVANCE,)) if ADVANCE in steps else ()
        whole = sorted(
            ((ADVANCE, good, following((ADVANCE, good))[-1]) for good in goods),
            key=lambda move: move[-1].number,  # the biggest pile last, in the dearest slot
        )
        entries = [
            Entry(
                w.phrase("Advance {things}", things=w.amount(move[1].key, move[2].number)),
                move,
                self._turn.slot_of(move[1].key),
            )
            for move in whole
        ]
        if self.prompt.last_chance:
            title = w.phrase(
                "Last chance: goods score only on the track. Later slots are worth more."
            )
            return Menu(title, [*entries, Entry(w.phrase("Finish"), (DONE,))])
        entries.append(Entry(w.phrase("Keep"), (DONE,), w.phrase("you can advance in any turn")))
        if OFFER in steps:
            about = w.phrase("put something up for sale")
            entries.append(Entry(w.name("offer"), (OFFER,), about, ("offer",)))
        return Menu(w.phrase("New goods! Those on the track score, and stay there."), entries)

    def _rest(self, draft: Steps, steps: Steps) -> Menu:
        w, own = self.w, self._own
        left = {"bed": own.beds, "cider": own.items["cider"], "potion": own.items["potion"]}
        for step in draft:
            left[step.verb] -= 1
        title = w.phrase("Night falls. You have {things}.", things=w.amounts(left))
        if draft:
            entries = [Entry(w.phrase("That is all"), (DONE,))]
            if beds := self._beds_after(draft):
                names = w.tallied(w.name(own.cards[bed.number].key) for bed in beds)
                entries.insert(0, Entry(w.phrase("Fill the beds"), (*beds, DONE), names))
            title = w.phrase("You have {things} left.", things=w.amounts(left))
        else:
            entries = [Entry(w.phrase("Just use the beds"), (DONE,), self._sleepers())]
            tired = [card.area for card in own.cards if card.area in ("exhausted", "injured")]
            if tired == ["exhausted"] * len(self.prompt.usual):  # nothing could do better
                return Menu(title, entries)
        entries += (self._care(step, draft) for step in steps if step != DONE)
        note = w.phrase("Or give them out yourself: one number at a time, or several at once.")
        return Menu(title, entries, several=True, note="" if draft else text(note, "dim"))

    def _beds_after(self, draft: Steps) -> Steps:
        """The beds that are left, first for those who would wake up ready."""
        beds: Steps = ()
        while free := [each for each in self.view.following(draft + beds) if each.verb == "bed"]:
            beds += (min(free, key=lambda bed: self._is_hurt(bed, draft)),)
        return beds

    def _is_hurt(self, care: Step, draft: Steps) -> bool:
        injured = self._own.cards[care.number].area == "injured"
        return injured and all(each.number != care.number for each in draft)

    def _sleepers(self) -> str:
        w, cards = self.w, self._own.cards
        in_bed = {step.number for step in self.prompt.usual}
        names = w.tallied(w.name(cards[place].key) for place in sorted(in_bed))
        tired = (c for c in cards if c.area in ("exhausted", "injured") and c.place not in in_bed)
        if others := w.tallied(w.name(card.key) for card in tired):
            return w.phrase("no bed for {names}", names=others)
        return names

    def _care(self, step: Step, draft: Steps) -> Entry:
        w, card = self.w, self._own.cards[step.number]
        label = w.phrase("{means} for {name}", means=w.name(step.verb), name=w.name(card.key))
        hurt = self._is_hurt(step, draft)
        before, after = (
            w.area("injured" if hurt else "exhausted"),
            w.area("exhausted" if hurt else "ready"),
        )
        return Entry(label, (step,), f"{before} → {after}".lower())


def _with_numbers(prompt: Prompt) -> Prompt:
    """A question inside `do toll(2)` must say `pay 2 coins`, and not `pay n coins`."""

    def bound(nodes: tuple[_N, ...]) -> tuple[_N, ...]:
        if not nodes or not prompt.arguments:
            return nodes
        numbers = [n.Number(nodes[0].span, k) for k in prompt.arguments]
        return cast(tuple[_N, ...], with_arguments(cast(n.Block, nodes), numbers))

    options = (replace(o, costs=bound(o.costs), printed=bound(o.printed)) for o in prompt.options)
    effect = bound((prompt.effect,))[0] if prompt.effect else None
    return replace(prompt, options=tuple(options), effect=effect)


def _only_helps_the_roll(body: n.Block) -> bool:
    """Lanterns and rerolls are no reward, but something to weigh before the dice."""
    shares = [share for line in body if isinstance(line, n.Gain) for share in line.items]
    helpful = (
        isinstance(s, n.Quantity) and s.item.name.key in ("lantern", "reroll") for s in shares
    )
    return all(isinstance(line, n.Gain) for line in body) and all(helpful)
