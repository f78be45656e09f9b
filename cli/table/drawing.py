"""A session's texts, pages, menus and scores as things for the terminal to show."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from abdsl.diagnostics.render import printable
from abdsl.table import shapes

_TONES = {"quiet": "dim", "gain": "green", "loss": "yellow", "danger": "red"}
_TONES |= {"cost": "yellow", "memory": "magenta", "player": "cyan"}
_EMPHASES = ("bold", "italic", "bold italic")


def text(words: str, style: str = "") -> Text:
    """Words that may be a user's: never markup, and never a command to the terminal."""
    return Text(printable(words).replace("\t", " "), style, overflow="fold")


def styled(parts: shapes.Text, style: str = "") -> Text:
    """A session's text. An icon is drawn as its word."""
    whole = text("", style)
    for part in parts:
        emphasis = part["type"] if part["type"] in _EMPHASES else ""
        tone = _TONES.get(part.get("tone", ""), "")
        whole.append(text(part["text"], f"{emphasis} {tone}".strip()))
    return whole


def heading(title: str) -> RenderableType:
    """A title in a line across the screen."""
    return Rule(text(f"── {title}", "bold"), align="left", style="dim")


def bulleted(line: Text) -> Table:
    """A line that hangs from a bullet."""
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(width=1, no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(text("•", "dim"), line)
    return grid


def indented(block: RenderableType, by: int) -> RenderableType:
    """Moved to the right."""
    return Padding(block, (0, 0, 0, by), expand=False)


def _columns(rows: Iterable[Sequence[Text]], first: str = "left") -> Table:
    """Rows in aligned columns, so that a wrapped line hangs below its own start."""
    cells = list(rows)
    grid = Table.grid(padding=(0, 2, 0, 0))
    for at in range(max(map(len, cells), default=0)):
        grid.add_column(justify="right" if not at and first == "right" else "left", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    return grid


def section(shown: shapes.Section) -> RenderableType:
    """A title and its lines."""
    parts = [heading(shown["title"])] if shown["title"] else []
    for is_row, lines in groupby(shown["lines"], lambda line: bool(line["label"])):
        if is_row:
            parts.append(_columns((styled(each["label"]), styled(each["text"])) for each in lines))
        else:
            parts += map(_line, lines)
    return Group(*parts)


def _line(line: shapes.PageLine) -> RenderableType:
    words = styled(line["text"])
    return indented(bulleted(words), 2 * line["depth"]) if line["bullet"] else words


def menu(shown: shapes.Menu) -> RenderableType:
    """A question with its numbered answers."""
    title = [styled(shown["title"])] if shown["title"] else []
    typing = [text(shown["typing"], "dim")] if shown["typing"] else []
    listed = [] if shown["question"] == "number" else shown["options"]  # the title has the range
    options = [_columns(_option_rows(listed), first="right")] if listed else []
    return Group(*title, *options, *map(styled, shown["notes"]), *typing)


def short_menu(shown: shapes.Menu) -> Text:
    """Only the numbers and labels of what can be taken, in a line."""
    usable = (each for each in shown["options"] if not each["refusal"])
    options = (Text.assemble((f"{o['number']} ", "bold cyan"), styled(o["label"])) for o in usable)
    return text("  ").join(options)


def _option_rows(options: list[shapes.Option]) -> Iterator[list[Text]]:
    columns = 3 if any(each["detail"] or each["refusal"] for each in options) else 2
    for group, listed in groupby(options, lambda option: option["group"]):
        if group:
            yield [text(""), text(group, "dim underline")]
        for each in listed:
            if each["refusal"]:
                yield [text("  "), styled(each["label"], "dim"), text(each["refusal"], "dim")]
            else:
                number = text(f"{each['number']:>2}", "bold cyan")
                yield [number, styled(each["label"]), styled(each["detail"])][:columns]


def scores(shown: shapes.Scores) -> RenderableType:
    """The score table, with the winners if the game is over."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for at, title in enumerate(shown["columns"]):
        table.add_column(text(title), justify="right" if at else "left", overflow="fold")
    for each in shown["players"]:
        table.add_row(text(each["name"]), *map(str, each["points"]), style="bold" * each["wins"])
    parts: list[RenderableType] = [heading(shown["title"]), table]
    if goals := [(text(p["name"]), styled(p["goals"])) for p in shown["players"] if p["goals"]]:
        parts += ["", _columns(goals)]
    if shown["verdict"]:
        parts += ["", text(shown["verdict"], "bold")]
    return Group(*parts)
