"""What each icon means."""

from collections.abc import Collection, Iterator

from abdsl.export.iconset import skill_key
from abdsl.export.kit.items import Item, item
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS
from abdsl.wording import N_, Wording

MEANINGS = {
    "coin": (N_("Coin"), N_("Pays for cards.")),
    "point": (N_("Point"), N_("Most points wins.")),
    "reputation": (N_("Reputation"), N_("A step on its track.")),
    "income": (N_("Income"), N_("Coins after each round.")),
    "bed": (N_("Bed"), N_("Rests one villager.")),
    "cider": (N_("Cider"), N_("Exhausted to ready.")),
    "potion": (N_("Potion"), N_("Injured to exhausted.")),
    "lantern": (N_("Lantern"), N_("Counts when exploring.")),
    "reroll": (N_("Reroll"), N_("Roll one die again.")),
    "die3": (N_("Die"), N_("With +, that roll or more.")),
    "hammer": (N_("Hammer"), N_("This villager can build.")),
    "quill": (N_("Quill"), N_("This villager can train.")),
    "good": (N_("Good"), N_("Any kind of good.")),
    "renewing": (N_("Renewing stock"), N_("Refilled when empty.")),
    "house": (N_("House"), N_("Built from its row.")),
    "star": (N_("Star house"), N_("On offer in every game.")),
    "key": (N_("Key house"), N_("Some are in each game.")),
    "outpost": (N_("Outpost"), N_("Needs an empty cave.")),
    "cave": (N_("Cave"), N_("Leads into the book.")),
    "villager": (N_("Villager"), N_("Trained from its row.")),
    "starting": (N_("Starting card"), N_("Each player has one.")),
    "special": (N_("Special card"), N_("Waits to one side.")),
    "rule": (N_("Rule"), N_("Holds for every player.")),
    "ready": (N_("Ready"), N_("Can be sent.")),
    "exhausted": (N_("Exhausted"), N_("Must rest first.")),
    "injured": (N_("Injured"), N_("Must heal, then rest.")),
    "round": (N_("Round"), N_("Until all have passed.")),
    "action": (N_("Action"), N_("Used on your turn.")),
    "flag": (N_("Memory"), N_("Kept by the story.")),
    "card": (N_("Card"), N_("Comes from a deck.")),
    "deck": (N_("Deck"), N_("Has its own discards.")),
    "draw": (N_("Draw"), N_("From the top, to you.")),
    "discard": (N_("Discard"), N_("Give the card up.")),
    "secret": (N_("Secret"), N_("Hide it from rivals.")),
    "flip": (N_("Two sides"), N_("Can be turned over.")),
    "needs": (N_("Needs"), N_("Meet this to buy it.")),
    "lasting": (N_("Lasting"), N_("It stays with you.")),
}
"""The name and the meaning of each of abdsl's own icons. One die stands for all six."""

_ONLY_IF_USED = ("card", "deck", "draw", "discard", "secret", "flip", "needs", "lasting")


def legend(wording: Wording, used: Collection[str | None] = ()) -> Iterator[Item]:
    """The icons of every game, those of the rarer ones that are `used`, and the packs' own."""
    catalog, _ = wording.catalog, wording.gettext
    for key, (name, meaning) in MEANINGS.items():
        if key in used or key not in _ONLY_IF_USED:
            yield item(_(name), _(meaning), icon=key)
    for key, each in sorted(catalog.items.items(), key=lambda pair: pair[1].kind):
        if not (each.hidden or each.removed):
            kind = wording.kind(each.kind)
            yield item(each.title, f"{kind[:1].upper()}{kind[1:]}.", icon=key)
    skills = {skill for card in catalog.cards.values() for skill in card.skills}
    for skill in sorted(skills.difference(BUILT_IN_SKILLS)):
        name = wording.skill(skill)
        yield item(name[:1].upper() + name[1:], _("A villager's skill."), icon=skill_key(skill))
