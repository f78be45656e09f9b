"""Lines that treat a card as one of another sort: a house for a villager, a villager for a card."""

from collections.abc import Iterator
from dataclasses import fields

from abdsl.analysis.sites import ALL_SORTS, Scope, meant, sorts_of
from abdsl.checks.survey import Survey, is_on
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import listed, with_article
from abdsl.packs.catalog import Catalog
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n

_SORTS_FOR = {kinds.VILLAGER: {"villager"}, kinds.BUILDING: {"house", "outpost"}}


def check_sorts(survey: Survey) -> Iterator[Diagnostic]:
    """Wrong sorts in `replace`, and behind `this`, `that` and names."""
    catalog = survey.catalog
    for line, scope in survey.sites:
        if isinstance(line, n.Replace):
            yield from _replacement(catalog, line, scope)
        elif isinstance(line, n.Grant):
            yield from _granted_properties(catalog, line, scope)
    # Few lines have a pronoun or a name in them, and only those can be wrong in this way.
    places = {x.span[:2] for x in (*survey.in_play(n.Pronoun), *survey.in_play(n.Picked))}
    for line, scope in survey.sites:
        if places and is_on(line, places):
            for part in n.heading_of(line):
                yield from _stand_ins(survey, part, line, scope)


def described(sorts: frozenset[str]) -> str:
    """`a house or an outpost`."""
    return listed([with_article(sort) for sort in sorted(sorts)])


def _replacement(catalog: Catalog, line: n.Replace, scope: Scope) -> Iterator[Diagnostic]:
    new, sorts = catalog.cards.get(line.card.key), sorts_of(meant(catalog, line.target, scope))
    if new and new.sort not in sorts:
        message = f"`{new.id}` is {with_article(new.sort)}, so it cannot replace {described(sorts)}"
        help = f"a card is replaced by one of its own sort; for another, write `gain {new.id}`"
        labels = (Label(new.span, "it is declared here"),)
        yield Diagnostic(Code.WRONG_SORT, message, line.card.span, help, labels)


def _granted_properties(catalog: Catalog, line: n.Grant, scope: Scope) -> Iterator[Diagnostic]:
    sorts = sorts_of(meant(catalog, line.target, scope))
    for each in line.body if "villager" not in sorts else ():
        if isinstance(each, n.Lanterns) or (
            isinstance(each, n.NamesProperty) and each.what == "skills"
        ):
            what = "lanterns" if isinstance(each, n.Lanterns) else "skills"
            message = f"only a villager has {what}, and this is given to {described(sorts)}"
            help = "give it to a villager, as under `pick a villager:`"
            yield Diagnostic(Code.WRONG_SORT, message, each.span, help)


def _stand_ins(survey: Survey, part: n.Node, line: n.Node, scope: Scope) -> Iterator[Diagnostic]:
    """Where a part wants a villager or a building, and has `this`, `that` or a name for it."""
    for name, target in vars(part).items():
        if not isinstance(target, n.Pronoun | n.Picked):
            continue
        expected = next(each for each in fields(part) if each.name == name).metadata.get("expects")
        wanted = _SORTS_FOR.get(expected, ALL_SORTS)  # type: ignore[arg-type]
        if isinstance(part, n.Strip | n.Restore) and part.what != "abilities":
            wanted = _SORTS_FOR[kinds.VILLAGER]
        in_condition = isinstance(line, n.Trigger) and survey.text_of(target).lower() == "that"
        sorts = ALL_SORTS if in_condition else sorts_of(meant(survey.catalog, target, scope))
        if sorts.isdisjoint(wanted):
            noun = "villager" if "villager" in wanted else "building"
            message = f"`{survey.text_of(target)}` is {described(sorts)} here, not a {noun}"
            help = f"to name a {noun}, put this under `pick a {noun}:` and write `that`"
            yield Diagnostic(Code.WRONG_SORT, message, target.span, help)
