from collections import Counter
from itertools import pairwise, permutations

from abdsl.engine.state.chance import SeededChance


def chi_square(counts, cells):
    expected = sum(counts.values()) / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_consecutive_dice_are_fair_and_independent():
    chance = SeededChance(0)
    faces = [chance.die("test", 1, index) for index in range(36_000)]
    pairs = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    assert chi_square(Counter(pairwise(faces)), pairs) < 67  # 35 degrees of freedom, p = 0.001


def test_seats_and_purposes_have_streams_of_their_own():
    chance = SeededChance(5)
    streams = {
        tuple(chance.die(purpose, seat, index) for index in range(20))
        for purpose in ("cave", "test", "roll")
        for seat in range(1, 7)
    }
    assert len(streams) == 18


def test_every_order_of_a_pile_is_equally_likely():
    cards = ("a#1", "a#2", "b#1", "c#1")
    orders = Counter(tuple(SeededChance(seed).order("houses", cards)) for seed in range(12_000))
    assert chi_square(orders, list(permutations(range(4)))) < 50  # 23 degrees of freedom


def test_adding_a_card_leaves_the_order_of_the_others_alone():
    cards = tuple(f"card{k}#1" for k in range(20))
    more = ("new#1", *cards)
    for seed in range(20):
        before = [cards[at] for at in SeededChance(seed).order("houses", cards)]
        after = [more[at] for at in SeededChance(seed).order("houses", more)]
        assert [card for card in after if card != "new#1"] == before


def test_any_whole_number_is_a_seed():
    firsts = {
        tuple(SeededChance(seed).die("test", 1, index) for index in range(12))
        for seed in (0, 1, -1, 2**64, 10**5000)
    }
    assert len(firsts) == 5
