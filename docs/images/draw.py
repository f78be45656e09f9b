"""Draws the pictures in this folder again: python docs/images/draw.py"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from abdsl_cli.main import main

HERE = Path(__file__).parent
PACKS = ("base", "tea_garden", "drowned_bells")
SPREAD = (
    ("rag_mill", "herbalist", "hall_of_maps", "inkcap_terraces", "knucklebone_shop"),
    ("ferry_stage", "moon_pavilion", "constable_whisk", "crystal_nursery", "diving"),
)
TURNS = (2.5, -1.5, 1, -2, 1.5, -2.5, 1.5, -1, 2, -1.5)

SOURCE = """\
house weir_mill "Weir Mill":
  > Flour upstairs, eels downstairs.
  cost 6
  beds 1
  stock 1 fish renewing
  when you harvest a fish once per round: gain 2 coins
"""

DECKS = """\
deck weather "Weather"
deck guilds "Guilds"
deck ambitions "Ambitions": secret
deck contracts "Contracts": row 2
rule year "The Year":
  at setup: draw 1 from guilds
  at setup: draw 1 from ambitions
  at round start once for everyone: reveal from weather
  action sign "Sign a contract" once per round: claim 1 from contracts
card frost "Hard Frost":
  > The third last frost this spring.
  in weather
  you cannot harvest
card masons "Masons' Guild":
  > They will tell you what is wrong with your wall.
  in guilds
  buildings cost 1 less, to a minimum of 1
card miser "The Miser":
  in ambitions
  points coins / 4
card feast "The Feast":
  in contracts
  cost 1 coin, 2 fish
  needs 2 houses
  when drawn: gain 1 reputation
  points 4
"""


def lay(table, file, middle, turn=0):
    """Put a card on the table, with round corners and a shadow."""
    card = Image.open(file).convert("RGBA")
    corners = Image.new("L", card.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *card.size), card.width // 21, fill=255)
    card.putalpha(corners)
    layer = Image.new("RGBA", (card.width + 200, card.height + 200))
    layer.paste(card, (100, 100))
    layer = layer.rotate(turn, Image.Resampling.BICUBIC)
    shadow = Image.new("RGBA", layer.size, "#1c0f14")
    shadow.putalpha(
        layer.getchannel("A").filter(ImageFilter.GaussianBlur(12)).point(lambda a: a // 2)
    )
    left, top = middle[0] - layer.width // 2, middle[1] - layer.height // 2
    table.alpha_composite(shadow, (left + 4, top + 10))
    table.alpha_composite(layer, (left, top))


def draw(folder):
    ids = [id for row in SPREAD for id in row]
    assert main(["export", "png", *PACKS, "-o", str(folder), "--only", ",".join(ids)]) == 0
    table = Image.new("RGBA", (4000, 2300))
    for number, (id, turn) in enumerate(zip(ids, TURNS, strict=True)):
        row, column = divmod(number, len(SPREAD[0]))
        lay(table, next(folder.glob(f"*-{id}.png")), (440 + 780 * column, 595 + 1100 * row), turn)
    table.resize((1680, 966), Image.Resampling.LANCZOS).save(HERE / "cards.png", optimize=True)

    (folder / "my_pack.abd").write_text(SOURCE)
    assert main(["export", "png", str(folder / "my_pack.abd"), "-o", str(folder / "one")]) == 0
    table = Image.new("RGBA", (820, 1130))
    lay(table, next(folder.glob("one/*.png")), (408, 558))
    table.resize((492, 678), Image.Resampling.LANCZOS).save(HERE / "card.png", optimize=True)

    (folder / "turning_year.abd").write_text(DECKS)
    out = folder / "decks"
    assert main(["export", "png", str(folder / "turning_year.abd"), "-o", str(out), "--backs"]) == 0
    names = ("*-frost", "*-masons", "*-miser", "*-feast", "backs/*-ambitions")
    table = Image.new("RGBA", (4000, 1200))
    for column, (name, turn) in enumerate(zip(names, TURNS, strict=False)):
        lay(table, next(out.glob(f"{name}.png")), (440 + 780 * column, 595), turn)
    table.resize((1680, 504), Image.Resampling.LANCZOS).save(HERE / "decks.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        draw(Path(name))
