"""The pack's stories: their map with its odds, and one of them read as a player would."""

from collections.abc import Sequence

from abdsl.analysis.odds import ChoiceOdds, default_party, paragraph_odds
from abdsl.authoring.studio.open_pack import Json, OpenPack
from abdsl.diagnostics.model import UsageError
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.export.stories.story_map import Way, story_map
from abdsl.table.encounters import Encounter
from abdsl.table.session import Session
from abdsl.table.shapes import Menu, Option
from abdsl.wording import Wording

_READER = 1


def places(pack: OpenPack) -> Json:
    """Caves, cards that tell stories, and paragraphs, each with the ways that lead on from it."""
    catalog = pack.sound_catalog()
    party, found = default_party(catalog), []
    for place in story_map(catalog, paragraph_numbers(catalog, keep=False)).values():
        paragraph = catalog.paragraphs.get(place.key)
        odds = paragraph_odds(catalog, paragraph, party) if paragraph else ()
        by_label = {each.label: each for each in odds}
        ways = [_way(way, by_label.get(way.label)) for way in place.ways]
        about = {"key": place.key, "kind": place.kind, "title": place.title, "number": place.number}
        found.append(about | {"ways": ways} | pack.place(catalog.entries[place.key].span))
    return {"party": [each.title for each in party], "places": found}


def _way(way: Way, odds: ChoiceOdds | None) -> Json:
    tiers = [f"explore {number}: {float(p):.0%}" for number, p in (odds.tiers if odds else ())]
    sure = ["no roll"] if odds and not tiers and not way.targets else []
    flags = [f"{use.verb} {use.flag.rpartition(':')[2]}" for use in way.flags]
    return {"label": way.label, "notes": [*tiers, *sure, *flags], "targets": way.targets}


def reading(pack: OpenPack, paragraph: str, seed: int, answers: Sequence[str]) -> Json:
    """A paragraph, read with as many of `answers` as still fit.

    An answer is the label of an option, so it holds when choices are added, moved or rewritten.
    """
    catalog = pack.sound_catalog()
    if paragraph not in catalog.paragraphs:
        raise UsageError("that paragraph is gone")
    encounter = Encounter(catalog, paragraph, [each.key for each in default_party(catalog)], seed)
    session, used = Session(encounter, Wording(catalog), you=_READER), 0
    while (menu := _menu(session)) and used < len(answers):
        option = _options(menu).get(answers[used])
        if option is None:
            break
        session.take(option["id"])
        used += 1
    return {
        "log": session.log(_READER)["entries"],
        "used": used,
        "question": menu["title"] if menu else [],
        "options": [{"answer": k, **each} for k, each in _options(menu).items()] if menu else [],
    }


def _menu(session: Session) -> Menu | None:
    if session.seat is None or session.question == "goods":  # there is no game to keep them for
        return None
    return session.menu(session.seat)


def _options(menu: Menu) -> dict[str, Option]:
    options: dict[str, Option] = {}
    for option in filter(None, (*menu["options"], menu["finish"])):
        answer = "".join(part["text"] for part in option["label"])
        while answer in options:
            answer += " "
        if not option["refusal"]:
            options[answer] = option
    return options
