"""The one object through which everything printed gets its words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from abdsl.diagnostics.model import Span
from abdsl.i18n.deferred import Deferred, Named
from abdsl.i18n.language_codes import ENGLISH, best_match
from abdsl.i18n.messages import shipped
from abdsl.i18n.translated_catalog import TranslatedCatalog, translated, with_translations
from abdsl.i18n.translations import Translations
from abdsl.packs.catalog import Card, Catalog, Deck, Entry, Goal, Section
from abdsl.syntax import nodes as n
from abdsl.wording import (
    abilities,
    blocks,
    clauses,
    conditions,
    decks,
    facts,
    naming,
    own_words,
    picks,
    things,
)
from abdsl.wording import card_clauses as _card_clauses  # noqa: F401  (it registers its words)
from abdsl.wording import durations as _durations  # noqa: F401
from abdsl.wording.names import Names
from abdsl.wording.phrases import Argument, Phrase, filled
from abdsl.wording.registry import ABILITIES
from abdsl.wording.sentences import Sentence, headed, lines
from abdsl.wording.text import Line, Parts, Role
from abdsl.wording.unfolding import Unfolder
from abdsl.wording.voice import Voice

Labeller = Callable[[str], str]
"""Gives the printed label of a paragraph, by its key."""


@dataclass(frozen=True)
class CardText:
    """The text of a card, apart from the numbers that have a fixed place on it."""

    lines: tuple[Line, ...]
    """Its abilities, or its own `text`, and then its `reminder`."""
    beds: int
    income: int
    points: int
    facts: tuple[Line, ...]
    """Those numbers, with its cost, stock, skills and lanterns, for a display without places."""
    needs: tuple[Line, ...] = ()
    """What a player must have to get it. This is among `facts` too, and not among `lines`."""
    is_event: bool = False
    """Whether it is only ever revealed. Then its text speaks to every player, numbers included."""


class Wording:
    """Words for the content of a catalog, in one language.

    `lang` is a code as a user would type it. Raises `UsageError` if the language is unknown, and
    `ContentError` if a PO file is broken. `catalog` is then the translated catalog.
    """

    def __init__(self, catalog: Catalog, lang: str | None = None) -> None:
        if lang is None and isinstance(catalog, TranslatedCatalog):
            lang = catalog.translations.code
        self.catalog = translated(catalog, ENGLISH if lang is None else lang)
        self.lang = self.catalog.translations.code
        self._names = Names(self.catalog)
        self._unfolder = Unfolder(self.catalog)

    def for_print(self) -> "Wording":
        """The same words with curled quotes and apostrophes, in its `catalog` too."""
        translations = self.catalog.translations
        if translations.for_print:
            return self
        return Wording(with_translations(replace(translations, for_print=True)))

    def as_data(self) -> dict[str, Any]:
        """The translations of abdsl and of the packs, as JSON for `from_data`."""
        return self.catalog.translations.as_data()

    @classmethod
    def from_data(cls, catalog: Catalog, data: Mapping[str, Any]) -> "Wording":
        """A wording that reads no file and needs no Babel."""
        return cls(with_translations(Translations.from_data(catalog, data)))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """A line for each gap in the translation that a user should hear of."""
        translations = self.catalog.translations
        if self.lang == ENGLISH and not translations.files:
            return ()
        notes = [
            f"{pack} in {self.lang}: {coverage}; `abdsl translate --check` lists the rest"
            for pack, coverage in translations.coverages.items()
            if coverage.translated < coverage.total
            and (self.lang != ENGLISH or pack in translations.files)
        ]
        if best_match(self.lang, shipped()) is None:
            notes.append(f"abdsl has no words in {self.lang}, so generated text stays in English")
        return tuple(notes)

    # abdsl's own messages

    def gettext(self, message: str) -> str:
        """The translation of `message`."""
        return self.catalog.translations.typeset(self._names.language.gettext(message))

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        """The translation in the form that `number` takes."""
        message = self._names.language.ngettext(singular, plural, number)
        return self.catalog.translations.typeset(message)

    def pgettext(self, context: str, message: str) -> str:
        """The translation of a message that means different things in different places."""
        return self.catalog.translations.typeset(self._names.language.pgettext(context, message))

    def say(self, text: str) -> str:
        """A message of `abdsl.i18n.deferred` in this language. Any other text stays as it is."""
        if self.lang == ENGLISH or not isinstance(text, Deferred | Named):
            return str(text)
        if isinstance(text, Named):
            if text.number is None:
                return self.name(text.key)
            return f"{text.number} {self.noun(text.key, text.number)}"
        arguments: dict[str, Argument] = {
            name: self.say(each) if isinstance(each, str) else each
            for name, each in text.arguments.items()
        }
        if text.plural is None:
            message = self.gettext(text.message)
        else:
            message = self.ngettext(text.message, text.plural, int(text.arguments["n"]))
        return str(filled(message, arguments, {}))

    # A pack's own words

    def typed(self, text: str, pack_id: str, role: Role = "prose") -> tuple[Line, ...]:
        """Words that a pack wrote, a line for each paragraph, with markup if the pack has it."""
        return own_words.lines(self._names, text, pack_id, role)

    def prose(self, node: n.Prose) -> tuple[Line, ...]:
        """The paragraphs of some `>` lines, of the translated catalog or of the original."""
        return self.prose_at(node.span, node.text)

    def prose_at(self, span: Span, original: str) -> tuple[Line, ...]:
        """The same, for one who has only the span and the text of the node."""
        return own_words.prose(self._names, span, original)

    def flavour(self, entry: Entry) -> tuple[Line, ...]:
        """The paragraphs of the flavour of a card, cave, deck or item."""
        return own_words.of_entry(self._names, entry, "flavour")

    def section(self, section: Section) -> tuple[Line, ...]:
        """The paragraphs of one of `catalog.sections`, whose titles are translated already."""
        return self.typed(section.text, section.pack)

    def text(self, node: n.Prose | n.Choice | n.Action) -> str:
        """The label of a node, or its prose with the markup unread."""
        return self._names.words(node)

    def text_at(self, span: Span, original: str) -> str:
        """The same, for one who has only the span and the words of the node."""
        return self.catalog.words.get(span, original)

    # Whole texts

    def card(self, card: Card, label: Labeller | None = None) -> CardText:
        """The text of a building, villager or rule."""
        card = self.catalog.cards.get(card.key, card)
        v = self._voice(label, card)
        yields = dict.fromkeys(abilities.ICON_OF_YIELD, 0)
        worded = []
        is_event = decks.is_event(self.catalog, card)
        if is_event and card.text is None:
            worded = decks.event_text(v, card.abilities)
        for each in () if is_event else card.abilities:
            number = abilities.flat(each)
            if number is not None and isinstance(each, n.Yield):
                yields[each.what] += number
            elif card.text is None:
                worded.append(ABILITIES(v, each))
        text = self._lines(v, worded) + own_words.of_entry(self._names, card, "text")
        text += own_words.of_entry(self._names, card, "reminder")
        shown, needs = facts.facts(v, card, yields), facts.needs(v, card)
        return CardText(text, facts=shown, needs=needs, is_event=is_event, **yields)

    def ability(
        self, ability: n.Ability, card: Card | None = None, label: Labeller | None = None
    ) -> tuple[Line, ...]:
        """One ability of `card`."""
        v = self._voice(label, card, [ability])
        return self._lines(v, [ABILITIES(v, ability)])

    def block(
        self, effects: Sequence[n.Effect], label: Labeller | None = None, card: Card | None = None
    ) -> tuple[Line, ...]:
        """Any effects: of `card`, or else of a paragraph. By default a `goto` is labelled by id."""
        v = self._voice(label, card, effects)
        return self._lines(v, blocks.sentences(v, tuple(effects)))

    def goal(self, goal: Goal) -> tuple[Line, ...]:
        """A goal, with its title."""
        v = self._voice()
        title = next((g.title for g in self.catalog.goals if g.span == goal.span), goal.title)
        needs = conditions.condition(v, goal.condition)
        rule = Sentence(v.phrase("you can win only if {condition}", condition=needs))
        return self._lines(v, [headed(Phrase.of(title, bold=True), [rule])])

    def deck_setup(self, deck: Deck) -> tuple[Line, ...]:
        """How a deck is laid out and handled, a sentence to a line."""
        v = self._voice()
        return self._lines(v, decks.setup(v, deck))

    # Parts of sentences

    def opening(
        self, control: n.Control, label: Labeller | None = None, card: Card | None = None
    ) -> Parts:
        """`Pick a rival:`, the words that open a line with one block of effects."""
        (inner,) = control.blocks
        kept_apart = n.rebuilt(control, {"body": (n.Prose(Span.start_of(""), "…"), *inner.lines)})
        return self.block([kept_apart], label, card)[0].parts

    def question(self, condition: n.Expr, card: Card | None = None) -> tuple[Parts, bool]:
        """`Do you have at least 2 fish?`, and whether a yes means that `condition` holds."""
        asked, yes = conditions.question(self._voice(None, card, [condition]), condition)
        return asked.parts, yes

    def condition(self, condition: n.Expr, card: Card | None = None) -> Parts:
        """`if you have at least 2 fish`."""
        return conditions.provided(self._voice(None, card, [condition]), condition).parts

    def cost(self, costs: Sequence[n.Share], card: Card | None = None) -> Parts:
        """`pay 2 coins`."""
        return clauses.payment(self._voice(None, card, costs), costs).parts if costs else ()

    def sending(self, sends: n.Sends) -> Parts:
        """`send 2 or more villagers`."""
        return picks.sending(self._voice(), sends).parts

    def terms(self, choice: n.Choice, card: Card | None = None) -> Parts:
        """`pay 2 coins; only if you have no fish`, or nothing for a choice open to all."""
        terms = Phrase(self.cost(choice.costs, card))
        if choice.condition is not None:
            v = self._voice(None, card, [choice.condition])
            guard = conditions.only_if(v, choice.condition)
            terms = terms + "; " + guard if terms else guard
        return terms.parts

    def quantity(self, key: str, number: int) -> Parts:
        """`2 coins`, of an item, `bed` or `income`."""
        return things.numbered(self._voice(), number, self._names.noun(key, number)).parts

    # For those who lay out a block themselves

    def unfolded(self, block: n.Block) -> n.Block:
        """`block` with each `do` replaced by its lines, unless it is long or needs `opened`."""
        return self._unfolder.unfolded(block)

    def opened(self, call: n.Do) -> tuple[Parts, n.Block]:
        """The lines of an effect with the arguments put in, and words that must come before them.

        Those are `with X as your income`, for an argument that could change on the way.
        """
        taken = (each.index + 1 for each in n.walk(call) if isinstance(each, n.Parameter))
        letters, body = self._unfolder.opened(call, max(taken, default=0))
        return blocks.meanings(self._voice(), letters).parts if letters else (), body

    # Names

    def name(self, key: str) -> str:
        """The title of a card, cave, item, deck, flag or action, built in or not."""
        return self._names.title(key)

    def noun(self, key: str, number: int = 1) -> str:
        """An item as it stands in a sentence after `number`."""
        return str(self._names.noun(key, number))

    def kind(self, kind: str, number: int = 1) -> str:
        """A kind of declaration, such as `star house`, as it stands after `number`."""
        return str(self._names.kind(kind, number))

    def skill(self, id: str) -> str:
        """A skill."""
        return str(self._names.skill(id))

    def tag(self, id: str) -> str:
        """A tag."""
        return self._names.tag(id)

    def pack_title(self, pack_id: str) -> str:
        """The title of a pack, or for want of one its name."""
        return self._names.pack_title(pack_id)

    def _voice(
        self, label: Labeller | None = None, card: Card | None = None, at: Sequence[n.Node] = ()
    ) -> Voice:
        this = card.sort if card else ""
        label = label or self.catalog.notation
        v = Voice(self._names, self._unfolder, label, card, this, party=card is None)
        return naming.at(v, at)

    def _lines(self, v: Voice, sentences: Iterable[Sentence]) -> tuple[Line, ...]:
        return tuple(lines([*sentences, *blocks.definitions(v)]))
