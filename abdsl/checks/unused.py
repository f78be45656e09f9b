"""Warnings about content that takes no part in play."""

from collections.abc import Iterable, Iterator

from abdsl.analysis import graphs
from abdsl.analysis.supply import is_special
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.diagnostics.suggest import Suggester
from abdsl.packs.catalog import Card, Cave, id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, skill_id


def check_unused(survey: Survey) -> Iterator[Diagnostic]:
    """Cards, flags, tags and skills that are only half there. Scenarios are no use."""
    yield from _special_cards(survey)
    yield from _flags(survey)
    yield from _filters(survey)


def _special_cards(survey: Survey) -> Iterator[Diagnostic]:
    catalog = survey.catalog
    entries: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    waiting = {each.key: each for each in entries if is_special(each) and not each.removed}
    brings: dict[str, list[str]] = {}
    for holder, key in _brought_in(survey) if waiting else ():
        # What a waiting card would bring in comes only once that card has come.
        brings.setdefault(holder if holder in waiting else "", []).append(key)
    in_play = graphs.reached(brings, ["", *filter(survey.may_be_used, waiting)])
    followers = {key for holder, keys in brings.items() for key in keys if key != holder}
    lost = [key for key in waiting if key not in in_play]
    for key in [key for key in lost if key not in followers] or lost:
        card = waiting[key]
        help = f"a special card is in no deck; give it as a reward with `gain {card.id}`"
        if isinstance(card, Cave):
            help = f"a special cave is in no deck until a line says `shuffle {card.id} into caves`"
        elif key in catalog.fronts:
            help = "it is the other side of a card; turn that over with `flip this`"
        yield Diagnostic(Code.NEVER_HANDED_OUT, f"nothing hands out `{card.id}`", card.span, help)


def _brought_in(survey: Survey) -> Iterator[tuple[str, str]]:
    """The key of each card or cave that a line brings into play, after that of its holder."""
    for line, scope in survey.sites:
        for part in line.items if isinstance(line, n.Gain) else (line,):
            if isinstance(name := vars(part).get("card"), n.Name):
                yield scope.holder.key, name.key
    for back, fronts in survey.catalog.fronts.items() if survey.in_play(n.Flip) else ():
        yield from ((front, back) for front in fronts)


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
    asked = survey.skills_asked_for()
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
