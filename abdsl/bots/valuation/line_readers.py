"""What each kind of line is worth, together with `then`, the worth of what follows it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from abdsl.syntax import nodes as n

if TYPE_CHECKING:
    from abdsl.bots.valuation.effect_values import EffectReader

RIVALRY = 0.7
"""What a rival's gain takes from one's own standing, shared among the rivals."""
_DETOUR = 0.98
"""A `goto` is worth a little less than what it leads to, so that no loop is ever the best way."""
DECISIVE = 100.0
"""The worth of winning the game on the spot."""
_TAKEN = 0.8
"""How much of what is to be taken from a rival is usually there."""
TEMPO = 0.3

Reader = Callable[["EffectReader", Any, float], float]


def lying(item: str) -> str:
    """The key under which an item is priced while it lies on a card."""
    return f"on a card: {item}"


def _gain(reader: EffectReader, node: n.Gain, then: float) -> float:
    return then + sum(map(reader.receipt, node.items))


def _lose(reader: EffectReader, node: n.Lose, then: float) -> float:
    return then - reader.cost(node.items, in_full=False)


def _transfer(reader: EffectReader, node: n.Transfer, then: float) -> float:
    both = 1 + RIVALRY / max(reader.players - 1, 1)
    if node.verb == "give":
        return then - both * reader.cost(node.items, in_full=False)
    return then + both * _TAKEN * sum(map(reader.receipt, node.items))


def _tokens(reader: EffectReader, node: n.MoveTokens, then: float) -> float:
    key, amount = node.tokens.item.name.key, node.tokens.amount
    if node.verb == "put":
        return then + reader.gain(lying(key), max(reader.amount(amount), 0) if amount else 0)
    there = reader.amount(reader.content.tokens_on(node))
    taken = max(min(there, reader.amount(amount)), 0) if amount else there
    return then + reader.gain(key, taken) - taken * reader.loss(lying(key))


def _shift(reader: EffectReader, node: n.Shift, then: float) -> float:
    each = {
        "injure": -reader.injury,
        "heal": reader.price("potion"),
        "exhaust": -reader.worker,
        "ready": reader.worker * 0.65,
    }
    return then + each[node.verb] * reader.movable(node)


def _if(reader: EffectReader, node: n.If, then: float) -> float:
    total, unmet = 0.0, 1.0
    for branch in node.branches:
        if chance := unmet * reader.chance(branch.condition):
            total += chance * reader.worth(branch.body, then)
            unmet -= chance
    return total + unmet * then


def _question(reader: EffectReader, node: n.Question, then: float) -> float:
    chances = ((reader.chance(c.condition) * reader.affordable(c.costs), c) for c in node.choices)
    options = [(reader.offer(choice, then), chance) for chance, choice in chances if chance]
    total, unmet = 0.0, 1.0
    for worth, chance in sorted(options, reverse=True):
        total += unmet * chance * worth
        unmet *= 1 - chance
    return total + unmet * then


def _may(reader: EffectReader, node: n.May, then: float) -> float:
    return then + reader.affordable(node.costs) * max(reader.offer(node, then) - then, 0)


def _roll(reader: EffectReader, node: n.Roll, then: float) -> float:
    return sum([(c.high - c.low + 1) * reader.worth(c.body, then) for c in node.cases]) / 6


def _for_each(reader: EffectReader, node: n.ForEach, then: float) -> float:
    if node.who == "owner":
        return reader.worth(node.body, then)
    rivals = reader.players - 1
    share = RIVALRY / max(rivals, 1) if node.player else RIVALRY * bool(rivals)
    whose, reader.party_sign = reader.party_sign, 1.0
    worth = reader.worth(node.body)
    reader.party_sign = whose
    return then + ((node.who == "player") - share) * worth


def _pick_rival(reader: EffectReader, node: n.PickRival, then: float) -> float:
    return reader.worth(node.body, then) if reader.players > 1 else then


def _pick_good(reader: EffectReader, node: n.PickGood, then: float) -> float:
    return reader.worth(node.body, then)


def _remember(reader: EffectReader, node: n.Remember, then: float) -> float:
    worth, held = reader.flag(node.flag.key), reader.remembered(node.flag.key)
    return then - worth * held if node.forget else then + worth * (1 - held)


def _do(reader: EffectReader, node: n.Do, then: float) -> float:
    outer = reader.arguments
    reader.arguments = tuple([reader.amount(each) for each in node.arguments])
    worth = reader.worth(reader.content.catalog.effects[node.effect.key].body, then)
    reader.arguments = outer
    return worth


def _goto(reader: EffectReader, node: n.Goto, then: float) -> float:
    worth = reader.story(node.paragraph.key)
    return min(worth, worth * _DETOUR)


def _no_matter(reader: EffectReader, node: n.Node, then: float) -> float:
    return then


def _dice(reader: EffectReader, node: n.ChangeDice, then: float) -> float:
    amount = reader.amount(node.amount) if node.amount else 0
    before = {"highest": 4.5, "lowest": 2.5}.get(node.dice.which, 3.5)
    if node.dice.showing:
        before = reader.amount(node.dice.showing)
    elif node.dice.which == "some":
        before = 2.5 if reader.party_sign > 0 else 4.5
    after = {"reroll": 3.5, "set": amount, "raise": before + amount, "lower": before - amount}
    dice = (reader.party.size if node.dice.which == "all" else 1) / (6 if node.dice.showing else 1)
    return then + dice * (min(max(after[node.verb], 1), 6) - before) * reader.price("lantern") / 3


def _prevent(reader: EffectReader, node: n.Prevent, then: float) -> float:
    return then + reader.at_stake * (min(reader.amount(node.amount), 2) if node.amount else 2)


READERS: Mapping[type, Reader] = {
    n.Prose: _no_matter,
    n.Nothing: _no_matter,
    n.Advance: _no_matter,
    n.Refresh: _no_matter,
    n.Gain: _gain,
    n.Lose: _lose,
    n.Transfer: _transfer,
    n.MoveTokens: _tokens,
    n.Shift: _shift,
    n.If: _if,
    n.Question: _question,
    n.May: _may,
    n.Roll: _roll,
    n.ForEach: _for_each,
    n.PickRival: _pick_rival,
    n.PickGood: _pick_good,
    n.Remember: _remember,
    n.Do: _do,
    n.Goto: _goto,
    n.EndGame: lambda a, node, then: then + a.ending(),
    n.Test: lambda a, node, then: a.stakes(node, then).expected(a.party),
    n.Settle: lambda a, node, then: a.price("cave") if node.success else 0.0,
    n.Explore: lambda a, node, then: then + a.explore(node.deck.key),
    n.Recruit: lambda a, node, then: then + a.recruit(node),
    n.Harvest: lambda a, node, then: then + a.harvest(node),
    n.Cancel: lambda a, node, then: -a.worker,
    n.ChangeDice: _dice,
    n.Prevent: _prevent,
    n.ExtraTurn: lambda a, node, then: then + TEMPO,
    n.WinGame: lambda a, node, then: DECISIVE,
    n.LoseGame: lambda a, node, then: -DECISIVE,
}
"""For each kind of effect that can be read, its worth together with what follows."""
