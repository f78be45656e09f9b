"""Explaining a line that does not parse, to someone who has never programmed."""

import re
from dataclasses import replace

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.diagnostics.suggest import closest, listed
from abdsl.syntax.advice.examples import BELONGS, EXAMPLES, IDEAS, WHAT_GOES_HERE
from abdsl.syntax.advice.phrasebook import nearest
from abdsl.syntax.advice.repairs import fits, repair, text_of
from abdsl.syntax.advice.wishes import unplayable_wish
from abdsl.syntax.lines import END, Start, Stuck, line_parser
from abdsl.syntax.outline import covering
from abdsl.syntax.tokens import Token, split_at_colon
from abdsl.syntax.vocabulary import COUNTED, RESERVED

_DESCRIPTIONS = {
    "NAME": "an id",
    "INT": "a number",
    "STRING": "a title in double quotes",
    "SEAT": "a player such as `p1`",
    END: "the end of the line",
}
# These can follow almost any amount, and are seldom what was meant.
_RARELY_MEANT = frozenset({"PLUS", "STAR", "SLASH", "TAGGED", "ON", "IS", "THAT"})
_MOST_LISTED = 7
_LONGEST_MENDED = 240
_LONGEST_QUOTED = 120
_REMINDER = 'print it for the players to carry out themselves, with `reminder "…"` on the card'
_WAY_OUT = f"if the language has no line for it, {_REMINDER}"
_OF_THE_GAME = COUNTED | {"rival", "rivals", "opponent", "card", "cards", "turn", "die", "dice"}
_OF_THE_GAME |= {"ready", "exhausted", "injured", "gain", "lose"}
_SETTLES = {"success": "succeed", "failure": "fail"}


def complain(tokens: list[Token], start: Start, stuck: Stuck, thorough: bool = True) -> Diagnostic:
    """The one report for a line that got `stuck`. Being `thorough` takes some milliseconds."""
    token = tokens[stuck.at] if stuck.at < len(tokens) else None
    if token is not None and token.kind == "TOO_LONG":
        message = f"this line is past the limit of {limits.LINE_WORDS:,} words and signs"
        return Diagnostic(Code.LIMIT, message, token.span)
    short = tokens[-1].span.end_column - tokens[0].span.column <= _LONGEST_MENDED
    if (thorough and short) and (
        report := _misplaced(tokens, start)
        or (start == "declaration" and _reserved(tokens, start, stuck))
        or _two_in_one(tokens, start)
        or _mended(tokens, start)
        or _reserved(tokens, start, stuck)
        or _unplayable(tokens, start)
        or _other_idea(tokens, start, stuck)
        or _unmarked_text(tokens, start, stuck)
        or _near_miss(token, stuck)
    ):
        return report
    help = (thorough and short and _nearest(tokens, start, stuck)) or _expecting(
        tokens, start, stuck
    )
    if token is None:
        return Diagnostic(Code.SYNTAX, "this line ends too early", _after(tokens[-1]), help)
    if token.kind == "OPEN_STRING":
        help = 'end it with another `"` on the same line'
        return Diagnostic(Code.SYNTAX, "this quotation mark is never closed", token.span, help)
    if token.kind == "STRAY" or not token.text.isprintable():
        shown = f"`{token.text[0]}`" if token.text.isprintable() else _code_point(token.text)
        return Diagnostic(Code.SYNTAX, f"{shown} has no meaning here", token.span, help)
    if stuck.at == 0:
        message = f"`{_short(token)}` cannot start a line here"
    else:
        before = tokens[stuck.at - 1]
        message = f"`{_short(token)}` cannot follow `{_short(before)}`"
        if before.kind == "STRING" and before.span.end_column == token.span.column:
            help = 'for a quotation mark inside a title, write two: `"The ""Old"" Mill"`'
    return Diagnostic(Code.SYNTAX, message, token.span, help)


def missing_colon(before: Token) -> Diagnostic:
    """The report for a line that should have a colon after `before`."""
    message = f"a colon is missing after `{_short(before)}`"
    help = "a `:` comes before the block of a line"
    return Diagnostic(Code.SYNTAX, message, before.span, help, replacement=before.text + ":")


