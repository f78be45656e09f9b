"""The report for a name that means nothing where it stands, with a guess at what was meant."""

from collections.abc import Collection, Iterable

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import Suggester, closest, with_article
from abdsl.packs.catalog import SPECIAL_KINDS
from abdsl.packs.symbols import UNDECLARED_FLAG, Scope, Symbol
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import Expected
from abdsl.syntax.vocabulary import COUNTED, ITEMS

_NUMERALS = {
    word: str(value)
    for value, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    )
}
_OTHER_WORDS = {
    **dict.fromkeys(("gold", "money", "cash"), "coins"),
    **dict.fromkeys(("vp", "vps", "pt", "pts"), "points"),
    **dict.fromkeys(("rep", "fame"), "reputation"),
}
_DECLARED_AS = {"paragraph": "paragraph {}:", "effect": "effect {}:", "deck": 'deck {} "Name"'}
_MOST_PARAMETERS_COMPARED = 20
_HINTS = {
    "villager": "a villager is no item; try `train a villager for free`, or `injure 1 villager`",
    "house": "a house is no item; try `build a house for free`",
    "building": "a building is no item; try `build a building for free`",
    "outpost": "an outpost is no item; try `build an outpost for free`",
    "bed": "beds are a line of their own on a card, as in `beds 1`",
    "income": "income is a line of its own on a card, as in `income 1`",
    "turn": "`per` multiplies; for a limit, write `once per turn` before the ability's colon",
    "game": "`per` multiplies; for a limit, write `once per game` before the ability's colon",
}


class Unknowns:
    """Reports on the names that one pack cannot resolve."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._known: dict[Expected, tuple[dict[str, str], Suggester]] = {}

    def pack(self, name: n.Name) -> Diagnostic | None:
        """The report for a name whose pack cannot be seen from here, if that is so."""
        packs = [table.pack for table in self._scope.tables]
        if name.pack in ("", *packs):
            return None
        near = closest(name.pack, packs)
        help = f"did you mean `{near}`?" if near else "list it under `requires` in pack.yaml"
        message = f"`{name.pack}` is not this pack, or one that it requires"
        mended = near and f"{near}.{name.id}"
        return Diagnostic(Code.UNKNOWN_NAME, message, name.span, help, (), mended)

    def name(self, name: n.Name, want: Expected, local: Iterable[Collection[str]]) -> Diagnostic:
        """The report for a name that is nothing of the declared wanted."""
        others = (s for s in self._scope.symbols(name) if s.kind != UNDECLARED_FLAG)
        if other := next(others, None):
            return _wrong_kind(name, other, want)
        if want is kinds.COUNTABLE and (digits := _NUMERALS.get(name.id)):
            message = "numbers are written in digits"
            return Diagnostic(
                Code.UNKNOWN_NAME, message, name.span, f"write `{digits}`", (), digits
            )
        few = (names for names in local if len(names) <= _MOST_PARAMETERS_COMPARED)
        help, near = self._guess(name.id, want, [each for names in few for each in names])
        noun = "item" if want.noun.startswith("item") or want is kinds.PRICE else want.noun
        message = f"there is no {noun} named `{name.text}`"
        return Diagnostic(Code.UNKNOWN_NAME, message, name.span, help, replacement=near)

    def _guess(
        self, id: str, want: Expected, parameters: Collection[str]
    ) -> tuple[str | None, str | None]:
        """Some help, and the word to put in the place of `id`."""
        singular = id.removesuffix("s")
        if want.is_item and singular in _HINTS:
            return _HINTS[singular], None
        if want is kinds.VILLAGER and singular == "villager":
            return "say how many, as in `1 villager` or `all villagers`", None
        declared, known = self._words(want)
        near = _OTHER_WORDS.get(id)
        if ITEMS.get(near or "") not in want.built_in:
            near = known.closest(id)
        if near is None and (want is kinds.COUNTABLE or not want.built_in):
            near = closest(id, parameters)
        if near in declared:
            return f"{with_article(declared[near])} with a similar name is `{near}`", near
        if near is None and len(want.kinds) == 1 and want.kinds[0] in _DECLARED_AS:
            return f"declare it with `{_DECLARED_AS[want.kinds[0]].format(id)}`", None
        return near and f"did you mean `{near}`?", near

    def _words(self, want: Expected) -> tuple[dict[str, str], Suggester]:
        if want not in self._known:
            declared = {symbol.name.id: symbol.kind for symbol in self._scope.ids(want.kinds)}
            items = {word for word, key in ITEMS.items() if key in want.built_in}
            words = COUNTED if want is kinds.COUNTABLE else (want.built_in - {"that"}) | items
            self._known[want] = declared, Suggester([*declared, *words])
        return self._known[want]


def _wrong_kind(name: n.Name, other: Symbol, want: Expected) -> Diagnostic:
    message = f"`{name.text}` is {with_article(other.kind)}, but this needs {want.a_noun}"
    help = want.hint
    if want is kinds.GAINED and other.kind in SPECIAL_KINDS:
        help = f"a card is gained without a number: `gain {name.text}`"
    if want is kinds.COUNTABLE and other.kind == "flag":
        help = f"ask about a flag with `remembers {name.text}`"
    labels = (Label(other.name.span, "it is declared here"),)
    return Diagnostic(Code.WRONG_KIND, message, name.span, help, labels)
