"""The moments at which abilities run, and the deeds that a card can wait for or count."""

from enum import IntEnum
from typing import assert_never

from abdsl.packs.catalog import Deck
from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.voice import Voice


class Form(IntEnum):
    """The form of the verb of a deed."""

    YOU = 0  # explore
    RIVAL = 1  # explores
    DONE = 2  # explored


def moment(v: Voice, event: n.Event) -> Phrase:
    """`when you build a house`, `at the end of each round`."""
    if fixed := _of_the_game(v, event) or _of_this_card(v, event):
        return fixed
    who = actor(v, event)
    match event.moment:
        case "roll" if event.rival:
            return v.phrase("after a rival’s party rolls")
        case "roll":
            return v.phrase("after {you:your|their} party rolls")
        case "after explore" | "after act":
            return v.phrase("after {deed}", deed=happening(v, event))
        case "before harm":
            return v.phrase("when a rival’s ability would harm {you:you|them}")
        case "before injure":
            return v.phrase("when {villager} would be injured", villager=_victim(v, event))
        case "before gain" | "before lose":
            return v.phrase("when {who} would {deed}", who=who, deed=deed(v, event, Form.YOU))
        case _:
            return v.phrase("when {deed}", deed=happening(v, event))


def in_one_round(v: Voice, trigger: n.Trigger) -> Phrase | None:
    """`at the start of round 3`, for an ability whose condition only names its round."""
    match trigger.condition:
        case n.Comparison(
            operator="==", left=n.Measure(what="round"), right=n.Number(value=number)
        ):
            return {
                "round start": v.phrase("at the start of round {n}", n=number),
                "round end": v.phrase("at the end of round {n}", n=number),
            }.get(trigger.event.moment)
        case _:
            return None


def next_time(v: Voice, event: n.Event) -> Phrase:
    """`the next time you explore`."""
    if event.moment.startswith(("before", "after", "roll")) or _of_this_card(v, event):
        return v.phrase("{moment} (the next time only)", moment=moment(v, event))
    return v.phrase("the next time {deed}", deed=happening(v, event))


def how_often(v: Voice, limit: n.Limit | None) -> Phrase:
    """`once per round`, or nothing."""
    if limit is None or limit.times is None:
        return Phrase()
    if limit.times == 1:
        often = v.phrase("once")
    elif limit.times == 2:
        often = v.phrase("up to twice")
    else:
        often = v.nphrase("up to {n} time", "up to {n} times", limit.times)
    match limit.per:
        case "turn":
            return v.phrase("{often} per turn", often=often)
        case "round":
            return v.phrase("{often} per round", often=often)
        case "game":
            return v.phrase("{often} per game", often=often)
        case _:
            assert_never(limit.per)


def _of_the_game(v: Voice, event: n.Event) -> Phrase | None:
    match event.moment:
        case "setup":
            return v.phrase("at setup")
        case "turn start":
            return v.phrase("at the start of each of {you:your|their} turns")
        case "round start":
            return v.phrase("at the start of each round")
        case "all passed":
            return v.phrase("when all players have passed")
        case "round end":
            return v.phrase("at the end of each round")
        case "game end":
            return v.phrase("at game end")
        case "after scoring":
            return v.phrase("after final scoring")
        case _:
            return None


def _of_this_card(v: Voice, event: n.Event) -> Phrase | None:
    to = things.action(v, event.subject) if isinstance(event.subject, n.Name) else None
    match event.moment:
        case "built":
            return v.phrase("when built")
        case "recruited":
            return v.phrase("when recruited")
        case "drawn":
            deck: Deck | None = v.names.catalog.decks.get(v.card.deck) if v.card else None
            return v.phrase("when claimed") if deck and deck.has_row else v.phrase("when drawn")
        case "revealed":
            return v.phrase("when revealed")
        case "discarded":
            return v.phrase("when discarded")
        case "injured":
            return v.phrase("when this villager is injured")
        case "before injured":
            return v.phrase("when this villager would be injured")
        case "sent" if to:
            return v.phrase("when sent to {action}", action=to)
        case "sent":
            return v.phrase("when sent to any action")
        case "before sent" if to:
            return v.phrase("before being sent to {action}", action=to)
        case "before sent":
            return v.phrase("before being sent to any action")
        case _:
            return None


def actor(v: Voice, event: n.Event) -> Phrase:
    """`you`, or `a rival`."""
    if event.rival:
        return v.phrase("{you:a rival|one of their rivals}")
    return v.phrase("{you:you|they}")


