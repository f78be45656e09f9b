"""A short game with a card for each thing that the table must show, ask or keep to itself."""

from table.sitting import INTRIGUE

from support import run_cli, write

MARKUP = "</script><img src=x onerror=alert(1)> $title"

MANIFEST = f"""\
name: fair
title: "{MARKUP}"
rules:
  rounds: 2
  players: [1, 2, 3, 4, 5, 6]
  extra_coins: {{1: [0], 2: [0, 1], 3: [0, 1, 1], 4: [0, 0, 0, 1], 5: [0, 0, 0, 0, 1], 6: [0, 0, 0, 0, 0, 1]}}
  reputation_awards: {{1: [0], 2: [3], 3: [5, 3], 4: [5, 3], 5: [5, 3], 6: [5, 3]}}
"""  # noqa: E501

MORE = f"""\
introduction:
  > Welcome, {MARKUP}

special house booth "Booth <b>":
  other side stall

special house stall "Stall":
  points 1

deck gorge "Gorge"

cave rim "Rim":
  in gorge
  copies 3
  1-6: bridge

paragraph bridge:
  > A rope bridge sways. {MARKUP}
  choice "Creep <i>across":
    explore 2: gain 3 coins

rule tours "Tours":
  action tour "Tour" sends 2 or more villagers: explore gorge
  action shop "Shop": gain 2 goods
  action open "Open a booth": gain booth
"""


def fair(folder):
    # Bots would hold an auction in every turn, and each has every person take the screen.
    cards = INTRIGUE.read_text("utf-8").replace('"Auction"', '"Auction" once per game')
    files = {"pack.yaml": MANIFEST, "cards.abd": cards, "more.abd": MORE}
    write(folder / "fair", files)
    return folder / "fair"


def exported(pack, page, *options):
    run = run_cli("export", "web", pack, "-o", page, *options)
    assert run.status == 0, run.err
    return page
