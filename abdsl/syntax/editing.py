"""Changing some lines of the cards in a sound file, and leaving every other character as it is.

A card's lines are changed by topic. The topic of a line is its keyword, such as `cost`; that of
prose is `flavour`, and that of any other line `abilities`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from abdsl.syntax import nodes as n
from abdsl.syntax.formatter import INDENT
from abdsl.syntax.formatter_lines import line_text
from abdsl.syntax.outline import Line, read_outline
from abdsl.syntax.parser import parse, parse_outline
from abdsl.syntax.tokens import split_at_colon, tokenize
from abdsl.syntax.vocabulary import fold, quoted

FLAVOUR, ABILITIES = "flavour", "abilities"
TOPICS = (
    *(FLAVOUR, "deck", "cost", "needs", "beds", "income", "points", "stock", "copies", "tags"),
    *("skills", "lanterns", "other side", "art", ABILITIES, "text", "reminder"),
)
"""In the order in which new lines are written."""

_KEYWORDS = {
    **{topic: topic for topic in TOPICS if topic not in (FLAVOUR, ABILITIES, "deck")},
    **{topic[:-1]: topic for topic in ("beds", "points", "tags", "skills", "lanterns")},
    "in": "deck",
    "costs": "cost",
    "copy": "copies",
    "need": "needs",
}
_ANY_CARD = 'house card "Card":'


def topic_of(line: str) -> str:
    """The topic of a line that stands directly under a card."""
    tokens = tokenize(line.partition("\n")[0], "", 1)
    if tokens and tokens[0].kind == "PROSE":
        return FLAVOUR
    first, both = (" ".join(token.value for token in tokens[:words]) for words in (1, 2))
    return _KEYWORDS.get(first) or _KEYWORDS.get(both, ABILITIES)


def as_card(lines: Iterable[str], heading: str = _ANY_CARD) -> str:
    """The source of a card that has these lines, which are given at the left margin."""
    return "".join(f"{line}\n" for line in (heading, *(INDENT + line for line in lines)))


@dataclass(frozen=True)
class _Row:
    """A line of a card's block. `at` counts from its heading, and `end` is where its code ends."""

    at: int
    depth: int
    code: str
    topic: str
    indent: str
    end: int


class SourceEditor:
    """The text of one file. Cards are found by id, and lines are given at the left margin."""

    def __init__(self, text: str) -> None:
        outline = read_outline(text, "")
        declarations = parse_outline(outline, "").declarations
        names = {
            each.span.line: each.name.id
            for each in declarations
            if each.name and (each.title or each.kind == "change")
        }
        lines, start = text.split("\n"), 0
        self._parts: list[list[str]] = []
        self._cards: dict[str, list[str]] = {}
        for root in outline.roots:
            if (id := names.get(root.span.line)) is not None:
                first, last = root.span.line - 1, max(x.span.line for _, x in _nested([root]))
                self._cards[id] = lines[first:last]
                self._parts += [lines[start:first], self._cards[id]]
                start = last
        self._parts.append(lines[start:])

    @property
    def text(self) -> str:
        """The file as it is now."""
        return "\n".join(line for part in self._parts for line in part)

    def lines(self, id: str) -> dict[str, list[str]]:
        """The lines of a card by topic, in the canonical spelling and without comments."""
        rows = _rows(_unfolded(self._cards[fold(id)]))
        return {row.topic: _codes(rows, row.topic) for row in rows}

    def place_of(self, number: int) -> tuple[str, str | None]:
        """The id of the card that has a line of `text`, if any, and the topic of that line."""
        for part in self._parts:
            if number <= len(part):
                id = next((id for id, card in self._cards.items() if card is part), "")
                rows = _rows(part) if id else ()
                return id, next((row.topic for row in rows if row.at == number - 1), None)
            number -= len(part)
        return "", None

    def set_lines(self, id: str, topic: str, lines: Sequence[str]) -> bool:
        """Make `lines` all that a card has on `topic`, and say whether that changed its meaning.

        Lines that stay are not touched, and no comment is lost.
        """
        if _meaning(lines) == _meaning(self.lines(id).get(topic, ())):
            return False
        card = self._cards[fold(id)]
        unfolded = _unfolded(card)
        new = _rows(as_card(lines).split("\n"))
        edited = _with_colon(_replaced(unfolded, topic, new))
        if _codes(_rows(edited), topic) != _codes(new, topic):
            # Lines of other topics stood in the middle of a new block. Write it in one place.
            edited = _with_colon(_replaced(_with_colon(_replaced(unfolded, topic, [])), topic, new))
        card[:] = edited if unfolded == card or len(edited) != 2 else _folded(edited)
        return True

    def set_coins(self, id: str, coins: int) -> bool:
        """Change the coins in a card's price, and leave any other items in it."""
        price = "".join(self.lines(id).get("cost", ())).partition(" ")[2].split(", ")
        others = [each for each in price if not re.fullmatch(r"(\d+|an?)?( coins?)?", each, re.I)]
        paid = [f"{coins} {'coin' if coins == 1 else 'coins'}"] * bool(coins) + others
        return self.set_lines(id, "cost", [f"cost {', '.join(paid) if others else coins}"])

    def set_heading(self, id: str, kind: str | None = None, title: str | None = None) -> None:
        """Give a card another kind or title."""
        card = self._cards[fold(id)]
        tokens = tokenize(card[0], "", 1)
        at = next(at for at, token in enumerate(tokens) if token.kind == "STRING")
        if title is not None:
            span = tokens[at].span
            card[0] = card[0][: span.column - 1] + quoted(title) + card[0][span.end_column - 1 :]
        if kind is not None:
            card[0] = f"{kind} {card[0][tokens[at - 1].span.column - 1 :]}"

    def delete(self, id: str) -> None:
        """Take a card out, with the comments inside it and the empty line after it."""
        card = self._cards.pop(fold(id))
        after = self._parts[1 + next(at for at, part in enumerate(self._parts) if part is card)]
        if after[:1] == [""] and (len(after) > 1 or after is not self._parts[-1]):
            del after[0]
        card.clear()


