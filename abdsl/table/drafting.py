"""One person's move as it is put together, a step at a time. The game is not touched."""

from collections.abc import Sequence

from abdsl.engine.rules.menus import TURN_VERBS
from abdsl.engine.state.steps import DONE, Step, Steps
from abdsl.table.menus import Entry, Refusal
from abdsl.table.question_menus import Menus
from abdsl.table.shapes import Menu, Option
from abdsl.table.text import bold, joined, plain
from abdsl.table.words import Words

# Any other step is put to the player even if it is the only one, so that they see what it is.
_TAKEN_UNASKED = ("send", "done", "amount")


class Draft:
    """A move in the making, with the menu of what may follow. It is never changed."""

    def __init__(
        self, w: Words, menus: Menus, steps: Steps = (), before: "Draft | None" = None
    ) -> None:
        self._w = w
        self._menus = menus
        self.steps = steps
        self.before = before
        """The draft that going back one step leads to."""
        self._entries: dict[str, Entry] = {}

    @property
    def move(self) -> str | None:
        """The move in the notation, once it is whole."""
        view = self._menus.view
        return None if view.following(self.steps) else view.written(self.steps)

    def menu(self, revision: int) -> Menu:
        """What may follow. The ids of its options are good for `revision` only."""
        menus, question = self._menus, self._menus.after(self.steps)
        self._entries = {}

        def option(entry: Entry, number: int | None) -> Option:
            id = f"{revision}.{len(self._entries)}"
            self._entries[id] = entry
            return entry.option(id, number)

        options = [option(entry, number) for number, entry in question.numbered()]
        only = question.entries if len(question.entries) == 1 else ()
        obvious = only if question.obvious is None else question.obvious
        begun = self.steps[0].verb if self.steps else ""
        return Menu(
            seat=menus.view.seat,
            revision=revision,
            question=menus.prompt.kind,
            title=bold(question.title) if isinstance(question.title, str) else question.title,
            options=options,
            shortcuts=[option(entry, entry.number) for entry in question.shortcuts],
            cards=menus.steps.unseen_cards(),
            finish=option(question.finish, None) if question.finish else None,
            several=question.several,
            wanted=question.wanted,
            numbers=question.numbers,
            obvious=[id for id, entry in self._entries.items() if entry in obvious],
            notes=[note for note in question.notes if note],
            typing=question.typing,
            begun=begun if begun in TURN_VERBS else "",
            drafted=menus.steps.about(self.steps),
            can_go_back=self.before is not None,
            secret=menus.prompt.secret,
        )

    def taking(self, ids: Sequence[str], whole_party: bool) -> "Draft":
        """With those options of the last menu. Raises `Refusal`."""
        w, steps, following = self._w, self.steps, self._menus.view.following
        for id in ids:
            entry = self._entries.get(id)
            if entry is None:
                raise Refusal(w.phrase("That is no longer on the menu."))
            if entry.refusal:
                raise Refusal(plain(joined([entry.label, entry.refusal], ": ")))
            if entry.steps[0] not in following(steps):
                raise Refusal(w.phrase("Those do not go together."))
            steps += entry.steps
        if whole_party and steps and steps[-1].verb == "send" and DONE in following(steps):
            steps += (DONE,)
        while len(forced := following(steps)) == 1 and forced[0].verb in _TAKEN_UNASKED:
            steps += forced
        return Draft(w, self._menus, steps, self)

    def taking_number(self, number: int) -> "Draft":
        """With a price or an amount, which need not be listed. Raises `Refusal`."""
        w, question = self._w, self._menus.after(self.steps)
        if question.numbers is None:
            raise Refusal(w.phrase("That number is not on the menu."))
        least, most = question.numbers["least"], question.numbers["most"]
        if number < least:
            raise Refusal(w.phrase("It must be at least {n}.", n=least))
        if number > most:
            raise Refusal(w.phrase("It can be at most {n}.", n=most))
        step = Step(question.entries[0].steps[0].verb, "", number)
        return Draft(w, self._menus, (*self.steps, step), self)

    def labels(self, move: Steps) -> list[str]:
        """What the menus call the steps of a whole move."""
        labels, at = [], 0
        while at < len(move):
            if (step := move[at]) == DONE and at:
                at += 1
                continue
            entries = self._menus.after(move[:at]).entries
            fitting = (each for each in entries if each.steps == move[at : at + len(each.steps)])
            entry = next(fitting, None)
            if step.verb == "card":
                labels.append(self._w.name(step.key))
            elif entry:
                labels.append(plain(joined([entry.label])))
            at += len(entry.steps) if entry else 1
        return labels

    def about(self, steps: Steps) -> list[str]:
        """The refs of the things that some steps of this decision name."""
        return self._menus.steps.about(steps)
