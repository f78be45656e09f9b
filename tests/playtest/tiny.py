"""A base pack in which games are short and the true worth of each card is known."""

from support import run_cli, write

# A coin is a point, and either house gains its builder 4.
BASE = {
    "base/pack.yaml": "name: tiny\nrequires: []\nrules: {rounds: 2, starting_coins: 9}\n",
    "base/all.abd": """
        starting house home "Home":
          beds 2
        starting villager builder "Builder":
          skills hammer
        starting villager scribe "Scribe":
          skills quill
        rule bank "Bank":
          points 1 per coin
        house hut "Hut":
          cost 2
          points 5
        house hall "Hall":
          cost 4
          points 7
        villager idler "Idler":
          tags lazy
        villager loafer "Loafer":
          tags lazy
        """,
    "pack/pack.yaml": "name: pack\nrequires: [../base]\n",
}
GAMBLE = """
  when built:
    roll:
      1-3: gain {} points
      4-6: lose {} points
"""


def house(id, cost, points, more=""):
    return f'house {id} "{id.title()}":\n  cost {cost}\n  points {points}\n{more}'


PLANTED = house("gold", 2, 11) + house("folly", 8, 5) + house("plain", 3, 6)


def pack_in(folder, text, rounds=2):
    base = {name: x.replace("rounds: 2", f"rounds: {rounds}") for name, x in BASE.items()}
    return write(folder, {**base, "pack/cards.abd": text}) / "pack"


def balance(pack, *options, games=30):
    usual = ("--games", games, "--jobs", 1, "--format", "json", "--records", pack.parent / "shown")
    return run_cli("balance", pack, *usual, *options)


def cards_of(run):
    return {card["id"]: card for card in run.json["cards"]}


def todo_of(run):
    return [task["text"] for task in run.json["todo"]]
