"""The command `show`."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from .shared import Format, FormatOption, Paths, load, say, say_json, wants_colour

if TYPE_CHECKING:
    from rich.console import RenderableType

    from abdsl.packs.catalog import Entry, Goal
    from abdsl.wording import Line, Wording
    from abdsl.wording.descriptions import Description

app = typer.Typer()

_CARD_WIDTH = 60
_STORY_WIDTH = 80
_DEEPEST_INDENT = 12
_BORDERS = {"house": "yellow", "outpost": "blue", "villager": "green", "cave": "magenta"}


@app.command(epilog="Example: abdsl show tea_house tea_garden --lang pt_BR")
def show(
    id: Annotated[
        str, typer.Argument(metavar="ID", help="An id, a title or a printed paragraph number.")
    ],
    paths: Paths = None,
    lang: Annotated[
        str, typer.Option("--lang", metavar="CODE", help="The language to show, such as pt_BR.")
    ] = "en",
    form: FormatOption = Format.TEXT,
) -> None:
    """Show a card as it will print, or a rule, cave, paragraph or good."""
    from abdsl.export.stories.numbering import paragraph_numbers
    from abdsl.packs.catalog import Card, Entry, id_of
    from abdsl.wording import Wording
    from abdsl.wording.descriptions import described, things_called

    catalog = load(paths)
    wording = Wording(catalog, lang)
    numbers = paragraph_numbers(catalog, keep=False)
    numbered = [key for key, number in numbers.items() if number == id.upper()]
    thing, *others = things_called(wording, id if catalog.meanings(id) else [*numbered, id][0])

    def label(key: str) -> str:
        # Only a card is shown as printed. In the story, the id is what a designer types next.
        bare = isinstance(thing, Card) or numbers[key] == id_of(key)
        return numbers[key] if bare else f"{numbers[key]} ({catalog.notation(key)})"

    about = described(wording, thing, label)
    if form == Format.JSON:
        say_json(_as_json(wording, thing, about))
    else:
        _draw(wording, thing, about)
    for other in others:
        if isinstance(other, Entry):
            say(f"note: `{id}` is also the {other.kind} `{other.pack}.{other.id}`", log=True)
    for note in wording.notes:
        say(f"note: {note}", log=True)


def _as_json(wording: "Wording", thing: "Entry | Goal", about: "Description") -> dict[str, object]:
    from abdsl.packs.catalog import Card, Entry
    from abdsl.wording import as_json, plain

    document: dict[str, object] = {
        "id": thing.id if isinstance(thing, Entry) else None,
        "pack": thing.pack,
        "kind": thing.kind if isinstance(thing, Entry) else "goal",
        "lang": wording.lang,
        "title": about.title,
        "flavour": about.flavour,
        "text": plain(about.lines),
        "lines": as_json(about.lines),
        "facts": as_json(about.facts),
        "file": thing.span.file,
        "line": thing.span.line,
    }
    if isinstance(thing, Card):
        text = wording.card(thing)
        document |= {"cost": thing.cost, "beds": text.beds}
        document |= {"income": text.income, "points": text.points}
    return document


def _draw(wording: "Wording", thing: "Entry | Goal", about: "Description") -> None:
    from rich.console import Console, Group
    from rich.panel import Panel
    from rich.rule import Rule
    from rich.text import Text

    from abdsl.diagnostics.render import printable
    from abdsl.packs.catalog import Entry, Passage

    def words(text: str, style: str) -> Text:
        return Text(printable(text), style, overflow="fold")

    version = wording.catalog.sources[thing.pack].manifest.version
    origin = " ".join(filter(None, (wording.pack_title(thing.pack), version)))
    kind = about.kind[:1].upper() + about.kind[1:]
    noun = thing.kind.split()[-1] if isinstance(thing, Entry) else ""
    sections: list[list[RenderableType]] = [
        [words(about.title, "bold"), words(f"{kind} · {origin}", "dim")],
        list(_drawn(about.facts, "")),
        list(_drawn(about.lines, "• " if len(about.lines) > 1 and noun != "cave" else "")),
        list(_drawn(wording.flavour(thing) if isinstance(thing, Entry) else (), "")),
    ]
    border = _BORDERS.get(noun, "none")
    rows = [row for rows in filter(None, sections) for row in (Rule(style=border), *rows)]
    console = Console(file=sys.stdout, color_system="auto" if wants_colour(sys.stdout) else None)
    width = min(console.width, _STORY_WIDTH if isinstance(thing, Passage) else _CARD_WIDTH)
    with console.capture() as drawing:
        console.print(Panel(Group(*rows[1:]), width=width, border_style=border))
    print(drawing.get(), end="")


def _drawn(lines: Iterable["Line"], bullet: str) -> Iterable["RenderableType"]:
    """Each line with a hanging indent, so that a wrapped line is never taken for a new one."""
    from rich.table import Table
    from rich.text import Text

    from abdsl import wording
    from abdsl.diagnostics.render import printable

    for line in lines:
        text = Text(overflow="fold")
        for part in line.parts:
            if isinstance(part, wording.Text):
                italic = part.italic != (line.role == "prose")
                text.append(printable(part.text), "bold " * part.bold + "italic" * italic)
            elif isinstance(part, wording.Break):
                text.append("\n")
            else:
                text.append(printable(part.text), "cyan")
        margin = "  " * min(line.depth, _DEEPEST_INDENT) + ("" if line.role == "prose" else bullet)
        if not margin:
            yield text
            continue
        row = Table.grid()
        row.add_column(width=len(margin), no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(Text(margin), text)
        yield row
