"""What a village usually has, and how often things usually happen to it. Rough on purpose."""

from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.syntax import nodes as n

ARRIVALS = ("built", "recruited", "drawn", "revealed")
"""The moments at which a card comes into play."""
AT_THE_END = ("game end", "after scoring", "as soon as")
"""The moments that come once, and are judged by how the village will end up."""
SURE = ("round start", "round end", "all passed", "pass")
"""The moments that come in every round, whatever one does."""
USUAL_ROUNDS = 7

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
    "cards": (0.5, 2),
    "chapter": (1, 1),
    "turn order": (1.5, 1.5),
    "margin": (0.6, 0.6),
    "that many": (2, 2),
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
    "turn start": 3.5,
    "before injure": 0.5,
    "setup": 0.0,
    "after explore": 0.9,
    "after act": 3.0,
    "advance": 1.0,
    "draw": 0.4,
    "discard": 0.2,
    "discarded": 0.05,
    "injure": 0.5,
    "injured": 0.12,
    "before injured": 0.12,
    "before harm": 0.4,
}
_GAINS_A_ROUND = {"coin": 2.2, "good": 1.3, "cave": 0.75, "cider": 0.5, "reputation": 0.45}
_SENT_A_ROUND = {"": 0.8, "explore": 0.55, "build": 0.6, "labor": 0.45}


def share(selector: n.Selector) -> float:
    """How many of the cards that a noun means also fit the rest of the selector."""
    narrowings = len(selector.tags) + len(selector.skills) + len(selector.tokens)
    return _AREAS[selector.area] * 0.3**narrowings * 0.6 ** len(selector.filters)


def _share_of_goods(item: n.Item, content: ContentSummary) -> float:
    """0 for an item that is no good."""
    key = item.name.key
    if key == "good":
        return len(content.catalog.goods(item.tag.id if item.tag else None)) / max(
            len(content.goods), 1
        )
    return 1 / max(len(content.goods), 1) if key in content.goods or key == "that" else 0


def course(node: n.Expr, content: ContentSummary) -> tuple[float, float]:
    """The usual size of a count at the start of a game, and at its end."""
    what, part = "resource", 1.0
    if isinstance(node, n.Measure):
        what = node.what
    elif isinstance(node, n.Selector):
        if node.where != "owned":
            return (4 * share(node),) * 2 if node.where == "on offer" else (0.3, 0.3)
        what, part = node.noun, share(node)
    elif isinstance(node, n.Times):
        rate = rate_of(node.event, 2)
        return (rate / 2, rate / 2) if node.this_round else (0, rate * USUAL_ROUNDS)
    elif isinstance(node, n.Count):
        what = node.item.name.key
        if goods := _share_of_goods(node.item, content):
            what = "kinds" if node.kinds else "good"
            part = goods / (3 if node.place == "spare" else 1) / (3 if node.at_least else 1)
    first, last = _HELD.get(what, _HELD["resource"])
    return part * first, part * last


def growth(node: n.Expr, content: ContentSummary) -> float:
    """How much a count usually rises in a round. A pack's resources rise only by its own lines."""
    if isinstance(node, n.Has):
        return growth(node.count, content)
    is_resource = isinstance(node, n.Count) and node.item.name.key in content.resources
    if is_resource or not isinstance(node, n.Count | n.Measure | n.Selector | n.Times):
        return 0.0
    first, last = course(node, content)
    return (last - first) / USUAL_ROUNDS


def purchases(selector: n.Selector | None) -> float:
    """How many cards that fit are bought in a round, or with `None`, how often rows are dealt."""
    if selector is None:
        return 0.15
    first, last = _HELD[selector.noun]
    return share(selector) * (last - first) / USUAL_ROUNDS


def rate_of(event: n.Event, players: int) -> float:
    """How often a moment comes in a round."""
    moment, subject = event.moment, event.subject
    if moment in ("sent", "before sent"):
        rate = _SENT_A_ROUND.get(subject.key if isinstance(subject, n.Name) else "", 0.3)
    elif isinstance(subject, n.Selector):
        bought = moment in ("build", "train")
        rate = purchases(subject) if bought else _TIMES_A_ROUND.get(moment, 1.0) * share(subject)
    elif isinstance(subject, n.Item):
        anything = moment in _TIMES_A_ROUND and subject.name.key == "good"
        rate = _TIMES_A_ROUND[moment] if anything else _GAINS_A_ROUND.get(subject.name.key, 0.25)
        rate *= (0.35 if subject.tag else 1) * (0.15 if moment.endswith("lose") else 1)
    else:
        rate = _TIMES_A_ROUND.get(moment, 1.0)
    return rate * (players - 1 if event.rival else 1)


def runs_a_round(node: n.Trigger | n.Action, players: int) -> float:
    """How often an ability that is worth running runs in a round, within its limit."""
    limit = node.limit.times if node.limit and node.limit.per == "round" else None
    if isinstance(node, n.Trigger):
        rate = rate_of(node.event, players)
        return rate if limit is None else min(rate, limit)
    if node.sends:
        return 1
    if limit is not None:
        return min(limit, 6)
    prices = {part.name.key for part in n.walk(*node.costs) if isinstance(part, n.Item)}
    if not prices.isdisjoint(("cider", "potion", "good", "reputation")):
        return 1  # little of that comes in
    return 2.5 if node.limit is None or node.limit.times == 1 else 5
