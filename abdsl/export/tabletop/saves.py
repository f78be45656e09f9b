"""The files of an export: the named packs' cards as a saved object, and a whole saved game."""

import json
from dataclasses import dataclass, replace

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import listed
from abdsl.export.cards.cardpress import CardPress
from abdsl.export.cards.faces import Printing, faces_of, sides_of
from abdsl.export.cards.images import file_names
from abdsl.export.cards.progress import Progress, unwatched
from abdsl.export.cards.sheet_layout import Size
from abdsl.export.press import Press
from abdsl.export.printed import Pages, title_of
from abdsl.export.stories.numbering import Numbers
from abdsl.export.tabletop.decks import LEGIBLE, SHARP, CardSheets, by_back
from abdsl.export.tabletop.objects import Assets, Object, Spot, pile, plain, transform
from abdsl.export.tabletop.table import Table, lies_face_down
from abdsl.wording import Wording

_SPACING, _DECKS_IN_A_ROW = (3, 4), 6


@dataclass(frozen=True)
class Tabletop:
    """What to make. The saves look for their images in the folder at `address`."""

    size: Size
    address: str
    cards_only: bool = False
    players: int | None = None
    """By default, the most that the rules allow."""


def tabletop_files(
    wording: Wording,
    numbers: Numbers,
    wanted: Tabletop,
    printing: Printing,
    progress: Progress = unwatched,
) -> dict[str, bytes]:
    """Files by name. The table has the cards of required packs too, so that it can be played."""
    wording, players = wording.for_print(), _players(wording, wanted.players)
    own = faces_of(wording, numbers, printing.only)
    whole = None if wanted.cards_only or printing.only else _with_every_pack_named(wording)
    everything = faces_of(whole, numbers) if whole else own
    keys = {face.source.key for face in own}
    (name,) = file_names(wording.catalog.sources.named[-1:])
    assets, saves = Assets(wanted.address), {}
    with Press(wording.catalog, printing.fonts, wording.lang) as press:
        cards, sides = CardPress(press, wanted.size), sides_of(everything)
        cards.scale_pictures(sides, printing.scaling)
        with progress(len(sides)) as advance:
            sheets = CardSheets(cards, assets, advance)
            sheets.draw(own, SHARP)
            sheets.draw((face for face in everything if face.source.key not in keys), LEGIBLE)
        decks: list[Object] = []
        for back, faces in by_back(own).items():
            row, column = divmod(len(decks), _DECKS_IN_A_ROW)
            spot = Spot(column * _SPACING[0], -row * _SPACING[1])
            place = transform(spot, face_down=lies_face_down(wording.catalog, back))
            decks.append(pile(sheets.copies(faces), back.title, place))
        if decks:
            saves[f"{name}-cards.json"] = {"ObjectStates": decks}
        if whole:
            table = Table(Pages(press, whole), sheets, assets, players)
            saves[f"{name}-table.json"] = table.set_for(everything, Pages(press, wording), numbers)
    title = {"SaveName": plain(title_of(wording))}
    texts = {file: json.dumps(title | save, indent=2) + "\n" for file, save in saves.items()}
    return assets.files | {file: text.encode() for file, text in texts.items()}


def _players(wording: Wording, asked: int | None) -> int:
    allowed = wording.catalog.rules.players
    if asked is not None and asked not in allowed:
        raise UsageError(f"these packs are for {listed([str(n) for n in allowed])} players")
    return asked or max(allowed)


def _with_every_pack_named(wording: Wording) -> Wording:
    catalog = wording.catalog.translations.catalog
    sources = replace(catalog.sources, named=tuple(pack.id for pack in catalog.sources.packs))
    return Wording(replace(catalog, sources=sources), wording.lang).for_print()
