"""The kinds of thing that can be declared, and which of them fit each place in a line."""

from dataclasses import dataclass

from abdsl.diagnostics.suggest import with_article
from abdsl.syntax.vocabulary import ITEMS, PILES, SENDING_ACTIONS

BUYABLE_KINDS = ("house", "star house", "key house", "outpost")
BUILDING_KINDS = (*BUYABLE_KINDS, "starting house", "special house", "special outpost")
VILLAGER_KINDS = ("villager", "starting villager", "special villager")
DECK_CARD_KINDS = ("card", "special card")
"""Cards of a designer's own kind, which are neither buildings nor villagers."""
CARD_KINDS = (*BUILDING_KINDS, *VILLAGER_KINDS, *DECK_CARD_KINDS)
SPECIAL_KINDS = ("special house", "special outpost", "special villager", "special card")
CAVE_KINDS = ("cave", "special cave")
ITEM_KINDS = ("good", "resource", "shared resource")
PROSE_KINDS = ("introduction", "section")


@dataclass(frozen=True, eq=False)
class Expected:
    """The kinds of declaration and the built-in keys that fit a place, and what to call them."""

    noun: str
    kinds: tuple[str, ...] = ()
    built_in: frozenset[str] = frozenset()
    hint: str | None = None

    @property
    def a_noun(self) -> str:
        """The noun with its article."""
        return with_article(self.noun)

    @property
    def is_item(self) -> bool:
        """Whether items of some kind fit."""
        return any(kind in ITEM_KINDS for kind in self.kinds)


AMOUNT = Expected("number")
CONDITION = Expected("condition")
FLAG = Expected("flag", ("flag",))

_BUILT_IN_ITEMS = frozenset({*ITEMS.values(), "that"})
ITEM = Expected("item", ITEM_KINDS, _BUILT_IN_ITEMS)
COUNTABLE = Expected("item", ITEM_KINDS, _BUILT_IN_ITEMS)
GAINED = Expected("item", ITEM_KINDS, _BUILT_IN_ITEMS)
SPENT = Expected("item that can be spent", ITEM_KINDS, _BUILT_IN_ITEMS - {"cave"})
HANDED_OVER = Expected(
    "item that can change hands",
    ("good", "resource"),
    _BUILT_IN_ITEMS - {"cave", "lantern", "reroll"},
)
TOKEN = Expected(
    "item that can lie on a card",
    ITEM_KINDS,
    frozenset({"coin", "cider", "potion", "good", "that"}),
)
PRICE = Expected(
    "particular good, a resource, coins, cider, potions or reputation",
    ITEM_KINDS,
    frozenset({"coin", "cider", "potion", "reputation"}),
)
TRADED = Expected(
    "item that can be traded", ("good", "resource"), frozenset({"good", "cider", "potion"})
)
GOODS = Expected("good", ("good",), frozenset({"good", "that"}))
ONE_GOOD = Expected("particular good", ("good",))
RESOURCE = Expected("resource", ("resource", "shared resource"))

CARD = Expected("card", CARD_KINDS)
BUILDING = Expected("building", BUILDING_KINDS)
VILLAGER = Expected("villager", VILLAGER_KINDS)
DECK_CARD = Expected("card of a deck", DECK_CARD_KINDS)
_ONLY_SPECIAL = (
    "only cards declared as `special villager`, `special house`, `special outpost` or "
    "`special card` are handed out by name"
)
SPECIAL = Expected("special card", SPECIAL_KINDS, hint=_ONLY_SPECIAL)
FETCHED = Expected("special card", (*SPECIAL_KINDS, "card"), hint=_ONLY_SPECIAL)
AVAILABLE = Expected("special card", (*SPECIAL_KINDS, "special cave"), hint=_ONLY_SPECIAL)
SHUFFLED_IN = Expected(
    "special card or special cave",
    ("special card", "special cave"),
    hint="declare it as a `special card` or a `special cave`, so that it starts to one side",
)
ANY_CARD_OR_CAVE = Expected("card", (*CARD_KINDS, *CAVE_KINDS))

ALTERABLE = (*CARD_KINDS, *ITEM_KINDS, *CAVE_KINDS, "rule")
CHANGEABLE = Expected("card or paragraph", (*ALTERABLE, "paragraph", "deck", "flag"))
REMOVABLE = Expected("card", (*CARD_KINDS, *CAVE_KINDS, "rule"))

PARAGRAPH = Expected("paragraph", ("paragraph",))
EFFECT = Expected("effect", ("effect",))
DECK = Expected("deck", ("deck",))
DECK_OF_CARDS = Expected("deck", ("deck",))
DECK_OR_CAVES = Expected("deck", ("deck",), frozenset({"caves"}))
DECK_OR_PILE = Expected("deck", ("deck",), frozenset(PILES.values()))
ACTION = Expected("action", ("action",))
SENT_TO = Expected("action", ("action",), frozenset(SENDING_ACTIONS))
STACKED = {
    "houses": Expected("plain house", ("house",)),
    "outposts": Expected("outpost", ("outpost",)),
    "keys": Expected("key house", ("key house",)),
    "villagers": VILLAGER,
    "caves": Expected("cave", CAVE_KINDS),
    "deck": Expected("card or cave", (*DECK_CARD_KINDS, *CAVE_KINDS)),
}
PICKED = Expected(
    "card or item", (*CARD_KINDS, *ITEM_KINDS, *CAVE_KINDS), _BUILT_IN_ITEMS - {"that"}
)
MOVE_SUBJECTS = {"use": ACTION, "offer": ITEM, "advance": ITEM, "harvest": ITEM, "pick": PICKED}
