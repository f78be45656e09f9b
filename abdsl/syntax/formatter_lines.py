"""The canonical spelling and spacing of one parsed line."""

from collections.abc import Iterator

from abdsl.syntax.tokens import Token
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, COUNTED, SENDING_ACTIONS, composed, quoted

# The grammar takes these for ids, but to a designer they are words of the language.
_BUILT_IN_NAMES = COUNTED | {*BUILT_IN_SKILLS, *SENDING_ACTIONS, "a", "an", "score", "wins"}
# After one of these a `-` subtracts; anywhere else it is the sign of what follows.
_ENDS_AN_AMOUNT = frozenset(
    """
    NAME INT RPAR THIS THAT BUILDING HOUSE OUTPOST VILLAGER CAVE CARD MANY OFFER OWN RIVAL PLAYER
    OWNER EVERYONE ROUND MORE EXPLORED SUCCEEDED FAILED LABORED BOUGHT SOLD PASSED BUILT TRAINED
    DREW DISCARDED INJURED HARVESTED ADVANCED
    """.split()  # noqa: SIM905
)


def line_text(tokens: list[Token], *, declares: bool = False) -> str:
    """The line without indent or comment. The parser must have set each token's `type`."""
    statements = list(_statements(tokens))
    return " ".join(_text(each, declares and each is statements[0]) for each in statements)


def _statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """The parts of a line that the parser reads one by one: each ends with its colon."""
    start = 0
    for end, token in enumerate(tokens, 1):
        if token.text == ":" or end == len(tokens):
            yield tokens[start:end]
            start = end


def _text(tokens: list[Token], declares: bool) -> str:
    # A declared id and a plural are printed as they were typed.
    keep_case = declares or tokens[0].type == "PLURAL"
    words = [_spelling(token, keep_case) for token in tokens]
    if tokens[0].type == "LET":
        words[2] = "="  # it names an amount, where `==` compares two
    return "".join(" " * (at > 0 and _is_spaced(tokens, at)) + w for at, w in enumerate(words))


def _spelling(token: Token, keep_case: bool) -> str:
    if token.kind == "PROSE":
        return f"> {token.value}".rstrip()
    if token.kind == "STRING":
        return quoted(token.value)
    if token.type == "NAME" and (keep_case or token.value not in _BUILT_IN_NAMES):
        return composed(token.text)
    return "==" if token.type == "EQUALS" else token.value


def _is_spaced(tokens: list[Token], at: int) -> bool:
    first, left, right = tokens[0].type, tokens[at - 1], tokens[at]
    if right.text in (",", ":", ")", "@") or right.type == "POSSESSIVE" or left.text in ("(", "@"):
        return False
    if [token.type for token in tokens[:5]] == ["INT", "MINUS", "INT", "COLON"]:
        return False
    if right.text == "+":
        return first != "LANTERNS"
    if right.text == "(":
        is_call = left.type in ("MIN", "MAX", "REMAINDER") or (
            at == 2 and first in ("DO", "EFFECT")
        )
        if is_call:
            return False
    return left.type != "MINUS" or (at > 1 and tokens[at - 2].type in _ENDS_AN_AMOUNT)
