"""Filling in what every name means, and seeing that each thing is of the kind its place needs.

Most nodes need no code here: their fields say what they expect (see `nodes.expects`).
"""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple, TypeVar, get_args

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.packs.catalog import make_key
from abdsl.packs.lookup import Lookup, keyed
from abdsl.packs.symbols import Scope, already_counted
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import Expected
from abdsl.syntax.vocabulary import COUNTED, ITEMS, SEAT, skill_id

_N = TypeVar("_N", bound=n.Node)

_CONDITIONS = frozenset(get_args(n.Condition))
_AMOUNTS = frozenset(get_args(n.Amount))
_LEAVES = frozenset({n.Prose, n.Number, n.Measure, n.Pronoun, n.Limit, n.Name, n.Player})
_SORTS: dict[Expected, n.Noun] = {
    kinds.VILLAGER: "villagers",
    kinds.BUILDING: "buildings",
    kinds.DECK_CARD: "cards",
}
_GIFTS = (kinds.FETCHED, kinds.ANY_CARD_OR_CAVE)

SOFT_WORDS: dict[str, Callable[[Span], n.Expr]] = {
    "a": lambda span: n.Number(span, 1),
    "an": lambda span: n.Number(span, 1),
    "score": lambda span: n.Measure(span, "score"),
    "chapter": lambda span: n.Measure(span, "chapter"),
    "margin": lambda span: n.Measure(span, "margin"),
    "wins": n.Wins,
}
"""Words with a meaning of their own unless a parameter, a name or an item has taken them."""


class _Binding(NamedTuple):
    """A name given by `as` or `let`: to a card of that noun, or with none, to a number."""

    key: str
    noun: n.Noun | None


