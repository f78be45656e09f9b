"""Reading a move in the notation as the steps that it is made of.

A move is legal exactly if each of its steps is listed when its time comes, so the menus are the
only statement of the rules. Prices and amounts are the exception, as they cannot all be listed.
"""

from collections.abc import Iterable, Iterator, Sequence

from abdsl.diagnostics.limits import WRITTEN_NUMBER
from abdsl.engine.decisions.card_picks import pointed_at
from abdsl.engine.rules import market
from abdsl.engine.rules.rest import CARES
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import DONE, Step, Steps
from abdsl.packs.catalog import id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold

_MOST_ATTEMPTS = 5_000
_LISTS = frozenset({"explore", "labor", "harvest", "use", "injure", "rest"})
"""The moves that end in a `done` step, which is not typed."""

Choices = list[Step]
"""The steps that one word of a move could mean, the preferred one first."""


def keys(s: State, mention: n.Mention) -> tuple[str, ...]:
    """What a word can mean: in a scenario its one key, and otherwise any pack's of that id."""
    name = mention.name
    return (name.key,) if name.key else s.program.catalog.meanings(name.id, name.pack)


def _nth(mention: n.Mention, steps: Iterable[Step]) -> Choices:
    found = list(steps)
    return found if mention.nth is None else found[mention.nth - 1 : mention.nth]


def owned(s: State, p: Player, mention: n.Mention, verb: str = "own") -> Choices:
    """A step with that verb for each of the player's cards that `mention` could mean."""
    meant, pieces = keys(s, mention), enumerate(p.tableau.pieces)
    steps = (Step(verb, x.key if verb == "own" else "", at) for at, x in pieces if x.key in meant)
    return _nth(mention, steps)


def on_offer(s: State, mention: n.Mention, verbs: Sequence[str] = ("build", "train")) -> Choices:
    """A step for each card on offer that `mention` could mean."""
    meant, p = keys(s, mention), s.players[s.question.seat] if s.question else None
    offers = (offer for verb in verbs for offer in market.on_offer(s, verb, p=p))
    return _nth(mention, (Step("card", x.key, slot) for x, slot, _ in offers if x.key in meant))


def actions(s: State, p: Player, mention: n.Mention) -> Choices:
    """A step for each of the player's actions that `mention` could mean."""
    meant, held = keys(s, mention), p.tableau.actions
    return _nth(mention, (Step("action", a.key, place) for place, a in held if a.key in meant))


def takes(s: State, p: Player, good: n.Mention, source: n.Mention) -> Choices:
    """A step for each way to take that good from that building, stocked or not."""
    return [Step("take", key, at.number) for at in owned(s, p, source) for key in keys(s, good)]


def same_label(one: str, other: str) -> bool:
    """Whether two labels differ in no more than case, spacing and the shape of apostrophes."""
    return fold(one).replace("’", "'").split() == fold(other).replace("’", "'").split()


def read(s: State, question: Question, move: n.Move) -> tuple[Steps, bool] | None:
    """The steps of a legal move and whether it counts as a decision, or else `None`."""
    if move.verb not in question.verbs:
        return None
    words, is_a_list = _words(s, question, move), move.verb in _LISTS or question.kind == "send"
    # `mason` is the first that the move can apply to, which the rest of the move may decide.
    # The parts of a `pick` may come in any order.
    pending: list[tuple[Steps, list[Choices], bool]] = [((), words, False)]
    for _ in range(_MOST_ATTEMPTS):
        if not pending:
            break
        draft, left, decided = pending.pop()
        listed = question.steps(s, draft)
        steps = listed + (() if draft else question.unlisted(s))
        if not left and (not steps or (DONE in steps and is_a_list)):
            return (draft + ((DONE,) if steps else ()), decided or len(steps) > 1)
        for at in reversed(range(len(left) if move.verb == "pick" else min(len(left), 1))):
            if left[at] not in left[:at]:
                rest = left[:at] + left[at + 1 :]
                for each in reversed(list(_listed(left[at], steps))):
                    pending.append(((*draft, each), rest, decided or listed != (each,)))
    return None


def _listed(choices: Choices, steps: Steps) -> Iterator[Step]:
    for choice in choices:
        if choice.verb in ("price", "amount", "number") and steps and steps[0].verb == choice.verb:
            most = WRITTEN_NUMBER if choice.verb == "price" else steps[-1].number
            if steps[0].number <= choice.number <= most:
                yield choice
        elif choice.verb == "item":  # in a pick the step has an amount, which is not typed
            yield from (each for each in steps if (each.verb, each.key) == ("item", choice.key))
        elif choice in steps:
            yield choice


def _words(s: State, question: Question, move: n.Move) -> list[Choices]:
    p, verb, subject = s.players[question.seat], move.verb, move.subject
    first = [Step(verb)]
    sends = [owned(s, p, villager, "send") for villager in move.villagers]
    if subject is not None:
        items = [Step("item", key) for key in keys(s, subject)]
        match verb:
            case "use":
                return [first, actions(s, p, subject), *sends]
            case "offer":
                price = s.rules.minimum_price if move.number is None else move.number
                return [first, items, [Step("price", "", price)]]
            case "advance":
                return [
                    first,
                    items,
                    [Step("amount", "", 1 if move.number is None else move.number)],
                ]
            case _:
                return [first, on_offer(s, subject, (verb,)), *sends]
    match verb:
        case "harvest":
            return [first, *(word for part in move.parts for word in _picking(s, p, part))]
        case "buy":
            return [first, [Step("rival", "", move.number or 0)]]
        case "refresh":
            return [first, [Step("row", move.text or "")]]
        case "choose":
            return [_choices(question.steps(s, ()), move)]
        case "pick" if move.number is not None:
            caves = (x for x in pointed_at(s, question) if id_of(x.key) == str(move.number))
            return [[Step("number", "", move.number), *caves]]
        case "pick" if question.kind == "send":
            return [owned(s, p, part.subject, "send") for part in move.parts]
        case "pick":
            return [_picks(s, question, part) for part in move.parts]
        case "reroll" | "injure":
            return [owned(s, p, villager, verb) for villager in move.villagers]
        case "rest":
            cares = ((means, part) for means in CARES for part in move.parts if part.means == means)
            return [owned(s, p, part.subject, means) for means, part in cares]
        case _:
            return [first, *sends]


def _picking(s: State, p: Player, part: n.MovePart) -> tuple[Choices, Choices]:
    assert part.source is not None and part.worker is not None
    return takes(s, p, part.subject, part.source), owned(s, p, part.worker, "send")


def _choices(offered: Steps, move: n.Move) -> Choices:
    if move.text is None:
        return list(offered[move.number - 1 : move.number]) if move.number else []
    matching = (each for each in offered if same_label(each.key, move.text))
    return sorted(matching, key=lambda each: each.key != move.text)


def _picks(s: State, question: Question, part: n.MovePart) -> Choices:
    p, subject, meant = s.players[question.seat], part.subject, keys(s, part.subject)
    copies = _nth(
        subject,
        (
            each
            for each, card in pointed_at(s, question).items()
            if each.verb == "copy" and card.key in meant and part.seat in (None, card.seat)
        ),
    )
    if part.source is not None:
        own = owned(s, p, subject) if part.seat == p.seat else []
        return takes(s, p, subject, part.source) + (copies + own if part.seat else [])
    id = subject.name.id
    seats = [Step("rival", "", seat) for seat in s.players if id == f"p{seat}"]
    items = [Step("item", key) for key in keys(s, subject)]
    return seats + items + copies + owned(s, p, subject) + on_offer(s, subject)
