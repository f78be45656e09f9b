"""Icons, emphasis, breaks and quotes in a designer's own words."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abdsl.diagnostics.model import ContentError
from abdsl.i18n import markup
from abdsl.i18n.deferred import Named, later, one_later
from abdsl.i18n.quotes import curled
from abdsl.wording import Break, Icon, Text, Wording, as_json, plain
from support import bundled, report_at, run_cli, write

HUT = 'special house hut "Hut":\n'


def pack(folder, source, language=2, **files):
    manifest = f"name: mine\nlanguage: {language}\n"
    return write(folder / "mine", {"pack.yaml": manifest, "a.abd": source, **files})


@pytest.fixture(scope="module")
def wording(tmp_path_factory):
    source = 'resource goose "Goose":\n  plural geese\n'
    return Wording(report_at(pack(tmp_path_factory.mktemp("markup"), source)).sound_catalog())


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("{coin}", [Icon("coin", "coin")]),
        ("{Coins}", [Icon("coin", "Coins")]),
        ("Pay {2 fish}.", [Text("Pay 2 "), Icon("base.fish", "fish"), Text(".")]),
        ("{-2 point}", [Text("−2 "), Icon("point", "points")]),
        ("{geese}", [Icon("mine.goose", "geese")]),
        ("{1 base.pots}", [Text("1 "), Icon("base.pot", "pot")]),
        ("*a* **b**", [Text("a", italic=True), Text(" "), Text("b", bold=True)]),
        ("**a *b***", [Text("a ", True), Text("b", True, True)]),
        ("***a* b**", [Text("a", True, True), Text(" b", True)]),
        ("**{2 beds}**", [Text("2 ", bold=True), Icon("bed", "beds")]),
        ("*no *yes*", [Text("*no "), Text("yes", italic=True)]),
        ("a {br} b", [Text("a"), Break(), Text("b")]),
        ("{{coin}} {*}a{*}", [Text("{coin} *a*")]),
    ],
)
def test_markup_becomes_parts(wording, typed, parts):
    (line,) = wording.typed(typed, "mine")
    assert list(line.parts) == parts


@pytest.mark.parametrize(
    "typed", ["2 * 3 * 4", "2*3*4", "note*", "* * *", "**open", "{", "_a_ #b <i>c</i> \\n", "****"]
)
def test_nothing_else_is_markup(wording, typed):
    assert wording.typed(typed, "mine")[0].parts == (Text(typed),)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("{}*ab 2", min_size=1))
def test_escaped_text_prints_as_it_was(text):
    pieces = list(markup.pieces(markup.escaped(text)))
    assert pieces == [markup.Words(piece.text) for piece in pieces]
    assert "".join(piece.text for piece in pieces) == text


def test_language_1_prints_as_typed_and_gets_one_hint(tmp_path):
    source = HUT + '  > *Cosy*.\n  reminder "Keep {2 coins}."\n'
    report = report_at(pack(tmp_path, source, 1))
    hut = report.catalog.cards["mine.hut"]
    assert plain(Wording(report.catalog).card(hut).lines) == "Keep {2 coins}."
    assert [d.code for d in report.diagnostics].count("W090") == 1


def test_braces_and_stars_that_are_no_markup_get_no_hint(tmp_path):
    report = report_at(pack(tmp_path, HUT + "  > {sic} 2 * 3, and a note*\n", 1))
    assert "W090" not in [d.code for d in report.diagnostics]


def test_a_change_is_read_in_the_language_of_the_pack_that_makes_it(tmp_path):
    old = {"pack.yaml": "name: old\n", "a.abd": HUT + '  > *Cosy*\n  reminder "x"\n'}
    write(tmp_path / "old", old)
    new = {"pack.yaml": "name: new\nlanguage: 2\nrequires: [../old]\n"}
    write(tmp_path / "new", new | {"a.abd": 'change hut:\n  reminder "*Dry*"\n'})
    catalog = report_at(tmp_path / "new").sound_catalog()
    wording, hut = Wording(catalog), catalog.cards["old.hut"]
    assert plain(wording.flavour(hut)) == "*Cosy*"
    assert as_json(wording.card(hut).lines)[0]["parts"] == [{"type": "italic", "text": "Dry"}]


@pytest.mark.parametrize(
    ("typed", "mended"),
    [("{2 coims}", "{2 coins}"), ("{VP}", "{point}"), ("{2fish}", "{2 fish}"), ("{xyzzy}", None)],
)
def test_an_unknown_icon_is_an_error_at_its_own_place(tmp_path, typed, mended):
    report = report_at(pack(tmp_path, f"{HUT}  > One.\n  > Two {typed}.\n"))
    (fault,) = (d for d in report.diagnostics if d.code == "E090")
    assert (fault.span.line, fault.span.column, fault.replacement) == (3, 9, mended)


@pytest.mark.usefixtures("small_base")
def test_a_translation_has_markup_and_its_icons_are_checked(tmp_path):
    def translated_as(text):
        po = f'msgctxt "hut text"\nmsgid "Gain {{coin}}."\nmsgstr "{text}"\n'
        return pack(tmp_path, HUT + '  text "Gain {coin}."\n', **{"locale/pt_BR.po": po})

    catalog = report_at(translated_as("Ganhe {2 coins}.")).catalog
    lines = Wording(catalog, "pt_BR").card(catalog.cards["mine.hut"]).lines
    assert plain(lines) == "Ganhe 2 moedas."
    folder = translated_as("Ganhe {moeda}.")
    with pytest.raises(ContentError, match=r"pt_BR.po:3:15: error\[E090\]"):
        Wording(catalog, "pt_BR")
    run = run_cli("translate", folder, "--check")
    assert run.status == 1
    assert "there is no icon `{moeda}`" in run.out + run.err


@pytest.mark.parametrize(
    ("typed", "code", "printed"),
    [
        ("\"It's 'here',\" he said", "en", "“It’s ‘here’,” he said"),
        ("'Tis the masons' hall, in the '90s", "en", "’Tis the masons’ hall, in the ’90s"),
        ('*"Wait—"* she said—"no"{br}"Yes"', "en", "*“Wait—”* she said—“no”{br}“Yes”"),
        ('"Wie geht\'s?"', "de", "„Wie geht’s?“"),
        ('"d\'água"', "pt_BR", "“d’água”"),
    ],
)
def test_quotes_are_curled_for_the_language(typed, code, printed):
    assert curled(typed, code) == printed


def test_only_print_has_curled_quotes(tmp_path):
    source = 'special house hut "Ann\'s":\n  action a "Ann\'s way": nothing\n  > "Hi"\n'
    catalog = report_at(pack(tmp_path, source, 1)).catalog
    hut, wording = catalog.cards["mine.hut"], Wording(catalog)
    printed = wording.for_print()
    assert (wording.name(hut.key), printed.name(hut.key)) == ("Ann's", "Ann’s")
    assert plain(printed.card(hut).lines).startswith("Ann’s way")
    assert plain(printed.flavour(hut)) == "“Hi”"


def test_a_message_made_in_english_is_said_in_the_readers_language():
    options = one_later([Named.of("2 coins", "coin", 2), Named.of("1 pot", "base.pot", 1), "{x}"])
    reason = later("only if {condition}", condition=options)
    assert reason == "only if 2 coins, 1 pot or {x}"
    assert Wording(bundled("base"), "pt_BR").say(reason) == "só se 2 moedas, 1 pote ou {x}"


def test_a_translation_passed_as_data_needs_no_file_and_no_babel(tmp_path):
    catalog = bundled("tea_garden")
    wording = Wording(catalog, "pt_BR")
    again = Wording.from_data(catalog, json.loads(json.dumps(wording.as_data())))
    assert [again.card(each) for each in catalog.cards.values()] == [
        wording.card(each) for each in catalog.cards.values()
    ]
    program = """
import json, sys
import abdsl.wording
from abdsl.i18n.messages import Language
language = Language.from_data(json.load(sys.stdin))
print(language.ngettext("point", "points", 2), "babel" in sys.modules)
"""
    data = json.dumps(wording.as_data()["abdsl"])
    run = subprocess.run(
        [sys.executable, "-c", program], input=data, capture_output=True, text=True
    )
    assert run.stdout == "pontos False\n"
