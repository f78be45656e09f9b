"""What one name means in a pack, or else a report of why it means nothing."""

from collections.abc import Collection, Iterable

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.catalog import make_key
from abdsl.packs.symbols import ACTION, FLAG, UNDECLARED_FLAG, Scope
from abdsl.packs.unknown_names import Unknowns
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import Expected
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, ITEMS, PILES, SENDING_ACTIONS, skill_id


class Lookup:
    """Finds names among those that a pack can see, and adds each failure to a report."""

    def __init__(self, scope: Scope, report: list[Diagnostic]) -> None:
        self._scope = scope
        self._report = report
        self._unknowns = Unknowns(scope)

    def declared(self, declaration: n.Declaration) -> n.Name | None:
        """The name in the first line of a declaration, with its key."""
        name = declaration.name
        if name is None:
            return None
        if declaration.kind == "remove":
            return self.name(name, kinds.REMOVABLE)
        if declaration.kind == "change":
            # `change 12:` could be the cave or the paragraph of that number.
            adds_choices = any(isinstance(line, n.Question) for line in declaration.body)
            found = self._scope.find(name, ("paragraph",) if adds_choices else kinds.ALTERABLE)
            return keyed(name, found.key) if found else self.name(name, kinds.CHANGEABLE)
        own = (s for s in self._scope.symbols(name) if s.declaration is declaration)
        return keyed(name, next((symbol.key for symbol in own), ""))

    def name(self, name: n.Name, want: Expected, local: Iterable[Collection[str]] = ()) -> n.Name:
        """`name` with its key. The `local` names, such as parameters, are only for suggestions."""
        if want is kinds.FLAG:
            return self._flag(name)
        built_in = None if name.pack else _built_in(name.id, want)
        found = self._scope.find(name, want.kinds)
        if built_in in want.built_in and not (found and "deck" in want.kinds):
            return keyed(name, built_in or "")
        if found:
            return keyed(name, found.key)
        if built_in and want.is_item:
            message = f"`{name.text}` cannot be used here; this needs {want.a_noun}"
            self._report.append(Diagnostic(Code.WRONG_KIND, message, name.span))
        elif not self._unknown_pack(name) and not (
            ACTION in want.kinds and self._scope.may_hide(name)
        ):
            self._report.append(self._unknowns.name(name, want, local))
        return name

    def is_skill(self, name: n.Name, noun: n.Noun) -> bool:
        """Whether the word after `with` or `without` is a skill, and not an item on the card."""
        if noun != "villagers":
            return False
        if skill_id(name.id) in BUILT_IN_SKILLS:
            return True
        if self._scope.find(name, kinds.RESOURCE.kinds):
            return False
        is_item = ITEMS.get(name.id) in kinds.TOKEN.built_in or self._scope.find(name, ("good",))
        return not is_item or self._scope.has_skill(name.id)

    def without_amount(self, name: n.Name, as_target: bool = False) -> None:
        """Report an id that stands alone where an amount and an item are needed, or a card."""
        if self._scope.find(name, kinds.CARD_KINDS):
            message = f"`{name.text}` is a card, and this line takes only items"
            help = f"to be rid of it, write `discard {name.text}` on a line of its own"
            self._report.append(Diagnostic(Code.WRONG_KIND, message, name.span, help))
        elif self.name(name, kinds.ITEM).key:
            message = f"`{name.text}` needs an amount in front of it"
            if as_target:
                message = f"`{name.text}` is an item, so it needs an amount in front of it"
            mended = f"{2 if name.id.endswith('s') else 1} {name.text}"
            help = f"say how many, as in `{mended}`"
            self._report.append(Diagnostic(Code.SYNTAX, message, name.span, help, (), mended))

    def _flag(self, name: n.Name) -> n.Name:
        """A flag needs no declaration, but one that has it is shared with packs that require it."""
        found = self._scope.find(name, (FLAG,)) or self._scope.find(name, (UNDECLARED_FLAG,))
        if found is not None:
            return keyed(name, found.key)
        if self._unknown_pack(name):
            return name
        return keyed(name, make_key(name.pack or self._scope.pack, name.id, "flag"))

    def _unknown_pack(self, name: n.Name) -> bool:
        if report := self._unknowns.pack(name):
            self._report.append(report)
        return report is not None


def _built_in(id: str, want: Expected) -> str | None:
    if want is kinds.SENT_TO:
        return id if id in SENDING_ACTIONS else None
    if "deck" in want.kinds:
        return PILES.get(id)
    return "that" if id == "that" else ITEMS.get(id)


def keyed(name: n.Name, key: str) -> n.Name:
    """`name` with what it means filled in."""
    return n.rebuilt(name, {"key": key})
