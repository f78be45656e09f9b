"""Reading PO files: stored ones, those that other tools have saved, and damaged ones."""

import pytest

from abdsl.checks.validation import load
from abdsl.diagnostics.model import ContentError
from abdsl.i18n import pofile
from abdsl.i18n.messages import Language
from abdsl.wording import Wording, plain, spoken
from support import ROOT, write

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
ENTRY = 'msgctxt "mill title"\nmsgid "Mill"\nmsgstr "Moinho d\'água"\n'


def read(folder, content):
    data = content if isinstance(content, bytes) else content.encode()
    return pofile.read(write(folder, {"pt_BR.po": data}) / "pt_BR.po")


def test_a_translation_stored_by_the_first_release_still_opens():
    wording = Wording(load([ROOT / "tests/wording/stored"]), "pl")
    catalog = wording.catalog
    assert catalog.translations.coverages["stored"].gaps == ()
    assert wording.pack_title("stored") == "Zapisany pakiet"
    names = [wording.name(key) for key in ("stored.flag:rang", "stored.lake", "stored.pearl")]
    assert names == ["Zadzwoniłeś", "Jezioro", "Perła"]
    counted = [spoken(wording.quantity("stored.pearl", number)) for number in (1, 2, 5, 22)]
    assert counted == ["1 perła", "2 perły", "5 pereł", "22 perły"]
    diver, hut = catalog.cards["stored.diver"], catalog.cards["stored.hut"]
    assert (diver.title, diver.flavour) == ("Nurek", "Mokry.\n\nBardzo mokry.")
    text = plain(wording.card(diver).lines)
    assert all(word in text for word in ("Nurkuj", "śpiew", "brzeg", "Ugryziony"))
    assert plain(wording.card(hut).lines) == "Śpij.\nChrap."
    story = plain(wording.block(catalog.paragraphs["stored.wreck"].body))
    assert story.startswith('Jakiś "wrak".\n')
    assert "Wejdź" in story
    assert wording.name("stored.reef") == "Rafa"
    assert catalog.goals[0].title == "Bądź bogaty"
    assert wording.notes == ("abdsl has no words in pl, so generated text stays in English",)


@pytest.mark.parametrize(
    "content",
    [
        ENTRY,
        (HEADER + ENTRY).replace("\n", "\r\n"),
        (HEADER + ENTRY).encode("utf-8-sig"),
        (HEADER + ENTRY).encode("utf-16"),
        (HEADER.replace("UTF-8", "ISO-8859-1") + ENTRY).encode("latin-1"),
        HEADER + ENTRY.replace("á", "a\u0301").rstrip(),
        HEADER + '#| msgid "Old"\n' + ENTRY.replace('msgstr "', '  msgstr ""\n  "'),
    ],
    ids=["no header", "CRLF", "BOM", "UTF-16", "Latin-1", "decomposed", "wrapped"],
)
def test_every_way_of_saving_gives_the_same_words(tmp_path, content):
    assert read(tmp_path, content).finished() == {("mill title", "Mill"): ("Moinho d'água",)}


def test_without_a_rule_for_plurals_the_usual_one_holds(tmp_path):
    file = read(tmp_path, 'msgid "pot"\nmsgid_plural "pots"\nmsgstr[0] "pote"\nmsgstr[1] "potes"\n')
    assert Language.of("pt_BR", file).ngettext("pot", "pots", 2) == "potes"


@pytest.mark.parametrize(
    ("content", "line", "problem"),
    [
        (HEADER + 'msgid "Mill"\nmsgstr "Moinho\n', 6, "not in straight double quotes"),
        (HEADER + 'msgid "Mill"\nmsgstr “Moinho”\n', 6, "not in straight double quotes"),
        (HEADER + 'msgid "Mill"\nmsgstr "O "velho" moinho"\n', 6, "not in straight double quotes"),
        (HEADER + 'msgid "Mill"\n', 5, "`msgstr` must come next"),
        (HEADER + 'msgid "Mill"\nmsgid "Well"\nmsgstr "Poço"\n', 6, "`msgstr` must come next"),
        (HEADER + "<<<<<<< HEAD\n" + ENTRY, 5, "not part of any entry"),
        (HEADER + ENTRY + "\n" + ENTRY, 9, "translated twice"),
        ('msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=2; plural=n;\\n"\n', 3, "rule for plurals"),
        ('msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=2; plural=exit(1);\\n"\n', 3, "plurals"),
        ('msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=two; plural=0;\\n"\n', 1, "header"),
    ],
)
def test_damage_is_named_by_its_line(tmp_path, content, line, problem):
    with pytest.raises(ContentError) as raised:
        read(tmp_path, content)
    (fault,) = raised.value.diagnostics
    assert (fault.span.line, problem in fault.message) == (line, True), fault.message


def test_a_file_cut_off_anywhere_is_refused_or_gives_only_whole_translations(tmp_path):
    whole = (HEADER + ENTRY).encode()
    for length in range(len(whole)):
        try:
            found = read(tmp_path, whole[:length]).finished()
        except ContentError:
            continue
        assert set(found.values()) <= {("Moinho d'água",)}