class Resolver:
    """Rebuilds one pack's declarations with the keys of their names filled in."""

    def __init__(self, scope: Scope, report: list[Diagnostic]) -> None:
        self._scope = scope
        self._report = report
        self._lookup = Lookup(scope, report)
        self._parameters: dict[str, int] = {}
        self._bound: dict[str, _Binding] = {}
        self._bindings_made = 0
        self._in_given = False
        self._special: dict[type[n.Node], Callable[[Any, Expected | None], n.Node]] = {
            n.Count: self._count,
            n.Item: self._item,
            n.Quantity: self._quantity,
            n.NamedCard: self._named_card,
            n.Selector: self._selector,
            n.Some: self._some,
            n.Best: self._best,
            n.Recruit: self._recruit,
            n.Strip: self._strip,
            n.Restore: self._strip,
            n.Event: self._event,
            n.Ban: self._ban,
            n.Needs: self._needs,
            n.Action: self._action,
            n.Given: self._given,
            n.Stack: self._stack,
            n.Move: self._move,
        }

    def declaration(self, declaration: n.Declaration) -> n.Declaration:
        """`declaration`, resolved. A broken one is left as it is."""
        if declaration.broken:
            return declaration
        self._take_parameters(declaration.parameters)
        self._bound, self._bindings_made = {}, 0
        want = kinds.CONDITION if declaration.kind == "goal" else None
        body = tuple([self._node(line, want) for line in declaration.body])
        return n.rebuilt(declaration, {"name": self._lookup.declared(declaration), "body": body})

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

    def _node(self, node: Any, want: Expected | None) -> Any:
        kind = type(node)
        if kind is n.Name and want is not None:
            return self._name(node, want)
        known = len(self._report)
        if kind in self._special:
            node = self._special[kind](node, want)
        elif kind not in _LEAVES:
            node = self._fields(node, want)
        if len(self._report) == known:
            self._check_type(node, want)
        return node

    def _fields(self, node: _N, inherited: Expected | None = None, **wants: Expected) -> _N:
        """`node` with its fields resolved as they expect; alternatives inherit."""
        kind: Any = type(node)
        expected = n.expectations(kind)
        changes: dict[str, object] = {}
        for field, value in vars(node).items():
            want = wants.get(field) or expected.get(field)
            if isinstance(value, n.Node):
                changes[field] = self._node(value, want)
            elif (
                field != "body" and value and type(value) is tuple and isinstance(value[0], n.Node)
            ):
                want = inherited if type(node) is n.Either else want
                changes[field] = tuple([self._node(each, want) for each in value])
        body, outer = vars(node).get("body"), self._bound
        if name := node.binds:
            changes["name"] = self._bind(name, node)
        if body is not None:
            changes["body"] = tuple([self._node(line, None) for line in body])
            self._bound = outer
        return n.rebuilt(node, changes) if changes else node

    def _bind(self, name: n.Name, line: n.Node) -> n.Name:
        selector = getattr(line, "selector", None)
        if name.pack:
            message = "a name is given without a pack in front of it"
            self._report.append(Diagnostic(Code.SYNTAX, message, name.span))
        elif name.id in COUNTED:
            self._report.append(already_counted(name, "picked card" if selector else "amount"))
        self._bindings_made += 1
        binding = _Binding(f"{name.id}#{self._bindings_made}", selector and selector.noun)
        self._bound = self._bound | {name.id: binding}
        return keyed(name, binding.key)

    def _check_type(self, node: n.Node, want: Expected | None) -> None:
        if want is kinds.CONDITION and type(node) in _AMOUNTS:
            message = "this is a number, but a yes-or-no condition is needed here"
            self._wrong(node, message, "compare it, as in `fish >= 2`, or write `any fish`")
        elif want is kinds.AMOUNT and type(node) in _CONDITIONS:
            self._wrong(node, "this is a yes-or-no condition, but a number is needed here")

    # Items and amounts

    def _count(self, count: n.Count, want: Expected | None) -> n.Node:
        name = count.item.name
        if _is_one_word(count):
            if binding := self._bound.get(name.id):
                if binding.noun:
                    help = f"count something about it, as in `cost of {name.text}`"
                    self._wrong(name, f"`{name.text}` is a card, but this needs a number", help)
                return n.Variable(count.span, keyed(name, binding.key))
            if name.id in self._parameters:
                return n.Parameter(count.span, name, self._parameters[name.id])
            if name.id in SOFT_WORDS and not self._scope.find(name, kinds.ITEM_KINDS):
                return SOFT_WORDS[name.id](count.span)
        if copies := self._copies(count):
            return copies
        item = self._item(count.item, kinds.COUNTABLE if count.place == "owned" else kinds.GOODS)
        at_least = count.at_least and self._node(count.at_least, kinds.AMOUNT)
        return n.rebuilt(count, {"item": item, "at_least": at_least})

    def _copies(self, count: n.Count) -> n.Selector | None:
        """The id of a card counts its copies, unless an item is called so too."""
        name = count.item.name
        is_item = name.id in ITEMS or self._scope.find(name, kinds.ITEM_KINDS)
        if is_item or count.place != "owned" or count.item.tag:
            return None
        singulars = (name.id, name.id.removesuffix("s"), name.id.removesuffix("es"))
        for id, (sort, noun) in product(singulars, _SORTS.items()):
            if found := self._scope.find(n.rebuilt(name, {"id": id}), sort.kinds):
                card = n.CopyOf(name.span, keyed(name, found.key))
                return n.Selector(count.span, noun, filters=(card,))
        return None

    def _item(self, item: n.Item, want: Expected | None) -> n.Item:
        name = self._name(item.name, want or kinds.ITEM)
        if item.tag and name.key not in ("good", ""):
            self._wrong(item, "only `good` can be narrowed by a tag", "write `1 good tagged rare`")
        return n.rebuilt(item, {"name": name})

    def _quantity(self, quantity: n.Quantity, want: Expected | None) -> n.Quantity:
        if quantity.amount is None and want is kinds.GAINED:
            self._wrong(quantity, "there is no end to the supply, so `all` cannot be gained")
        amount = quantity.amount and self._node(quantity.amount, kinds.AMOUNT)
        return n.rebuilt(quantity, {"amount": amount, "item": self._item(quantity.item, want)})

    # Cards

    def _named_card(self, named: n.NamedCard, want: Expected | None) -> n.Node:
        name = named.card
        is_share = want is None or bool(want.built_in)
        if not name.pack and (binding := self._bound.get(name.id)):
            return self._picked(named, binding, None if is_share else want)
        if name.id.isdigit() and is_share and not self._in_given:
            help = "say of what, as in `2 coins`; a long number has no commas in it"
            message = f"`{name.text}` needs an item after it"
            self._report.append(Diagnostic(Code.SYNTAX, message, name.span, help))
            return named
        if want is kinds.GOODS:  # `advance fish`, like the move, is one
            item = self._item(n.Item(named.span, name), want)
            return n.Quantity(named.span, n.Number(named.span, 1), item)
        if want is kinds.GAINED:
            want = kinds.ANY_CARD_OR_CAVE if self._in_given else kinds.FETCHED
        is_item = name.id in ITEMS or self._scope.find(name, kinds.ITEM_KINDS)
        if want is None or want.built_in:
            self._lookup.without_amount(name)
        elif is_item and want in (*_GIFTS, kinds.CARD) and not self._scope.find(name, want.kinds):
            self._lookup.without_amount(name, as_target=want is kinds.CARD)
        else:
            return n.rebuilt(named, {"card": self._name(name, want)})
        return named

    def _picked(self, named: n.NamedCard, binding: _Binding, want: Expected | None) -> n.Node:
        word = named.card.text
        if binding.noun is None:
            needed = "a card" if want else f"an item after it, as in `{word} coins`"
            self._wrong(named, f"`{word}` is a number, but this needs {needed}")
        elif want is None:
            help = f"a card is moved with `take {word}`, `discard {word}` or `give {word} to …`"
            self._wrong(named, f"`{word}` is a card, but this needs an item", help)
        else:
            self._check_noun(named, binding.noun, want)
        return n.Picked(named.span, keyed(named.card, binding.key)) if want else named

    def _selector(self, selector: n.Selector, want: Expected | None) -> n.Selector:
        skills, tokens = [], []
        for name in selector.skills:
            if self._lookup.is_skill(name, selector.noun):
                skills.append(_as_skill(name))
            else:
                tokens.append(self._name(name, kinds.TOKEN))
        self._check_noun(selector, selector.noun, want)
        changes: dict[str, object] = {"skills": tuple(skills), "tokens": tuple(tokens)}
        if selector.deck:
            changes["deck"] = self._name(selector.deck, kinds.DECK_OF_CARDS)
        if selector.filters:
            changes["filters"] = tuple(self._filter(each, selector) for each in selector.filters)
        return n.rebuilt(selector, changes)

    def _filter(self, test: n.Filter, selector: n.Selector) -> n.Filter:
        if isinstance(test, n.Beside):
            self._check_noun(test, selector.noun, kinds.BUILDING)
        if not isinstance(test, n.Without):
            return self._fields(test)
        if self._lookup.is_skill(test.name, selector.noun):
            return n.Without(test.span, _as_skill(test.name))
        return n.Without(test.span, self._name(test.name, kinds.TOKEN), token=True)

    def _check_noun(self, node: n.Node, noun: n.Noun, want: Expected | None) -> None:
        sort = noun if noun in ("villagers", "cards") else "buildings"
        if want in _SORTS and sort != _SORTS[want]:
            self._wrong(node, f"this works on {_SORTS[want]}, not on {noun}")

    def _some(self, some: n.Some, want: Expected | None) -> n.Some:
        return self._fields(some, amount=kinds.AMOUNT, selector=want or kinds.CARD)

    def _best(self, best: n.Best, want: Expected | None) -> n.Best:
        if best.by == "lanterns":
            self._check_noun(best, best.selector.noun, kinds.VILLAGER)
        return self._fields(best, selector=want or kinds.CARD)

    # Lines

    def _recruit(self, recruit: n.Recruit, want: Expected | None) -> n.Recruit:
        return self._fields(recruit, selector=n.SUBJECT_OF[recruit.verb])

    def _strip(self, strip: n.Strip | n.Restore, want: Expected | None) -> n.Node:
        return self._fields(
            strip, target=kinds.CARD if strip.what == "abilities" else kinds.VILLAGER
        )

    def _event(self, event: n.Event, want: Expected | None) -> n.Event:
        return self._fields(event, subject=n.SUBJECT_OF[event.moment]) if event.subject else event

    def _ban(self, ban: n.Ban, want: Expected | None) -> n.Ban:
        return self._fields(ban, subject=n.SUBJECT_OF.get(ban.action, kinds.ITEM))

    def _needs(self, needs: n.Needs, want: Expected | None) -> n.Needs:
        conditions = tuple(map(_with_cards_owned, needs.conditions))
        return self._fields(n.Needs(needs.span, conditions))

    def _action(self, action: n.Action, want: Expected | None) -> n.Action:
        name = keyed(action.name, make_key(self._scope.pack, action.name.id, "action"))
        return n.rebuilt(self._fields(action), {"name": name})

    def _given(self, given: n.Given, want: Expected | None) -> n.Given:
        self._in_given = True
        given = self._fields(given)
        self._in_given = False
        return given

    def _stack(self, stack: n.Stack, want: Expected | None) -> n.Stack:
        return self._fields(stack, cards=kinds.STACKED[stack.pile], deck=kinds.DECK)

    def _move(self, move: n.Move, want: Expected | None) -> n.Move:
        subject = kinds.MOVE_SUBJECTS.get(move.verb, kinds.CARD)

        def mention(of: n.Mention | None, want: Expected) -> n.Mention | None:
            if of is None:
                return None
            is_seat = move.verb == "pick" and SEAT.fullmatch(of.name.id)
            if is_seat and (want is kinds.PICKED or not self._scope.find(of.name, want.kinds)):
                return of
            return n.rebuilt(of, {"name": self._name(of.name, want)})

        def part(of: n.MovePart) -> n.MovePart:
            source, worker = mention(of.source, kinds.CARD), mention(of.worker, kinds.CARD)
            return n.MovePart(
                of.span, mention(of.subject, subject) or of.subject, source, worker, of.means
            )

        villagers = tuple(mention(villager, kinds.CARD) for villager in move.villagers)
        changes = {"villagers": villagers, "parts": tuple(map(part, move.parts))}
        return n.rebuilt(move, {"subject": mention(move.subject, subject), **changes})

    def _name(self, name: n.Name, want: Expected) -> n.Name:
        return self._lookup.name(name, want, (self._parameters, self._bound))

    def _wrong(self, node: n.Node, message: str, help: str | None = None) -> None:
        self._report.append(Diagnostic(Code.WRONG_KIND, message, node.span, help))


def _is_one_word(count: n.Count) -> bool:
    return count.place == "owned" and not (count.kinds or count.item.tag or count.item.name.pack)


def _as_skill(name: n.Name) -> n.Name:
    return n.rebuilt(name, {"id": skill_id(name.id)})


def _with_cards_owned(need: n.Expr) -> n.Expr:
    """After `needs`, an id on its own is a card that must be owned."""
    match need:
        case n.Count(place="owned", kinds=False, item=n.Item(tag=None)):
            return n.Owns(need.span, need.item.name)
        case n.Logic():
            sides = {"left": _with_cards_owned(need.left), "right": _with_cards_owned(need.right)}
            return n.rebuilt(need, sides)
        case n.Not():
            return n.Not(need.span, _with_cards_owned(need.operand))
    return need
