"""Lines that are sound, and can never do anything."""

from collections.abc import Iterator
from typing import NamedTuple

from abdsl.analysis.bounds import bounds
from abdsl.analysis.sites import Meant, Scope, meant, sorts_of
from abdsl.analysis.source_text import written_at
from abdsl.analysis.supply import can_be_bought
from abdsl.analysis.traits import runs_now, traits_of
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_MOVED_FROM: dict[str, tuple[n.Area, ...]] = {
    "ready": ("exhausted", "sent"),
    "heal": ("injured",),
    "exhaust": ("ready", "sent"),
    "injure": ("ready", "exhausted", "sent"),
}
_VERB_FOR = {"injured": "heal", "exhausted": "ready", "ready": "exhaust", "sent": "ready"}
_AREA_AT: dict[tuple[n.Moment, str], n.Area] = {
    ("sent", "this"): "sent",
    ("injured", "this"): "injured",
    ("injure", "that"): "injured",
    ("train", "that"): "exhausted",
}
_OWNED = ("yours", "in a village")
_AFTER_THE_LAST_TURN = ("game end", "after scoring")
_WITH_NO_TURN = ("setup", "round start", "pass", "round end", *_AFTER_THE_LAST_TURN)


class _Why(NamedTuple):
    """Why a line does nothing, and what to do about it."""

    reason: str
    help: str
    replacement: str | None = None
    line: n.Node | None = None
    """A line in the block below, if that is the idle one."""


def check_idle_lines(survey: Survey) -> Iterator[Diagnostic]:
    """The first reason why each line can never do anything."""
    named = set(survey.catalog.sources.named)
    for line, scope in survey.sites:
        if isinstance(line, n.Prose) or named.isdisjoint(
            (scope.holder.pack, *scope.holder.changed_by)
        ):
            continue
        reasons = (why for reason in _REASONS for why in reason(survey, line, scope))
        if why := next(reasons, None):
            message = f"this line can never do anything: {why.reason}"
            span = (why.line or line).span
            yield Diagnostic(Code.IDLE_LINE, message, span, why.help, (), why.replacement)


