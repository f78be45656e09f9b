"""How much `balance` decides with its defaults, and how long that takes.

The pack has renamed copies of 20 base houses, every third one 2 coins dearer or cheaper, so that
some lie near the edge of what is fair, where a verdict is hardest.

    python tests/benchmarks/balance_decisiveness.py [SEED] [JOBS]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import abdsl
from abdsl.syntax.editing import SourceEditor, as_card


def twenty_houses():
    catalog, cards = abdsl.load("base"), []
    texts = catalog.sources.texts()
    for at, card in enumerate([x for x in catalog.cards.values() if x.kind == "house"][:20]):
        lines = SourceEditor(texts[card.span.file]).lines(card.id)
        lines["cost"] = [f"cost {max(card.cost + {0: 2, 3: -2}.get(at % 6, 0), 0)}"]
        played = (line for topic, some in lines.items() if topic != "art" for line in some)
        cards.append(as_card(played, f'house new_{card.id} "New {card.title}":'))
    return "".join(cards)


def main(seed="0", jobs="2"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "twenty.abd").write_text(twenty_houses(), "utf-8")
        options = ["--seed", seed, "--jobs", jobs, "--format", "json"]
        before = os.times()
        out = subprocess.check_output(
            [sys.executable, "-m", "abdsl_cli", "balance", "twenty.abd", *options], cwd=folder
        )
        spent = [now - then for now, then in zip(os.times(), before, strict=True)]
    cards = json.loads(out)["cards"]
    verdicts = [card["verdict"] for card in cards]
    widths = [x["cost_high"] - x["cost_low"] for x in cards if x["cost_low"] is not None]
    print(", ".join(f"{verdicts.count(x)} {x}" for x in ("strong", "weak", "fair", "unclear")))
    print(f"the median price interval of {len(widths)} is {median(widths):.1f} coins wide")
    print(f"{sum(spent[2:4]):.0f} CPU seconds, and {spent[4]:.0f} on the clock")


if __name__ == "__main__":
    main(*sys.argv[1:])
