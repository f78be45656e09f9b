"""Abilities that forbid something, or that waive a need."""

from typing import assert_never

from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.conditions import qualified
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import ABILITIES
from abdsl.wording.sentences import Sentence
from abdsl.wording.voice import Voice


@ABILITIES.words(n.Ban)
def _ban(v: Voice, ban: n.Ban) -> Sentence:
    words = v.phrase("{you:you|they} cannot {action}", action=_forbidden(v, ban))
    return Sentence(qualified(v, words, ban.condition))


def for_all(v: Voice, ban: n.Ban) -> Sentence:
    """A ban with no condition, on a card that binds every player."""
    return Sentence(v.phrase("nobody can {action}", action=_forbidden(v, ban)))


def _forbidden(v: Voice, ban: n.Ban) -> Phrase:
    what = _subject(v, ban)
    match ban.action:
        case "refresh":
            return v.phrase("refresh a row")
        case "withdraw":
            return v.phrase("withdraw an offer")
        case "use":
            return v.phrase("use {action}", action=what)
        case "advance":
            return v.phrase("advance {goods}", goods=what or v.names.kind("good", MANY))
        case "sell":
            return v.phrase("{sell} to another player", sell=_spaced(v.phrase("sell"), what))
        case "buy":
            return v.phrase("{buy} from another player", buy=_spaced(_verb(v, ban), what))
        case "explore" | "build" | "train" | "harvest" | "labor":
            return _spaced(_verb(v, ban), what)
        case _:
            assert_never(ban.action)


def _verb(v: Voice, ban: n.Ban) -> Phrase:
    return Phrase.of(v.names.title(ban.action).lower())


def _spaced(verb: Phrase, what: Phrase) -> Phrase:
    return verb + " " + what if what else verb


def _subject(v: Voice, ban: n.Ban) -> Phrase:
    match ban.subject:
        case None:
            return Phrase()
        case n.Selector():
            return things.selector(v, ban.subject, MANY)
        case n.Item():
            return things.item(v, ban.subject, MANY)
        case n.Name():
            return things.action(v, ban.subject)
        case _:
            assert_never(ban.subject)


def _villagers(v: Voice, who: n.OneCard | n.Selector) -> dict[str, Phrase | int]:
    if isinstance(who, n.Selector):
        return {"who": things.whose(v, who), "several": True}
    return {"who": things.card(v, who), "several": False}


@ABILITIES.words(n.VillagerBan)
def _villager_ban(v: Voice, ban: n.VillagerBan) -> Sentence:
    who = _villagers(v, ban.villagers)
    match ban.what:
        case "be sent":
            to = things.action(v, ban.action) if ban.action else v.phrase("any action")
            # Translators: `several` chooses between one villager and more.
            words = v.phrase("{who} {several:cannot|cannot} be sent to {action}", action=to, **who)
        case "be injured":
            words = v.phrase("{who} {several:cannot|cannot} be injured", **who)
        case "rest":
            words = v.phrase("{who} {several:cannot|cannot} use a bed, cider or a potion", **who)
        case _:
            assert_never(ban.what)
    return Sentence(qualified(v, words, ban.condition))


@ABILITIES.words(n.NeedsNoBed)
def _needs_no_bed(v: Voice, node: n.NeedsNoBed) -> Sentence:
    words = v.phrase("{who} {several:needs|need} no bed to rest", **_villagers(v, node.villagers))
    return Sentence(qualified(v, words, node.condition))