def _meaning(lines: Iterable[str]) -> tuple[n.Node, ...]:
    return tuple(node for each in parse(as_card(lines), "").declarations for node in each.body)


def _nested(lines: list[Line], depth: int = 0) -> Iterator[tuple[int, Line]]:
    for line in lines:
        yield depth, line
        yield from _nested(line.children, depth + 1)


def _rows(card: Sequence[str]) -> list[_Row]:
    outline = read_outline("\n".join(card), "")
    parse_outline(outline, "")  # which tells each token what it is
    rows = []
    for top in outline.roots[0].children:
        topic = topic_of(line_text(top.tokens))
        for depth, line in _nested([top]):
            at, end = line.span.line - 1, line.span.end_column - 1
            rows.append(_Row(at, depth, line_text(line.tokens), topic, line.indent, end))
    return rows


def _codes(rows: Iterable[_Row], topic: str) -> list[str]:
    return [INDENT * row.depth + row.code for row in rows if row.topic == topic]


def _unfolded(card: Sequence[str]) -> list[str]:
    """A card whose only line follows the colon, with that line below its heading."""
    heading, rest = split_at_colon(tokenize(card[0], "", 1))
    if not rest or rest[0].kind == "COMMENT":
        return list(card)
    end, start = heading[-1].span.end_column - 1, rest[0].span.column - 1
    return [card[0][:end], INDENT + card[0][start:], *(x and INDENT + x for x in card[1:])]


def _folded(card: Sequence[str]) -> list[str]:
    return [f"{card[0]} {card[1].lstrip()}"] if card[0].endswith(":") else list(card)


def _with_colon(card: list[str]) -> list[str]:
    """The card, with a colon in its heading just if it has a block."""
    tokens = [token for token in tokenize(card[0], "", 1) if token.kind != "COMMENT"]
    end = tokens[-1].span.end_column - 1
    code = card[0][:end].removesuffix(":").rstrip()
    has_block = any(line.strip() and not line.lstrip().startswith("#") for line in card[1:])
    if has_block == (tokens[-1].text == ":"):
        return card
    return [code + ":" * has_block + card[0][end:], *card[1:]]


def _replaced(card: Sequence[str], topic: str, new: Sequence[_Row]) -> list[str]:
    rows = _rows(card)
    old = [row for row in rows if row.topic == topic]
    unit = rows[0].indent if rows else INDENT
    out = [[line] for line in card]
    if any(row.indent != unit * (row.depth + 1) for row in old):
        for row in old:  # indents of uneven width, which a new line could not be lined up with
            out[row.at] = [unit * (row.depth + 1) + card[row.at].lstrip()]
    earlier = (row.at for row in rows if TOPICS.index(row.topic) < TOPICS.index(topic))
    last = old[0].at - 1 if old else max(earlier, default=0)
    matcher = SequenceMatcher(None, _codes(old, topic), _codes(new, topic), autojunk=False)
    for how, i1, i2, j1, j2 in matcher.get_opcodes():
        for before, after in zip_longest(old[i1:i2], new[j1:j2]):
            line = [unit * (after.depth + 1) + after.code] if after else []
            if before is None:
                out[last] += line
                continue
            last = before.at
            if how != "equal":
                out[last] = _in_place_of(before, card[last], line)
    return [line for lines in out for line in lines]


def _in_place_of(row: _Row, source: str, line: list[str]) -> list[str]:
    comment = source[row.end :].rstrip()
    if line and (not comment or topic_of(line[0]) != FLAVOUR):
        return [line[0] + comment]
    return [row.indent + comment.lstrip()] * bool(comment) + line
