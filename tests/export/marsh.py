"""A small pack that uses most of the language, over a small base, for tests of the exports."""

import re
import shutil

import pypdfium2

from support import ROOT, run_cli, write

MARKUP = "#x $y$ *z* <b>"
SCRIPTS = "Żółć Пещера"
ODD = f"{MARKUP} {SCRIPTS}"

BASE_CARDS = """
house mill "Mill":
  cost 4
  beds 1

house shed "Shed":
  cost 2

cave pit:
  1-3: well
  4-6: attic

paragraph well:
  > The well is dry.
  choice "Climb down":
    explore 2: gain 1 fish

paragraph attic:
  > Nobody comes up here.
  succeed
"""

MANIFEST = f"""
name: marsh
version: "2.1"
title: "Marsh {ODD}"
authors: ["Ann {ODD}"]
requires: [../base]
"""

CARDS = f"""
good reed "Reed"
resource wisp "Wisp {SCRIPTS}"
shared resource fog "Fog"
flag toad_song "You know the song"
deck bog "The Bog"
goal "Stay dry": fog < 9

house hut "Hut {ODD}":
  > Damp {ODD}
  cost 3
  stock 1 reed renewing
  points 1 per reed
  action brew "Brew" costs 1 reed: gain 1 potion

villager wader "Wader {MARKUP}":
  skills hammer
  lanterns 1 on 2+, 3 on 5+
  copies 2
  when sent to labor: gain 1 wisp

rule wading "Wading {ODD}":
  action wade "Wade" sends 2 or more villagers: explore bog

change mill:
  cost 9

remove shed
"""

STORY = f"""
cave ford:
  in bog
  1-2: bridge
  3-4: toad
  5: dice_game
  6: base.well

paragraph bridge:
  > A bridge sways. {ODD} </script><img src=x>
  if remembers toad_song:
    > The planks hum along.
    gain 1 lantern
  choice "Creep across":
    success: gain 1 wisp
    explore 3: gain 7 coins
    explore 5:
      > The nest is lined with rope.
      gain 2 rope
    failure: lose 1 reputation
  choice "Ring {ODD}": goto toad

paragraph toad:
  > Two coins, says the toad, or a song.
  choice "Pay" costs 2 coins:
    gain 1 mushroom
    succeed
  choice "Sing":
    explore 4: remember toad_song
    failure: goto base.attic
  gain 1 fog

effect purse(n):
  > A purse falls open.
  gain n coins

paragraph dice_game:
  > Some newts are gambling.
  may pay 1 coin:
    roll:
      1-4:
        > They win.
      5-6: do purse(income)
  for each rival: gain 1 reed
  pick a rival:
    > You owe somebody an apology.
    give 1 coin to that rival
  explore 2:
    choice "Take the cup": gain 1 pot
    choice "Take the cloth" if any fish: gain 1 paper

change well:
  choice "Drop a reed in" costs 1 reed: goto toad
"""


def marsh(folder, **files):
    """Write both packs below `folder` and return the marsh's. `story="…"` replaces story.abd."""
    base = ROOT / "content" / "base"
    shutil.copytree(base / "icons", folder / "base" / "icons")
    for name in ("pack.yaml", "goods.abd", "starting.abd"):
        shutil.copy(base / name, folder / "base")
    write(folder / "base", {"cards.abd": BASE_CARDS})
    manifest = files.pop("manifest", MANIFEST)
    sources = {
        f"{name}.abd": text for name, text in {"cards": CARDS, "story": STORY, **files}.items()
    }
    return write(folder / "marsh", {"pack.yaml": manifest, **sources})


def export(form, *arguments, to):
    """Run an export that must succeed, and return where it went."""
    run = run_cli("export", form, *arguments, "-o", to)
    assert run.status == 0, run.out + run.err
    return to


def page_texts(path):
    """The text on each page of a PDF, with single spaces and no hyphens from the ends of lines."""
    document = pypdfium2.PdfDocument(path.read_bytes())
    texts = (page.get_textpage().get_text_bounded() for page in document)
    return [" ".join(re.sub("[\x02\ufffe\xad]\\s*", "", text).split()) for text in texts]


def text_of(path):
    """All the text of a PDF; see `page_texts`."""
    return " ".join(page_texts(path))
