"""Codes such as `pt_BR`, as people write them."""

import re
from collections.abc import Collection

ENGLISH = "en"

_CODE = re.compile(r"([a-z]{2,3})(?:_([a-z]{4}))?(?:_([a-z]{2}|\d{3}))?")


def normal_code(name: str) -> str | None:
    """`pt_BR` for `pt-br` or `pt_BR.UTF-8`, and nothing for what is not a language code."""
    found = _CODE.fullmatch(name.strip().partition(".")[0].lower().replace("-", "_"))
    if found is None:
        return None
    return "_".join(filter(None, (found[1], (found[2] or "").title(), (found[3] or "").upper())))


def best_match(name: str, known: Collection[str]) -> str | None:
    """The known code that `name` asks for: the same one, or else one of the same language."""
    code = normal_code(name)
    if code is None or code in known:
        return code
    kin = (each for each in sorted(known) if each.partition("_")[0] == code.partition("_")[0])
    return next(kin, None)


def locale_named(name: str) -> str | None:
    """The code of `name` if it is a real language, which Babel then knows the plurals of."""
    from babel import localedata

    code = normal_code(name)
    return code if code and localedata.exists(code) else None
