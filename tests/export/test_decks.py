"""A designer's own decks, cards with two sides, and cards for a screen."""

import csv
import io
from dataclasses import replace

import pytest
from checks.inventor import seeded
from export.paper import POKER, export, house, pack, picture, printed, where
from PIL import Image

import abdsl
from abdsl.diagnostics.codes import Code
from abdsl.export.cards import previews
from abdsl.export.cards.faces import faces_of
from abdsl.export.scenes import events, objects, scene
from abdsl.export.scenes.canvas import Canvas
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.wording import Wording
from support import run_cli

DECKS = """
deck omens "Omens"
deck piles "Piles":
  secret
deck jobs "Jobs":
  row 2
rule year "Year":
  text "Play on."
  at setup: draw 1 from piles
  at setup: claim 1 from jobs
  at setup: shuffle eclipse into omens
  at round start once for everyone: reveal from omens
card frost "Frost":
  in omens
  income 1
special card eclipse "Eclipse": income 2
card miser "Miser":
  in piles
  points 2
card feast "Feast":
  in jobs
  cost 2 fish, 7 ore
  needs 3 outposts
  points 4
"""
TWO_SIDES = """
house hut "Cottage":
  cost 3
  copies 2
  other side manor
  text "Extend it."
  action extend "Extend": flip this
special house manor "Manor": beds 2
"""


@pytest.fixture(scope="module")
def faces(tmp_path_factory):
    catalog = abdsl.load(pack(tmp_path_factory.mktemp("decks"), DECKS))
    return {face.source.id: face for face in faces_of(Wording(catalog), {})}


def test_each_deck_has_a_look_and_a_back_of_its_own(faces):
    looks = [faces[id].look for id in ("frost", "miser", "feast")]
    assert [look.genre for look in looks] == ["event", "goal", "wares"]
    assert len({look.colour for look in looks}) == 3
    assert [faces[id].back.title for id in ("frost", "miser")] == ["Omens", "Piles"]


def test_a_special_card_cannot_be_told_from_behind(faces):
    assert faces["eclipse"].back == faces["frost"].back


def test_a_card_shows_its_deck_its_price_its_needs_and_that_it_is_secret(tmp_path):
    source = pack(tmp_path, DECKS, 'title: Wet Year\nstyle: {deck_colours: {jobs: "#0000ff"}}')
    (page,) = printed(source, "--only", "feast,miser")
    assert "3 outposts" in page.text and "Jobs" in page.text and "Piles · secret" in page.text
    assert page.find("7")[1] < page.find("Feast")[1] and "0" not in page.text
    assert page.box_of("#0000ff", within=3) and page.text.count("Wet Year 2.1") == 2


def test_invented_cards_print_or_are_said_not_to_fit():
    catalog = seeded(0)[2].catalog
    wording, numbers = Wording(catalog), paragraph_numbers(catalog, keep=False)
    made = previews.thumbnails(wording, numbers, width=40)
    assert {fault.code for fault in made.faults} <= {Code.DOES_NOT_FIT}
    assert len(made.faces) + len(made.faults) == len(made.back_keys) > 2 * len(made.faults)


@pytest.mark.parametrize("genre", ["event", "faction", "goal", "relic", "wares"])
def test_the_cards_of_a_deck_have_different_pictures(faces, genre):
    cards = (replace(faces["miser"].source, id=f"c{n}", title="") for n in range(30))
    assert len({scene(card, genre=genre) for card in cards}) == 30


def test_every_word_draws_its_own_subject():
    def drawn(words):
        events.event(canvas := Canvas("same", words.replace("=", "").split()[:1], False))
        return canvas.svg()

    subjects = [*events._EVENTS_BY_WORD, *objects.BY_WORD]
    assert len(set(map(drawn, subjects))) == len(subjects) - len(("sun", "moon"))


