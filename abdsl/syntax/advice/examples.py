"""What messages show of how a line should look."""

from abdsl.syntax.tables import Start

WHAT_GOES_HERE: dict[Start, str] = {
    "declaration": 'a line at the left margin declares something, such as `house mill "Mill":`',
    "property": "here go lines such as `cost 4`, `beds 1` or `when built: gain 1 coin`",
    "effect": "here go effects such as `gain 2 coins`",
    "roll_case": "below `roll:` go faces of the die, such as `1-3: gain 1 coin`",
    "condition": "here goes a condition, such as `coins >= 3`",
    "move": "a move looks like `labor scout` or `build mill with builder`",
    "script": "here go lines such as `p1 labor scout` or `expect p1 coins == 8`",
    "face_target": "here goes the id of a paragraph",
}
BELONGS: dict[Start, str] = {
    "declaration": "a declaration starts at the left margin, so take away the indent",
    "property": "it describes a card, so it goes directly below the card's first line",
    "effect": "it is an effect, so it goes in a paragraph or an ability, such as `when built:`",
    "script": "it goes in a scenario",
}
IDEAS: tuple[tuple[Start, str, str, str], ...] = (
    (
        "declaration",
        r'^quest \S+ *(?:["“:]|$)',
        "a quest is not declared, but made of other things",
        "use a `rule` with an action, and a flag for each part; the cookbook has a recipe",
    ),
    (
        "declaration",
        r"^(?:event|faction|contract|relic|spell|tech|objective|scheme|item"
        r'|treasure) \S+ *(?:["“:]|$)',
        "what is not a building or a villager is a `card`, in a deck of your own",
        'declare `deck events "Events"`, and give each `card` the line `in events`',
    ),
    (
        "effect",
        r"^gain .*(?:,|\band) *[-–−] ?\d",
        "a `gain` line cannot take anything away",
        "put the loss on a line of its own, as in `lose 1 reputation`",
    ),
    (
        "property",
        r"^you (?:cannot|can['’]t|may not) pass\b",
        "passing is always possible, so that no game can get stuck",
        "make it dear instead, as in `when you pass if any ready villagers: lose 1 coin`",
    ),
    (
        "effect",
        r"^pick an? number\b(?!.* as )",
        "the number needs a range and a name",
        "a whole line looks like `pick a number from 0 to coins as bid:`",
    ),
    (
        "property",
        r"^at .*\bturn\b",
        "`at` knows rounds and the game, but not turns",
        "use `at round start`, `at round end`, or an `action` that is `once per turn`",
    ),
    (
        "property",
        r"^when(?:ever)? (?:any player|anyone|anybody|someone|somebody)\b",
        "an ability answers either you or a rival",
        "write two lines, such as `when you build:` and `when a rival builds:`",
    ),
    (
        "script",
        r"^p\d+ (?:build|train)s? \S+$",
        "this move does not say who goes",
        "end it with a villager, as in `with builder` or `with scribe`",
    ),
)
"""The kind of a line, a pattern that it fits, what is wrong with it, and what to do instead."""

_LINES: dict[Start, str] = {
    "declaration": """
        house mill "Mill":
        outpost quarry "Quarry":
        villager cook "Cook":
        good honey "Honey"
        card frost "Frost":
        deck weather "Weather":
        section "Setting up":
        rule tide "High Tide":
        cave grotto:
        paragraph pool:
        effect reward(size):
        change mill:
        scenario "The mill pays":
        goal "A full purse":
        """,
    "property": """
        cost 4
        copies 2
        beds 1
        income 1 if any ore
        points 1 per fish
        stock 2 fruit renewing
        lanterns 1 on 2+, 3 on 5+
        skills hammer, quill
        tags farm, water
        houses cost 1 less
        needs 2 outposts
        other side manor
        you cannot build outposts if round < 3
        this cannot labor
        labor earns 2 coins
        explore with 1 or more villagers
        as soon as coins >= 20: gain 1 reputation
        before you lose a coin: prevent 1
        after you roll: raise the lowest die by 1
        when you explore: gain 1 lantern
        at round end: gain 1 coin
        action press "Press fruit" costs 1 fruit once per round: gain 2 cider
        """,
    "effect": """
        gain 2 coins, 1 fish
        lose 1 reputation
        heal 1 villager
        injure 1 sent villager
        choice "Pay" costs 2 coins: succeed
        may pay 1 coin: gain 1 fish
        explore 3: gain 2 coins
        for each rival: lose 1 coin
        do reward(2)
        build a house costing at most 3 for free
        train a villager for free
        harvest 2 goods
        pick a rival: take 1 coin from that rival
        give 1 coin to that rival
        take 1 coin from that rival
        put 1 ghost on this
        clear all goods from this
        draw 2 from favours and keep 1
        claim 1 from contracts
        reveal from weather
        look at 3 from caves
        shuffle storm into weather
        let share = coins / 2
        discard 1 outpost
        replace this with manor
        flip this
        reserve 1 house on offer
        set aside this for 2 rounds
        keep this for the next game
        prevent 1
        reroll the lowest die
        raise 1 die by 1
        lower all dice by 1
        next round: gain 2 coins
        in 2 rounds: gain 2 coins
        this round: labor earns 2 coins
        win the game
        """,
    "move": """
        explore scribe, scout
        build mill with builder
        train cook with scribe
        harvest fish from pond with scout
        labor scribe, scout
        use dive with scribe, scout
        buy from p2
        offer fish for 4
        refresh houses
        advance 2 fish
        choose 2
        pick rope, paper
        reroll scout
        injure scribe, scout
        rest potion scout, bed scout, cider scribe
        """,
    "script": """
        given p1: gain 2 coins
        stack houses mill, barn
        dice 3, 5
        expect p1 coins == 8
        """,
}
EXAMPLES: dict[tuple[Start, str], str] = {
    (start, line.split()[0]): line.strip()
    for start, lines in _LINES.items()
    for line in lines.strip().split("\n")
}
"""A sound line of each kind, by its first word."""
