"""Proving suggestions: a mended line is offered only if the pack is then free of errors there.

All suggestions are tried together in one copy of the packs. One that leads to a further slip is
carried on from there, and a line that has none is given second thoughts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.catalog import Catalog
from abdsl.packs.sources import Sources
from abdsl.syntax.advice.phrasings import SECOND_THOUGHTS
from abdsl.syntax.advice.repairs import Edit, edits_by
from abdsl.syntax.advice.wishes import unplayable_wish
from abdsl.syntax.tokens import tokenize
from abdsl.syntax.vocabulary import quoted

Validator = Callable[[Sources], Sequence[Diagnostic]]

_MOST_TRIALS = 5
_LARGE = 256 * limits.KIB
_LONGEST_RETHOUGHT = 240
_OF_A_BLOCK = (Code.MISSING_COST, Code.UNSETTLED)
"""Reported on the first line of a declaration, for what its other lines lack."""
_IN_VAIN = (Code.IDLE_LINE, Code.FLAG_NEVER_SET)
"""Warnings which show that a second thought has guessed wrong."""
_ARRIVALS = {"villager": "when recruited", "card": "when drawn", "rule": "at setup"}


@dataclass
class _Line:
    """A line with diagnostics, and what it might be changed to, the likeliest first."""

    text: str
    reports: list[Diagnostic]
    facts: dict[str, str]
    candidates: list[str] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)
    proved: str | None = None
    objection: Diagnostic | None = None
    """What was wrong with its first candidate."""


def with_proved_suggestions(
    catalog: Catalog, diagnostics: Sequence[Diagnostic], validator: Validator
) -> list[Diagnostic]:
    """The diagnostics, with every `replacement` in a source file either proved or withdrawn."""
    sources = catalog.sources
    lines = _faulty_lines(catalog, diagnostics)
    size = sum(len(text) for pack in sources.named for text in sources[pack].files.values())
    for _ in range(_MOST_TRIALS if size < _LARGE else 1):
        if not (on_trial := {at: line for at, line in lines.items() if line.candidates}):
            break
        _try_next(on_trial, sources, validator)
    settled = {id(old): new for line in lines.values() for old, new in _settled(line)}
    return [settled.get(id(each), each) for each in diagnostics]


def _faulty_lines(
    catalog: Catalog, diagnostics: Sequence[Diagnostic]
) -> dict[tuple[str, int], _Line]:
    texts = {path: text for pack in catalog.sources.packs for path, text in pack.files.items()}
    by_place = defaultdict(list)
    for each in diagnostics:
        matters = each.severity == "error" or each.replacement is not None
        if matters and each.span.file in texts and each.code != Code.LIMIT:
            by_place[each.span[:2]].append(each)
    rows = {file: texts[file].split("\n") for file in {file for file, _ in by_place}}
    deck = next((deck.id for deck in catalog.decks.values() if deck.holds == "cards"), "?")
    lines = {}
    for (file, number), reports in by_place.items():
        if number > len(rows[file]):
            continue
        line = _Line(rows[file][number - 1], reports, _facts(rows[file], number) | {"deck": deck})
        if any(each.replacement is not None for each in reports):
            line.candidates.append(_mended(line.text, reports, line.facts["indent"]))
        if (
            len(reports) == 1
            and reports[0].severity == "error"
            and reports[0].code not in _OF_A_BLOCK
        ):
            line.candidates.extend(_second_thoughts(line.text, line.facts))
        lines[file, number] = line
    return lines


def _facts(rows: list[str], number: int) -> dict[str, str]:
    """The indent of a block below that line, what it is in, and when that card arrives."""
    own, below = _indent(rows[number - 1]), _indent("".join(rows[number : number + 1]))
    above = (rows[at] for at in range(number - 1, max(number - 200, -1), -1))
    words = next((row for row in above if row[:1].isalpha()), "").lower().split()[:2]
    arrival = next((_ARRIVALS[word] for word in words if word in _ARRIVALS), "when built")
    step = "\t" if "\t" in own else "  "
    indent = below if len(below) > len(own) else own + step
    return {"indent": indent, "arrival": arrival, "kind": "".join(words[:1])}


def _indent(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]


def _mended(text: str, reports: list[Diagnostic], inner_indent: str) -> str:
    """A line with the replacements made. Where it becomes several, they are laid out as a block."""
    limit = len(text) + 1
    for each in sorted(reports, key=lambda each: each.span, reverse=True):
        start, end = each.span.column - 1, each.span.end_column - 1
        if each.replacement is None or end > limit:
            continue
        before, new, limit = text[:start], each.replacement + text[end:], start
        colons = [token for token in tokenize(before, "", 1) if token.text == ":"]
        if "\n" in each.replacement and colons:
            cut = colons[-1].span.end_column - 1
            before, new = before[:cut], f"\n{(before[cut:] + new).lstrip()}"
            new = new.replace("\n", "\n" + inner_indent)
        elif "\n" in each.replacement:
            new = new.replace("\n", "\n" + _indent(text))
        text = before + new
    return text


def _second_thoughts(text: str, facts: dict[str, str]) -> Iterator[str]:
    tokens = [token for token in tokenize(text, "", 1) if token.kind != "COMMENT"]
    if not tokens or len(text) > _LONGEST_RETHOUGHT or "\n" in text:
        return
    start, end = tokens[0].span.column - 1, tokens[-1].span.end_column - 1
    said = text[start:end]
    if unplayable_wish(said):
        sentence = _as_sentence(said)
        is_story = facts["kind"] in ("paragraph", "effect")
        rewritten = [f"> {sentence}" if is_story else f"reminder {quoted(sentence)}"]
    else:
        rewritten = [edit.applied(said) for edit in edits_by(SECOND_THOUGHTS, said, facts)]
    yield from (text[:start] + each + text[end:] for each in rewritten)


def _as_sentence(line: str) -> str:
    tokens = tokenize(line, "", 1)
    if [token.kind for token in tokens[:3]] == ["WORD", "WORD", "STRING"]:  # an action
        line = tokens[2].value + line[tokens[2].span.end_column - 1 :]
    return line[0].upper() + line[1:].rstrip(".:") + "."


def _try_next(lines: dict[tuple[str, int], _Line], sources: Sources, validator: Validator) -> None:
    texts = sources.texts()
    rows = {file: texts[file].split("\n") for file in {file for file, _ in lines}}
    added: dict[str, int] = defaultdict(int)
    moved: dict[tuple[str, int], _Line] = {}
    for (file, number), line in sorted(lines.items()):
        line.tried.append(candidate := line.candidates.pop(0))
        rows[file][number - 1] = candidate
        for extra in range(candidate.count("\n") + 1):
            moved[file, number + added[file] + extra] = line
        added[file] += candidate.count("\n")
    texts |= {file: "\n".join(each) for file, each in rows.items()}
    packs = tuple(replace(p, files={path: texts[path] for path in p.files}) for p in sources.packs)
    left: dict[int, list[Diagnostic]] = defaultdict(list)
    for each in validator(replace(sources, packs=packs)):
        if each.span[:2] not in moved or each.code in _OF_A_BLOCK:
            continue
        line = moved[each.span[:2]]
        is_a_guess = all(report.replacement is None for report in line.reports)
        if each.severity == "error" or (is_a_guess and each.code in _IN_VAIN):
            left[id(line)].append(each)
    for line in lines.values():
        _judge(line, left[id(line)])


def _judge(line: _Line, errors: list[Diagnostic]) -> None:
    candidate = line.tried[-1]
    if len(line.reports) > 1:  # those that suggested nothing were not meant to go away
        known = {each.message for each in line.reports if each.replacement is None}
        errors = [each for each in errors if each.message not in known]
    if not errors:
        line.proved, line.candidates = candidate, []
        return
    line.objection = line.objection or errors[0]
    if len(line.reports) == 1 and "\n" not in candidate:
        further = [_mended(candidate, errors, line.facts["indent"])]
        if len(line.tried) == 1:
            further.extend(_second_thoughts(candidate, line.facts))
        line.candidates[:0] = [each for each in further if each not in line.tried]


def _settled(line: _Line) -> Iterator[tuple[Diagnostic, Diagnostic]]:
    first = line.reports[0]
    if line.proved is None or (len(line.reports) > 1 and "\n" in line.proved):
        for each in (each for each in line.reports if each.replacement is not None):
            yield each, replace(each, replacement=None, help=_why_not(line))
    elif len(line.reports) == 1:
        start, end = first.span.column - 1, min(first.span.end_column - 1, len(line.text))
        own = Edit(start, end, first.replacement or "", "")
        if first.replacement is not None and own.applied(line.text) == line.proved:
            return
        edit = own.widened(line.text, line.proved)
        span = first.span._replace(column=edit.start + 1, end_column=edit.end + 1)
        yield first, replace(first, span=span, replacement=edit.text, help=_advice(line))


def _advice(line: _Line) -> str:
    rows = [f"`{row.strip()}`" for row in (line.proved or "").split("\n")]
    if rows == ["``"]:
        return "; ".join(filter(None, (line.reports[0].help, "take this line out")))
    if unplayable_wish(line.text.strip()):
        return f"print it for the players to carry out themselves: write {rows[0]}"
    advice = f"write {rows[0]}" if len(rows) == 1 else f"write these lines: {', '.join(rows)}"
    first = line.reports[0]
    return f"{first.help}; {advice}" if first.code == Code.MISPLACED_LINE and first.help else advice


def _why_not(line: _Line) -> str | None:
    """In place of a suggestion that would be refused in its turn, the reason for that."""
    if line.objection is None:
        return None
    parts = (f"with that mended, there is more: {line.objection.message}", line.objection.help)
    return "; ".join(filter(None, parts if line.objection.replacement is None else parts[:1]))
