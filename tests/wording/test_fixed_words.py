"""The message files that abdsl ships, and the translations of its bundled packs."""

import re

import pytest

from abdsl.authoring.translation import survey
from abdsl.authoring.translation_words import fixed_words
from abdsl.i18n import pofile
from abdsl.i18n.language_codes import ENGLISH, best_match
from abdsl.i18n.messages import FOLDER, shipped
from abdsl.i18n.originals import originals
from abdsl.i18n.translations import coverage
from support import bundled

each_language = pytest.mark.parametrize("code", [code for code in shipped() if code != ENGLISH])


@each_language
def test_a_message_file_is_complete_and_current(code):
    gaps = coverage(fixed_words(), pofile.read(FOLDER / f"{code}.po"), code).gaps
    assert list(map(str, gaps)) == [], "run `python -m abdsl.authoring.translation_words`"


@each_language
def test_a_translation_has_the_placeholders_of_its_original(code):
    def placed(text):
        return set(re.findall(r"\{(\w+)(?:[!:][rs<>^+.0-9dfg]*)?\}", text))

    def agreed_with(text):
        return set(re.findall(r"\{(\w+):", text))

    for message in pofile.read(FOLDER / f"{code}.po").messages:
        original = message.id[-1] if message.pluralizable else message.id
        known = placed(original) | agreed_with(original) | {"do", "you"}
        for form in filter(None, pofile.forms_of(message) if original else ()):
            assert placed(form) == placed(original), form
            assert agreed_with(form) <= known, form
            assert form.count("{") == form.count("}"), form


def test_the_tutorial_pack_is_fully_translated():
    (state,) = survey(bundled("tea_garden"), "pt_BR")
    assert list(map(str, state.coverage.gaps)) == []


def test_all_of_base_but_its_book_is_translated():
    (state,) = survey(bundled("base"), "pt_BR")
    done = state.file.finished()
    left = [each for each in originals(bundled("base"), "base") if each.key not in done]
    assert [each.key for each in left if not each.context.endswith((" story", " choice"))] == []
    assert state.coverage.unused == ()


@pytest.mark.parametrize("name", ["pt_BR", "pt-br", "PT", "pt_BR.UTF-8", "pt_PT"])
def test_a_language_is_found_as_people_write_it(name):
    assert best_match(name, ["en", "pt_BR"]) == "pt_BR"


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("pt_BR", "nplurals=2; plural=(n > 1);"),
        ("es", "nplurals=2; plural=(n != 1);"),
        ("pl", "nplurals=3;"),
        ("ja", "nplurals=1;"),
    ],
)
def test_a_translator_is_asked_only_for_the_plurals_that_a_game_needs(code, rule):
    assert pofile.usual_plurals(code).startswith(rule)
