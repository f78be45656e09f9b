"""The words that abdsl itself prints, in each language that it ships."""

import gettext
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from abdsl.i18n import pofile
from abdsl.i18n.language_codes import ENGLISH, best_match
from abdsl.i18n.pofile import Key, PoFile

FOLDER = Path(__file__).parent / "locale"


def N_(message: str) -> str:
    """Marks a message in a table for translation, which happens where the table is read."""
    return message


@dataclass(frozen=True)
class Language:
    """The finished translations of one PO file, looked up as gettext does.

    What is missing stays English.
    """

    code: str = ENGLISH
    messages: Mapping[Key, tuple[str, ...]] = field(default_factory=dict)
    plural_rule: str = "n != 1"
    """The C expression of the file's `Plural-Forms`."""

    @classmethod
    def of(cls, code: str, file: PoFile) -> "Language":
        """What `file` has finished."""
        return cls(code, file.finished(), file.messages.plural_expr)

    def as_data(self) -> dict[str, Any]:
        """The same as JSON, which `from_data` reads without a PO parser."""
        messages = [[*key, *forms] for key, forms in self.messages.items()]
        return {"code": self.code, "plural_rule": self.plural_rule, "messages": messages}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Language":
        """The language that `as_data` gave."""
        messages = {(context, text): tuple(forms) for context, text, *forms in data["messages"]}
        return cls(data["code"], messages, data["plural_rule"])

    def form(self, forms: tuple[str, ...], number: int) -> str:
        """The one of a translation's forms that `number` takes."""
        return forms[min(self._form_for(abs(number)), len(forms) - 1)]

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        return gettext.c2py(self.plural_rule)

    def gettext(self, message: str) -> str:
        """The translation of `message`."""
        return self.messages.get(("", message), (message,))[0]

    def pgettext(self, context: str, message: str) -> str:
        """The translation of a message that means different things in different places."""
        return self.messages.get((context, message), (message,))[0]

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        """The translation in the form that `number` takes."""
        if forms := self.messages.get(("", singular)):
            return self.form(forms, number)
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
    return Language.of(code, pofile.read(FOLDER / f"{nearest}.po"))
