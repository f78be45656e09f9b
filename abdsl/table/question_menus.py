"""The menus of everything but a turn: choices, dice, picks, new goods and rest.

What a choice leads to is shown only if it is printed on a card. The book keeps its secrets.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, cast

from abdsl.analysis.dice import chance_to_reach, percent
from abdsl.engine.game import View
from abdsl.engine.state.steps import ADVANCE, DONE, NO, OFFER, YES, Step, Steps
from abdsl.engine.view_parts import Option, Prompt
from abdsl.syntax import nodes as n
from abdsl.table.commands import spelt
from abdsl.table.menus import Entry, Question
from abdsl.table.shapes import Odds, Range, Text
from abdsl.table.step_entries import StepEntries
from abdsl.table.text import bold, capitalised, joined, run_on, text, toned, worded
from abdsl.table.turn_menus import ActionNumbers, TurnMenus
from abdsl.table.words import Words, with_values
from abdsl.wording import spoken


class Menus:
    """All the menus of one decision."""

    def __init__(self, w: Words, view: View, known: ActionNumbers) -> None:
        prompt = view.prompt()
        assert prompt is not None
        self.view = view
        self.prompt = _with_numbers(prompt)
        self.steps = StepEntries(w, view, prompt)
        self._w = w
        self._turns = TurnMenus(w, view, self.steps, known)
        self._cards = self.steps.cards
        self._card = w.card(prompt.card) if prompt.card else None

    def after(self, draft: Steps) -> Question:
        """The menu of the steps that may follow `draft`."""
        question = self.BY_KIND[self.prompt.kind](self, draft, self.view.following(draft))
        return replace(question, notes=[self._about_whom(), *question.notes])

    def _about_whom(self) -> Text:
        """Which cards the question means by `that villager` and the like."""
        line, names = self.prompt.effect, dict(self.prompt.names)
        nodes = n.walk(
            *([line] if line else ()), *(x for o in self.prompt.options for x in o.printed)
        )
        meant = (
            x.name.key if isinstance(x, n.Picked) else x.word
            for x in nodes
            if isinstance(x, n.Picked | n.Pronoun)
        )
        keys = dict.fromkeys(names[name] for name in meant if name != "this" and name in names)
        cards = self._w.all_of(map(self._w.title, keys))
        return text(cards and self._w.phrase("This is about {cards}.", cards=cards), "quiet")

    def _turn(self, draft: Steps, steps: Steps) -> Question:
        return self._turns.next(draft, steps) if draft else self._turns.first()

    def _asked(self, question: Text | str) -> Text:
        """A question, after the name of the card that asks it."""
        asker = bold(f"{self._card.title}:" if self._card else "")
        return joined([asker, bold(question) if isinstance(question, str) else question])

    def _effects(self, lines: Sequence[n.Effect]) -> Text:
        return run_on(self._w.wording.block(lines, card=self._card))

    # Choices

    def _choice(self, draft: Steps, steps: Steps) -> Question:
        w, options = self._w, self.prompt.options
        notes = []
        if self._card or any(option.costs for option in options):
            notes.append(self._turns.purse())
        if any(option.explore for option in options):
            said = w.phrase(
                "The party needs that many lanterns. In brackets is its chance on the dice."
            )
            notes.append(text(said, "quiet"))
        entries = [self._option(option) for option in options]
        return Question(self._asked(w.phrase("What do you do?")), entries, notes=notes)

    def _option(self, option: Option) -> Entry:
        w, label = self._w, self._w.label(option.label, option.span)
        terms = [toned(worded(w.wording.cost(option.costs, self._card)), "cost")]
        tests = [self._odds(numbers, bonus) for numbers, _, bonus in option.tests]
        ways = zip(tests, (chance for _, chance, _ in option.tests), strict=True)
        terms += (self._test(odds, chance) for odds, chance in ways)
        odds = [each for test in tests for each in test]
        if lines := [line for line in option.printed if not isinstance(line, n.Nothing)]:
            terms.append(self._effects(lines))
        return Entry(label, (option.step,), joined(terms, " · "), (label, option.label), odds=odds)

    def _test(self, odds: list[Odds], chance: Fraction | None) -> Text:
        """`chance` is that of meeting the test at all, if that is known."""
        w = self._w
        said = ", ".join(
            w.phrase("explore {n} ({chance}%)", n=each["explore"], chance=each["on_the_dice"])
            for each in odds
        )
        if chance is None:
            said = w.phrase("perhaps {test}", test=said)
        elif chance != 1:
            said = w.phrase("{chance}% of the time, {test}", chance=percent(chance), test=said)
        if all(each["with_injuries"] == each["on_the_dice"] for each in odds):
            return text(said)
        chances = ", ".join(f"{each['with_injuries']}%" for each in odds)
        return joined(
            [said, text(w.phrase("with injuries {chances}", chances=chances), "quiet")], " · "
        )

    def _odds(self, numbers: Sequence[int], bonus: int) -> list[Odds]:
        """Of reaching each number with the party's dice and the lanterns that it will have."""
        faces = [card.lanterns for card in self._cards.values() if card.area == "sent"]
        lanterns, injury = self.prompt.lanterns + bonus, self._w.rules.injury_lanterns
        return [
            Odds(
                explore=needed,
                on_the_dice=percent(chance_to_reach(needed, faces, lanterns)),
                with_injuries=percent(chance_to_reach(needed, faces, lanterns, injury)),
            )
            for needed in numbers
        ]

    def _may(self, draft: Steps, steps: Steps) -> Question:
        w, may = self._w, self.prompt.effect
        assert isinstance(may, n.May)
        question: Text | str = w.phrase("Do you accept?")
        if may.body:  # the view leaves out what the book keeps back
            question = self._effects([may])
        elif may.costs:
            question = w.phrase("Will you {pay}?", pay=spoken(w.wording.cost(may.costs)))
        yes, no = w.phrase("Yes"), w.phrase("No")
        entries = [
            Entry(yes, (YES,), names=(yes, yes[0], "y")),
            Entry(no, (NO,), names=(no, no[0], "n")),
        ]
        notes = [self._turns.purse()] if may.costs else []
        return Question(self._asked(question), entries, notes=notes)

    def _pick(self, draft: Steps, steps: Steps) -> Question:
        w, left = self._w, max(1, self.prompt.picks - len(draft))
        title = self._asked(joined([self._purpose(), bold(w.phrase("Pick {n}.", n=left))]))
        typing = w.phrase("Type {n} numbers.", n=left) if left > 1 else ""
        entries = [self.steps.entry(step) for step in steps]
        return Question(title, entries, several=left > 1, typing=typing)

    def _number(self, draft: Steps, steps: Steps) -> Question:
        w, least, most = self._w, self.prompt.least, self.prompt.most
        asked = bold(w.phrase("Pick a number from {least} to {most}.", least=least, most=most))
        unseen = w.phrase("Nobody else sees your answer for now.") if self.prompt.secret else ""
        return Question(
            self._asked(joined([self._purpose(), asked], "\n")),
            [Entry(str(step.number), (step,), number=step.number) for step in steps],
            numbers=Range(least=least, most=most),
            notes=[self._turns.purse(), text(unseen, "quiet")],
        )

    def _send(self, draft: Steps, steps: Steps) -> Question:
        party = self._turns.party(draft, steps)
        if draft:
            return party
        line = self.prompt.effect
        assert isinstance(line, n.MaySend)
        offer = self._effects([line]) if self._card else worded(self._w.wording.opening(line))
        nobody = Entry(self._w.phrase("Nobody"), (NO,))
        return replace(party, title=self._asked(offer), entries=[*party.entries, nobody])

    def _purpose(self) -> Text | str:
        """What a pick is for."""
        match line := self.prompt.effect:
            case n.Choice() | n.May() | n.Action():
                return f"{capitalised(spoken(self._w.wording.cost(line.costs, self._card)))}."
            case n.PickNumber() if self._card is None:
                return ""
            case _ if line is not None and line.blocks and self._card is None:
                return worded(self._w.wording.opening(cast(n.Control, line)))
        return self._effects([line]) if isinstance(line, n.Effect) else ""

    # Dice

    def _roll(self, draft: Steps, steps: Steps) -> Question:
        w, prompt = self._w, self.prompt
        lanterns = prompt.lanterns + len(draft) * w.rules.injury_lanterns
        reached = max((each for each in prompt.explore if each <= lanterns), default=None)
        if reached is None:
            entries = [Entry(w.phrase("Give up"), (DONE,), text(w.phrase("failure"), "danger"))]
        else:
            success = text(w.phrase("success, with explore {n}", n=reached), "gain")
            entries = [Entry(w.phrase("Go on"), (DONE,), success)]
        # With nothing left to reach, these would only be a trap. They can still be typed.
        unreached = [each for each in prompt.explore if each > lanterns]
        entries += (self._remedy(step) for step in steps if unreached and step != DONE)
        verbs = [step.verb for step in steps]
        best = lanterns + verbs.count("injure") * w.rules.injury_lanterns
        can_improve = unreached and ("reroll" in verbs or best >= unreached[0])
        numbers = ", ".join(w.phrase("explore {n}", n=number) for number in prompt.explore)
        total = w.phrase(
            "{lanterns} in all, for {numbers}.",
            lanterns=w.amount("lantern", lanterns),
            numbers=numbers,
        )
        typing = w.phrase("`{back}` spares them after all.", back=spelt(w, "back"))
        return Question(
            total,
            entries,
            several=True,
            obvious=() if can_improve else entries[:1],
            typing=typing if draft else "",
        )

    def _remedy(self, step: Step) -> Entry:
        w, name = self._w, self._w.name(self._cards[step.number].key)
        if step.verb == "reroll":
            left = w.amount("reroll", self.prompt.rerolls)
            label = w.phrase("Reroll for {name}", name=name)
            detail = w.phrase("the new die stands; you have {things}", things=left)
        else:
            label = w.phrase("Injure {name}", name=name)
            detail = f"+{w.amount('lantern', w.rules.injury_lanterns)}"
        return Entry(label, (step,), detail, about=self.steps.about((step,)))

    # Goods and rest

    def _goods(self, draft: Steps, steps: Steps) -> Question:
        if draft:
            return self._turns.next(draft, steps)
        w, following = self._w, self.view.following
        goods = following((ADVANCE,)) if ADVANCE in steps else ()
        whole = sorted(
            ((ADVANCE, good, following((ADVANCE, good))[-1]) for good in goods),
            key=lambda move: move[-1].number,  # the biggest pile last, in the dearest slot
        )
        entries = [
            Entry(
                w.phrase("Advance {things}", things=w.amount(move[1].key, move[2].number)),
                move,
                self._turns.slot_of(move[1].key),
                about=self.steps.about(move),
            )
            for move in whole
        ]
        if self.prompt.last_chance:
            title = w.phrase(
                "Last chance: goods score only on the track. Later slots are worth more."
            )
            return Question(title, [*entries, Entry(w.phrase("Finish"), (DONE,))])
        entries.append(Entry(w.phrase("Keep"), (DONE,), w.phrase("you can advance in any turn")))
        if OFFER in steps:
            about = w.phrase("put something up for sale")
            entries.append(Entry(w.name("offer"), (OFFER,), about, ("offer", w.name("offer"))))
        return Question(w.phrase("New goods! Those on the track score, and stay there."), entries)

    def _rest(self, draft: Steps, steps: Steps) -> Question:
        w, own = self._w, self.steps.own
        left = {"bed": own.beds, "cider": own.items["cider"], "potion": own.items["potion"]}
        for step in draft:
            left[step.verb] -= 1
        cares = [self._care(step, draft) for step in steps if step != DONE]
        if draft:
            entries = [Entry(w.phrase("That is all"), (DONE,))]
            if beds := self._beds_after(draft):
                names = w.tallied(w.name(self._cards[bed.number].key) for bed in beds)
                entries.insert(0, Entry(w.phrase("Fill the beds"), (*beds, DONE), names))
            title = w.phrase("You have {things} left.", things=w.amounts(left))
            return Question(title, entries + cares, several=True)
        title = w.phrase("Night falls. You have {things}.", things=w.amounts(left))
        entries = [Entry(w.phrase("Just use the beds"), (DONE,), self._sleepers())]
        tired = [card.area for card in own.cards if card.area in ("exhausted", "injured")]
        if tired == ["exhausted"] * len(self.prompt.usual):  # nothing could do better
            return Question(title, entries)
        beds_for_all = len(tired) == len(self.prompt.usual)
        no_drinks = all(step.verb in ("bed", "done") for step in steps)
        return Question(
            title,
            entries + cares,
            several=True,
            obvious=entries if beds_for_all and no_drinks else (),
            typing=w.phrase("Or give them out yourself: one number at a time, or several at once."),
        )

    def _beds_after(self, draft: Steps) -> Steps:
        """The beds that are left, first for those who would wake up ready."""
        beds: Steps = ()
        while free := [each for each in self.view.following(draft + beds) if each.verb == "bed"]:
            beds += (min(free, key=lambda bed: self._is_hurt(bed, draft)),)
        return beds

    def _is_hurt(self, care: Step, draft: Steps) -> bool:
        injured = self._cards[care.number].area == "injured"
        return injured and all(each.number != care.number for each in draft)

    def _sleepers(self) -> str:
        w, cards = self._w, self._cards
        in_bed = {step.number for step in self.prompt.usual}
        tired = (card for card in cards.values() if card.area in ("exhausted", "injured"))
        if others := w.tallied(w.name(card.key) for card in tired if card.place not in in_bed):
            return w.phrase("no bed for {names}", names=others)
        return w.tallied(w.name(cards[place].key) for place in sorted(in_bed))

    def _care(self, step: Step, draft: Steps) -> Entry:
        w, card = self._w, self._cards[step.number]
        label = w.phrase("{means} for {name}", means=w.name(step.verb), name=w.name(card.key))
        areas = ("injured", "exhausted") if self._is_hurt(step, draft) else ("exhausted", "ready")
        detail = " → ".join(map(w.area, areas)).lower()
        return Entry(label, (step,), detail, about=self.steps.about((step,)))

    BY_KIND: ClassVar[Mapping[str, Callable[["Menus", Steps, Steps], Question]]] = {
        "turn": _turn,
        "choice": _choice,
        "may": _may,
        "pick": _pick,
        "number": _number,
        "send": _send,
        "roll": _roll,
        "goods": _goods,
        "rest": _rest,
    }
    """The menu for each kind of question that the engine asks."""


def _with_numbers(prompt: Prompt) -> Prompt:
    values = (prompt.arguments, prompt.numbers)
    options = (
        replace(o, costs=with_values(o.costs, *values), printed=with_values(o.printed, *values))
        for o in prompt.options
    )
    effect = with_values((prompt.effect,), *values)[0] if prompt.effect else None
    return replace(prompt, options=tuple(options), effect=effect)
