"""The kit, tested on the files that come out."""

import re
import shutil
from dataclasses import fields

import pypdfium2
import pytest
from export.marsh import MANIFEST, MARKUP, ODD, SCRIPTS, export, marsh, page_texts, text_of
from PIL import ImageStat

from abdsl.export.kit.changes import RULE_NAMES
from abdsl.packs.rules import Rules
from support import ROOT, run_cli, write

OTHER_RULES = """
rules:
  players: [2, 5]
  extra_coins: {2: [0, 1], 5: [0, 0, 0, 1, 2]}
  reputation_awards: {2: [3], 5: [9, 6, 4]}
  reputation_ties: share
  lanterns: {2: 1, 4: 3}
  rounds: 9
  starting_coins: 21
  training_costs: [11, 12, 13]
  track_points: [31, 32, 33]
  track_income: [41, 42, 43]
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return marsh(tmp_path_factory.mktemp("kit"))


@pytest.fixture(scope="module")
def kit(pack):
    return export("kit", pack, to=pack.parent / "kit")


@pytest.fixture(scope="module")
def whole_kit(tmp_path_factory):
    """That of base and a pack that changes its rules, on Letter paper."""
    folder = tmp_path_factory.mktemp("whole")
    pack = marsh(folder, manifest=MANIFEST + OTHER_RULES)
    return export("kit", folder / "base", pack, "--paper", "letter", to=folder / "kit")


def names(folder):
    return {path.name for path in folder.glob("[!.]*")}


def test_an_expansion_gets_its_own_parts_and_a_list_of_them(kit):
    parts = {"cards.pdf", "tiles.pdf", "tokens.pdf", "rules.pdf", "book.pdf", "reader.html"}
    assert names(kit) == {*parts, "contents.txt"}
    assert set(re.findall(r"^\w+\.\w+", (kit / "contents.txt").read_text("utf-8"), re.M)) == parts


def test_base_gets_boards_and_a_summary_too(kit, whole_kit):
    assert names(whole_kit) - names(kit) == {"boards.pdf", "summary.pdf"}


def test_a_cave_card_shows_the_numbers_of_the_book(tmp_path):
    faces = "".join(f"  {face}: tale{face}\n" for face in range(1, 7))
    tales = "".join(f"paragraph tale{n}:\n  > Story{n}.\n  succeed\n" for n in range(1, 13))
    pack = marsh(tmp_path, cards="", story=f"cave grotto:\n{faces}{tales}")

    def printed():
        kit = export("kit", pack, to=tmp_path / "kit")
        in_book = {
            n: label for label, n in re.findall(r"(\w+) Story(\d+)", text_of(kit / "book.pdf"))
        }
        on_card = re.findall(r"\b[A-Z]{3}\d+\b", text_of(kit / "cards.pdf"))
        assert on_card == [in_book[str(face)] for face in range(1, 7)]
        return on_card

    first = printed()
    write(pack, {"more.abd": "".join(f"paragraph a{n}: succeed\n" for n in range(9))})
    assert printed() == first


def test_there_is_a_tile_for_each_copy_and_for_each_seat(kit, whole_kit):
    assert text_of(kit / "tiles.pdf").count(f"Wader {MARKUP}") == 2
    assert "Scout" not in text_of(kit / "tiles.pdf")
    assert text_of(whole_kit / "tiles.pdf").count("Scout") == 5


def test_a_tile_sends_you_to_the_card_when_its_text_does_not_fit(tmp_path):
    events = ("labor", "build", "train", "harvest", "explore")
    abilities = "".join(f"  when sent to {event}: gain 1 coin, 1 fish, 1 ore\n" for event in events)
    pack = marsh(tmp_path, story="", cards=f'villager busy "Busy":\n{abilities}')
    kit = export("kit", pack, to=tmp_path / "kit")
    assert "See this villager’s card." in text_of(kit / "tiles.pdf")
    assert text_of(kit / "cards.pdf").count("When sent to") == 5


def test_tokens_are_for_the_named_packs_only(kit, whole_kit):
    own, whole = text_of(kit / "tokens.pdf"), text_of(whole_kit / "tokens.pdf")
    assert all(name in own for name in ("Reed", "Fog", f"Wisp {SCRIPTS}"))
    for name in ("Coin", "Cider", "Potion", "Amethyst", "First player", "Round", "Player 5"):
        assert name in whole and name not in own


@pytest.mark.parametrize(
    "words",
    [
        "The Bog Lay its 1 cave face up",
        "1 house, 2 villagers Shuffle in with the others",
        "Goals Stay dry:",
        f"New rules Wading {ODD} Wade (main action)",
        "Fog A shared resource",
        f"Actions on cards Hut {ODD} Brew",
        "Mill (house, The Base Game) Cost: 9 coins",
        "It has more choices, at the end of this pack’s book: Drop a reed in",
        "Take out of the game Shed",
        "Swap these for their new cards Mill",
        "You know the song 1 2 3 4",
    ],
)
def test_the_rulebook_says_what_the_pack_brings(kit, words):
    assert words in text_of(kit / "rules.pdf")


def test_a_changed_card_is_printed_anew_and_a_removed_one_is_not(kit, whole_kit):
    assert "Mill" in text_of(kit / "cards.pdf")
    assert "Shed" not in text_of(whole_kit / "cards.pdf")


def test_changed_numbers_are_listed_with_the_old_ones(whole_kit):
    text = text_of(whole_kit / "rules.pdf")
    assert "Rounds 9 Before: 7" in text
    assert "2 players: 3; 5 players: 9 / 6 / 4 Before: 2 players: 3; 3 players: 5 / 3 / 2" in text
    assert "2+ → 1; 4+ → 3 Before: 1+ → 1; 3+ → 2" in text


def test_every_rule_has_a_name_to_be_listed_under():
    assert set(RULE_NAMES) == {field.name for field in fields(Rules)}


def test_boards_and_summary_are_drawn_from_the_rules_in_play(whole_kit):
    main, *seats = page_texts(whole_kit / "boards.pdf")
    assert "Round 1 2 3 4 5 6 7 8 9 " in main
    assert "11 12 13" in main and "5 players: 9 / 6 / 4" in main
    assert len(seats) == 5
    assert all({"31", "32", "33", "41", "42", "43"} <= set(seat.split()) for seat in seats)
    summary = text_of(whole_kit / "summary.pdf")
    for words in (
        "After round 9",
        "5 players 21 21 21 22 23",
        "(11, 12, 13)",
        "share them equally",
    ):
        assert words in summary


def test_a_pack_that_changes_the_boards_gets_them_and_their_markers(tmp_path):
    pack = marsh(tmp_path, manifest=MANIFEST + OTHER_RULES, cards="", story="")
    kit = export("kit", pack, to=tmp_path / "kit")
    assert names(kit) == {"boards.pdf", "tokens.pdf", "rules.pdf", "contents.txt"}
    assert "Player 5" in text_of(kit / "tokens.pdf")
    assert "With more than 4 players, print more" in text_of(kit / "rules.pdf")


def test_every_part_is_on_the_paper_asked_for_with_a_blank_edge(whole_kit):
    for path in whole_kit.glob("*.pdf"):
        for page in pypdfium2.PdfDocument(path.read_bytes()):
            assert sorted(map(round, page.get_size())) == [612, 792], path.name
        if path.name != "cards.pdf":
            picture = page.render().to_pil().convert("L").point(lambda grey: 255 * (grey < 250))
            left, top, right, bottom = picture.getbbox()
            edge = min(left, top, picture.width - right, picture.height - bottom)
            assert edge >= 4 * 72 / 25.4, path.name


def test_low_ink_reaches_every_coloured_part(pack, kit, tmp_path):
    def ink(path):
        page = pypdfium2.PdfDocument(path.read_bytes())[0]
        return 255 - ImageStat.Stat(page.render().to_pil().convert("L")).mean[0]

    pale = export("kit", pack, "--low-ink", to=tmp_path / "pale")
    for name in ("cards.pdf", "tiles.pdf", "book.pdf"):
        assert ink(pale / name) < ink(kit / name) / 2, name


def test_the_same_input_gives_the_same_bytes_in_any_folder(kit, tmp_path):
    again = export("kit", marsh(tmp_path), to=tmp_path / "kit")
    assert {n: (again / n).read_bytes() for n in names(again)} == {
        n: (kit / n).read_bytes() for n in names(kit)
    }


def test_a_part_that_is_no_longer_needed_goes_and_other_files_stay(tmp_path):
    pack = marsh(tmp_path, cards='resource wisp "Wisp"', story="")
    kit = write(tmp_path / "kit", {"notes.txt": "mine", "book.pdf": "mine too"})
    assert "tokens.pdf" in names(export("kit", pack, to=kit))
    write(pack, {"cards.abd": "remove shed"})
    assert names(export("kit", pack, to=kit)) == {
        "notes.txt",
        "book.pdf",
        "rules.pdf",
        "contents.txt",
    }


def test_a_fault_in_a_late_part_leaves_no_half_kit(tmp_path):
    pack = marsh(tmp_path, cards='house hut "Hut": cost 1', story="paragraph x:\n  > 洞\n  succeed")
    run = run_cli("export", "kit", pack, "-o", tmp_path / "kit")
    assert run.status == 1 and "story.abd:2:" in run.out
    assert not (tmp_path / "kit").exists()


def test_no_fixed_word_stays_in_english(tmp_path):
    folder = marsh(tmp_path, cards="", story="").parent
    shutil.copytree(ROOT / "content" / "base" / "locale", folder / "base" / "locale")
    kit = export("kit", folder / "base", "--lang", "pt_BR", to=tmp_path / "kit")
    english = re.compile(r"\b(the|and|of|with|player|round|page|read|coins?|villagers?)\b", re.I)
    texts = {path.name: text_of(path) for path in kit.glob("*.pdf")}
    texts["contents.txt"] = (kit / "contents.txt").read_text("utf-8")
    page = (kit / "reader.html").read_text("utf-8")
    texts["reader.html"] = re.sub(r'"\w+":', "", re.search('"words":{(.*?)},"', page)[1])
    assert len(texts) == 9
    for name, text in texts.items():
        assert english.findall(re.sub("The well is|Above and Below", "", text)) == [], name


def test_a_file_is_no_place_for_a_kit(pack):
    run = run_cli("export", "kit", pack, "-o", pack / "cards.abd")
    assert run.status == 2
    assert "needs a folder" in run.err
