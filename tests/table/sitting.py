"""Ways to sit at a session, as a browser does."""

import random
from functools import cache

from table.seats import HAMLET

import abdsl
from abdsl.table.session import Session
from abdsl.table.starting import new_game
from abdsl.table.text import plain
from support import report_at

INTRIGUE = HAMLET.with_name("intrigue.abd")


@cache
def hamlet():
    return abdsl.load(HAMLET)


@cache
def intrigue():
    return report_at(INTRIGUE).sound_catalog()


def sit(catalog=None, seats=("human", "human"), seed=1, *, moves=(), clock=None, **options):
    session = Session(new_game(catalog or hamlet(), seats, seed, **options), clock=clock)
    for move in moves:
        session.play(move)
    return session


def option(session, label, among="options"):
    return next(o for o in session.menu(session.seat)[among] if plain(o["label"]) == label)


def touched(session, ref):
    """What a touch of that thing could mean."""
    menu = session.menu(session.seat)
    return [each for each in menu["options"] + menu["shortcuts"] if ref in each["about"]]


def sent_to(session, seat):
    """All that a front end may be given for a seat."""
    menu = session.menu(seat)
    return {
        "snapshot": session.snapshot(seat),
        "menu": menu,
        "log": session.log(seat, all_stories=True),
        "scores": session.scores(seat),
        "hint": menu and session.hint(),
    }


def tapping(session, seed):
    """Play to the end by taking any option at all. Gives each menu before it is answered."""
    chance = random.Random(seed)
    while (seat := session.seat) is not None:
        if session.waits_for_bot:
            session.move_bot()
            continue
        yield (menu := session.menu(seat))
        every = [*menu["options"], *filter(None, [menu["finish"]])]
        every += menu["shortcuts"] if chance.random() < 0.3 else ()
        session.take(chance.choice([each for each in every if not each["refusal"]])["id"])


def refs_in(value):
    if isinstance(value, dict):
        yield from [value["ref"]] if "ref" in value else ()
        value = [inner for key, inner in value.items() if key not in ("dice", "other_side")]
    for each in value if isinstance(value, list) else ():
        yield from refs_in(each)
