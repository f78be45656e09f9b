"""What each place in the tree needs: which kinds of thing a name there may mean."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from abdsl.diagnostics.model import Span
from abdsl.diagnostics.suggest import with_article
from abdsl.packs.catalog import BUILDING_KINDS, ITEM_KINDS, SPECIAL_KINDS, VILLAGER_KINDS
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import ITEMS, SENDING_ACTIONS


@dataclass(frozen=True, eq=False)
class Want:
    """Kinds of declaration and built-in keys that fit a place, and what to call them."""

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


AMOUNT = Want("number")
CONDITION = Want("condition")
FLAG = Want("flag", ("flag",))

_BUILT_IN_ITEMS = frozenset({*ITEMS.values(), "that"})
ITEM = Want("item", ITEM_KINDS, _BUILT_IN_ITEMS)
COUNTABLE = Want("item", ITEM_KINDS, _BUILT_IN_ITEMS)
GAINED = Want("item", ITEM_KINDS, _BUILT_IN_ITEMS)
SPENT = Want("item that can be spent", ITEM_KINDS, _BUILT_IN_ITEMS - {"cave"})
HANDED_OVER = Want(
    "item that can change hands",
    ("good", "resource"),
    _BUILT_IN_ITEMS - {"cave", "lantern", "reroll"},
)
GOODS = Want("good", ("good",), frozenset({"good", "that"}))
ONE_GOOD = Want("particular good", ("good",))
RESOURCE = Want("resource", ("resource", "shared resource"))

CARD = Want("card", BUILDING_KINDS + VILLAGER_KINDS)
BUILDING = Want("building", BUILDING_KINDS)
VILLAGER = Want("villager", VILLAGER_KINDS)
SPECIAL = Want(
    "special card",
    SPECIAL_KINDS,
    hint="only cards declared as `special villager`, `special house` or `special outpost` are "
    "handed out by name",
)
ANY_CARD_OR_CAVE = Want("card", (*CARD.kinds, "cave"))
GIFTS = (SPECIAL, ANY_CARD_OR_CAVE)

ALTERABLE = (*CARD.kinds, *ITEM_KINDS, "rule", "cave")
CHANGEABLE = Want("card or paragraph", (*ALTERABLE, "paragraph"))
REMOVABLE = Want("card", (*CARD.kinds, "rule", "cave"))

PARAGRAPH = Want("paragraph", ("paragraph",))
EFFECT = Want("effect", ("effect",))
DECK = Want("deck", ("deck",))
ACTION = Want("action", ("action",))
SENT_TO = Want("action", ("action",), frozenset(SENDING_ACTIONS))
PICKED = Want("card or item", (*CARD.kinds, *ITEM_KINDS), _BUILT_IN_ITEMS - {"that"})
SEAT = re.compile(r"p[0-9]+")

_GUARDED = {"condition": CONDITION}
_PRICED = {"costs": SPENT, "condition": CONDITION}
_OPERANDS = {"left": AMOUNT, "right": AMOUNT}

FIELDS: dict[type[n.Node], dict[str, Want]] = {
    n.Tokens: {"resource": RESOURCE, "target": CARD},
    n.SlotPoints: {"slot": AMOUNT},
    n.Arithmetic: _OPERANDS,
    n.Negative: {"operand": AMOUNT},
    n.Per: {"amount": AMOUNT, "count": AMOUNT},
    n.Comparison: _OPERANDS,
    n.Logic: {"left": CONDITION, "right": CONDITION},
    n.Not: {"operand": CONDITION},
    n.Has: {"count": AMOUNT},
    n.Owns: {"card": CARD},
    n.Available: {"card": SPECIAL},
    n.Remembers: {"flag": FLAG},
    n.IsIn: {"target": VILLAGER},
    n.Gain: {"items": GAINED},
    n.Lose: {"items": SPENT},
    n.Advance: {"goods": GOODS},
    n.Shift: {"target": VILLAGER},
    n.Branch: _GUARDED,
    n.Choice: _PRICED,
    n.May: _PRICED,
    n.Remember: {"flag": FLAG},
    n.Do: {"effect": EFFECT, "arguments": AMOUNT},
    n.Goto: {"paragraph": PARAGRAPH},
    n.Explore: {"deck": DECK},
    n.Recruit: {"at_most": AMOUNT},
    n.Harvest: {"goods": GOODS},
    n.PickRival: {"most": AMOUNT},
    n.Transfer: {"items": HANDED_OVER},
    n.PickGood: {"among": GOODS},
    n.MoveTokens: {"tokens": RESOURCE, "target": CARD},
    n.Sends: {"selector": VILLAGER},
    n.Yield: {"amount": AMOUNT, "condition": CONDITION},
    n.Discount: {"amount": AMOUNT, "condition": CONDITION},
    n.Trigger: _GUARDED,
    n.Action: _PRICED,
    n.Stock: {"good": ONE_GOOD},
    n.InDeck: {"deck": DECK},
    n.Faces: {"paragraph": PARAGRAPH},
    n.Expect: _GUARDED,
}
"""For each node type, what its fields need. A name in any other field means nothing but itself."""

EVENTS: dict[n.Moment, Want] = {
    "build": BUILDING,
    "train": VILLAGER,
    "harvest": GOODS,
    "gain": ITEM,
    "use": ACTION,
    "sent": SENT_TO,
    "before sent": SENT_TO,
}

PILES = {
    "houses": Want("plain house", ("house",)),
    "outposts": Want("outpost", ("outpost",)),
    "keys": Want("key house", ("key house",)),
    "villagers": VILLAGER,
    "caves": Want("cave", ("cave",)),
}

MOVE_SUBJECTS = {"use": ACTION, "offer": ITEM, "advance": ITEM, "harvest": ITEM, "pick": PICKED}

SOFT_WORDS: dict[str, Callable[[Span], n.Expr]] = {
    "a": lambda span: n.Number(span, 1),
    "an": lambda span: n.Number(span, 1),
    "score": lambda span: n.Measure(span, "score"),
    "wins": n.Wins,
}
"""Words with a meaning of their own unless a parameter or an item has taken them."""
