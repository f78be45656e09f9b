"""How the base game goes between two greedy bots: the figures of docs/guide/bundled-packs.md.

python tests/content/base_figures.py [GAMES] [PACK]
"""

import sys
from collections import Counter

import abdsl

FOR_SALE = ("house", "outpost", "star house", "key house")


def main(games=200, pack="base"):
    catalog = abdsl.load(pack)
    kinds = {key: str(card.kind).replace("_", " ") for key, card in catalog.cards.items()}
    totals, built_in = Counter(), Counter()
    for seed in range(games):
        game = abdsl.Game(catalog, seed=seed)
        result = game.play_out([abdsl.make_bot("greedy", seed=seed * 2 + seat) for seat in (0, 1)])
        totals["points"] += sum(player.total for player in result.players)
        for event in game.events:
            if type(event).__name__ == "ExplorationEnded":
                totals["explorations"] += 1
                totals["successes"] += event.success
        villages = [game.view(seat).village() for seat in (1, 2)]
        cards = [card.key for village in villages for card in village.cards]
        totals["caves"] += sum(village.caves for village in villages)
        totals["outposts"] += sum(village.caves - village.empty_caves for village in villages)
        totals["houses"] += sum(kinds[key] == "house" for key in cards)
        built_in.update(set(cards))

    print(f"explorations that succeed: {totals.pop('successes') / totals['explorations']:.0%}")
    print(
        "for each player:", ", ".join(f"{n / games / 2:.1f} {what}" for what, n in totals.items())
    )
    for kind in FOR_SALE:
        shares = sorted((built_in[key], key) for key in kinds if kinds[key] == kind)
        print(
            f"{kind}, share of games:",
            ", ".join(f"{key.split('.')[1]} {n / games:.0%}" for n, key in shares),
        )
    print("never built:", sum(not built_in[key] for key in kinds if kinds[key] in FOR_SALE))


if __name__ == "__main__":
    main(*(int(word) if word.isdigit() else word for word in sys.argv[1:]))
