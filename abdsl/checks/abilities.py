"""Abilities that cannot work on their card, and skills that mean nothing."""

from collections.abc import Iterator

from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import Suggester, with_article
from abdsl.packs.catalog import BUILDING_KINDS, VILLAGER_KINDS
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, skill_id

_FOR_VILLAGERS = {
    "recruited": "`when recruited`",
    "sent": "`when sent`",
    "before sent": "`before sent`",
}


def check_abilities(survey: Survey) -> Iterator[Diagnostic]:
    """Faults in the first lines of abilities, and in `skills`."""
    actions: dict[str, n.Action] = {}
    for action in survey.in_play(n.Action):
        if action.sends or action.name.key not in actions:
            actions[action.name.key] = action
    for kind, ability in survey.abilities():
        match ability:
            case n.Trigger():
                yield from _event(kind, ability.event, actions)
                yield from _repeats(ability)
            case n.Action():
                yield from _repeats(ability)
            case n.Yield(what="beds" | "income"):
                yield from _circular(ability)
    yield from _skills(survey)


def _event(kind: str, event: n.Event, actions: dict[str, n.Action]) -> Iterator[Diagnostic]:
    if event.moment == "built" and kind not in BUILDING_KINDS:
        instead = "when recruited" if kind in VILLAGER_KINDS else "at setup"
        yield _wrong_card("`when built` is for buildings", kind, event, instead)
    elif event.moment in _FOR_VILLAGERS and kind not in VILLAGER_KINDS:
        arrival = "when built" if kind in BUILDING_KINDS else "at setup"
        words = f"{_FOR_VILLAGERS[event.moment]} is for villagers"
        yield _wrong_card(words, kind, event, arrival if event.moment == "recruited" else None)
    elif event.moment in ("sent", "before sent") and isinstance(event.subject, n.Name):
        action = actions.get(event.subject.key)
        if action and not action.sends:
            message = f"nobody is ever sent to `{event.subject.text}`, because it is a free action"
            help = f"give it `sends`, or write `when you use {event.subject.text}:`"
            labels = (Label(action.name.span, "it is declared here"),)
            yield Diagnostic(Code.BAD_ABILITY, message, event.subject.span, help, labels)


def _wrong_card(words: str, kind: str, event: n.Event, instead: str | None) -> Diagnostic:
    message = f"{words}, and this is {with_article(kind)}"
    help = (
        f"write `{instead}`" if instead else "for any party, write `when you explore` or the like"
    )
    return Diagnostic(Code.BAD_ABILITY, message, event.span, help, replacement=instead)


def _repeats(ability: n.Trigger | n.Action) -> Iterator[Diagnostic]:
    limit = ability.limit
    if limit is None or limit.times is not None:
        return
    if isinstance(ability, n.Trigger):
        help = "leave it out: without a limit, this runs every time"
        yield Diagnostic(Code.BAD_ABILITY, "`any number of times` is for actions", limit.span, help)
    elif all(map(_can_be_nothing, ability.costs)):
        message = "an action that can be used any number of times must cost something"
        help = "add a cost such as `costs 1 coin`, or a limit such as `3 times per turn`"
        yield Diagnostic(Code.BAD_ABILITY, message, limit.span, help)


def _can_be_nothing(share: n.Share) -> bool:
    match share:
        case n.Either():
            return any(map(_can_be_nothing, share.options))
        case n.Quantity(amount=n.Number(value=value)):
            return value <= 0
        case _:
            return isinstance(share, n.Quantity) and share.amount is None


def _circular(ability: n.Yield) -> Iterator[Diagnostic]:
    for node in n.walk(ability):
        if isinstance(node, n.Measure) and node.what in ("beds", "income"):
            message = f"{ability.what} cannot depend on {node.what}"
            help = "that could go round in a circle; count something else, such as `houses`"
            yield Diagnostic(Code.BAD_ABILITY, message, node.span, help)
            return


def _skills(survey: Survey) -> Iterator[Diagnostic]:
    asked_for = {skill.id for each in survey.everywhere(n.Selector) for skill in each.skills}
    known = Suggester(asked_for.union(BUILT_IN_SKILLS))
    for line in survey.in_play(n.NamesProperty):
        for name in line.names if line.what == "skills" else ():
            if skill_id(name.id) in known.words or survey.may_be_used(name.id):
                continue
            near = known.closest(name.id)
            help = f"a skill of your own needs a line that asks for `villagers with {name.text}`"
            help = f"a skill with a similar name is `{near}`" if near else help
            message = f"nothing uses a skill named `{name.text}`"
            yield Diagnostic(Code.UNKNOWN_SKILL, message, name.span, help, replacement=near)
