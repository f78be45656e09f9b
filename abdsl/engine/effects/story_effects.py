"""Compiling the lines of stories: prose, tests, dice, parties, and going on or ending."""

from collections.abc import Callable

from abdsl.engine.decisions.card_picks import pick_cards
from abdsl.engine.decisions.choices import Sending
from abdsl.engine.effects.dispatch import block, effect, optional
from abdsl.engine.effects.selections import has_a_die, on_target, own_set
from abdsl.engine.rules import actions, bans, exploring, whereabouts
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op, Spot
from abdsl.engine.state.position import Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_TURNS: dict[str, Callable[[int, int], int]] = {
    "raise": lambda face, amount: face + max(amount, 0),
    "lower": lambda face, amount: face - max(amount, 0),
    "set": lambda face, amount: amount,
}


@effect.register
def _prose(node: n.Prose, catalog: Catalog) -> Op:
    def run(s: State, c: Context) -> None:
        if s.log is not None:
            s.log.append(events.Told(c.seat, node.text, node.span))

    return run


@effect.register
def _test(node: n.Test, catalog: Catalog) -> Op:
    success = (block(node.success.body, catalog),) if node.success else ()
    tiers = sorted(node.tiers, key=lambda tier: -tier.lanterns)
    rewards = tuple((tier, block(tier.body, catalog, success)) for tier in tiers)
    failure = block(node.failure.body if node.failure else (), catalog)
    return exploring.Trial(node, rewards, failure).begin


@effect.register
def _settle(node: n.Settle, catalog: Catalog) -> Op:
    return lambda s, c: s.later(exploring.settle, node.success)


@effect.register
def _goto(node: n.Goto, catalog: Catalog) -> Op:
    return lambda s, c: s.later(exploring.go_to, c, node.paragraph.key)


@effect.register
def _explore(node: n.Explore, catalog: Catalog) -> Op:
    def run(s: State, c: Context) -> None:
        if not bans.stops(s, s.players[s.turn], "explore"):
            exploring.explore(s, c, node.deck.key, within_action=True)

    return run


@effect.register
def _cancel(node: n.Cancel, catalog: Catalog) -> Op:
    return lambda s, c: s.later(actions.cancel)


@effect.register
def _may_send(node: n.MaySend, catalog: Catalog) -> Op:
    workers = own_set(node.sends.selector, catalog)
    body = exploring.as_a_story(block(node.body, catalog))
    return lambda s, c: s.ask(Sending(c.seat, node, workers, body, c))


@effect.register
def _change_dice(node: n.ChangeDice, catalog: Catalog) -> Op:
    dice, amount = node.dice, optional(node.amount, catalog)
    showing, how_many = optional(dice.showing, catalog), optional(dice.amount, catalog)

    def change(s: State, c: Context, spots: list[Spot]) -> None:
        p, by, faces = s.players[s.turn], amount(s, c) if amount else 0, dict(s.dice)
        for piece, _, _, place, _ in sorted(spots, key=lambda spot: list(faces).index(spot.place)):
            if node.verb == "reroll":
                faces[place] = exploring.roll(s, p, place)
                continue
            face = max(DIE_FACES[0], min(_TURNS[node.verb](faces[place], by), DIE_FACES[-1]))
            if face != faces[place]:
                faces[place] = face
                s.note(events.DieChanged(p.seat, piece.card.key, face, piece.lanterns[face]))
        s.dice = tuple(faces.items())

    if dice.target is not None:
        return on_target(node, dice.target, catalog, change, has_a_die)

    def run(s: State, c: Context) -> None:
        down = [die for die in s.dice if showing is None or die[1] == showing(s, c)]
        if down and dice.which in ("highest", "lowest"):
            down = [(max if dice.which == "highest" else min)(down, key=lambda die: die[1])]
        spots = [whereabouts.at_place(s.players[s.turn], place) for place, _ in down]
        if dice.which == "some" and how_many is not None:
            present = [spot for spot in spots if spot.piece.role == "card"]
            pick_cards(s, c, node, present, how_many(s, c), change, c.agent)
        else:
            change(s, c, spots)

    return run
