"""Abilities that cannot work on their card, and skills that mean nothing."""

from collections.abc import Iterator

from abdsl.analysis.sites import sorts_of
from abdsl.checks.repeats import is_nothing
from abdsl.checks.sorts import described
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import Suggester, with_article
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, skill_id

_SORTS = {
    "buildings": {"house", "outpost"},
    "villagers": {"villager"},
    "the cards of a deck": {"card"},
    "cards": {"house", "outpost", "villager", "card"},
}
_ARRIVALS = {
    "house": "when built",
    "outpost": "when built",
    "villager": "when recruited",
    "card": "when drawn",
    "rule": "at setup",
}
_TO_THIS_CARD = {
    "built": ("when built", "buildings", None),
    "recruited": ("when recruited", "villagers", None),
    "drawn": ("when drawn", "the cards of a deck", None),
    "revealed": ("when revealed", "the cards of a deck", None),
    "discarded": ("when discarded", "cards", "for any card, write `when you discard:`"),
    "sent": ("when sent", "villagers", "for any party, write `when you explore:` or the like"),
    "before sent": ("before sent", "villagers", "to stop an action, write `you cannot explore`"),
    "injured": ("when injured", "villagers", "for any of them, `when you injure a villager:`"),
    "before injured": ("before injured", "villagers", "for any, `before you injure a villager:`"),
}
"""The moments that happen to a card: their words, whom they are for, and the help for others."""
_AT = ("setup", "round start", "all passed", "round end", "game end", "after scoring")


def check_abilities(survey: Survey) -> Iterator[Diagnostic]:
    """Faults in the first lines of abilities, and in `skills`."""
    actions: dict[str, n.Action] = {}
    for action in survey.in_play(n.Action):
        if action.sends or action.name.key not in actions:
            actions[action.name.key] = action
    for kind, ability in survey.abilities():
        sort = kind.rpartition(" ")[2]
        if isinstance(ability, n.Trigger):
            yield from _on_wrong_card(ability.event, frozenset({sort}), with_article(kind))
            yield from _for_everyone(ability, sort in ("rule", "card"))
    for line, scope in survey.sites:
        if isinstance(line, n.Trigger) and scope.granted_by:
            yield from _for_everyone(line, False)
            if isinstance(scope.granted_by, n.Grant):
                sorts = sorts_of(scope.this)
                yield from _on_wrong_card(line.event, sorts, described(sorts))
            else:
                yield from _on_wrong_card(line.event, frozenset(), "an ability of the player")
    for trigger in survey.everywhere(n.Trigger):
        yield from _never_sent(trigger.event, actions)
        yield from _repeats(trigger)
    for action in survey.everywhere(n.Action):
        yield from _repeats(action)
    for each in survey.everywhere(n.Yield):
        yield from _circular(each) if each.what != "points" else ()
    yield from _skills(survey)


def _on_wrong_card(event: n.Event, sorts: frozenset[str], what: str) -> Iterator[Diagnostic]:
    if event.moment not in _TO_THIS_CARD:
        return
    words, whom, help = _TO_THIS_CARD[event.moment]
    if sorts.isdisjoint(_SORTS[whom]):
        instead = _ARRIVALS[min(sorts)] if sorts and help is None else None
        help = f"write `{instead}`" if instead else help or "write its lines above the block"
        message = f"`{words}` is for {whom}, and this is {what}"
        yield Diagnostic(Code.BAD_ABILITY, message, event.span, help, replacement=instead)


def _for_everyone(trigger: n.Trigger, applies_to_all: bool) -> Iterator[Diagnostic]:
    if trigger.for_everyone and not (applies_to_all and trigger.event.moment in _AT):
        message = "`once for everyone` is for `at` abilities on a rule or a showing card"
        help = "leave it out; to reach all players, put the lines under `for each player:`"
        yield Diagnostic(Code.BAD_ABILITY, message, trigger.span, help)


def _never_sent(event: n.Event, actions: dict[str, n.Action]) -> Iterator[Diagnostic]:
    if event.moment in ("sent", "before sent") and isinstance(event.subject, n.Name):
        action = actions.get(event.subject.key)
        if action and not action.sends:
            message = f"nobody is ever sent to `{event.subject.text}`, because it is a free action"
            help = f"give it `sends`, or write `when you use {event.subject.text}:`"
            labels = (Label(action.name.span, "it is declared here"),)
            yield Diagnostic(Code.BAD_ABILITY, message, event.subject.span, help, labels)


def _repeats(ability: n.Trigger | n.Action) -> Iterator[Diagnostic]:
    limit = ability.limit
    if limit is None or limit.times is not None:
        return
    if isinstance(ability, n.Trigger):
        help = "leave it out: without a limit, this runs every time"
        yield Diagnostic(Code.BAD_ABILITY, "`any number of times` is for actions", limit.span, help)
    elif all(map(is_nothing, ability.costs)):
        message = "an action that can be used any number of times must cost something"
        help = "add a cost such as `costs 1 coin`, or a limit such as `3 times per turn`"
        yield Diagnostic(Code.BAD_ABILITY, message, limit.span, help)


def _circular(ability: n.Yield) -> Iterator[Diagnostic]:
    for node in n.walk(ability):
        if isinstance(node, n.Measure) and node.what in ("beds", "income"):
            message = f"{ability.what} cannot depend on {node.what}"
            help = "that could go round in a circle; count something else, such as `houses`"
            yield Diagnostic(Code.BAD_ABILITY, message, node.span, help)
            return


def _skills(survey: Survey) -> Iterator[Diagnostic]:
    asked_for = {name.id for name in survey.skills_asked_for()}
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
