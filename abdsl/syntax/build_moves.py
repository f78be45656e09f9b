"""Nodes for moves and for the lines of a scenario."""

from typing import Any

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Span, fault
from abdsl.syntax import nodes as n
from abdsl.syntax.build_lines import die_face

Mentions = tuple[n.Mention, ...]


def build_mention(span: Span, name: n.Name, nth: int | None = None) -> n.Mention:
    if nth == 0:
        raise fault(Code.BAD_VALUE, "copies are counted from 1", span)
    return n.Mention(span, name, nth)


def build_group_move(span: Span, verb: str, villagers: Mentions) -> n.Move:
    return n.Move(span, verb, villagers=villagers)


def build_market_move(span: Span, verb: str, card: n.Mention, worker: n.Mention) -> n.Move:
    return n.Move(span, verb, card, (worker,))


def build_picking(span: Span, good: n.Mention, card: n.Mention, worker: n.Mention) -> n.MovePart:
    return n.MovePart(span, good, card, worker)


def build_harvest_move(span: Span, *parts: n.MovePart) -> n.Move:
    return n.Move(span, "harvest", parts=parts)


def build_use_move(span: Span, action: n.Mention, workers: Mentions | None) -> n.Move:
    return n.Move(span, "use", action, workers or ())


def build_buy_move(span: Span, seat: int) -> n.Move:
    return n.Move(span, "buy", number=seat)


def build_offer_move(span: Span, item: n.Mention, price: int | None) -> n.Move:
    return n.Move(span, "offer", item, number=price)


def build_refresh_move(span: Span, row: str) -> n.Move:
    return n.Move(span, "refresh", text=row + "s")


def build_advance_move(span: Span, amount: int | None, good: n.Mention) -> n.Move:
    return n.Move(span, "advance", good, number=amount)


def build_choose_label(span: Span, label: str) -> n.Move:
    return n.Move(span, "choose", text=label)


def build_choose_number(span: Span, number: int) -> n.Move:
    return n.Move(span, "choose", number=number)


def build_pick(span: Span, subject: n.Mention, source: n.Mention | None = None) -> n.MovePart:
    return n.MovePart(span, subject, source)


def build_pick_move(span: Span, *parts: n.MovePart) -> n.Move:
    return n.Move(span, "pick", parts=parts)


def build_pick_number_move(span: Span, number: int) -> n.Move:
    return n.Move(span, "pick", number=number)


def build_reroll_move(span: Span, villager: n.Mention) -> n.Move:
    return n.Move(span, "reroll", villagers=(villager,))


def build_care(span: Span, means: Any, villager: n.Mention) -> n.MovePart:
    return n.MovePart(span, villager, means="bed" if means == "beds" else means)


def build_rest_move(span: Span, *parts: n.MovePart) -> n.Move:
    return n.Move(span, "rest", parts=parts)


def build_setting(span: Span, what: Any, value: int) -> n.Setting:
    return n.Setting(span, "players" if what == "player" else what, value)


def build_stack(span: Span, pile: Any, *cards: n.Name) -> n.Stack:
    return n.Stack(span, pile + "s", cards)


def build_stack_deck(span: Span, deck: n.Name, *cards: n.Name) -> n.Stack:
    return n.Stack(span, "deck", cards, deck)


def build_dice(span: Span, *rolls: int) -> n.Dice:
    return n.Dice(span, tuple(die_face(span, roll) for roll in rolls))


def build_play(span: Span, seat: int, move: n.Move) -> n.Play:
    return n.Play(span, seat, move, refused=False)


def build_refuse(span: Span, seat: int, move: n.Move) -> n.Play:
    return n.Play(span, seat, move, refused=True)
