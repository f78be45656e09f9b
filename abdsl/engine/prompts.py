"""The pending question as data: all that a player is told, and no reward that is still hidden."""

from dataclasses import replace

from abdsl.analysis.choices import asked_by, explore_numbers, numbers_of
from abdsl.engine import knowledge
from abdsl.engine.decisions.card_picks import PickFromDeck, pointed_at
from abdsl.engine.decisions.choices import Answer, Choose, Consent, PickNumber, Sending
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.effects.compiler import value
from abdsl.engine.rules import items, secrets, whereabouts
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.rules.rest import Rest
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Context, State
from abdsl.engine.view_parts import Option, PickedCard, Prompt
from abdsl.syntax import nodes as n

_OfContent = Choose | Consent | Pick | PickItems | PickFromDeck | PickNumber | Sending


def prompt_for(s: State, seat: int) -> Prompt | None:
    """The pending question as that seat may know it."""
    question = s.question
    if question is None:
        return None
    secret = knowledge.is_private(s)
    if secret and question.seat != seat:
        return Prompt("hidden", question.seat, secret=True)
    lanterns = s.lanterns + items.dice_lanterns(s)
    prompt = Prompt(
        question.kind,
        question.seat,
        dice=s.dice,
        lanterns=lanterns,
        rerolls=s.rerolls,
        secret=secret,
    )
    match question:
        case Placing():
            return replace(prompt, last_chance=question.fresh is None)
        case Rest():
            return replace(prompt, usual=question.usual())
        case AfterRoll():
            return replace(prompt, explore=numbers_of(question.trial.node))
    return _of_content(s, seat, question, prompt) if isinstance(question, _OfContent) else prompt


def _of_content(s: State, seat: int, question: _OfContent, prompt: Prompt) -> Prompt:
    c = question.context
    asking = None if c.in_book else whereabouts.this_piece(s, c)
    prompt = replace(
        prompt,
        card=asking.card.key if asking else "",
        arguments=c.arguments,
        numbers=numbers_named(c),
        names=cards_named(s, seat, c),
    )
    if isinstance(question, Choose):
        known = s if question.seat == seat else knowledge.known_to(s, seat)
        offered = (question.answers[each.number] for each in question.steps(s, ()))
        return replace(prompt, options=tuple(_option(known, c, answer) for answer in offered))
    line = question.node
    hidden = c.in_book and hasattr(line, "body") and not _only_helps_the_roll(line)
    prompt = replace(prompt, effect=n.rebuilt(line, {"body": ()}) if hidden else line)
    if isinstance(question, PickNumber):
        return replace(prompt, least=question.least, most=question.most)
    if isinstance(question, Pick | PickItems | PickFromDeck):
        cards = tuple(PickedCard(each, *card) for each, card in pointed_at(s, question).items())
        return replace(prompt, picks=question.count_after(s.draft), cards=cards)
    return prompt


def _only_helps_the_roll(line: n.Node) -> bool:
    """Lanterns and rerolls are no reward, but something to weigh before the dice."""
    if not isinstance(line, n.May):
        return False
    gains = [each for each in line.body if isinstance(each, n.Gain)]
    items = (getattr(share, "item", None) for gain in gains for share in gain.items)
    helps = all(item and item.name.key in ("lantern", "reroll") for item in items)
    return helps and len(gains) == len(line.body)


def _option(s: State, c: Context, answer: Answer) -> Option:
    catalog, choice = s.program.catalog, answer.node

    def known(part: n.Expr) -> int | None:
        names = (x.name.key for x in n.walk(part) if isinstance(x, n.Variable | n.Picked))
        return None if any(c.named(key) is None for key in names) else value(part, catalog)(s, c)

    tests = asked_by(catalog, choice, known, c.arguments)
    return Option(
        answer.step,
        choice.label,
        choice.costs,
        explore_numbers(tests),
        () if c.in_book else choice.body,
        choice.span,
        tuple((test.numbers, test.chance, test.bonus) for test in tests),
    )


def numbers_named(c: Context) -> dict[str, int]:
    """What each `let` and `pick a number` of a context stands for."""
    return {key: meant for key, meant in c.names if isinstance(meant, int)}


def cards_named(s: State, seat: int, c: Context) -> dict[str, str]:
    """The cards that the words of a context stand for, leaving out any that a seat cannot see."""
    named = {}
    for word, piece in (("this", whereabouts.this_piece(s, c)), ("that", c.that), *c.names):
        if isinstance(piece, Piece) and piece.card.key:
            spot = whereabouts.locate(s, piece)
            if spot is None or spot.seat == seat or not secrets.is_face_down(s, spot):
                named[word] = (spot.piece if spot else piece).card.key
    return named
