"""Finding every use of a name, and renaming it without changing what anything means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from abdsl.authoring.lsp.analysis import Analysis, Occurrence
from abdsl.authoring.lsp.workspace import Workspace
from abdsl.diagnostics.model import AbdslError, ContentError, Span
from abdsl.packs.catalog import id_of, pack_of
from abdsl.packs.disk import bundled_packs, real
from abdsl.packs.number_file import FILE_NAME, ledger_path, read_ledger
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, RESERVED, fold


class Refusal(AbdslError):
    """A rename that would not be safe."""


def packs_using(
    workspace: Workspace, analysis: Analysis, name: Occurrence, folders: Iterable[Path]
) -> list[Analysis]:
    """The packs in which `name` can mean what it means here, that of `analysis` first."""
    home = next(iter(analysis.definitions(name.key)), name.name.span)
    others = workspace.packs_seeing(real(Path(home.file)), folders)
    return [analysis, *(other for other in others if other is not analysis)]


def uses(packs: list[Analysis], key: str) -> list[Occurrence]:
    """Every place that names `key`, once, though several packs may see it."""
    found = (each for pack in packs for each in pack.of_key(key))
    places = {(real(Path(each.name.span.file)), each.name.span[1:]): each for each in found}
    return [places[place] for place in sorted(places)]


def id_span(occurrence: Occurrence) -> Span:
    """The id alone, without the pack in front of it."""
    span, text = occurrence.name.span, occurrence.name.text
    return span._replace(column=span.column + text.rfind(".") + 1)


def current_name(analysis: Analysis, target: Occurrence) -> str:
    """The spelling that a rename from `target` would replace. Raises `Refusal`."""
    key, word = target.key, target.name.text
    if not (pack_of(key) or ":" in key) or key in [f"skill:{id}" for id in BUILT_IN_SKILLS]:
        raise Refusal(f"`{word}` is a word of the language")
    found = analysis.of_key(key)
    for pack, folder in bundled_packs().items():
        if any(real(Path(each.name.span.file)).is_relative_to(real(folder)) for each in found):
            raise Refusal(f"`{word}` is part of the bundled pack `{pack}`, which is not edited")
    declared = next((each for each in found if each.role == "declaration"), target).name
    # An irregular plural is a word of its own; any other spelling follows the id.
    follows = target.name.id in _spellings(declared.id, "")
    return (declared if follows else target.name).text.rpartition(".")[2]


def renamed(
    workspace: Workspace, packs: list[Analysis], target: Occurrence, new: str
) -> dict[Span, str]:
    """The edits that rename `target`. Raises `Refusal`."""
    if fold(new) in RESERVED:
        raise Refusal(f"`{new}` is a reserved word, so it cannot be an id")
    if not (fold(new).isidentifier() or (new.isascii() and new.isdigit())):
        raise Refusal(f"`{new}` is not a valid id: use letters, digits and `_`")
    old = fold(current_name(packs[0], target))
    spellings = _spellings(old, new)
    for file in (file for pack in packs for file in pack.files.values()):
        if not file.loose_words.isdisjoint(spellings):
            raise Refusal(
                f"`{old}` is in a declaration with a slip in {file.path}; mend that first"
            )
    is_plural = bool(pack_of(target.key)) and old != id_of(target.key)
    spellings = {old: new} if is_plural else spellings
    found = [each for each in uses(packs, target.key) if each.name.id in spellings]
    edits = {id_span(each): spellings[each.name.id] for each in found}
    texts = _edited({file: text for pack in packs for file, text in pack.texts.items()}, edits)
    for pack in packs:
        if clash := next(_changes(pack, workspace.after(pack, texts), target.key), None):
            raise Refusal(f"`{old}` cannot become `{new}`: {clash}")
    return edits | _number_kept(packs[0], target.key, fold(new))


def _number_kept(analysis: Analysis, key: str, new: str) -> dict[Span, str]:
    """The edit by which a renamed paragraph keeps the number that it was printed with."""
    if key not in analysis.catalog.paragraphs:
        return {}
    pack, old = analysis.catalog.sources[pack_of(key)], id_of(key)
    try:
        path, ledger = ledger_path(pack), read_ledger(pack)
    except ContentError as error:
        raise Refusal(f"{error.diagnostics[0].message}; mend {FILE_NAME} first") from None
    if path is None or ledger is None or old == new or old not in ledger.ids.values():
        return {}
    if new in ledger.ids.values():
        raise Refusal(f"`{new}` was printed with another number, which {path.name} still holds")
    ids = {number: new if id == old else id for number, id in ledger.ids.items()}
    lines = len(path.read_bytes().splitlines())
    return {Span(str(path), 1, 1, lines + 1, 1): replace(ledger, ids=ids).as_text()}


def _spellings(old: str, new: str) -> dict[str, str]:
    """What becomes of each regular spelling of an id."""
    return {old.removesuffix("s"): new.removesuffix("s"), old + "s": new + "s", old: new}


def _edited(texts: dict[str, str], edits: dict[Span, str]) -> dict[Path, str]:
    lines: dict[str, list[str]] = defaultdict(list)
    for span in sorted(edits, reverse=True):
        rows = lines[span.file] = lines[span.file] or texts[span.file].split("\n")
        row = rows[span.line - 1]
        rows[span.line - 1] = row[: span.column - 1] + edits[span] + row[span.end_column - 1 :]
    return {real(Path(file)): "\n".join(rows) for file, rows in lines.items()}


def _changes(before: Analysis, after: Analysis, key: str) -> Iterator[str]:
    """What the rename has done besides giving `key` a new name."""
    known = Counter((d.code, d.span[:2]) for d in before.report.diagnostics)
    for diagnostic in after.report.diagnostics:
        if diagnostic.severity == "error" and not known[diagnostic.code, diagnostic.span[:2]]:
            yield diagnostic.message
    if len(before.occurrences) != len(after.occurrences):
        yield "that word has a meaning of its own in the language"
    taken = {each.key for each in before.occurrences} - {key}
    for was, now in zip(before.occurrences, after.occurrences, strict=False):
        if now.key in taken if was.key == key else was.key not in ("", now.key):
            where = f"line {was.name.span.line} of {Path(was.name.span.file).name}"
            yield f"`{now.name.text}` would then mean something else on {where}"
