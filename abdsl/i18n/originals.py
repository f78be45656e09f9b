"""The words of a pack that a translator is given, and what each is filed under."""

from collections.abc import Iterator
from dataclasses import dataclass

from abdsl.diagnostics.model import Span
from abdsl.i18n.pofile import Key
from abdsl.packs.catalog import ITEM_KINDS, Catalog, Section, id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import CAVE_KINDS, PROSE_KINDS
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, fold, skill_id

PACK_TITLE, GOAL, TAG, SKILL, FLAG = "pack title", "goal", "tag", "skill", "flag"
SECTION_TITLE = "section title"
_NOUN_HINT = "As it stands in a sentence. End the singular with (f) or (m) to give its gender."


@dataclass(frozen=True)
class Original:
    """One text to translate. The noun of an item has a `plural`."""

    context: str
    text: str
    span: Span
    plural: str | None = None
    hint: str = ""
    """What its translator should know."""

    @property
    def key(self) -> Key:
        """What its translation is looked up by."""
        return self.context, self.text


def context_of(key: str, role: str) -> str:
    """`mill title`: the id keeps equal words apart, and says what a changed text used to be."""
    return f"{id_of(key)} {role}"


def section_context(section: Section) -> str:
    """What the prose of an introduction or a section is filed under."""
    return "introduction story" if section.title is None else "section story"


def words_of(node: n.Prose | n.Choice | n.Action) -> tuple[str, str]:
    """The role and the words of a line that has words of its own."""
    if isinstance(node, n.Prose):
        return "story", node.text
    return "choice" if isinstance(node, n.Choice) else "action", node.label


def spaced(id: str) -> str:
    """An id as it is printed for want of a title."""
    return id.replace("_", " ")


def cave_name(title: str) -> str:
    """A cave's title, which for want of one is made from its id."""
    return spaced(title).title() if title.isidentifier() and title.islower() else title


def noun_forms(id: str, title: str, plural: str | None) -> tuple[str, str]:
    """The singular and plural of an item in a sentence, from its title and its `plural` line."""
    one = " ".join(word.lower() if word[1:] == word[1:].lower() else word for word in title.split())
    id, many = spaced(id), spaced(plural or "").lower()
    if fold(one) == fold(many or id + "s") != id:
        return id, one  # the title is the plural
    if plural is None:
        head, of, tail = one.partition(" of ")
        return one, _regular_plural(head) + of + tail
    stem = max(at for at in range(len(id) + 1) if many.startswith(id[:at]))
    if one.endswith(id[stem:]):
        return one, one.removesuffix(id[stem:]) + many[stem:]
    return one, many


def _regular_plural(noun: str) -> str:
    if not ("a" <= noun[-1:] <= "ž"):
        return noun
    if noun.endswith(("s", "x", "z", "ch", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun[-1] == "y" and noun[-2:-1] not in "aeiou" else noun + "s"


def originals(catalog: Catalog, pack_id: str) -> tuple[Original, ...]:
    """Each text that a pack wrote, once, in the order of its files.

    They are read from its declarations, so they do not depend on which packs change it.
    """
    manifest = catalog.sources[pack_id].manifest
    found = [Original(PACK_TITLE, manifest.title or "", manifest.span_of("title"))]
    for declaration in _declarations(catalog, pack_id):
        found.extend(_texts(catalog, declaration))
    for section in (each for each in catalog.sections if each.pack == pack_id):
        found.append(Original(SECTION_TITLE, section.title or "", section.span))
        found.append(Original(section_context(section), section.text, section.span))
    required = catalog.sources.scope(pack_id)[1:]
    inherited = {each.key for pack in required for each in _shared_words(catalog, pack)}
    found.extend(each for each in _shared_words(catalog, pack_id) if each.key not in inherited)
    unique: dict[Key, Original] = {}
    for each in found:
        if each.text.strip():
            unique.setdefault(each.key, each)
    return tuple(unique.values())


def _declarations(catalog: Catalog, pack_id: str) -> Iterator[n.Declaration]:
    for file in catalog.files[pack_id]:
        yield from (
            each for each in file.declarations if each.kind not in ("scenario", *PROSE_KINDS)
        )


def _texts(catalog: Catalog, declaration: n.Declaration) -> Iterator[Original]:
    if declaration.name is None:
        yield Original(GOAL, declaration.title or "", declaration.span)
        return
    key = declaration.name.key
    title = declaration.title or ""
    if declaration.kind in CAVE_KINDS and not title and not declaration.name.id.isdigit():
        title = cave_name(declaration.name.text)
    yield Original(context_of(key, "title"), title, declaration.span)
    if key in catalog.items:
        yield from _noun(catalog, declaration, key)
    is_story = key in catalog.paragraphs or key in catalog.effects
    flavour = [line for line in declaration.body if isinstance(line, n.Prose) and not is_story]
    if flavour:
        text = "\n\n".join(filter(None, (line.text for line in flavour)))
        yield Original(context_of(key, "flavour"), text, flavour[0].span)
    for node in n.walk(*(line for line in declaration.body if line not in flavour)):
        if isinstance(node, n.Prose | n.Choice | n.Action):
            role, text = words_of(node)
            yield Original(context_of(key, role), text, node.span)
        elif isinstance(node, n.TextProperty) and node.what in ("text", "reminder"):
            yield Original(context_of(key, node.what), node.value, node.span)


def _noun(catalog: Catalog, declaration: n.Declaration, key: str) -> Iterator[Original]:
    lines = (line for line in declaration.body if isinstance(line, n.NamesProperty))
    plural = next((line.names[0].text for line in lines if line.what == "plural"), None)
    item, title = catalog.items[key], declaration.title
    if declaration.kind not in ITEM_KINDS:
        if title is None and plural is None:
            return
        title, plural = item.title, item.plural
    one, many = noun_forms(item.id, title or item.id, plural)
    yield Original(context_of(key, "noun"), one, declaration.span, many, _NOUN_HINT)


def _shared_words(catalog: Catalog, pack_id: str) -> Iterator[Original]:
    """Tags, skills and undeclared flags, which have no declaration to carry a title."""
    for node in n.walk(*_declarations(catalog, pack_id)):
        tags: tuple[n.Name, ...] = ()
        skills: tuple[n.Name, ...] = ()
        match node:
            case n.NamesProperty(what="tags"):
                tags = node.names
            case n.NamesProperty(what="skills"):
                skills = node.names
            case n.Selector():
                tags, skills = node.tags, node.skills
            case n.Without(token=False):
                skills = (node.name,)
            case n.Item(tag=n.Name() as tag):
                tags = (tag,)
            case n.Remember() | n.Remembers() if node.flag.key not in catalog.flags:
                yield Original(FLAG, spaced(node.flag.id), node.flag.span)
        yield from (Original(TAG, spaced(name.id), name.span) for name in tags)
        for name in skills:
            if skill_id(name.id) not in BUILT_IN_SKILLS:
                yield Original(SKILL, spaced(name.id), name.span)
