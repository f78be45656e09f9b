"""Steps: the small decisions that a move is made of.

"Explore with any two or more of twelve villagers" would be thousands of moves, so a move is
drafted one step at a time, and touches the game only once it is whole:

    explore, send, send, done          build, card, send          train, card, send
    labor, send, done                  harvest, take, send, done  use, action, send, done
    offer, item, price                 advance, item, amount      buy, rival
    refresh, row                       injure, injure, done       potion, cider, bed, done

A *place* is a card's position among all that its owner has, in order of arrival. A card that
leaves a player leaves a gap, so places never change, and a set of cards is an integer with one bit
for each place.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from weakref import WeakValueDictionary

_LAST_VERBS = frozenset({"done", "pass", "withdraw", "price", "amount", "number", "row", "reroll"})
_in_use: WeakValueDictionary[tuple[str, str, int], "Step"] = WeakValueDictionary()
_making = Lock()


@dataclass(frozen=True, slots=True, weakref_slot=True, init=False, eq=False)
class Step:
    """One step. What `key` and `number` mean depends on the verb:

    | verb                                           | key    | number              |
    |------------------------------------------------|--------|---------------------|
    | send, reroll, injure, potion, cider, bed       |        | the villager's place|
    | card (on offer)                                | card   | its slot in its row |
    | card (reserved)                                | card   | -1, -2 and so on    |
    | copy (any other card, in a pick)               | card   | which of the options|
    | own (card)                                     | card   | its place           |
    | take (from stock)                              | good   | the building's place|
    | action                                         | action | its card's place    |
    | item                                           | item   | how many, in a pick |
    | price, amount, number                          |        | the number          |
    | rival (or any player)                          |        | the seat            |
    | row                                            | row    |                     |
    | choose                                         | label  | the choice's index  |

    Equal steps are one object, so that drafts compare and hash without looking inside them.
    """

    verb: str
    key: str
    number: int
    is_last: bool = field(repr=False)
    """Whether no step can follow this one, whatever came before."""

    def __new__(cls, verb: str, key: str = "", number: int = 0) -> "Step":
        with _making:
            self = _in_use.get((verb, key, number))
            if self is None:
                self = _in_use[verb, key, number] = object.__new__(cls)
                values = (verb, key, number, verb in _LAST_VERBS)
                for name, value in zip(cls.__match_args__, values, strict=True):
                    object.__setattr__(self, name, value)
        return self

    def __reduce__(self) -> tuple[type["Step"], tuple[str, str, int]]:
        return Step, (self.verb, self.key, self.number)


Steps = tuple[Step, ...]

DONE, YES, NO = Step("done"), Step("yes"), Step("no")
PASS, ADVANCE, OFFER = Step("pass"), Step("advance"), Step("offer")
ONLY_DONE = (DONE,)

_MOST_AMOUNTS_LISTED = 20
_PRICES_LISTED = 4


@lru_cache(maxsize=4096)
def places(cards: int) -> tuple[int, ...]:
    """The places in a set of cards, in order of arrival."""
    return tuple(place for place in range(cards.bit_length()) if cards >> place & 1)


@lru_cache(maxsize=4096)
def one_for_each(verb: str, cards: int) -> Steps:
    """A step with that verb for each of the cards."""
    return tuple(Step(verb, "", place) for place in places(cards))


step = lru_cache(maxsize=8192)(Step)
"""`Step`, remembered: a look-up costs a fraction of making one."""


@lru_cache(maxsize=64)
def amounts(most: int) -> Steps:
    """The amounts from 1 to `most`. Of a huge range, only the first few and the last are listed."""
    listed = sorted({*range(1, min(most, _MOST_AMOUNTS_LISTED) + 1), most})
    return tuple(Step("amount", "", amount) for amount in listed)


@lru_cache(maxsize=64)
def numbers(least: int, most: int) -> Steps:
    """The numbers of a range. Of a huge one, only the first few and the last are listed."""
    listed = sorted({*range(least, min(most, least + _MOST_AMOUNTS_LISTED) + 1), most})
    return tuple(Step("number", "", number) for number in listed)


@lru_cache(maxsize=4096)
def sends(party: Steps, able: int, fewest: int, most: int | None = None) -> Steps:
    """What follows the `send` steps of `party`: another of the `able`, or `done`."""
    if party and party[-1] == DONE:
        return ()
    if len(party) == most:
        return ONLY_DONE
    for sent in party:
        able ^= 1 << sent.number
    more = one_for_each("send", able)
    return more if len(party) < fewest else more + ONLY_DONE


@lru_cache(maxsize=8)
def prices(least: int) -> Steps:
    """The first few prices. There is no highest, so the notation alone can name the others."""
    return tuple(Step("price", "", least + extra) for extra in range(_PRICES_LISTED))
