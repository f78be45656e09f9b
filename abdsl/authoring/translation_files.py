"""Bringing a PO file up to date with its originals, without losing anything a translator wrote."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from babel.messages import Catalog, Message
from babel.messages.pofile import generate_po

from abdsl.i18n.originals import Original
from abdsl.i18n.pofile import Key, PoFile, forms_of, key_of, usual_plurals

_WIDTH = 100
_WAS = "Was: "
_UNFINISHED = "This translation was not finished."
_HEADER = re.compile(
    r'(?:[ \t]*(?:#.*)?\n)*msgid ""\s*\nmsgstr ".*"[ \t]*\n(?:[ \t]*".*"[ \t]*\n)*'
)


def updated(
    old: PoFile | None,
    originals: Sequence[Original],
    code: str,
    project: str,
    place: Callable[[str], str],
) -> str:
    """The text of a PO file with one entry for each original. `place` shortens a file's path.

    A translation follows its text to a new id. If its text has changed, it is kept and marked
    fuzzy. If its text has gone, it is retired to the end of the file, and comes back with it.
    """
    earlier = _earlier(old)
    sources = _pair(originals, earlier, _retired_keys(old))
    messages = Catalog(code)
    plurals = old.messages.plural_forms if old else usual_plurals(code)
    messages.mime_headers = [("Plural-Forms", plurals)]
    for original in originals:
        message = _entry(original, sources.get(original.key), place)
        messages[message.id] = message
    kept = {key_of(found) for key, found in sources.items() if key_of(found)[1] == key[1]}
    for key, message in earlier.items():
        if key not in kept:
            if message.fuzzy:  # a retired entry has no flags
                message.user_comments.append(_UNFINISHED)
            messages.obsolete[key] = message
    body = "".join(generate_po(messages, omit_header=True, width=_WIDTH, include_lineno=False))
    return f"{_header(old, code, project, plurals)}\n{body}".rstrip() + "\n"


def _earlier(old: PoFile | None) -> dict[Key, Message]:
    """Every entry with a translation or a comment, retired ones too."""
    found: dict[Key, Message] = {}
    for message in (*old.messages.obsolete.values(), *old.messages) if old else ():
        # Babel takes the `#|` lines of other tools for a translator's comments.
        message.user_comments = [each for each in message.user_comments if each[:1] != "|"]
        if _UNFINISHED in message.user_comments:
            message.user_comments.remove(_UNFINISHED)
            message.flags.add("fuzzy")
        if message.id and (any(forms_of(message)) or message.user_comments):
            replaced = found.get(key_of(message))
            if replaced and forms_of(replaced) != forms_of(message):
                message.user_comments += [*replaced.user_comments, *forms_of(replaced)]
            found[key_of(message)] = message
    return found


def _retired_keys(old: PoFile | None) -> set[Key]:
    return {key_of(message) for message in old.messages.obsolete.values()} if old else set()


def _pair(
    originals: Sequence[Original], earlier: dict[Key, Message], retired: set[Key]
) -> dict[Key, Message]:
    """The earlier entry that each original takes its translation from."""
    sources = {each.key: earlier[each.key] for each in originals if each.key in earlier}
    orphans = {key: message for key, message in earlier.items() if key not in sources}
    by_words = {(_role(context), text): (context, text) for context, text in orphans}
    for each in originals:
        moved = by_words.get((_role(each.context), each.text))
        if each.key not in sources and moved in orphans:
            sources[each.key] = orphans.pop(moved)
    by_context: dict[str, list[Key]] = {}
    for key in orphans:
        if key[0] and key not in retired and any(forms_of(orphans[key])):
            by_context.setdefault(key[0], []).append(key)
    likenesses = [
        (SequenceMatcher(None, each.text.split(), key[1].split()).ratio(), each.key, key)
        for each in originals
        if each.key not in sources
        for key in by_context.get(each.context, ())
    ]
    for _, new, key in sorted(likenesses, key=lambda pair: -pair[0]):
        if new not in sources and key in orphans:
            sources[new] = orphans.pop(key)
    return sources


def _role(context: str) -> str:
    return context.rpartition(" ")[2]


def _entry(original: Original, source: Message | None, place: Callable[[str], str]) -> Message:
    forms = forms_of(source) if source else ("",)
    message = Message(
        original.text if original.plural is None else (original.text, original.plural),
        forms[0] if original.plural is None else forms,
        locations=[(place(original.span.file), 0)],
        auto_comments=[original.hint] if original.hint else [],
        user_comments=[*source.user_comments] if source else [],
        context=original.context or None,
    )
    # Babel guesses at format strings, but `50% off` in a story is only text.
    message.flags = set()
    if source is None:
        return message
    if original.plural is None:
        message.user_comments += filter(None, forms[1:])
    if key_of(source)[1] != original.text:
        message.flags.add("fuzzy")
        message.auto_comments.append(_WAS + key_of(source)[1])
    elif source.fuzzy:
        message.flags.add("fuzzy")
        notes = " ".join(source.auto_comments).partition(_WAS)
        message.auto_comments += [_WAS + notes[2]] if notes[1] else []
    return message


def _header(old: PoFile | None, code: str, project: str, plurals: str) -> str:
    """The old header word for word, since it may hold credits and an editor's settings."""
    if old is not None and (header := _HEADER.match(old.text + "\n")):
        return re.sub(r"charset=[\w-]+", "charset=UTF-8", header[0]).lstrip()
    fields = {
        "Project-Id-Version": re.sub(r'["\\\n]', " ", project),
        "Language": code,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": plurals,
    }
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{k}: {v}\\n"\n' for k, v in fields.items())
