"""What a village usually has, and how often things usually happen to it. Rough on purpose."""

from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.syntax import nodes as n

ARRIVALS = ("built", "recruited")

# At the start of a game, and at its end.
_HELD = {
    "coin": (6, 8),
    "cider": (0.5, 0.8),
    "potion": (0.3, 0.6),
    "reputation": (0, 3),
    "point": (0, 2),
    "cave": (0, 5),
    "lantern": (3, 4),
    "reroll": (0.2, 0.2),
    "good": (0, 9),
    "kinds": (0, 6),
    "resource": (1, 3),
    "income": (4, 9),
    "beds": (3, 5.5),
    "empty caves": (0, 2),
    "score": (0, 50),
    "buildings": (1, 8),
    "houses": (1, 6),
    "plain houses": (0, 3.5),
    "star houses": (0, 0.7),
    "key houses": (0, 0.7),
    "outposts": (0, 2.5),
    "villagers": (3, 5.5),
}
_AREAS = {None: 1.0, "sent": 1.0, "ready": 0.5, "exhausted": 0.5, "injured": 0.12}

_TIMES_A_ROUND = {
    "explore": 0.9,
    "roll": 0.8,
    "succeed": 0.75,
    "fail": 0.12,
    "build": 1.0,
    "train": 0.35,
    "harvest": 0.7,
    "labor": 0.7,
    "buy": 0.15,
    "sell": 0.15,
    "use": 0.4,
    "setup": 0.0,
}
_GAINS_A_ROUND = {"coin": 2.2, "good": 1.3, "cave": 0.75, "cider": 0.5, "reputation": 0.45}
_SENT_A_ROUND = {"": 0.8, "explore": 0.55, "build": 0.6, "labor": 0.45}


def share(selector: n.Selector) -> float:
    """How many of the cards that a noun means also fit the rest of the selector."""
    narrowings = len(selector.tags) + len(selector.skills) + len(selector.tokens)
    return _AREAS[selector.area] * 0.3**narrowings


def _share_of_goods(item: n.Item, content: ContentSummary) -> float:
    """0 for an item that is no good."""
    key = item.name.key
    if key == "good":
        return len(content.catalog.goods(item.tag.id if item.tag else None)) / max(
            len(content.goods), 1
        )
    return 1 / max(len(content.goods), 1) if key in content.goods or key == "that" else 0


def count(
    node: n.Count | n.Measure | n.Selector | n.Tokens, progress: float, content: ContentSummary
) -> float:
    """The usual size of a count, when that share of the game has been played."""
    what, part = "resource", 1.0
    if isinstance(node, n.Measure):
        what = node.what
    elif isinstance(node, n.Selector):
        what, part = node.noun, share(node)
    elif isinstance(node, n.Count):
        what = node.item.name.key
        if goods := _share_of_goods(node.item, content):
            what, part = (
                "kinds" if node.kinds else "good",
                goods / (3 if node.place == "spare" else 1),
            )
    first, last = _HELD.get(what, _HELD["resource"])
    return part * (first + (last - first) * progress)


def purchases(selector: n.Selector | None) -> float:
    """How many cards that fit are bought in a round, or with `None`, how often rows are dealt."""
    if selector is None:
        return 0.15
    first, last = _HELD[selector.noun]
    return share(selector) * (last - first) / 7


def firings(node: n.Trigger, players: int) -> float:
    """How often a trigger's moment comes in a round, within its limit."""
    moment, subject = node.event.moment, node.event.subject
    if moment in ("sent", "before sent"):
        rate = _SENT_A_ROUND.get(subject.key if isinstance(subject, n.Name) else "", 0.3)
    elif isinstance(subject, n.Selector):
        rate = purchases(subject)
    elif isinstance(subject, n.Item):
        anything = moment == "harvest" and subject.name.key == "good"
        rate = _TIMES_A_ROUND[moment] if anything else _GAINS_A_ROUND.get(subject.name.key, 0.25)
        rate *= 0.35 if subject.tag else 1
    else:
        rate = _TIMES_A_ROUND.get(moment, 1.0)
    rate *= players - 1 if node.event.rival else 1
    limit = node.limit
    return min(rate, limit.times) if limit and limit.times and limit.per == "round" else rate


def uses(node: n.Action) -> float:
    """How often an action that is worth using is used in a round."""
    limit = node.limit
    if limit and limit.times is not None and limit.per == "round":
        return min(limit.times, 3)
    return 1 if node.sends else 2.5
