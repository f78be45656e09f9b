"""What a newcomer is told: the welcome, the rules in brief, and what a card says."""

from collections.abc import Iterable

from abdsl.diagnostics.model import UsageError
from abdsl.engine.campaign import LeftBehind, left_behind
from abdsl.packs.catalog import Entry, Goal, Section, id_of
from abdsl.records.recording import Recording
from abdsl.table.menus import Refusal
from abdsl.table.pages import bullet, paragraph, row, section
from abdsl.table.shapes import Page, PageLine
from abdsl.table.text import bold, capitalised, joined, run_on, slanted, text, worded
from abdsl.table.words import Words
from abdsl.wording import Line
from abdsl.wording.descriptions import described, things_called

_DEEPEST = 8


def welcome(w: Words, recording: Recording) -> Page:
    """What is played, and the least that one must know.

    Packs that have an `introduction` speak for themselves, and their rule cards wait in `rules`.
    """
    packs = w.all_of(w.wording.pack_title(pack) for pack in w.catalog.sources.named)
    first = w.phrase("{who} goes first.", who=w.player(recording.first))
    own = _own_words(w)
    lines = [*own, paragraph(_gist(w))] if recording.carried is None else []
    lines.append(paragraph(first if recording.first != 1 else ""))
    added = _goals(w) + ([] if own else _rule_cards(w))
    return [section(packs, lines), *_chapter(w, recording), *added]


def introduction(w: Words) -> Page:
    """What can be read before there is a game: the packs' own `introduction`, and the gist."""
    return [section("", [*_own_words(w), paragraph(_gist(w))])]


def _own_words(w: Words) -> list[PageLine]:
    named, sections = w.catalog.sources.named, w.wording.catalog.sections
    own = (each for each in sections if each.title is None and each.pack in named)
    return [line for each in own for line in _prose(w, each)]


def _prose(w: Words, part: Section) -> list[PageLine]:
    return [paragraph(worded(line.parts)) for line in w.wording.section(part)]


def _gist(w: Words) -> str:
    return w.phrase(
        "You lead a small village above a maze of caves. Each turn, send villagers to do "
        "one thing; they are then exhausted until a bed rests them at the end of the "
        "round. Points come from buildings, goods and a good name. If in doubt, explore, "
        "or ask for a hint."
    )


def _chapter(w: Words, recording: Recording) -> Page:
    """What a campaign has brought is on the table. This says what it could not bring."""
    if recording.carried is None:
        return []
    lost = [bullet(line) for line in left_behind_lines(w, recording)]
    said = w.phrase("The packs no longer have these, so they are left behind:")
    title = w.phrase("Chapter {n}", n=recording.game.view(1).chapter)
    lead = w.phrase("All that lasts has come with you from the last game.")
    return [section(title, [paragraph(said if lost else lead), *lost])]


def left_behind_lines(w: Words, recording: Recording) -> list[str]:
    """What a campaign had in its last game, and today's packs do not."""
    lost = left_behind(w.catalog, recording.carried) if recording.carried else ()
    return [(f"{w.player(x.seat)}: " if x.seat else "") + _left_behind(w, x) for x in lost]


def _left_behind(w: Words, thing: LeftBehind) -> str:
    if thing.what == "gained":
        return w.phrase("what `{id}` had gained", id=id_of(thing.key))
    return f"{id_of(thing.key)} ({w.wording.kind(thing.what)})"


def _goals(w: Words) -> Page:
    goals = [bullet(run_on(w.wording.goal(goal))) for goal in w.wording.catalog.goals]
    return [section(w.phrase("Goals"), goals)] * bool(goals)


def _rule_cards(w: Words) -> Page:
    return [
        section(card.title, [*_flavour(w, card), *map(_item, w.wording.card(card).lines)])
        for card in w.wording.catalog.cards.values()
        if card.kind == "rule" and not card.removed
    ]


def _item(line: Line) -> PageLine:
    return bullet(worded(line.parts), min(line.depth, _DEEPEST))


def _flavour(w: Words, thing: Entry | Goal) -> list[PageLine]:
    lines = w.wording.flavour(thing) if isinstance(thing, Entry) else ()
    return [paragraph(slanted(worded(line.parts))) for line in lines]