def _wrong_area(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    match line:
        case n.Shift(target=n.Some(selector=selector) | n.Best(selector=selector)):
            yield from _does_not_move(survey, line, selector.area)
        case n.Action(sends=n.Sends() as sends) | n.MaySend(sends=sends):
            if sends.selector.area not in (None, "ready"):
                yield _Why("only ready villagers can be sent", f"leave out `{sends.selector.area}`")
            elif isinstance(line, n.MaySend) and scope.party_out:
                help = "move it to a moment when nobody is out, such as `at round start:`"
                yield _Why("`may send` is skipped while a party is out", help)
        case (
            n.PickCard(body=(n.Shift() as first, *_)) | n.ForEachCard(body=(n.Shift() as first, *_))
        ):
            it = n.Picked(line.span, line.name) if line.name else n.Pronoun(line.span, "that")
            if first.target == it and line.selector.area != "sent":
                yield from _does_not_move(survey, first, line.selector.area)
        case n.Trigger(event=event, body=(n.Shift(target=n.Pronoun(word=word)) as first, *_)):
            area = _AREA_AT.get((event.moment, word))
            if area == "sent" and first.verb == "exhaust":
                help = "whoever is sent ends up exhausted anyway; to leave a party early, write "
                reason = "only with the word `sent` does `exhaust` move a villager who is sent"
                yield _Why(reason, help + "`exhaust 1 sent villager`", line=first)
            else:
                yield from _does_not_move(survey, first, area)


def _does_not_move(survey: Survey, line: n.Shift, area: n.Area | None) -> Iterator[_Why]:
    if area and area not in _MOVED_FROM[line.verb]:
        instead = _VERB_FOR[area] + written_at(survey.catalog, line.span)[len(line.verb) :]
        reason = f"`{line.verb}` moves no villager who is {area}"
        yield _Why(reason, f"did you mean `{instead}`?", instead, line)


def _empty_selection(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    for selector in _acted_on(line):
        lacking = {x.name.id for x in selector.filters if isinstance(x, n.Without)}
        words = {x.word for x in selector.filters if isinstance(x, n.Adjective)}
        is_in_a_row = selector.where != "owned" or isinstance(line, n.Recruit | n.Discount)
        if both := lacking.intersection(x.id for x in (*selector.skills, *selector.tokens)):
            yield _Why(
                f"no card is both with and without `{min(both)}`", "leave out one of the two"
            )
        elif {"trained", "starting"} <= words:
            yield _Why("no card is both trained and starting", "leave out one of the two")
        elif is_in_a_row and (word := selector.area or ("starting" in words and "starting")):
            yield _Why(f"there are no {word} {selector.noun} to buy", f"leave out `{word}`")
        elif selector.area == "sent" and scope.party_out is False:
            help = "villagers are sent only during a main action; afterwards they are `exhausted`"
            yield _Why("nobody is sent at this moment", help)


def _acted_on(line: n.Node) -> Iterator[n.Selector]:
    """The selections without which a line has nothing to work on."""
    for part in n.children(line) if not isinstance(line, n.Yield | n.Let | n.Do) else ():
        if isinstance(part, n.Some | n.Best):
            yield part.selector
    if isinstance(selector := vars(line).get("selector"), n.Selector):
        yield selector


def _nothing_at_all(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    catalog = survey.catalog
    if isinstance(line, n.PickNumber):
        if bounds(catalog, line.low).least > bounds(catalog, line.high).most:
            yield _Why("there is no number in this range", "write the lower number first")
    elif isinstance(line, n.Later):
        if bounds(catalog, line.rounds).least >= max(catalog.rules.rounds, 2):
            help = "to settle it when the game ends, use `at game end:`"
            yield _Why(f"the game has only {catalog.rules.rounds} rounds", help)
    elif isinstance(line, n.Primitive):
        most = max(
            (bounds(catalog, each).most if each else 1 for each in _amounts(line)), default=1
        )
        if most <= 0:
            help = "to take something away, write it as in `lose 1 coin`"
            help = help if most else "raise the amount, or write `nothing`"
            yield _Why("its amount is never more than 0", help)
    if (
        isinstance(line, n.MoveTokens)
        and line.verb == "put"
        and not (line.own or line.tokens.amount)
    ):
        help = "for those of the player, write it as in `put all of your coins on this`"
        yield _Why("the bank has no end, so not all of it can be put anywhere", help)
    if isinstance(line, n.ChangeDice) and line.dice.showing:
        least, most = bounds(catalog, line.dice.showing)
        if not any(least <= face <= most for face in DIE_FACES):
            yield _Why("no die shows that", "a die shows 1 to 6")


def _amounts(line: n.Node) -> Iterator[n.Expr | None]:
    """How much a line moves of each thing; `None` is all, or a card."""
    parts = list(n.children(line))
    shares = [part for part in parts if isinstance(part, n.Quantity | n.Either)]
    for part in parts if isinstance(line, n.Gain) else shares or parts:
        if isinstance(part, n.Quantity | n.Some):
            yield part.amount
        elif isinstance(part, n.Either | n.NamedCard):
            yield None
    is_turned_to = isinstance(line, n.ChangeDice) and line.verb == "set"
    if "amount" in vars(line) and not (is_turned_to or isinstance(line, n.Let)):
        yield vars(line)["amount"]


def _to_oneself(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    if not isinstance(line, n.Transfer | n.GiveCard) or line.player.who != scope.you:
        return
    if isinstance(line, n.GiveCard) and _where(survey.catalog, line.target, scope) != "yours":
        return
    if scope.you == "that rival":
        help = "in this block “you” are that rival; whoever has this card is `the owner`"
        yield _Why("it moves things from that rival to that same rival", help)
    elif not any(isinstance(x, n.GiveCard) and x is not line for x in _lines_of(scope)):
        help = "“you” are the owner here; name somebody else, such as `the next player`"
        yield _Why("it moves things from the owner to the owner", help)


def _lines_of(scope: Scope) -> Iterator[n.Node]:
    return n.lines_in(scope.holder.abilities if isinstance(scope.holder, Card) else ())


def _where(catalog: Catalog, target: n.Target, scope: Scope) -> str:
    """`yours`, `in a village` or `on offer`, if that is sure."""
    cards = meant(catalog, target, scope)
    if not isinstance(cards, n.Selector) or cards.where == "reserved":
        return "yours" if isinstance(target, n.NamedCard) else ""
    if cards.where == "on offer":
        return "on offer" if isinstance(target, n.Some | n.Best) else ""
    is_own = cards.whose is None or cards.whose.who == scope.you
    return "yours" if is_own and isinstance(target, n.Some | n.Best) else "in a village"


def _is_owned(catalog: Catalog, target: n.Target, scope: Scope) -> bool:
    """After `reserve`, an id means a card on offer, and so does a selection of nobody's."""
    if isinstance(target, n.Some | n.Best):
        return target.selector.whose is not None
    return not isinstance(target, n.NamedCard) and _where(catalog, target, scope) in _OWNED


def _is_yours(catalog: Catalog, target: n.Target, scope: Scope) -> bool:
    """After `take`, an id means a copy that lies anywhere."""
    return not isinstance(target, n.NamedCard) and _where(catalog, target, scope) == "yours"


def _wrong_place(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    catalog = survey.catalog
    if isinstance(line, n.Reserve) and _is_owned(catalog, line.target, scope):
        help = "name a card in a row, as in `reserve 1 house on offer`"
        yield _Why("only a card on offer can be reserved", help)
    elif isinstance(line, n.TakeCard) and _is_yours(catalog, line.target, scope):
        help = "say whose it is, as in `take 1 villager of any rival` or `take 1 house on offer`"
        yield _Why("that card is yours already", help)
    elif isinstance(line, n.Shift) and _where(catalog, line.target, scope) == "on offer":
        yield _Why("a villager on offer is in nobody's village", "leave out `on offer`")
    elif isinstance(line, n.Primitive) and isinstance(vars(line).get("target"), n.Pronoun):
        is_rule = sorts_of(meant(catalog, vars(line)["target"], scope)) == {"rule"}
        if is_rule and n.Moves.CARDS in traits_of(line).moves:
            help = "to end a rule for a player, write `this loses its abilities`"
            yield _Why("a rule is not a card that can come or go", help)
    if isinstance(line, n.Flip) and not _has_two_sides(catalog, meant(catalog, line.target, scope)):
        help = "give the card an `other side` line that names a special card"
        yield _Why("there is no other side to turn to", help)


def _has_two_sides(catalog: Catalog, cards: Meant) -> bool:
    backs = (catalog.cards.get(key) for key in catalog.fronts)
    if isinstance(cards, Card):
        return bool(cards.other_side or cards.key in catalog.fronts)
    return any(back is None or back.sort in sorts_of(cards) for back in backs)


def _too_late(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    if isinstance(line, n.ExtraTurn) and scope.moment in _WITH_NO_TURN:
        help = "for one last turn, write it under `when all have passed:`"
        yield _Why("no turn of yours can follow this moment", help)
    if scope.moment not in _AFTER_THE_LAST_TURN:
        return
    if isinstance(line, n.Later | n.EndGame | n.GoFirst):
        yield _Why("the last round is over", "move it to an earlier moment")
    elif scope.moment == "after scoring" and not _outlasts_the_game(survey.catalog, line):
        help = "to count in this game, put it under `at game end:`; only what is `lasting` or kept"
        yield _Why("the game has been scored", help + " goes on to the next")


def _outlasts_the_game(catalog: Catalog, line: n.Node) -> bool:
    if isinstance(line, n.Gain | n.Lose):
        keys = [x.item.name.key if isinstance(x, n.Quantity) else "" for x in line.items]
        return any(not key or (key in catalog.items and key not in catalog.goods()) for key in keys)
    is_for_later = isinstance(line, n.Lasting | n.NextTime) and not runs_now(line.blocks[0])
    return not (is_for_later or isinstance(line, n.WinGame | n.LoseGame | n.Advance))


def _never_woken(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    card, uses = scope.holder, survey.deck_uses
    if not isinstance(line, n.Trigger):
        return
    moment = line.event.moment
    if scope.granted_by and moment in ("built", "recruited", "setup"):
        yield _Why("that moment is over before it is gained", "write its lines above the block")
    if scope.granted_by or not isinstance(card, Card):
        return
    if moment == "setup" and can_be_bought(card) and not survey.in_play(n.Keep):
        arrival = "when recruited:" if card.is_villager else "when built:"
        yield _Why("nobody has this card at setup", f"write `{arrival}`")
    deck = survey.catalog.decks.get(card.deck)
    if deck is None or card.kind != "card" or deck.key not in uses.held | uses.revealed:
        return  # a deck that is never used has been reported
    if (moment == "revealed" or line.for_everyone) and deck.key not in uses.revealed:
        help = f"write `reveal from {deck.id}` in a rule; for a card in hand, `when drawn:`"
        yield _Why(f"nothing reveals from `{deck.id}`", help)
    elif moment == "drawn" and deck.key not in uses.held:
        yield _Why(f"cards of `{deck.id}` are revealed, never drawn", "write `when revealed:`")


def _too_brief(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    if isinstance(line, n.Lasting | n.Grant) and line.duration.lasts == "turn" and not scope.moment:
        for each in line.body:
            moment = each.event.moment if isinstance(each, n.Trigger) else "pass"
            if isinstance(each, n.Yield) or (moment != "pass" and moment in _WITH_NO_TURN):
                help = "let it last longer, with `this round:` or `from now on:`"
                yield _Why("the turn is over before it would count", help, line=each)


def _empty_pile(survey: Survey, line: n.Node, scope: Scope) -> Iterator[_Why]:
    if isinstance(line, n.MoveTokens | n.Clear) and vars(line).get("verb") != "put":
        name = line.tokens.item.name
        put = {x.tokens.item.name.key for x in survey.in_play(n.MoveTokens) if x.verb == "put"}
        item = survey.catalog.items.get(name.key)
        if (
            item
            and item.kind != "good"
            and name.key not in put
            and not survey.may_be_used(name.key)
        ):
            help = f"to take from the player's supply, write `lose 1 {item.id}`"
            yield _Why(f"nothing ever puts `{name.text}` on a card", help)
    if isinstance(line, n.Draw | n.Reveal | n.LookAt):
        deck = survey.catalog.decks.get(line.deck.key)
        if deck and deck.holds == "cards" and deck.row is None:
            reason = f"with `row all`, every card of `{deck.id}` lies in its row"
            yield _Why(reason, f"write `claim 1 from {deck.id} for free`")


_REASONS = (
    _wrong_area,
    _empty_selection,
    _nothing_at_all,
    _to_oneself,
    _wrong_place,
    _too_late,
    _never_woken,
    _too_brief,
    _empty_pile,
)
