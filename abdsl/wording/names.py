"""What things are called in one language."""

import re
from functools import cached_property
from typing import assert_never

from abdsl.diagnostics.model import Span
from abdsl.i18n.markup import BUILT_IN_ICONS
from abdsl.i18n.messages import Language
from abdsl.i18n.originals import (
    FLAG,
    PACK_TITLE,
    SKILL,
    TAG,
    cave_name,
    context_of,
    noun_forms,
    spaced,
    words_of,
)
from abdsl.i18n.translated_catalog import TranslatedCatalog, authors_of
from abdsl.packs.catalog import Cave, ItemType, id_of, pack_of
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import BUILT_IN_ACTIONS, HAMMER, QUILL
from abdsl.wording.phrases import Phrase
from abdsl.wording.text import Icon, Text

MANY = 10
"""A number that takes the ordinary plural, also in languages with several."""

_GENDER = re.compile(r"\s*\(([fm])\)\s*\Z")


class Names:
    """The titles and nouns of a catalog, and those that the game has built in."""

    def __init__(self, catalog: TranslatedCatalog) -> None:
        self.catalog = catalog
        self._translations = catalog.translations
        self.language: Language = catalog.translations.language
        self._packs = tuple(pack.id for pack in reversed(catalog.sources.packs))

    def title(self, key: str) -> str:
        """The name of anything with a key, as a heading would give it."""
        if entry := self.catalog.entries.get(key):
            is_untitled = isinstance(entry, Cave) and not entry.titled
            return cave_name(entry.title) if is_untitled else entry.title
        if pack_of(key) and (action := self._actions.get(key)):
            return action.label
        gettext = self.language.gettext
        if level := {"reputation": gettext("Reputation"), "income": gettext("Income")}.get(key):
            return level  # the noun of these may be that of one step, as in `2 points of income`
        if key in BUILT_IN_ACTIONS:
            name = Phrase.of(self._built_in_action(key))
        elif pack_of(key):
            name = Phrase.of(self._translations.text(self._packs, FLAG, spaced(id_of(key))))
        else:
            name = self.noun(key, 1)
        return str(name.capitalised())

    def of(self, name: n.Name) -> str:
        """The title of what `name` means; in content with errors, the name as it was typed."""
        return self.title(name.key) if name.key else name.text

    def words(self, node: n.Prose | n.Choice | n.Action) -> str:
        """The prose or label of a line of the translated catalog, or of the original one."""
        return self.catalog.words.get(node.span, words_of(node)[1])

    def pack_at(self, span: Span) -> str:
        """The pack that a line stands in, or nothing for one that was made up."""
        return self._pack_of_file.get(span.file, "")

    @cached_property
    def _pack_of_file(self) -> dict[str, str]:
        return {file: pack.id for pack in self.catalog.sources.packs for file in pack.files}

    def pack_title(self, pack_id: str) -> str:
        """The title of a pack, or for want of one its name."""
        manifest = self.catalog.sources[pack_id].manifest
        return self._translations.text([pack_id], PACK_TITLE, manifest.title or manifest.name)

    def tag(self, id: str) -> str:
        """A tag as it is printed."""
        return self._translations.text(self._packs, TAG, spaced(id))

    def skill(self, id: str) -> Phrase:
        """A skill: an icon if it is built in, and otherwise a word."""
        if id in (HAMMER, QUILL):
            return self.noun(id, 1)
        return Phrase.of(self._translations.text(self._packs, SKILL, spaced(id)))

    def noun(self, key: str, number: int) -> Phrase:
        """An item, or anything else with an icon, in the form that `number` takes."""
        item = self._translations.catalog.items.get(key)
        word, first = self._item(item, number) if item else self._built_in(key, number)
        text = self._translations.typeset(_GENDER.sub("", word))
        pictured = item is not None or key in BUILT_IN_ICONS
        return Phrase((Icon(key, text) if pictured else Text(text),), self._is_feminine(first))

    def kind(self, kind: str, number: int) -> Phrase:
        """A kind of declaration, the noun of a selector in the singular, or a like word."""
        feminine = self._is_feminine(self._kind(kind, 1))
        return Phrase((Text(_GENDER.sub("", self._kind(kind, number))),), feminine)

    def area(self, area: n.Area, number: int) -> str:
        """Villagers in an area."""
        ngettext = self.language.ngettext
        match area:
            case "ready":
                return ngettext("ready villager", "ready villagers", number)
            case "exhausted":
                return ngettext("exhausted villager", "exhausted villagers", number)
            case "injured":
                return ngettext("injured villager", "injured villagers", number)
            case "sent":
                return ngettext("sent villager", "sent villagers", number)
            case _:
                assert_never(area)

    def is_shared(self, key: str) -> bool:
        """Whether `key` is one counter for the whole table."""
        return key in self.catalog.items and self.catalog.items[key].kind == "shared resource"

    @cached_property
    def _actions(self) -> dict[str, n.Action]:
        catalog = self.catalog
        passages = (*catalog.paragraphs.values(), *catalog.effects.values())
        blocks = [*(p.body for p in passages), *(c.abilities for c in catalog.cards.values())]
        lines = (line for block in blocks for line in n.lines_in(block))
        return {each.name.key: each for each in lines if isinstance(each, n.Action)}

    def _is_feminine(self, singular: str) -> bool:
        if marked := _GENDER.search(singular):
            return marked[1] == "f"
        return singular.partition(" ")[0].endswith(self.language.feminine_endings)

    def _item(self, item: ItemType, number: int) -> tuple[str, str]:
        """The word for `number` of them, and the singular, which may state the gender."""
        one, many = noun_forms(item.id, item.title, item.plural)
        if found := self._translations.find(authors_of(item), (context_of(item.key, "noun"), one)):
            language, forms = found
            return language.form(forms, number), forms[0]
        return one if abs(number) == 1 else many, one

    def _built_in(self, key: str, number: int) -> tuple[str, str]:
        return self._built_in_noun(key, number), self._built_in_noun(key, 1)

    def _built_in_noun(self, key: str, number: int) -> str:
        ngettext = self.language.ngettext
        return {
            # Translators: end the singular of a noun with ` (f)` or ` (m)` to give its gender.
            "coin": ngettext("coin", "coins", number),
            "cider": ngettext("cider", "cider", number),
            "potion": ngettext("potion", "potions", number),
            "reputation": ngettext("reputation", "reputation", number),
            "point": ngettext("point", "points", number),
            "lantern": ngettext("lantern", "lanterns", number),
            "reroll": ngettext("reroll", "rerolls", number),
            "good": ngettext("good", "goods", number),
            "cave": ngettext("cave", "caves", number),
            "bed": ngettext("bed", "beds", number),
            "income": ngettext("income", "income", number),
            HAMMER: ngettext("hammer", "hammers", number),
            QUILL: ngettext("quill", "quills", number),
        }.get(key, spaced(id_of(key)))

    def _kind(self, kind: str, number: int) -> str:
        ngettext = self.language.ngettext
        return {
            "building": ngettext("building", "buildings", number),
            "house": ngettext("house", "houses", number),
            "plain house": ngettext("ordinary house", "ordinary houses", number),
            "star house": ngettext("star house", "star houses", number),
            "key house": ngettext("key house", "key houses", number),
            "starting house": ngettext("starting house", "starting houses", number),
            "special house": ngettext("special house", "special houses", number),
            "outpost": ngettext("outpost", "outposts", number),
            "special outpost": ngettext("special outpost", "special outposts", number),
            "villager": ngettext("villager", "villagers", number),
            "starting villager": ngettext("starting villager", "starting villagers", number),
            "special villager": ngettext("special villager", "special villagers", number),
            "cave": ngettext("cave", "caves", number),
            "empty cave": ngettext("empty cave", "empty caves", number),
            "good": ngettext("good", "goods", number),
            "resource": ngettext("resource", "resources", number),
            "shared resource": ngettext("shared resource", "shared resources", number),
            "rule": ngettext("rule", "rules", number),
            "paragraph": ngettext("paragraph", "paragraphs", number),
            "effect": ngettext("effect", "effects", number),
            "deck": ngettext("deck", "decks", number),
            "flag": ngettext("memory", "memories", number),
            "goal": ngettext("goal", "goals", number),
            "player": ngettext("player", "players", number),
            "card": ngettext("card", "cards", number),
            "special card": ngettext("special card", "special cards", number),
            "special cave": ngettext("special cave", "special caves", number),
            "round": ngettext("round", "rounds", number),
            "time": ngettext("time", "times", number),
            "reputation": self.language.pgettext("level", "reputation"),
            "income": self.language.pgettext("level", "income"),
            "score": self.language.pgettext("level", "final score"),
        }.get(kind, kind)

    def _built_in_action(self, key: str) -> str:
        pgettext = self.language.pgettext
        return {
            "explore": pgettext("action", "explore"),
            "build": pgettext("action", "build"),
            "train": pgettext("action", "train"),
            "harvest": pgettext("action", "harvest"),
            "labor": pgettext("action", "labor"),
            "pass": pgettext("action", "pass"),
            "buy": pgettext("action", "buy"),
            "offer": pgettext("action", "offer"),
            "withdraw": pgettext("action", "withdraw"),
            "refresh": pgettext("action", "refresh"),
            "advance": pgettext("action", "advance"),
        }[key]