def rules(w: Words) -> Page:
    """The game in brief, with this table's numbers."""
    r = w.rules
    topics = {
        w.phrase("Rounds"): w.phrase(
            "There are {n}. Take turns until all have passed. In a turn, do any free actions, "
            "then one main action, which exhausts the villagers that you send.",
            n=r.rounds,
        ),
        w.name("explore"): w.phrase(
            "Hear a story, choose, and roll a die for each villager. Dice give lanterns. Reach "
            "the explore number to win a reward and the cave. Injuring a villager adds {lanterns}.",
            lanterns=w.amount("lantern", r.injury_lanterns),
        ),
        w.name("build"): w.phrase(
            "A villager with a hammer buys a building. An outpost needs an empty cave."
        ),
        w.name("train"): w.phrase("A villager with a quill hires another, who arrives exhausted."),
        w.name("harvest"): w.phrase("Each villager sent takes a good from one of your buildings."),
        w.name("labor"): w.phrase(
            "Each villager sent earns {coins}. The first to labor in a round gets the cider.",
            coins=w.amount("coin", r.labor_coins),
        ),
        w.phrase("Track"): w.phrase(
            "Each kind of good that you advance takes the next slot, and raises your income. "
            "By slot, each good scores {points}.",
            points=", ".join(map(str, r.track_points)),
        ),
        w.phrase("Trade"): w.phrase(
            "As free actions, offer one good, cider or potion for {coins} or more, withdraw "
            "your offer, or buy what a rival offers.",
            coins=w.amount("coin", r.minimum_price),
        ),
        w.name("refresh"): w.phrase(
            "Once a turn, as a free action, pay {coins} to deal the houses or the outposts anew.",
            coins=w.amount("coin", r.refresh_cost),
        ),
        w.phrase("Night"): w.phrase(
            "A bed moves one villager a step: injured, exhausted, ready. A potion heals and a "
            "cider readies, without a bed. Then comes income."
        ),
        w.name("reputation"): _reputation(w),
        w.phrase("Scoring"): w.phrase(
            "The track, {points} for each building, reputation, and the points on cards.",
            points=w.amount("point", r.building_points),
        ),
    }
    lines = (row(bold(topic), about) for topic, about in topics.items())
    own = (section(x.title, _prose(w, x)) for x in w.wording.catalog.sections if x.title)
    return [section(w.phrase("Rules"), lines), *own, *_goals(w), *_rule_cards(w), *_decks(w)]


def _decks(w: Words) -> Page:
    decks = (deck for deck in w.wording.catalog.decks.values() if deck.holds == "cards")
    return [section(deck.title, map(_item, w.wording.deck_setup(deck))) for deck in decks]


def _reputation(w: Words) -> str:
    def numbers(values: Iterable[int]) -> str:
        return ", ".join(map(str, values)).replace("-", "−")

    scoring = {at: points for at, points in w.rules.reputation_points.items() if points}
    by_position = w.phrase(
        "At the end, a reputation of {positions} scores {points}.",
        positions=numbers(scoring),
        points=numbers(scoring.values()),
    )
    awards = numbers(w.rules.reputation_awards[len(w.seats)])
    by_rank = w.phrase(
        "From the best down, players also score {points}; ties split it.", points=awards
    )
    return f"{by_position * bool(scoring)} {by_rank * bool(awards)}".strip()


def _public_thing(w: Words, name: str) -> Entry | Goal:
    """The card, goal or good with that key, id or title. Raises `Refusal`."""
    entries = w.wording.catalog.entries
    try:
        things = (entries[name],) if name in entries else things_called(w.wording, name)
    except UsageError:
        raise Refusal(w.phrase("No card is called `{name}`.", name=name)) from None
    for thing in things:
        if isinstance(thing, Goal) or thing.kind not in ("paragraph", "effect"):
            return thing
    raise Refusal(w.phrase("That is in the book. Go and explore!"))


def key_of(w: Words, name: str) -> str:
    """The key of the card with that id or title, or else nothing."""
    try:
        thing = _public_thing(w, name)
    except Refusal:
        return ""
    return thing.key if isinstance(thing, Entry) else ""


def card(w: Words, name: str) -> Page:
    """What is printed on one card. Raises `Refusal`."""
    thing = _public_thing(w, name)
    about = described(w.wording, thing, w.catalog.notation)
    id = f"[{w.catalog.notation(thing.key)}]" if isinstance(thing, Entry) else ""
    kind = paragraph(joined([capitalised(about.kind), text(id, "quiet")]))
    lines = [kind, *map(_item, (*about.facts, *about.lines)), *_flavour(w, thing)]
    return [section(about.title, lines)]
