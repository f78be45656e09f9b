"""Explaining a line that does not parse, to someone who has never programmed.

A likely slip is confirmed before it is suggested: the line is mended and parsed again.
"""

from dataclasses import replace

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span
from abdsl.diagnostics.suggest import closest, listed
from abdsl.syntax.lines import END, Start, Stuck, line_parser
from abdsl.syntax.outline import covering
from abdsl.syntax.tokens import Token
from abdsl.syntax.vocabulary import RESERVED

_WHAT_GOES_HERE: dict[Start, str] = {
    "declaration": 'a line at the left margin declares something, such as `house mill "Mill":`',
    "property": "here go lines such as `cost 4`, `beds 1` or `when built: gain 1 coin`",
    "effect": "here go effects such as `gain 2 coins`; story text starts with `>`",
    "roll_case": "below `roll:` go faces of the die, such as `1-3: gain 1 coin`",
    "condition": "here goes a condition, such as `coins >= 3`",
    "move": "a move looks like `labor scout` or `build mill with builder`",
    "script": "here go lines such as `p1 labor scout` or `expect p1 coins == 8`",
    "face_target": "here goes the id of a paragraph",
}
_BELONGS: dict[Start, str] = {
    "declaration": "a declaration starts at the left margin, so take away the indent",
    "property": "it describes a card, so it goes directly below the card's first line",
    "effect": "it is an effect, so it goes in a paragraph or an ability, such as `when built:`",
    "script": "it goes in a scenario",
}
_DESCRIPTIONS = {
    "NAME": "an id",
    "INT": "a number",
    "STRING": "a title in double quotes",
    "SEAT": "a player such as `p1`",
    END: "the end of the line",
}
_MOST_LISTED = 7
_WORDS_TO_LOOK_BACK = 3
_LONGEST_MENDED = 200