def happening(v: Voice, event: n.Event) -> Phrase:
    """`a rival builds a house`."""
    if event.moment != "injure":
        action = deed(v, event, Form(event.rival))
        return v.phrase("{who} {action}", who=actor(v, event), action=action)
    return v.phrase("{villager} is injured", villager=_victim(v, event))


def _victim(v: Voice, event: n.Event) -> Phrase:
    among = event.subject if isinstance(event.subject, n.Selector) else None
    among = among or n.Selector(event.span, "villagers")
    if event.rival:
        return v.phrase("a rival’s {villager}", villager=things.selector(v, among, 1))
    return v.phrase("one of {villagers}", villagers=things.whose(v, among))


def deed(v: Voice, event: n.Event, form: Form) -> Phrase:
    """`build a house`."""
    what = _subject(v, event)
    shared = isinstance(event.subject, n.Item) and v.names.is_shared(event.subject.name.key)
    match event.moment.removeprefix("before ").removeprefix("after "):
        case "explore":
            # Translators: `form` chooses: after "when you", after "when a rival", after "have".
            return v.phrase("{form:explore|explores|explored}", form=form)
        case "succeed":
            return v.phrase("{form:succeed|succeeds|succeeded} at exploring", form=form)
        case "fail":
            return v.phrase("{form:fail|fails|failed} at exploring", form=form)
        case "roll":
            return v.phrase("{form:roll|rolls|rolled} for a party", form=form)
        case "act":
            return v.phrase("{form:take|takes|taken} a main action", form=form)
        case "build" if what:
            return v.phrase("{form:build|builds|built} {card}", form=form, card=what)
        case "build":
            return v.phrase("{form:build|builds|built}", form=form)
        case "train":
            return v.phrase("{form:train|trains|trained} {card}", form=form, card=what)
        case "harvest":
            return v.phrase("{form:harvest|harvests|harvested} {good}", form=form, good=what)
        case "labor":
            return v.phrase("{form:labor|labors|labored}", form=form)
        case "buy":
            verb = v.phrase("{form:buy|buys|bought}", form=form)
            return v.phrase("{buy} from another player", buy=verb + " " + what if what else verb)
        case "sell":
            verb = v.phrase("{form:sell|sells|sold}", form=form)
            return v.phrase("{sell} to another player", sell=verb + " " + what if what else verb)
        case "pass":
            return v.phrase("{form:pass|passes|passed}", form=form)
        case "gain" if shared:
            return v.phrase("{form:raise|raises|raised} {counter}", form=form, counter=what)
        case "gain":
            return v.phrase("{form:gain|gains|gained} any {items}", form=form, items=what)
        case "lose" if shared:
            return v.phrase("{form:lower|lowers|lowered} {counter}", form=form, counter=what)
        case "lose":
            return v.phrase("{form:lose|loses|lost} any {items}", form=form, items=what)
        case "advance":
            return v.phrase("{form:advance|advances|advanced} any {items}", form=form, items=what)
        case "use":
            return v.phrase("{form:use|uses|used} {action}", form=form, action=what)
        case "draw":
            return v.phrase("{form:draw|draws|drawn} {card}", form=form, card=what)
        case "discard":
            return v.phrase("{form:discard|discards|discarded} {card}", form=form, card=what)
        case "injure":
            return v.phrase("{form:have|has|had} {villager} injured", form=form, villager=what)
        case other:
            raise NotImplementedError(f"there are no words for the moment `{other}`")


def _subject(v: Voice, event: n.Event) -> Phrase:
    subject = event.subject
    if isinstance(subject, n.Selector):
        return things.one_of_kind(v, subject)
    if isinstance(subject, n.Name):
        return things.action(v, subject)
    if subject is None:
        if event.moment == "advance":
            return v.names.kind("good", MANY)
        # `when you harvest` runs once for each good, which its words must say.
        implied = {"harvest": "good", "train": "villager", "injure": "villager"}
        noun = (implied | {"draw": "card", "discard": "card"}).get(event.moment)
        return things.indefinite(v, v.names.kind(noun, 1)) if noun else Phrase()
    if v.names.is_shared(subject.name.key):
        return things.counter(v, subject.name.key)
    if event.moment == "harvest":
        return things.indefinite(v, things.item(v, subject, 1))
    return things.item(v, subject, MANY)
