"""What a bot believes things to be worth. Every figure is in points, or a share of another.

The defaults come from self-play on the base pack: tests/benchmarks/tune_weights.py.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """The weights of a greedy bot. A style is the same bot with a few of them bent."""

    coin_early: float = 0.66
    coin_middle: float = 0.45
    coin_late: float = 0.46
    """A coin in the first round, in the middle of the game, and with one round to come."""
    coin_last: float = 0.51
    """In the last round, before one knows what it will buy."""
    glut: float = 0.5
    """How much of its worth a coin loses in a great heap."""
    heap: float = 6.7
    savings: float = 6.03
    """The coins at which a heap begins, and how many more that is by the last round."""
    worker_early: float = 4.2
    worker_late: float = 2.1
    """One villager's work for one round."""
    bed_needed: float = 0.4
    bed_even: float = 0.6
    """The share of later rounds' work that a new bed adds: if beds are short, and if they match."""
    villager_housed: float = 0.7
    villager_even: float = 1.0
    """The share which a new villager adds: with a bed to spare, and when beds match."""
    fade: float = 0.34
    """What each further spare bed or villager is worth of the one before."""
    hammer: float = 1.0
    """A second hammer."""
    first_night: float = 1.0
    """The share of the next round's work that a bed or a villager adds, if it has its match."""
    last_builder: float = 4.15
    """What it costs to begin the last round with no builder."""
    lantern: float = 0.94
    strength: float = 0.28
    """A lantern more on a villager's average roll, for each round."""
    injury: float = 0.8
    injury_spare: float = 0.7
    """Shares of a villager's work. A spare villager is one for whom there is no bed anyway."""
    cider: float = 0.22
    cider_needed: float = 1.0
    potion: float = 0.27
    potion_needed: float = 0.74
    rest: float = 0.55
    """Keeping a villager ready who would find no bed."""
    bedless: float = 0.31
    """What a trainee loses who will find no bed tonight."""
    missed: float = 0.72
    """What a lantern of a villager's average roll is worth to a party that goes without it."""
    cave: float = 0.75
    empty_cave: float = 0.45
    cave_glut: float = 1.96
    """Any cave; more for the first empty one; and how fast that falls with each further one."""
    reputation: float = 0.83
    """Trust in what the reputation track and its awards promise."""
    renown: float = 0.48
    """What reputation is worth besides, in the stories and cards that ask for it."""
    good_early: float = 2.6
    good_late: float = 3.63
    """A good of an unknown kind."""
    finds: float = 0.99
    """How many goods a player comes by in a round."""
    seeking: float = 5.03
    """What one passes up in order to get a new kind."""
    keenness: float = 1.5
    seeking_more: float = 4.85
    """How many more goods a player finds who goes out of the way, and what each then costs."""
    repeats: float = 0.11
    """How many more of each kind on the track a round brings."""
    overtaking: float = 0.79
    """The share of the kinds to come that reach the track before one that is held back."""
    patience: float = 0.12
    """The further goods that one hopes for, of a kind that is held back."""
    track_income: float = 1.32
    harvest_work: float = 0.55
    backlog: float = 0.08
    """What a stock loses to the work of harvesting it, and to each good that waits already."""
    harvest_haste: float = 0.63
    """How much of its gain over other work a harvest would lose by waiting."""
    renewing: float = 0.82
    """The share of a renewing stock's crops that get harvested."""
    income: float = 0.74
    ability: float = 0.6
    sure_ability: float = 0.65
    stock: float = 0.84
    prospect: float = 1.05
    """Trust in income; in abilities that need luck or work, and in those that do not; in stock;
    and in what a village is still to gain."""
    waiting: float = 0.29
    """What it is worth, for each round to come, that a card will stay on offer."""
    hope: float = 0.76
    """Trust that an exploration will bring a missing coin."""
    hurry: float = 0.95
    """A bargain that is so much better than the next is built before anything else is done."""
    refresh: float = 1.2
    """What a refresh must promise, beyond its cost."""
    later_caves: float = 0.78
    """Trust in the caves below the top one."""
    found_goods: float = 0.24
    found_coins: float = 1.32
    """What an exploration brings, for correcting its worth by the player's own prices."""
    asking: float = 1.8
    """What a sale must gain."""
    explore: float = 0.29
    build: float = -0.9
    train: float = 0.63
    harvest: float = 1.22
    """A liking for each action, added to its worth."""


GREEDY = Weights()
STYLES = {
    "greedy": GREEDY,
    "explorer": replace(GREEDY, explore=GREEDY.explore + 1.5, strength=GREEDY.strength * 1.5),
    "builder": replace(GREEDY, build=GREEDY.build + 1.5, hammer=GREEDY.hammer + 0.4),
    "harvester": replace(GREEDY, harvest=GREEDY.harvest + 0.5, stock=GREEDY.stock * 1.35),
}
