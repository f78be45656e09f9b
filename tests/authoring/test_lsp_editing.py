"""The language server while a designer types: diagnostics, fixes, formatting and the outline."""

import json
import subprocess
import sys

import pytest
from authoring.editor import Editor, covered, edited
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types as lsp

from abdsl.authoring.lsp import parsing
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import parse
from support import ROOT, write

SLIP = 'house hut "🍄🍄 Hut":\n  cost 2\n  action eat "🍄 Eat": gain 2 mushroms\n'


def test_diagnostics_follow_unsaved_text_and_are_placed_right_after_emoji(editor, uri):
    (slip,) = editor.write(uri, SLIP)
    assert (slip.code, slip.severity) == ("E012", lsp.DiagnosticSeverity.Error)
    assert slip.message.startswith("there is no item named `mushroms`\n")
    assert covered(SLIP, slip.range) == "mushroms"
    assert editor.replace(uri, "mushroms", "mushrooms") == []


def test_an_editor_may_count_in_bytes(uri):
    editor = Editor(encodings=["utf-8"])
    (slip,) = editor.write(uri, SLIP)
    editor.quit()
    assert slip.range.start == lsp.Position(2, SLIP.split("\n")[2].encode().index(b"mushroms"))


def test_only_the_protocols_line_ends_end_a_line(editor, uri):
    editor.write(uri, 'house hut "Hut":\r\n  > One\u2028two\x0cthree\r\n  cots 2\r\n')
    assert editor.replace(uri, "cots", "cost") == []


def test_an_edit_marks_and_clears_other_files(editor, marsh, uri):
    other = write(marsh, {"cave.abd": "cave c:\n  1-6: pool\n"}) / "cave.abd"
    editor.write(uri, "paragraph pond: succeed\n")
    editor.until(lambda: editor.diagnostics[other.as_uri()])
    assert [each.code for each in editor.diagnostics[other.as_uri()]] == ["E012"]
    editor.replace(uri, "pond", "pool")
    editor.until(lambda: not editor.diagnostics[other.as_uri()])


def test_closing_a_file_forgets_its_unsaved_text(editor, uri):
    assert editor.write(uri, SLIP)
    editor.close(uri)
    editor.until(lambda: not editor.diagnostics[uri])


def test_a_clash_points_at_both_places(editor, uri):
    (clash,) = editor.write(uri, 'house a "A":\n  cost 1\n  cost 2\n')
    (first,) = clash.related_information
    assert (clash.range.start.line, first.location.range.start.line) == (2, 1)
    assert first.location.uri == uri


def test_manifests_and_untitled_documents_are_checked_and_other_files_are_not(editor, marsh):
    (slip,) = editor.write((marsh / "pack.yaml").as_uri(), "name: marsh\ntitel: Marsh\n")
    assert (slip.code, slip.range.start.line) == ("E020", 1)
    assert [each.code for each in editor.write("untitled:Untitled-1", SLIP)] == ["E012"]
    assert editor.write((marsh.parent / "notes.txt").as_uri(), SLIP) == []


def test_a_quick_fix_applies_the_suggestion(editor, uri):
    (slip,) = editor.write(uri, SLIP)
    context = lsp.CodeActionContext([slip])
    params = lsp.CodeActionParams(lsp.TextDocumentIdentifier(uri), slip.range, context)
    (fix,) = editor.ask(lsp.TEXT_DOCUMENT_CODE_ACTION, params)
    assert fix.title == "Change to `mushroom`"
    assert edited(SLIP, fix.edit.changes[uri]) == SLIP.replace("mushroms", "mushroom")


def test_formatting_leaves_a_file_with_a_slip_alone(editor, uri):
    def formatted(text):
        editor.write(uri, text)
        options = lsp.FormattingOptions(8, False)
        params = lsp.DocumentFormattingParams(lsp.TextDocumentIdentifier(uri), options)
        return edited(text, editor.ask(lsp.TEXT_DOCUMENT_FORMATTING, params))

    assert formatted('HOUSE a "A":\r\n\tcost  1 # 🍄') == 'house a "A":\n  cost 1  # 🍄\n'
    assert formatted('HOUSE a "A":\n\tcots  1') == 'HOUSE a "A":\n\tcots  1'


def test_the_outline_nests_actions_and_choices(editor, uri):
    text = SLIP + 'paragraph p:\n  choice "Go":\n    succeed\n\nscenario "Try":\n  oops\n'
    editor.write(uri, text)
    params = lsp.DocumentSymbolParams(lsp.TextDocumentIdentifier(uri))
    hut, paragraph, scenario = editor.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params)
    assert (hut.name, hut.detail, hut.children[0].name) == ("hut", "house: 🍄🍄 Hut", "eat")
    assert covered(text, hut.range) == SLIP.rstrip()
    assert covered(text, paragraph.children[0].range) == 'choice "Go":\n    succeed'
    assert scenario.name == "Try"


def test_only_the_declaration_that_changed_is_parsed_again(monkeypatch):
    parser, parsed = parsing.RememberingParser(), []
    parser('flag a "A"\nflag b "B"\nflag c "C"\n', "f")
    monkeypatch.setattr(parsing, "parse", lambda *given: parsed.append(given[0]) or parse(*given))
    file = parser('flag a "A"\nflag b "Bee"\n\nflag c "C"\n', "f")
    assert parsed == ['flag b "Bee"\n\n']
    assert file.declarations[2].name.span.line == 4


_LINES = (ROOT / "content/tea_garden/story.abd").read_text(encoding="utf-8").split("\n")[:45]


@given(st.lists(st.tuples(st.integers(0, 40), st.sampled_from(_LINES), st.booleans()), max_size=4))
def test_remembered_pieces_give_what_a_whole_parse_gives(edits):
    parser, lines = parsing.RememberingParser(), list(_LINES)
    for at, line, at_margin in edits:
        lines.insert(at, line.lstrip() if at_margin else line)
        ours, whole = parser("\n".join(lines), "f"), parse("\n".join(lines), "f")
        assert (ours.declarations, ours.loose_words) == (whole.declarations, whole.loose_words)
        assert (ours.comments, set(ours.diagnostics)) == (whole.comments, set(whole.diagnostics))
        spans = [[node.span for node in n.walk(*file.declarations)] for file in (ours, whole)]
        assert spans[0] == spans[1]


@pytest.mark.parametrize("last", [("shutdown", "exit"), ()])
def test_it_ends_quietly_when_told_to_or_when_its_editor_is_gone(last):
    calls = [{"id": 0, "method": "initialize", "params": {"capabilities": {}}}]
    calls += [{"method": each} | ({"id": 1} if each == "shutdown" else {}) for each in last]
    bodies = [json.dumps({"jsonrpc": "2.0", **call}) for call in calls]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    command = [sys.executable, "-m", "abdsl_cli", "lsp"]
    done = subprocess.run(command, input=sent, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"capabilities" in done.stdout