def outcome_as_effect(token: Token) -> Diagnostic | None:
    """The report for `success` or `failure` with no block, where a colon would not help."""
    if token.kind != "WORD" or (effect := _SETTLES.get(token.value)) is None:
        return None
    message = f"`{token.text}` heads a block below a test; the effect is `{effect}`"
    return Diagnostic(Code.SYNTAX, message, token.span, f"write `{effect}`", replacement=effect)


def _misplaced(tokens: list[Token], start: Start) -> Diagnostic | None:
    if start == "move" or (start == "face_target" and tokens[0].value == "goto"):
        return None
    for other, help in BELONGS.items():
        if other != start and fits(tokens, other):
            if start == "face_target":
                help = "a face of a cave names a paragraph, and the effects go in that"
            elif (start, tokens[0].value) == ("property", "if"):
                help = "a condition follows what it applies to, as in `points 2 if any fish`"
            message = f"a line that starts with `{tokens[0].text}` does not belong here"
            span = covering(split_at_colon(tokens)[0])
            return Diagnostic(Code.MISPLACED_LINE, message, span, help)
    return None


def _reserved(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    for at in range(min(stuck.at, len(tokens) - 1), max(stuck.at - 2, 0), -1):
        token = tokens[at]
        as_id = [*tokens[:at], replace(token, value="an_id"), *tokens[at + 1 :]]
        if token.kind == "WORD" and token.value in RESERVED and fits(as_id, start):
            if at < stuck.at and stuck.at == len(tokens):
                continue  # more likely an unfinished line, such as `gain all`
            message = f"`{token.text}` is a reserved word, so it cannot be an id"
            help = f"the reserved words are {listed([f'`{w}`' for w in sorted(RESERVED)], 'and')}"
            return Diagnostic(Code.RESERVED_WORD, message, token.span, help)
    return None


def _mended(tokens: list[Token], start: Start) -> Diagnostic | None:
    found = repair(text_of(tokens), start)
    if found is None:
        return None
    line, first = text_of(tokens), tokens[0].span
    edit = found.first.widened(line, found.mended)
    span = first._replace(column=first.column + edit.start, end_column=first.column + edit.end)
    help = edit.help if edit == found.first else None
    if help is None and len(found.mended) <= _LONGEST_QUOTED:
        help = "write " + " and ".join(f"`{each}`" for each in found.mended.split("\n"))
    return Diagnostic(Code.SYNTAX, edit.message, span, help, replacement=edit.text)


def _unplayable(tokens: list[Token], start: Start) -> Diagnostic | None:
    is_story = tokens[0].text.istitle() and tokens[-1].text in ".!?…" and start == "effect"
    wish = start in ("property", "effect") and not is_story and unplayable_wish(text_of(tokens))
    message = f"abdsl cannot play {wish}"
    return Diagnostic(Code.SYNTAX, message, covering(tokens), _REMINDER) if wish else None


def _other_idea(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    """A slip that no change within the line can mend."""
    text = text_of(split_at_colon(tokens)[0])
    for kind, pattern, message, help in IDEAS:
        if kind == start and re.search(pattern, text, re.IGNORECASE):
            span = tokens[min(stuck.at, len(tokens) - 1)].span
            return Diagnostic(Code.SYNTAX, message, span, help)
    return None


def _two_in_one(tokens: list[Token], start: Start) -> Diagnostic | None:
    for at, token in enumerate(split_at_colon(tokens)[0][1:-1], 1):
        joins = token.value in (",", ";", ".", "and", "then") and token.kind != "STRING"
        if joins and fits(tokens[:at], start) and fits(tokens[at + 1 :], start):
            message = f"`{_short(tokens[at + 1])}` must start a line of its own"
            help = "a line says one thing; those of a block stand below each other, indented alike"
            low, high = tokens[at - 1].span.end_column, tokens[at + 1].span.end_column
            span, moved = (
                token.span._replace(column=low, end_column=high),
                f"\n{tokens[at + 1].text}",
            )
            return Diagnostic(Code.SYNTAX, message, span, help, replacement=moved)
    return None


def _unmarked_text(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    first = tokens[0]
    is_sentence = tokens[-1].text[-1] in ".!?…" and first.text.istitle()
    is_wordy = stuck.at == 0 and len(tokens) > 2 and all(t.kind != "INT" for t in tokens)
    is_text = first.kind == "STRING" or (first.kind == "WORD" and (is_sentence or is_wordy))
    if not is_text or tokens[-1].text == ":" or start not in ("declaration", "property", "effect"):
        return None
    if not is_sentence and _near_miss(first, stuck):
        return None
    is_rule = any(t.value in _OF_THE_GAME for t in tokens) or (
        start == "property" and first.text.islower()
    )
    if start != "declaration" and not is_sentence and is_rule:
        # As story text, a rule would print and never be played.
        help = _nearest(tokens, start, stuck) or f"{WHAT_GOES_HERE[start]}; {_WAY_OUT}"
        return Diagnostic(Code.SYNTAX, "abdsl cannot read this as a rule", covering(tokens), help)
    mark, what = ("#", "a note") if start == "declaration" else (">", "story text")
    message = f"this reads like {what}, but it has no `{mark}` in front"
    help = f"start each line of {what} with `{mark}`; otherwise, {WHAT_GOES_HERE[start]}"
    return Diagnostic(Code.SYNTAX, message, first.span, help, replacement=f"{mark} {first.text}")


def _near_miss(token: Token | None, stuck: Stuck) -> Diagnostic | None:
    """A misspelt keyword on a line that has some other slip as well."""
    if token is None or token.kind != "WORD" or token.value in line_parser().keywords:
        return None
    spellings = line_parser().spellings
    word = closest(token.value, (w for t in stuck.expected for w in spellings.get(t, ())))
    if word is None:
        return None
    message = f"`{token.text}` is not a word that can stand here"
    return Diagnostic(Code.SYNTAX, message, token.span, f"did you mean `{word}`?", replacement=word)


def _nearest(tokens: list[Token], start: Start, stuck: Stuck) -> str | None:
    """For words that stray far from any line, the lines that are most like them."""
    head = split_at_colon(tokens)[0]
    is_wordy = stuck.at < len(head) and head[stuck.at].kind == "WORD"
    is_open = stuck.at == 0 or (
        len(stuck.expected) > _MOST_LISTED and "EQUALS" not in stuck.expected
    )
    if (
        start not in ("property", "effect")
        or not is_wordy
        or not is_open
        or "RPAR" in stuck.expected
    ):
        return None
    examples = [f"`{each}`" for each in nearest(text_of(head), start)]
    return (
        f"the language has lines such as {listed(examples, 'and')}; {_WAY_OUT}"
        if examples
        else None
    )


def _expecting(tokens: list[Token], start: Start, stuck: Stuck) -> str:
    if stuck.at == 0:
        return WHAT_GOES_HERE[start]
    if example := _example_move(tokens[: stuck.at], start):
        return f"a whole move looks like `{example}`"
    terminals, spellings = stuck.expected, line_parser().spellings
    if "RPAR" in terminals:
        return "a bracket is still open; an item goes after it, as in `(round + 1) coins`"
    if "EQUALS" in terminals:
        return "a condition looks like `fish >= 2`, `any fish`, `owns mill` or `remembers bell`"
    if {"INT", "NAME", "LPAR"} <= terminals:
        coming = "an amount, such as `2`, or something to count, such as `coins`"
    else:
        likely = terminals - _RARELY_MEANT - ({"MINUS"} if "STAR" in terminals else set())
        likely = likely or terminals
        options = sorted(f"`{spellings[t][-1]}`" for t in likely if t in spellings)
        options += [text for terminal, text in _DESCRIPTIONS.items() if terminal in likely]
        if len(options) > _MOST_LISTED:
            options = [*options[: _MOST_LISTED - 1], "another such word"]
        coming = listed(options)
    example = EXAMPLES.get((start, tokens[0].value))
    return f"next comes {coming}" + (f"; a whole line looks like `{example}`" if example else "")


def _example_move(read: list[Token], start: Start) -> str | None:
    """A sound move with the verb of one that has been begun, at the table or in a scenario."""
    words = [token.value for token in read]
    if start == "script" and words[0] not in ("given", "expect", "stack"):
        words = words[2:] if words[0] == "refuse" else words[1:]
    elif start != "move":
        return None
    return EXAMPLES.get(("move", words[0])) if words else None


def _after(token: Token) -> Span:
    return token.span._replace(column=token.span.end_column, end_column=token.span.end_column + 1)


def _short(token: Token) -> str:
    return token.text if len(token.text) <= 40 else token.text[:39] + "…"


def _code_point(text: str) -> str:
    return f"the invisible character U+{next(ord(c) for c in text if not c.isprintable()):04X}"
