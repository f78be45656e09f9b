"""What a bot believes things to be worth. Every figure is in points, or a share of another.

The defaults come from self-play on the base pack: tests/benchmarks/tune_taste.py.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """The weights of a greedy bot. A style is the same bot with a few of them bent."""

    coin_early: float = 1.1
    coin_late: float = 0.52
    """With one round to come."""
    coin_last: float = 0.68
    """In the last round, while a builder is still ready."""
    glut: float = 0.67
    """How much of its worth a coin loses in a great heap."""
    heap: float = 6.3
    savings: float = 7.3
    """The coins at which a heap begins, and how many more that is by the last round."""
    worker_early: float = 3.3
    worker_late: float = 1.15
    """One villager's work for one round."""
    bed_needed: float = 0.88
    bed_even: float = 0.59
    """The share of that work which a new bed adds: when beds are short, and when they match."""
    villager_housed: float = 0.94
    villager_even: float = 0.51
    """The share which a new villager adds: with a bed to spare, and when beds match."""
    fade: float = 0.53
    """What each further spare bed or villager is worth of the one before."""
    hammer: float = 0.34
    """A second hammer, for each round."""
    lantern: float = 0.75
    strength: float = 0.45
    """A lantern more on a villager's average roll, for each round."""
    injury: float = 0.82
    cider: float = 0.33
    potion: float = 0.38
    rest: float = 0.68
    """Shares of a villager's work. `rest` is for keeping one ready who would find no bed."""
    cave: float = 2.0
    cave_glut: float = 0.67
    reputation: float = 1.65
    growth: float = 0.73
    """New kinds of goods expected in each round."""
    repeat: float = 0.38
    """The share of those that will reach the track before a kind that is held back."""
    patience: float = 0.53
    """How firmly to hold back a plentiful kind for a later slot."""
    harvest_work: float = 0.35
    backlog: float = 0.1
    """What a stock loses to the work of harvesting it, and to each good that waits already."""
    income: float = 1.25
    ability: float = 0.55
    stock: float = 0.95
    prospect: float = 1.05
    """Trust in income, abilities, stock, and points that are still to be earned."""
    hope: float = 0.53
    """Trust in a card that this round's earnings may yet pay for."""
    hurry: float = 3.5
    """A bargain that is better than this is built before anything else is done."""
    refresh: float = -0.5
    """The rows are dealt again if they hold no better bargain."""
    explore: float = 0.0
    build: float = 0.0
    train: float = 1.0
    harvest: float = 0.2
    """A liking for each action, added to its worth."""


GREEDY = Weights()
STYLES = {
    "greedy": GREEDY,
    "explorer": replace(GREEDY, explore=GREEDY.explore + 1.5, strength=GREEDY.strength * 1.5),
    "builder": replace(GREEDY, build=GREEDY.build + 1.5, hammer=GREEDY.hammer + 0.4),
    "harvester": replace(GREEDY, harvest=GREEDY.harvest + 0.5, stock=GREEDY.stock * 1.35),
}
