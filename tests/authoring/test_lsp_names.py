"""The language server on names: definition, references and rename."""

import pytest
from authoring.editor import CARET, Editor, covered, edited
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from support import write

PACK = """\
resource pearl "Pearl"
resource goose "Goose":
  plural geese
resource tea "Tea":
  plural tea
effect pay(n): gain n pearls
house hut "🐚 Hut":
  cost 2
  tags shore
  points 1 per marsh.Pearl if remembers bell
  action dive "🐚 Dive" costs 1 pearl: remember bell  # a pearl
  when you use dive: gain 2 geese, 1 goose, 1 tea, 1 fish
  when built if remembers gong: do pay(houses tagged shore)
  at setup: remember gong
scenario "A pearl":
  given p1: gain hut
  p1 use dive
"""


def at(marked):
    return PACK.replace(marked.replace(CARET, ""), marked, 1)


def rename(editor, uri, text, new):
    params = lsp.RenameParams(**editor.point(uri, text), new_name=new)
    return editor.ask(lsp.TEXT_DOCUMENT_RENAME, params).changes


@pytest.mark.parametrize(
    ("marked", "line", "name"),
    [
        ("n pearls‸", 0, "pearl"),
        ("2 ‸geese", 1, "goose"),
        ("gain ‸n", 5, "n"),
        ("p1 use d‸ive", 10, "dive"),
        ("remembers b‸ell", 10, "bell"),
    ],
)
def test_definition(editor, uri, marked, line, name):
    params = lsp.DefinitionParams(**editor.point(uri, at(marked)))
    (found,) = editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, params)
    assert (found.uri, found.range.start.line, covered(PACK, found.range)) == (uri, line, name)


def test_definition_reaches_into_base_and_knows_when_there_is_none(editor, uri):
    def definition(marked):
        params = lsp.DefinitionParams(**editor.point(uri, at(marked)))
        return editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, params)

    assert definition("1 f‸ish")[0].uri.endswith("/base/goods.abd")
    assert definition("co‸st 2") is None


@pytest.mark.parametrize("declaration", [True, False])
def test_references(editor, uri, declaration):
    context = lsp.ReferenceContext(declaration)
    params = lsp.ReferenceParams(context=context, **editor.point(uri, at("1 pe‸arl")))
    found = editor.ask(lsp.TEXT_DOCUMENT_REFERENCES, params)
    spelt = ["pearl"] * declaration + ["pearls", "marsh.Pearl", "pearl"]
    assert [covered(PACK, each.range) for each in found] == spelt


@pytest.mark.parametrize(
    ("marked", "new", "changes"),
    [
        (
            "n pea‸rls",
            "gem",
            {"e pearl": "e gem", "n pearls": "n gems", ".Pearl": ".gem", "1 pearl": "1 gem"},
        ),
        ("1 go‸ose", "swan", {"goose": "swan"}),
        ("2 ge‸ese", "gooses", {"geese": "gooses"}),
        ("1 t‸ea", "chá", {" tea": " chá"}),
        ("action d‸ive", "swim", {"dive": "swim"}),
        ("remembers b‸ell", "chime", {"bell": "chime"}),
        ("pay(‸n)", "count", {"(n)": "(count)", " n ": " count "}),
        ("do p‸ay", "grant", {"pay": "grant"}),
        ("tags sh‸ore", "coast", {"shore": "coast"}),
        ("gain h‸ut", "star", {" hut": " star"}),
    ],
)
def test_rename_changes_every_spelling_and_no_other_text(editor, uri, marked, new, changes):
    expected = PACK
    for old, now in changes.items():
        expected = expected.replace(old, now)
    assert edited(PACK, rename(editor, uri, at(marked), new)[uri]) == expected


@pytest.mark.parametrize(
    ("marked", "new", "why"),
    [
        ("1 f‸ish", "carp", "part of the bundled pack `base`"),
        ("1 pe‸arl", "goose", "is already the id of a resource"),
        ("1 pe‸arl", "fish", "`fish` would then mean something else on line 12"),
        ("1 pe‸arl", "coin", "is reserved"),
        ("1 pe‸arl", "if", "is a reserved word"),
        ("1 pe‸arl", "two words", "is not a valid id"),
        ("remembers b‸ell", "gong", "would then mean something else"),
        ("action d‸ive", "labor", "built-in action"),
    ],
)
def test_rename_refuses_what_would_change_the_meaning(editor, uri, marked, new, why):
    with pytest.raises(JsonRpcException, match=why):
        rename(editor, uri, at(marked), new)


def test_rename_waits_until_a_slip_that_hides_a_use_is_mended(editor, uri):
    with pytest.raises(JsonRpcException, match="declaration with a slip"):
        rename(editor, uri, at("resource p‸earl").replace("cost 2", "cots 2"), "gem")


def test_rename_offers_the_id_whichever_spelling_is_pointed_at(editor, uri):
    params = lsp.PrepareRenameParams(**editor.point(uri, at("marsh.Pe‸arl")))
    offer = editor.ask(lsp.TEXT_DOCUMENT_PREPARE_RENAME, params)
    assert (covered(PACK, offer.range), offer.placeholder) == ("Pearl", "pearl")


def test_rename_reaches_closed_files_and_packs_that_require_this_one(marsh, uri):
    sequel = "change hut:\n  cost 3\n"
    files = {
        "sequel/pack.yaml": "name: sequel\nrequires: [../misty marsh]\n",
        "sequel/a.abd": sequel,
        "stranger/pack.yaml": "name: marsh\n",
        "stranger/a.abd": 'starting house hut "Another"\n',
    }
    write(marsh.parent, files)
    editor = Editor(marsh.parent)
    changes = rename(editor, uri, at("house h‸ut"), "cabin")
    editor.quit()
    other = (marsh.parent / "sequel/a.abd").as_uri()
    assert changes.keys() == {uri, other}
    assert edited(sequel, changes[other]) == "change cabin:\n  cost 3\n"


def test_a_renamed_paragraph_keeps_its_printed_number(editor, marsh, uri):
    numbers = "version: 1\npack: marsh\nprefix: MX\nnumbers:\n  1: deleted\n  2: pool\n"
    file = write(marsh, {"paragraph-numbers.yaml": numbers}) / "paragraph-numbers.yaml"
    story = "cave pit:\n  1-6: pool\nparagraph p‸ool: succeed\n"
    changes = rename(editor, uri, story, "Tarn")
    assert edited(numbers, changes[file.as_uri()]).endswith(numbers.replace("pool", "tarn"))
    with pytest.raises(JsonRpcException, match="printed with another number"):
        rename(editor, uri, story, "deleted")
    file.write_text("numbers: [")
    with pytest.raises(JsonRpcException, match="paragraph numbers cannot be read"):
        rename(editor, uri, story, "tarn")


def test_a_name_given_by_as_is_renamed_in_its_own_block_only(editor, uri):
    card = 'house {} "H":\n  cost 1\n  when built:\n    pick a villager as hero: ready hero\n'
    text = card.format("a1").replace("ready hero", "ready he‸ro") + card.format("a2")
    after = edited(text.replace(CARET, ""), rename(editor, uri, text, "chief")[uri])
    assert after == card.format("a1").replace("hero", "chief") + card.format("a2")
