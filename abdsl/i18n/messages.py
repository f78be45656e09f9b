"""The words that abdsl itself prints, in each language that it ships."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from abdsl.i18n import pofile
from abdsl.i18n.pofile import Key

ENGLISH = "en"
FOLDER = Path(__file__).parent / "locale"

_CODE = re.compile(r"([a-z]{2,3})(?:_([a-z]{4}))?(?:_([a-z]{2}|\d{3}))?")


def N_(message: str) -> str:
    """Marks a message in a table for translation, which happens where the table is read."""
    return message


@dataclass(frozen=True)
class Language:
    """Translations of fixed words, looked up as gettext does. What is missing stays English."""

    code: str = ENGLISH
    messages: Mapping[Key, tuple[str, ...]] = field(default_factory=dict)
    form_for: Callable[[int], int] = lambda number: int(number != 1)

    def gettext(self, message: str) -> str:
        """The translation of `message`."""
        return self.messages.get(("", message), (message,))[0]

    def pgettext(self, context: str, message: str) -> str:
        """The translation of a message that means different things in different places."""
        return self.messages.get((context, message), (message,))[0]

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        """The translation in the form that `number` takes."""
        if forms := self.messages.get(("", singular)):
            return forms[min(self.form_for(abs(number)), len(forms) - 1)]
        return singular if abs(number) == 1 else plural

    @cached_property
    def contractions(self) -> Mapping[str, str]:
        """Pairs of words that are written as one."""
        # Translators: pairs of words that join, as in `de o=do, em a=na`. Otherwise `none`.
        pairs = self.pgettext("contractions", "none").split(",")
        return dict(pair.strip().split("=", 1) for pair in pairs if "=" in pair)

    @cached_property
    def feminine_endings(self) -> tuple[str, ...]:
        """How to guess the gender of a noun that states none."""
        # Translators: how feminine nouns end, as in `-a -ção`. Otherwise `none`.
        endings = self.pgettext("feminine endings", "none").split()
        return tuple(ending[1:] for ending in endings if ending.startswith("-"))


def shipped() -> tuple[str, ...]:
    """The codes of the languages that abdsl has its own words in."""
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


@cache
def language(code: str) -> Language:
    """The fixed words for `code`: those of its nearest shipped language, or else English."""
    nearest = best_match(code, shipped())
    if nearest in (None, ENGLISH):
        return Language(code)
    file = pofile.read(FOLDER / f"{nearest}.po")
    return Language(code, file.finished(), file.form_for)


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
