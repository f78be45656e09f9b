"""Which kinds of name fit at the cursor. The resolver says, so a new line needs no code."""

from abdsl.authoring.lsp.cursor import Cursor
from abdsl.authoring.lsp.finishing import finished, words
from abdsl.packs.resolve import Resolver
from abdsl.packs.symbols import PackSymbols, Scope
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import Expected
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS

TAG = Expected("tag", ("tag",))
SKILL = Expected("skill", ("skill",), frozenset(BUILT_IN_SKILLS))

_PROBE = "name_at_the_cursor"
# After `gain`, a name may be the card that is gained, or the amount of an item that follows.
_READINGS = (_PROBE, f"{_PROBE} coins", f"{_PROBE} is showing")


def wanted_names(cursor: Cursor) -> list[Expected]:
    """What a name at the cursor could be. Nothing is wanted where the designer makes one up."""
    if cursor.start == "face_target":
        return [kinds.PARAGRAPH]
    found: list[Expected] = []
    for reading in _READINGS:
        if line := finished([*cursor.before, *words(reading)], cursor.start):
            listener = _Listener()
            listener.declaration(_inside(cursor.above, line))
            found += _unasked(line) or listener.wanted
    return list(dict.fromkeys(found))


class _Listener(Resolver):
    """Resolves in an empty pack, and notes what the probe was expected to be."""

    def __init__(self) -> None:
        super().__init__(Scope([PackSymbols("", [], [])]), [])
        self.wanted: list[Expected] = []

    def _name(self, name: n.Name, want: Expected) -> n.Name:
        if name.id == _PROBE:
            self.wanted.append(want)
        return name


def _inside(above: list[n.Node], line: n.Node) -> n.Declaration:
    for opener in reversed(above):
        if isinstance(opener, n.Declaration | n.Given):
            line = n.rebuilt(opener, {"body": (line,)})
    return (
        line
        if isinstance(line, n.Declaration)
        else n.Declaration(line.span, "rule", None, None, body=(line,))
    )


def _unasked(line: n.Node) -> list[Expected]:
    """What fits where the resolver looks nothing up, or leaves the judging to the game."""

    def has_probe(*names: n.Name | None) -> bool:
        return any(name and name.id == _PROBE for name in names)

    for node in n.walk(line):
        match node:
            case n.Declaration(kind="change" | "remove") if has_probe(node.name):
                return [kinds.CHANGEABLE if node.kind == "change" else kinds.REMOVABLE]
            case n.NamesProperty(what="tags" | "skills") if has_probe(*node.names):
                return [TAG if node.what == "tags" else SKILL]
            case n.Selector() if has_probe(*node.tags):
                return [TAG]
            case n.Item() if has_probe(node.tag):
                return [TAG]
            case n.Selector(noun="villagers") if has_probe(*node.skills, *_lacking(node)):
                return [SKILL, kinds.TOKEN]
            case n.Move(verb=verb, subject=subject) if verb not in kinds.MOVE_SUBJECTS:
                is_bought = verb == "build" and subject and has_probe(subject.name)
                return [kinds.BUILDING if is_bought else kinds.VILLAGER]
    return []


def _lacking(selector: n.Selector) -> list[n.Name]:
    return [each.name for each in selector.filters if isinstance(each, n.Without)]
