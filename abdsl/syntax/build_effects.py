"""Nodes for effects, where they are more than their parts."""

from dataclasses import replace
from typing import Any

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Span, fault
from abdsl.syntax import nodes as n
from abdsl.syntax.build_lines import Clause, Shares, build_after_event, condition_of
from abdsl.syntax.build_terms import Deed, event_of

_LASTS: dict[str, Any] = {
    "this turn": "turn",
    "this round": "round",
    "until your next turn": "until next turn",
    "from now on": "for good",
}

# Primitives


def build_forget(span: Span, flag: n.Name) -> n.Remember:
    return n.Remember(span, flag, forget=True)


def build_give(span: Span, shares: Shares, player: n.Player) -> n.Transfer | n.GiveCard:
    if len(shares) == 1 and isinstance(shares[0], n.NamedCard):
        return n.GiveCard(span, shares[0], player)
    return n.Transfer(span, "give", shares, player)


def build_take(span: Span, shares: Shares, player: n.Player) -> n.Transfer:
    return n.Transfer(span, "take", shares, player)


def build_take_card_from(span: Span, target: n.Target, player: n.Player) -> n.TakeCard:
    if not isinstance(target, n.Some | n.Best):
        help = "a card that has been picked is taken from whoever has it, so leave out the rest"
        raise fault(Code.SYNTAX, "this card needs no `from`", player.span, help)
    return n.TakeCard(span, replace(target, selector=replace(target.selector, whose=player)))


def build_take_tokens(span: Span, shares: Shares, target: n.Target) -> n.MoveTokens:
    if len(shares) > 1 or not isinstance(shares[0], n.Quantity):
        help = "write a line for each, such as `take 1 ghost from this`"
        raise fault(Code.SYNTAX, "tokens are taken from cards one resource at a time", span, help)
    return n.MoveTokens(span, "take", shares[0], target)


def build_put_tokens(span: Span, tokens: n.Quantity, target: n.Target) -> n.MoveTokens:
    return n.MoveTokens(span, "put", tokens, target)


def build_put_own_tokens(span: Span, tokens: n.Quantity, target: n.Target) -> n.MoveTokens:
    return n.MoveTokens(span, "put", tokens, target, own=True)


def build_recruit(
    span: Span, verb: Any, which: str, selector: n.Selector, bargain: str | n.Expr | None
) -> n.Recruit:
    ceiling = next((each for each in selector.filters if isinstance(each, n.Costing)), None)
    filters = tuple(each for each in selector.filters if each is not ceiling)
    where = "owned" if selector.where == "on offer" else selector.where
    return n.Recruit(
        span,
        verb,
        replace(selector, filters=filters, where=where),
        cheapest=which == "the cheapest",
        at_most=ceiling.at_most if ceiling else None,
        free=isinstance(bargain, str),
        less=None if isinstance(bargain, str) else bargain,
        dearest=which == "the dearest",
    )


def build_refresh(span: Span, row: str) -> n.Refresh:
    return n.Refresh(span, "houses" if row == "house" else "outposts")


def build_duration(span: Span, words: str) -> n.Duration:
    return n.Duration(span, _LASTS[words])


def build_until(span: Span, condition: n.Expr) -> n.Duration:
    return n.Duration(span, "until", condition)


def build_until_turn_of(span: Span, player: n.Player) -> n.Duration:
    return n.Duration(span, "until next turn", player=player)


def build_strip(span: Span, target: n.Target, what: Any, duration: n.Duration | None) -> n.Strip:
    return n.Strip(span, target, what, duration or n.Duration(span, "for good"))


def build_some_dice(span: Span, amount: n.Expr | None, showing: n.Expr | None) -> n.WhichDice:
    return n.WhichDice(span, "some" if amount else "all", amount, showing)


def build_extreme_die(span: Span, which: Any) -> n.WhichDice:
    return n.WhichDice(span, which)


def build_dice_of(span: Span, target: n.Target) -> n.WhichDice:
    return n.WhichDice(span, "of", target=target)


def build_succeed(span: Span) -> n.Settle:
    return n.Settle(span, True)


def build_fail(span: Span) -> n.Settle:
    return n.Settle(span, False)


# Controls


def build_if_line(span: Span, condition: n.Expr) -> n.If:
    return n.If(span, (n.Branch(span, condition, ()),))


def build_else_line(span: Span, guard: Clause | None) -> n.Branch:
    return n.Branch(span, condition_of(guard), ())


def build_may(span: Span, costs: Shares | None, limit: Clause | None) -> n.May:
    is_limited = limit is not None and limit.value.times is not None
    return n.May(span, costs or (), (), limit.value if limit and is_limited else None)


def build_may_send(span: Span, sends: Clause) -> n.MaySend:
    return n.MaySend(span, sends.value, ())


def build_roll(span: Span) -> n.Roll:
    return n.Roll(span, ())


def build_outcome(span: Span, word: str) -> n.Test:
    outcome = n.Outcome(span, ())
    return n.Test(span, (), *((outcome, None) if word == "success" else (None, outcome)))


def build_for_each(span: Span, who: Any, secret: str | None) -> n.ForEach:
    return n.ForEach(span, who, (), bool(secret))


def build_for_player(span: Span, player: Any) -> n.ForEach:
    return n.ForEach(span, player.who, ())


def build_pick_seat(
    span: Span, who: str, leading: tuple[str, n.Expr] | None
) -> n.PickRival | n.PickPlayer:
    by = dict([leading] if leading else [])
    pick = n.PickRival if who == "rival" else n.PickPlayer
    return pick(span, by.get("most"), (), by.get("fewest"))


def build_pick_any_good(span: Span, among: n.Item) -> n.PickGood:
    return n.PickGood(span, among, (), owned=False)


def build_pick_best(span: Span, best: n.Best, name: n.Name | None) -> n.PickCard:
    return n.PickCard(span, False, best.selector, name, (), best)


def build_grant(span: Span, target: n.Target, duration: n.Duration | None) -> n.Grant:
    return n.Grant(span, target, duration or n.Duration(span, "for good"), ())


def build_next_round(span: Span) -> n.Later:
    return n.Later(span, n.Number(span, 1), ())


def build_next_time_after(span: Span, doer: str, verb: str) -> n.NextTime:
    return n.NextTime(span, build_after_event(span, doer, verb), ())


def build_next_time(span: Span, doer: str, deed: Deed) -> n.NextTime:
    return n.NextTime(span, event_of(span, doer, deed), ())