def complain(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic:
    """The one report for a line that got `stuck`."""
    token = tokens[stuck.at] if stuck.at < len(tokens) else None
    if token is not None and (report := _bad_token(token, stuck)):
        return report
    if len(tokens) <= _LONGEST_MENDED and (
        report := _misplaced(tokens, start, stuck)
        or _missing_sign(tokens, start, stuck)
        or _misspelt(tokens, start, stuck)
        or _reserved(tokens, start, stuck)
    ):
        return report
    help = _WHAT_GOES_HERE[start] if stuck.at == 0 else _expecting(stuck.expected)
    if token is None:
        return Diagnostic(Code.SYNTAX, "this line ends too early", _after(tokens[-1]), help)
    place = "start a line here" if stuck.at == 0 else f"follow `{_short(tokens[stuck.at - 1])}`"
    return Diagnostic(Code.SYNTAX, f"`{_short(token)}` cannot {place}", token.span, help)


def fits(tokens: list[Token], start: Start) -> bool:
    """Whether the tokens, up to any colon, make a line of that kind."""
    colon = next((i + 1 for i, token in enumerate(tokens) if token.text == ":"), len(tokens))
    try:
        result = line_parser().parse([replace(token) for token in tokens[:colon]], start)
    except ContentError:
        return False
    return not isinstance(result, Stuck)


def missing_colon(before: Token) -> Diagnostic:
    """The report for a line that should have a colon after `before`."""
    message = f"a colon is missing after `{_short(before)}`"
    help = "a `:` comes before the block of a line"
    return Diagnostic(Code.SYNTAX, message, before.span, help, replacement=before.text + ":")


def _bad_token(token: Token, stuck: Stuck) -> Diagnostic | None:
    if token.kind == "OPEN_STRING":
        help = 'end it with another `"` on the same line'
        return Diagnostic(Code.SYNTAX, "this quotation mark is never closed", token.span, help)
    if token.kind == "STRAY" and stuck.at > 0:
        quote = token.text in "'‘’`" and "STRING" in stuck.expected
        help = "titles and labels take double quotes" if quote else _expecting(stuck.expected)
        shown = f"`{token.text}`" if token.text.isprintable() else f"U+{ord(token.text):04X}"
        return Diagnostic(Code.SYNTAX, f"{shown} has no meaning here", token.span, help)
    return None


def _misplaced(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    for other, help in _BELONGS.items():
        if other != start and start != "move" and fits(tokens, other):
            message = f"a line that starts with `{tokens[0].text}` does not belong here"
            return Diagnostic(Code.MISPLACED_LINE, message, covering(tokens), help)
    return None


def _missing_sign(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    if stuck.at == 0:
        return None
    before, rest = tokens[stuck.at - 1], tokens[stuck.at :]
    if "COLON" in stuck.expected and (
        not rest or fits(rest, "effect") or fits(rest, "face_target")
    ):
        return None if rest and rest[-1].text == ":" and len(rest) == 2 else missing_colon(before)
    comma = Token("SIGN", ",", ",", before.span)
    if rest and "COMMA" in stuck.expected:
        joined = rest[1:] if rest[0].value == "and" else rest
        if fits([*tokens[: stuck.at], comma, *joined], start):
            help = "the parts of a list are separated by commas"
            span = before.span if joined is rest else covering([before, rest[0]])
            message = f"a comma is missing after `{_short(before)}`"
            return Diagnostic(Code.SYNTAX, message, span, help, replacement=before.text + ",")
    return None


def _misspelt(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    parser = line_parser()
    for at in range(min(stuck.at, len(tokens) - 1), max(stuck.at - _WORDS_TO_LOOK_BACK, -1), -1):
        token = tokens[at]
        if token.kind != "WORD" or (at < stuck.at and token.type != "NAME"):
            continue
        terminals = stuck.expected if at == stuck.at else parser.spellings
        word = closest(token.value, (w for t in terminals for w in parser.spellings.get(t, ())))
        if word is None:
            continue
        mended = [*tokens[:at], replace(token, value=word), *tokens[at + 1 :]]
        if at == stuck.at or fits(mended, start):
            if token.value.rstrip("0123456789") == word:
                word = f"{word} {token.value.removeprefix(word)}"
            message = f"`{token.text}` is not a word that can stand here"
            help = f"did you mean `{word}`?"
            return Diagnostic(Code.SYNTAX, message, token.span, help, replacement=word)
    return None


def _reserved(tokens: list[Token], start: Start, stuck: Stuck) -> Diagnostic | None:
    for at in range(min(stuck.at, len(tokens) - 1), max(stuck.at - 2, -1), -1):
        token = tokens[at]
        as_id = [*tokens[:at], replace(token, value="an_id"), *tokens[at + 1 :]]
        if token.kind == "WORD" and token.value in RESERVED and at > 0 and fits(as_id, start):
            if at < stuck.at and stuck.at == len(tokens):
                continue  # more likely an unfinished line, such as `gain all`
            message = f"`{token.text}` is a reserved word, so it cannot be an id"
            help = f"the reserved words are {listed([f'`{w}`' for w in sorted(RESERVED)], 'and')}"
            return Diagnostic(Code.RESERVED_WORD, message, token.span, help)
    return None


def _expecting(terminals: frozenset[str]) -> str:
    spellings = line_parser().spellings
    described = [text for terminal, text in _DESCRIPTIONS.items() if terminal in terminals]
    words = sorted(f"`{spellings[t][-1]}`" for t in terminals if t in spellings)
    if {"INT", "NAME", "LPAR"} <= terminals:
        return "next comes an amount, such as `2`, or something to count, such as `coins`"
    if len(described) + len(words) > _MOST_LISTED:
        signs = [word for word in words if word in ("`:`", "`,`", "`)`")]
        shown = (signs + described + [word for word in words if word not in signs])[:_MOST_LISTED]
        return f"next can come {', '.join(shown)}, among others"
    return f"next comes {listed(words + described)}"


def _after(token: Token) -> Span:
    return token.span._replace(column=token.span.end_column, end_column=token.span.end_column + 1)


def _short(token: Token) -> str:
    return token.text if len(token.text) <= 40 else token.text[:39] + "…"
