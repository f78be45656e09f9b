"""Warnings about content that takes no part in play."""

from collections.abc import Iterable, Iterator

from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.diagnostics.suggest import Suggester
from abdsl.packs.catalog import SPECIAL_KINDS, id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, skill_id


def check_unused(survey: Survey) -> Iterator[Diagnostic]:
    """Cards, flags, decks, tags and skills that are only half there. Scenarios are no use."""
    yield from _special_cards(survey)
    yield from _flags(survey)
    yield from _decks(survey)
    yield from _filters(survey)


def _special_cards(survey: Survey) -> Iterator[Diagnostic]:
    shares = (share for gain in survey.in_play(n.Gain) for share in gain.items)
    handed_out = {share.card.key for share in shares if isinstance(share, n.NamedCard)}
    for key, card in survey.catalog.cards.items():
        waits = card.kind in SPECIAL_KINDS and not card.removed
        if waits and key not in handed_out and not survey.may_be_used(key):
            help = f"a special card is in no deck; give it as a reward with `gain {card.id}`"
            message = f"nothing hands out `{card.id}`"
            yield Diagnostic(Code.NEVER_HANDED_OUT, message, card.span, help)


def _first_of_each(names: Iterable[n.Name]) -> dict[str, n.Name]:
    first: dict[str, n.Name] = {}
    for name in names:
        first.setdefault(name.key, name)
    first.pop("", None)
    return first


def _flags(survey: Survey) -> Iterator[Diagnostic]:
    lines = survey.in_play(n.Remember)
    remembered = _first_of_each(line.flag for line in lines if not line.forget)
    read = _first_of_each(line.flag for line in survey.in_play(n.Remembers))
    forgotten = _first_of_each(line.flag for line in lines if line.forget)
    known = Suggester(map(id_of, remembered))
    misspelt = set()
    for key, name in (forgotten | read).items():
        if key not in remembered and not survey.may_be_used(key):
            near = known.closest(name.id)
            misspelt.add(near)
            help = f"a flag with a similar name is `{near}`" if near else None
            help = help or f"add `remember {name.text}` where the player earns it"
            message = f"the flag `{name.text}` is never set"
            yield Diagnostic(Code.FLAG_NEVER_SET, message, name.span, help, replacement=near)
    for key, name in remembered.items():
        if key not in read and name.id not in misspelt and not survey.may_be_used(key):
            help = f"it changes nothing until some line asks `if remembers {name.text}`"
            message = f"the flag `{name.text}` is never read"
            yield Diagnostic(Code.FLAG_NEVER_READ, message, name.span, help)
    for key, flag in survey.catalog.flags.items():
        if not (key in remembered or key in read or key in forgotten or survey.may_be_used(key)):
            help = f"add `remember {flag.id}` where the player earns it"
            message = f"the flag `{flag.id}` is never set"
            yield Diagnostic(Code.FLAG_NEVER_SET, message, flag.span, help)


def _decks(survey: Survey) -> Iterator[Diagnostic]:
    explored = {line.deck.key for line in survey.in_play(n.Explore)}
    filled = {c.deck for c in survey.catalog.caves.values() if c.copies and not c.removed}
    for key, deck in survey.catalog.decks.items():
        if survey.may_be_used(key):
            continue
        if key not in filled:
            help = f"put a cave in it with the line `in {deck.id}`"
            yield Diagnostic(Code.IDLE_DECK, f"the deck `{deck.id}` has no cave", deck.span, help)
        elif key not in explored:
            help = f"write `explore {deck.id}` in an action with `sends`"
            yield Diagnostic(Code.IDLE_DECK, f"nothing explores `{deck.id}`", deck.span, help)


def _filters(survey: Survey) -> Iterator[Diagnostic]:
    lines = survey.in_play(n.NamesProperty)
    selectors = survey.everywhere(n.Selector)
    tags = Suggester(name.id for line in lines if line.what == "tags" for name in line.names)
    asked = [tag for selector in selectors for tag in selector.tags]
    asked += [item.tag for item in survey.everywhere(n.Item) if item.tag]
    for name in asked:
        if name.id not in tags.words and not survey.may_be_used(name.id):
            yield _matches_nothing(f"nothing is tagged `{name.text}`", "tag", name, tags)
    held = {skill_id(name.id) for line in lines if line.what == "skills" for name in line.names}
    asked = [skill for selector in selectors for skill in selector.skills]
    skills = Suggester(held.union(BUILT_IN_SKILLS))
    # A held skill that nobody asks for is an error, which suggests the name that is asked for.
    in_error = held - {name.id for name in asked} - set(BUILT_IN_SKILLS)
    for name in asked:
        if name.id in skills.words or survey.may_be_used(name.id):
            continue
        if skills.closest(name.id) not in in_error:
            message = f"no villager has the skill `{name.text}`"
            yield _matches_nothing(message, "skill", name, skills)


def _matches_nothing(message: str, what: str, name: n.Name, known: Suggester) -> Diagnostic:
    near = known.closest(name.id)
    help = f"a {what} with a similar name is `{near}`" if near else None
    help = help or f"give some card the line `{what}s {name.text}`"
    return Diagnostic(Code.MATCHES_NOTHING, message, name.span, help, replacement=near)
