"""Straight quotes and apostrophes, curled as a printer would set them."""

import re

_MARKS = {
    **dict.fromkeys(("cs", "de", "sk", "sl"), "„“‚‘"),
    **dict.fromkeys(("hu", "pl", "ro"), "„”‚’"),
    **dict.fromkeys(("ca", "el", "es", "fr", "it", "nb", "pt_PT"), "«»“”"),
    **dict.fromkeys(("ru", "uk"), "«»„“"),
    **dict.fromkeys(("fi", "sv"), "””’’"),
}
"""The opening and closing double and single quotes of languages that differ from English."""
_OPENS = re.compile(r"""(?:\A|[\s(\[¿¡/]|\{br\})[*"']*\Z""")
_AFTER_A_DASH = re.compile(r"[—–][*\"']*\Z")
_CLIPPED = re.compile(r"(?i)(?:tis|twas|twill|em|til|cause|n|\d\ds?)\b")
_CLOSES = re.compile(r"(?<=\S)'(?!\w)")
_LOOK_BACK = 12


def curled(text: str, code: str) -> str:
    """`text` with the quotes of a language. Marks that are curled already stay as they are."""
    if '"' not in text and "'" not in text:
        return text
    marks = _MARKS.get(code) or _MARKS.get(code.partition("_")[0], "“”‘’")
    last_closing = max((found.start() for found in _CLOSES.finditer(text)), default=-1)
    in_single_quotes = False

    def mark(found: re.Match[str]) -> str:
        nonlocal in_single_quotes
        at = found.start()
        before, after = text[max(at - _LOOK_BACK, 0) : at], text[at + 1 : at + _LOOK_BACK]
        starts_a_word = after.lstrip("*\"'")[:1].isalnum()
        opens = bool(_OPENS.search(before) or (starts_a_word and _AFTER_A_DASH.search(before)))
        if found[0] == '"':
            return marks[0 if opens else 1]
        if opens and at < last_closing and not _CLIPPED.match(after):
            in_single_quotes = True
            return marks[2]
        if in_single_quotes and not opens and not after[:1].isalnum():
            in_single_quotes = False
            return marks[3]
        return "’"

    return re.sub("[\"']", mark, text)
