"""Words that `Wording` does not give yet."""

from abdsl.packs.catalog import Deck
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Parts, Text, Wording


def question(wording: Wording, condition: n.Expr) -> tuple[Parts, bool]:
    """The condition to be answered, and whether a yes means that it holds."""
    if isinstance(condition, n.Not):
        parts, on_yes = question(wording, condition.operand)
        return parts, not on_yes
    return (*wording.condition(condition), Text("?")), True


def opening(wording: Wording, line: n.Control) -> Parts:
    """The words that open a control."""
    return wording.block([n.rebuilt(line, {"body": (n.Prose(line.span, "…"),)})])[0].parts


def deck_setup(wording: Wording, deck: Deck) -> tuple[Line, ...]:
    """How a deck is laid out."""
    text = wording.gettext("Shuffle into a separate deck, face up: {deck}.")
    return (Line((Text(text.format(deck=deck.title)),)),)
