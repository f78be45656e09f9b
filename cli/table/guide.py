"""What a newcomer is told: the welcome, the rules in brief, and what can be typed."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding

from abdsl.diagnostics.model import UsageError
from abdsl.packs.catalog import Entry, Goal
from abdsl.wording import Line
from abdsl.wording.descriptions import portrait, things_called

from .screen import bulleted, columns, heading, joined, text
from .words import Words


def welcome(w: Words) -> Iterator[RenderableType]:
    """Who plays what, and the least that one must know."""
    packs = w.all_of(w.wording.pack_title(pack) for pack in w.catalog.sources.named)
    yield Group(
        heading(packs),
        text(
            w.phrase(
                "You lead a small village above a maze of caves. Each turn, send villagers to do "
                "one thing; they are then exhausted until a bed rests them at the end of the "
                "round. Points come from buildings, goods and a good name. If in doubt, explore, "
                "or ask for a `hint`."
            )
        ),
    )
    yield from pack_rules(w)


def pack_rules(w: Words) -> Iterator[RenderableType]:
    """The goals and rules that the packs add to the game."""
    catalog = w.wording.catalog
    if catalog.goals:
        goals = (bulleted(w.run_on(w.wording.goal(goal))) for goal in catalog.goals)
        yield Group(heading(w.phrase("Goals")), *goals)
    for card in catalog.cards.values():
        if card.kind == "rule" and not card.removed:
            flavour = [text(card.flavour, "italic")] if card.flavour else []
            yield Group(heading(card.title), *flavour, *map(_indented, w.wording.card(card).lines))


def _indented(line: Line) -> RenderableType:
    return Padding(bulleted(Words.line(line)), (0, 0, 0, 2 * min(line.depth, 8)), expand=False)


def rules(w: Words) -> Iterator[RenderableType]:
    """The game in a screenful, with this table's numbers."""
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
        w.phrase("Night"): w.phrase(
            "A bed moves one villager a step: injured, exhausted, ready. A potion heals and a "
            "cider readies, without a bed. Then comes income."
        ),
        w.phrase("Scoring"): w.phrase(
            "The track, {points} for each building, reputation, and the points on cards.",
            points=w.amount("point", r.building_points),
        ),
    }
    rows = ((text(topic, "bold"), about) for topic, about in topics.items())
    yield Group(heading(w.phrase("Rules")), columns(rows))
    yield from pack_rules(w)


def commands(w: Words) -> Iterator[RenderableType]:
    """All that can be typed."""
    rows = {
        "market, m": w.phrase("the cards on offer"),
        "village [p2], v": w.phrase("your village or a rival's, with the text of each card"),
        "show NAME": w.phrase("one card"),
        "score": w.phrase("the scores so far"),
        "log": w.phrase("this round again, with everyone's stories"),
        "rules, r": w.phrase("how to play"),
        "hint": w.phrase("what a bot would do; it has not read the book either"),
        "back, b": w.phrase("leave a move that you have begun"),
        "undo, u": w.phrase("take back your last move"),
        "quit, q": w.phrase("stop for now"),
    }
    yield Group(heading(w.phrase("Help")), columns((text(k, "bold"), v) for k, v in rows.items()))
    moves = [
        ("explore scout, scribe", "build CARD with builder", "advance 2 fish"),
        ("labor scout", "train CARD with scribe", "offer fish for 4"),
        ("use ACTION with scout", "harvest GOOD from CARD with scout", "buy from p2"),
        ("pass", "rest cider scout, bed scribe", "refresh houses"),
        ("choose 2, yes, no, done", "reroll scout, injure scout", "pick fish, ore"),
    ]
    yield Group(text(w.phrase("Answer a menu by number, or type a whole move:")), columns(moves))


def card(w: Words, name: str) -> RenderableType:
    """The card, goal or good with that id or title."""
    try:
        things = things_called(w.wording, name)
    except UsageError:
        return text(w.phrase("No card is called `{name}`.", name=name), "red")
    thing = next((each for each in things if _is_public(each)), None)
    if thing is None:
        return text(w.phrase("That is in the book. Go and explore!"))
    picture = portrait(w.wording, thing, w.catalog.notation)
    id = text(f"[{w.catalog.notation(thing.key)}]", "dim") if isinstance(thing, Entry) else ""
    return Group(
        heading(picture.title),
        joined([picture.kind[:1].upper() + picture.kind[1:], id]),
        *map(_indented, (*picture.facts, *picture.lines)),
        *([text(picture.flavour, "italic")] if picture.flavour else []),
    )


def _is_public(thing: Entry | Goal) -> bool:
    return isinstance(thing, Goal) or thing.kind not in ("paragraph", "effect")
