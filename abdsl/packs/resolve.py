"""Filling in what every name means, and seeing that each thing is of the kind its place needs."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.packs import expected_kinds
from abdsl.packs.catalog import ITEM_KINDS, make_key
from abdsl.packs.expected_kinds import Want
from abdsl.packs.symbols import ACTION, FLAG, UNDECLARED_FLAG, Scope, already_counted
from abdsl.packs.unknown_names import Unknowns
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, COUNTED, ITEMS, SENDING_ACTIONS, skill_id

_N = TypeVar("_N", bound=n.Node)

_CONDITIONS = frozenset(get_args(n.Condition))
_AMOUNTS = frozenset(get_args(n.Amount))
_LEAVES = frozenset({n.Prose, n.Number, n.Measure, n.Pronoun, n.Limit, n.Name})


class Resolver:
    """Rebuilds one pack's declarations with the keys of their names filled in."""

    def __init__(self, scope: Scope, report: list[Diagnostic]) -> None:
        self._scope = scope
        self._report = report
        self._unknowns = Unknowns(scope)
        self._parameters: dict[str, int] = {}
        self._special: dict[type[n.Node], Callable[[Any, Want | None], n.Node]] = {
            n.Count: self._count,
            n.Item: self._item,
            n.Quantity: self._quantity,
            n.NamedCard: self._named_card,
            n.Selector: self._selector,
            n.Some: self._some,
            n.Recruit: self._recruit,
            n.Event: self._event,
            n.Action: self._action,
            n.Given: self._given,
            n.Stack: self._stack,
            n.Move: self._move,
        }
        self._in_given = False

    def declaration(self, declaration: n.Declaration) -> n.Declaration:
        """`declaration`, resolved. A broken one is left as it is."""
        if declaration.broken:
            return declaration
        self._take_parameters(declaration.parameters)
        want = expected_kinds.CONDITION if declaration.kind == "goal" else None
        body = tuple(self._node(line, want) for line in declaration.body)
        return n.rebuilt(declaration, {"name": self._own_name(declaration), "body": body})

    def _own_name(self, declaration: n.Declaration) -> n.Name | None:
        name = declaration.name
        if name is None:
            return None
        if declaration.kind == "remove":
            return self._name(name, expected_kinds.REMOVABLE)
        if declaration.kind == "change":
            # `change 12:` could be the cave or the paragraph of that number.
            adds_choices = any(isinstance(line, n.Question) for line in declaration.body)
            found = self._scope.find(
                name, ("paragraph",) if adds_choices else expected_kinds.ALTERABLE
            )
            return _keyed(name, found.key) if found else self._name(name, expected_kinds.CHANGEABLE)
        own = (s for s in self._scope.symbols(name) if s.declaration is declaration)
        return _keyed(name, next((symbol.key for symbol in own), ""))

    def _take_parameters(self, parameters: tuple[n.Name, ...]) -> None:
        self._parameters = {}
        for at, name in enumerate(parameters):
            first = parameters[self._parameters.setdefault(name.id, at)]
            if name.id in COUNTED:
                self._report.append(already_counted(name, "parameter"))
            elif first is not parameters[at]:
                message = f"`{name.text}` is a parameter of this effect already"
                labels = (Label(first.span, "the first one is here"),)
                self._report.append(Diagnostic(Code.DUPLICATE_ID, message, name.span, None, labels))

    def _node(self, node: Any, want: Want | None) -> Any:
        kind = type(node)
        if kind is n.Name and want is not None:
            return self._flag(node) if want is expected_kinds.FLAG else self._name(node, want)
        known = len(self._report)
        if kind in self._special:
            node = self._special[kind](node, want)
        elif kind not in _LEAVES:
            node = self._fields(node, want)
        if len(self._report) == known:
            self._check_type(node, want)
        return node

    def _fields(self, node: _N, inherited: Want | None = None) -> _N:
        """`node` with its fields resolved as `wants.FIELDS` says; alternatives inherit."""
        fields = expected_kinds.FIELDS.get(type(node), {})
        changes = {}
        for field, value in vars(node).items():
            if isinstance(value, n.Node):
                changes[field] = self._node(value, fields.get(field))
            elif value and type(value) is tuple and isinstance(value[0], n.Node):
                want = inherited if type(node) is n.Either else fields.get(field)
                changes[field] = tuple([self._node(each, want) for each in value])
        return n.rebuilt(node, changes) if changes else node

    def _check_type(self, node: n.Node, want: Want | None) -> None:
        if want is expected_kinds.CONDITION and type(node) in _AMOUNTS:
            message = "this is a number, but a yes-or-no condition is needed here"
            self._wrong(node, message, "compare it, as in `fish >= 2`, or write `any fish`")
        elif want is expected_kinds.AMOUNT and type(node) in _CONDITIONS:
            self._wrong(node, "this is a yes-or-no condition, but a number is needed here")

    def _count(self, count: n.Count, want: Want | None) -> n.Node:
        name = count.item.name
        if count.place == "owned" and not (count.kinds or count.item.tag or name.pack):
            if name.id in self._parameters:
                return n.Parameter(count.span, name, self._parameters[name.id])
            if name.id in expected_kinds.SOFT_WORDS and not self._scope.find(name, ITEM_KINDS):
                return expected_kinds.SOFT_WORDS[name.id](count.span)
        item = self._item(
            count.item, expected_kinds.COUNTABLE if count.place == "owned" else expected_kinds.GOODS
        )
        return n.rebuilt(count, {"item": item})

    def _item(self, item: n.Item, want: Want | None) -> n.Item:
        name = self._name(item.name, want or expected_kinds.ITEM)
        if item.tag and name.key not in ("good", ""):
            self._wrong(item, "only `good` can be narrowed by a tag", "write `1 good tagged rare`")
        return n.rebuilt(item, {"name": name})

    def _quantity(self, quantity: n.Quantity, want: Want | None) -> n.Quantity:
        if quantity.amount is None and want is expected_kinds.GAINED:
            self._wrong(quantity, "there is no end to the supply, so `all` cannot be gained")
        amount = quantity.amount and self._node(quantity.amount, expected_kinds.AMOUNT)
        return n.rebuilt(quantity, {"amount": amount, "item": self._item(quantity.item, want)})

    def _named_card(self, named: n.NamedCard, want: Want | None) -> n.Node:
        name = named.card
        if (
            name.id.isdigit()
            and want not in (expected_kinds.VILLAGER, expected_kinds.CARD)
            and not self._in_given
        ):
            help = "say of what, as in `2 coins`; a long number has no commas in it"
            message = f"`{name.text}` needs an item after it"
            self._report.append(Diagnostic(Code.SYNTAX, message, name.span, help))
            return named
        if want is expected_kinds.GOODS:  # `advance fish`, like the move, is one
            item = self._item(n.Item(named.span, name), want)
            return n.Quantity(named.span, n.Number(named.span, 1), item)
        if want is expected_kinds.GAINED:
            want = expected_kinds.ANY_CARD_OR_CAVE if self._in_given else expected_kinds.SPECIAL
        if want is None or want.built_in:
            self._bare_name(name)
            return named
        is_item = name.id in ITEMS or self._scope.find(name, ITEM_KINDS)
        if is_item and not self._scope.find(name, want.kinds) and want in expected_kinds.GIFTS:
            self._bare_name(name)
            return named
        return n.rebuilt(named, {"card": self._name(name, want)})

    def _bare_name(self, name: n.Name) -> None:
        if self._scope.find(name, expected_kinds.CARD.kinds):
            self._wrong(name, f"`{name.text}` is a card, and cards cannot be lost, paid or given")
        elif self._name(name, expected_kinds.ITEM).key:
            message = f"`{name.text}` needs an amount in front of it"
            mended = f"{2 if name.id.endswith('s') else 1} {name.text}"
            help = f"say how many, as in `{mended}`"
            self._report.append(Diagnostic(Code.SYNTAX, message, name.span, help, (), mended))

    def _selector(self, selector: n.Selector, want: Want | None) -> n.Selector:
        skills, tokens = [], []
        for name in selector.skills:
            built_in = skill_id(name.id) in BUILT_IN_SKILLS
            is_resource = not built_in and self._scope.find(name, expected_kinds.RESOURCE.kinds)
            if is_resource or selector.noun != "villagers":
                tokens.append(self._name(name, expected_kinds.RESOURCE))
            else:
                skills.append(n.rebuilt(name, {"id": skill_id(name.id)}))
        if want in (expected_kinds.VILLAGER, expected_kinds.BUILDING):
            self._check_noun(
                selector, "villagers" if want is expected_kinds.VILLAGER else "buildings"
            )
        return n.rebuilt(selector, {"skills": tuple(skills), "tokens": tuple(tokens)})

    def _check_noun(self, selector: n.Selector, wanted: str) -> None:
        if (selector.noun == "villagers") != (wanted == "villagers"):
            self._wrong(selector, f"this works on {wanted}, not on {selector.noun}")

    def _some(self, some: n.Some, want: Want | None) -> n.Some:
        amount = some.amount and self._node(some.amount, expected_kinds.AMOUNT)
        return n.rebuilt(some, {"amount": amount, "selector": self._selector(some.selector, want)})

    def _recruit(self, recruit: n.Recruit, want: Want | None) -> n.Recruit:
        self._check_noun(recruit.selector, "villagers" if recruit.verb == "train" else "buildings")
        return self._fields(recruit)

    def _event(self, event: n.Event, want: Want | None) -> n.Event:
        if event.subject is None:
            return event
        return n.rebuilt(
            event, {"subject": self._node(event.subject, expected_kinds.EVENTS[event.moment])}
        )

    def _action(self, action: n.Action, want: Want | None) -> n.Action:
        name = _keyed(action.name, make_key(self._scope.pack, action.name.id, "action"))
        return n.rebuilt(self._fields(action), {"name": name})

    def _given(self, given: n.Given, want: Want | None) -> n.Given:
        self._in_given = True
        given = self._fields(given)
        self._in_given = False
        return given

    def _stack(self, stack: n.Stack, want: Want | None) -> n.Stack:
        cards = tuple(self._name(name, expected_kinds.PILES[stack.pile]) for name in stack.cards)
        return n.rebuilt(stack, {"cards": cards})

    def _move(self, move: n.Move, want: Want | None) -> n.Move:
        subject = expected_kinds.MOVE_SUBJECTS.get(move.verb, expected_kinds.CARD)

        def mention(of: n.Mention | None, want: Want) -> n.Mention | None:
            if of is None or (
                want is expected_kinds.PICKED and expected_kinds.SEAT.fullmatch(of.name.id)
            ):
                return of
            return n.rebuilt(of, {"name": self._name(of.name, want)})

        def part(of: n.MovePart) -> n.MovePart:
            source, worker = (
                mention(of.source, expected_kinds.CARD),
                mention(of.worker, expected_kinds.CARD),
            )
            return n.rebuilt(
                of, {"subject": mention(of.subject, subject), "source": source, "worker": worker}
            )

        villagers = tuple(mention(villager, expected_kinds.CARD) for villager in move.villagers)
        parts = tuple(map(part, move.parts))
        changes = {
            "subject": mention(move.subject, subject),
            "villagers": villagers,
            "parts": parts,
        }
        return n.rebuilt(move, changes)

    def _flag(self, name: n.Name) -> n.Name:
        """A flag needs no declaration, but one that has it is shared with packs that require it."""
        found = self._scope.find(name, (FLAG,)) or self._scope.find(name, (UNDECLARED_FLAG,))
        if found is not None:
            return _keyed(name, found.key)
        if self._unknown_pack(name):
            return name
        return _keyed(name, make_key(name.pack or self._scope.pack, name.id, "flag"))

    def _name(self, name: n.Name, want: Want) -> n.Name:
        built_in = None if name.pack else _built_in(name.id, want)
        if built_in in want.built_in:
            return _keyed(name, built_in or "")
        if found := self._scope.find(name, want.kinds):
            return _keyed(name, found.key)
        if built_in and want.is_item:
            self._wrong(name, f"`{name.text}` cannot be used here; this needs {want.a_noun}")
        elif not self._unknown_pack(name) and not (
            ACTION in want.kinds and self._scope.may_hide(name)
        ):
            self._report.append(self._unknowns.name(name, want, self._parameters))
        return name

    def _unknown_pack(self, name: n.Name) -> bool:
        if report := self._unknowns.pack(name):
            self._report.append(report)
        return report is not None

    def _wrong(self, node: n.Node, message: str, help: str | None = None) -> None:
        self._report.append(Diagnostic(Code.WRONG_KIND, message, node.span, help))


def _built_in(id: str, want: Want) -> str | None:
    if want is expected_kinds.SENT_TO:
        return id if id in SENDING_ACTIONS else None
    return "that" if id == "that" else ITEMS.get(id)


def _keyed(name: n.Name, key: str) -> n.Name:
    return n.rebuilt(name, {"key": key})