@pytest.mark.parametrize("backs", ["long", "short", "fold"])
def test_the_other_side_lies_behind_its_front(tmp_path, backs):
    pages = printed(pack(tmp_path, TWO_SIDES.replace("copies 2", "copies 1")), "--backs", backs)
    assert len(pages) == (1 if backs == "fold" else 2)
    front, behind = pages[0], pages[-1]
    (x, y), (u, v) = front.middle("Extend it"), behind.middle("other side: Cottage")
    mirrored = (u, front.height - v) if backs == "short" else (front.width - u, v)
    assert (x, y) == pytest.approx(mirrored, abs=min(POKER) / 3)


def test_without_backs_the_other_side_follows_each_copy(tmp_path):
    run = export(pack(tmp_path, TWO_SIDES), "--only", "manor")
    assert "4 cards on 1 page" in run.err and "back to back" in run.err


def test_a_change_to_the_other_side_reprints_the_card(tmp_path):
    printed(pack(tmp_path, TWO_SIDES))
    source = pack(tmp_path, TWO_SIDES.replace("beds 2", "beds 3"))
    run = export(source, "--backs", "long", "--changed-since", tmp_path / "cards.pdf")
    assert "2 cards on 2 pages" in run.err


def test_images_name_the_back_or_the_other_side_of_each_card(tmp_path):
    text = (
        TWO_SIDES
        + DECKS.replace("  secret", '  secret\n  art "a.png"')
        + 'outpost dig "Dig": cost 1\n'
    )
    files = {"a.png": picture("#ff00ff"), "b.png": picture("#00ffff")}
    source = pack(tmp_path, text, "style: {backs: {outpost: b.png}}", files)
    out, options = tmp_path / "out", ("--backs", "--dpi", 40, "--bleed", 3)
    assert run_cli("export", "png", source, "-o", out, *options).status == 0
    rows = csv.DictReader((out / "cards.csv").read_text().splitlines())
    backs = {row["file"].removeprefix("marsh-"): row["back"] for row in rows}
    assert backs["hut.png"] == "marsh-manor.png" and "manor.png" not in backs
    for card, colour in (("miser.png", "#ff00ff"), ("dig.png", "#00ffff")):
        back = Image.open(out / backs[card])
        assert where(back, colour) == (0, 0, *back.size)


def test_flavour_and_reminders_have_markup(tmp_path):
    lines = ("> It's **{2 fish}** a *day*.", 'reminder "Keep {coin} handy."')
    (page,) = printed(pack(tmp_path, house("Hut", *lines), "language: 2\n"))
    assert "It’s" in page.text and not set("*{}") & set(page.text)
    assert page.type_size("Keep") > page.type_size("day")


def test_small_images_of_a_whole_game_skip_a_misfit_and_are_kept(tmp_path, monkeypatch):
    text = TWO_SIDES + f'house inn "{"W" * 60}": cost 1\n'
    wording, cache = Wording(abdsl.load(pack(tmp_path, text))), tmp_path / "cache"
    made = previews.thumbnails(wording, {}, cache=cache)
    assert set(made.faces) == {"base.home", "base.scout", "marsh.hut", "marsh.manor"}
    assert [fault.message for fault in made.faults if "`inn`" in fault.message]
    assert set(made.back_keys.values()) == set(made.backs)
    for webp in (*made.faces.values(), *made.backs.values()):
        assert Image.open(io.BytesIO(webp)).size == (400, 560) and len(webp) < 35_000
    monkeypatch.setattr(previews, "_webp", lambda png: b"new")
    wording = Wording(abdsl.load(pack(tmp_path, text.replace("cost 3", "cost 4"))))
    again = previews.thumbnails(wording, {}, cache=cache)
    assert [key for key, webp in again.faces.items() if webp == b"new"] == ["marsh.hut"]


def test_one_card_is_drawn_exactly_as_it_prints(tmp_path):
    source = pack(tmp_path, house("Hut", "> It's small."))
    assert run_cli("export", "png", source, "-o", tmp_path / "out", "--dpi", 100).status == 0
    png = previews.card_png(Wording(abdsl.load(source)), {}, "marsh.hut", 250)
    assert (
        Image.open(io.BytesIO(png)).tobytes()
        == Image.open(tmp_path / "out/marsh-hut.png").tobytes()
    )
