"""Each limit lets its own number through, and refuses one more with its name and the line."""

import re

import pytest

import abdsl
from abdsl.diagnostics import limits
from abdsl.packs import assemble
from abdsl.packs.discovery import read_sources
from abdsl.syntax.parser import parse
from support import ROOT, catalog_of, errors_of, write

pytestmark = pytest.mark.usefixtures("small_base")

MIB = 2**20


def _blocks(depth):
    opening = "".join(f"{' ' * k}may:\n" for k in range(1, depth))
    return f"effect e:\n{opening}{' ' * depth}nothing\n"


def _calls(depth):
    return (
        "".join(f"effect e{k}: do e{k + 1}\n" for k in range(1, depth))
        + f"effect e{depth}: nothing"
    )


def _cards(total):
    hundreds, rest = divmod(total - sum(c.copies for c in catalog_of().cards.values()), 100)
    counts = enumerate([100] * hundreds + [rest])
    return "".join(f'villager v{k:03} "V": copies {copies}\n' for k, copies in counts)


@pytest.mark.parametrize(
    ("source", "most", "words", "line"),
    [
        (_blocks, 32, "block is nested past the limit of 32", 34),
        (lambda k: f"effect e: {'may: ' * (k - 1)}nothing", 32, "limit of 32", 1),
        (lambda k: f"effect e: gain {'(' * k}1{')' * k} coins", 64, "limit of 64", 1),
        (lambda k: f"effect e: gain (1{' + 1' * k}) coins", 64, "limit of 64", 1),
        (lambda k: f"effect e: if {'not ' * k}any ore: nothing", 64, "limit of 64", 1),
        (_calls, 16, "limit of 16 for `do`", 1),
        (lambda k: f"effect e:\n  gain {k} coins", 1_000_000, "limit of 1,000,000", 2),
        (lambda k: f'villager v "V":\n  copies {k}', 100, "limit of 100 copies", 2),
        (_cards, 20_000, "limit of 20,000 cards", 200),
        (lambda k: f'scenario "S": dice 1{", 1" * k}', 9_997, "20,000 words and signs", 1),
    ],
)
def test_a_limit_on_content(source, most, words, line):
    assert errors_of(source(most)) == []
    (found,) = errors_of(source(most + 1))
    assert (found.code, found.span.line) == ("E006", line)
    assert words in found.message


@pytest.mark.parametrize(("key", "most"), [("rounds", 100), ("row_size", 20), ("key_houses", 20)])
def test_a_limit_on_rules(key, most):
    assert errors_of("", rules=f"{key}: {most}") == []
    (found,) = errors_of("", rules=f"{key}: {most + 1}")
    assert (found.code, found.span.line) == ("E006", 2)
    assert found.message == f"`{key}` is past the limit of {most}"


def test_effects_that_multiply_past_the_steps_of_a_move_are_refused_without_being_run():
    text = "".join(f"effect e{k}:\n" + f"  do e{k + 1}\n" * 30 for k in range(15))
    (found,) = errors_of(text + "effect e15: gain 1 coin")
    assert "always runs past the limit of 100,000 steps" in found.message


def _comment(size):
    return b"#" * size


def _chain(count):
    return {
        f"{'pack.yaml' if k == 1 else f'../p{k}/pack.yaml'}": f"name: p{k}\nrequires: "
        + ("[base]" if k == count - 1 else f"[base, ../p{k + 1}]")
        for k in range(1, count)
    }


def _source(size):
    return {f"{k}.abd": _comment(min(4 * MIB, size - k)) for k in range(0, size, 4 * MIB)}


@pytest.mark.parametrize(
    ("files", "most", "words"),
    [
        (lambda k: {"pack.yaml": b"name: x\n" + _comment(k - 8)}, 65_536, "64 KiB for a manifest"),
        (lambda k: {"a.abd": _comment(k)}, 4 * MIB, "4 MiB for a file"),
        (_source, 32 * MIB, "32 MiB of source"),
        (lambda k: {f"{i}.abd": b"" for i in range(k)}, 2000, "2,000 files"),
        (_chain, 64, "64 packs"),
    ],
)
def test_a_limit_on_files(files, most, words, tmp_path):
    assert read_sources([write(tmp_path / "in/pack", files(most))]).diagnostics == ()
    (found,) = abdsl.validate(write(tmp_path / "out/pack", files(most + 1))).diagnostics
    assert found.code == "E006"
    assert f"past the limit of {words}" in found.message


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("[" * 16 + "]" * 16, "nested past the limit of 16"),
        ("&a [x, *a]", "aliases and tags"),
        ("!!python/name:len ''", "aliases and tags"),
    ],
)
def test_a_limit_on_manifests(value, words, tmp_path):
    write(tmp_path, {"pack.yaml": f"name: x\nauthors: {value}\n"})
    (found,) = abdsl.validate(tmp_path).diagnostics
    assert (found.code, found.span.line) == ("E006", 2)
    assert words in found.message


FILLER = "effect filler:\n" + "  > Words, and more words, that only take up some room.\n" * 10_000


@pytest.mark.parametrize(
    ("text", "words", "line"),
    [
        ("".join(f'house h{k} "H":\n  cost 1\n' for k in range(30_000)), "20,000 cards", 40_001),
        (FILLER + "  may:\n    gain 1000001 coins\n", "1,000,000", 10_003),
        (FILLER + f"  gain {'(' * 65}\n", "64", 10_002),
        (FILLER + _blocks(40), "32", 10_035),
    ],
    ids=["cards", "number", "brackets", "blocks"],
)
def test_a_large_pack_is_refused_without_being_parsed(text, words, line, tmp_path):
    parsed = []
    sources = read_sources([write(tmp_path, {"large.abd": text})])
    _, (found,) = assemble.build_catalog(sources, lambda t, p: parsed.append(p) or parse(t, p))
    assert (found.code, found.span.line) == ("E006", line)
    assert f"limit of {words}" in found.message
    assert str(tmp_path / "large.abd") not in parsed


def test_a_large_pack_that_only_looks_suspect_is_sound():
    assert errors_of(FILLER + f"  may:\n{' ' * 40}gain 00000002 coins{' ' * 200}\n") == []


def test_the_page_has_every_limit():
    page = (ROOT / "docs" / "reference" / "limits.md").read_text("utf-8")
    for name, value in vars(limits).items():
        if name.isupper() and name not in ("KIB", "MIB"):
            forms = (f"{value:,}", f"{value // MIB} MiB", f"{value // 1024} KiB")
            assert any(
                re.search(rf" {form}\b", page) for form in (*forms, f"{value // 10**6} megapixels")
            ), name
