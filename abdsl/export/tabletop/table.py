"""A table set for a game: the market in the middle, and the players along the two long sides.

Lengths are in the game's units, of which its largest table has 88 by 52.
"""

import io
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files

from PIL import Image

from abdsl.analysis.supply import is_starting
from abdsl.export.cards.faces import Back, Face
from abdsl.export.kit import boards
from abdsl.export.kit.campaign import campaign_pdf
from abdsl.export.kit.contents import summary_pdf
from abdsl.export.kit.pieces import Token, seat_colours, tokens
from abdsl.export.kit.rulebook import rulebook_pdf
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import Pages
from abdsl.export.scenes.canvas import lighter
from abdsl.export.stories.book import book_pdf, has_book
from abdsl.export.stories.numbering import Numbers
from abdsl.export.tabletop import objects
from abdsl.export.tabletop.decks import CardSheets, by_back
from abdsl.export.tabletop.objects import Assets, Object, Spot, locked, transform
from abdsl.packs.catalog import Card, Catalog

_SEATS = ("Red", "Blue", "Yellow", "Green", "Purple", "White")
"""The game's names for the colours of the kit's seats."""

_CARD_SCALE, _VILLAGER_SCALE = 1.5, 0.95
"""Villagers are the size of the kit's tiles, so that they fit the boards."""
_MM = 3.06 * _CARD_SCALE / 88.9
"""A card is 3.06 long at a scale of 1, and all else is in proportion to a poker card."""
_TOKEN, _ON_A_BOARD = 1.2, 0.3
_FELT = "#35563f"

_MAIN_BOARD = Spot(-15, 4.5)
_MARKET, _SLOT, _COLUMNS, _ROWS = Spot(-4, 8.4), (3.8, 5.6), 13, 4
_SUPPLY, _BAGS_IN_A_ROW, _BAG_ROWS = Spot(-41.5, 11), 7, 6
_BOOKS = Spot(-21.5, -5)
_DICE = 4


def lies_face_down(catalog: Catalog, back: Back) -> bool:
    """The top cave is open for all to see, and so is whatever is not drawn from a deck."""
    deck = catalog.decks.get(back.deck)
    if deck and back.kind == "card":
        return not deck.top_showing
    return back.kind in ("house", "outpost", "villager", "key house")


class Table:
    """Lays out one game. `pages` has every pack named."""

    def __init__(self, pages: Pages, sheets: CardSheets, assets: Assets, players: int) -> None:
        self._pages, self._sheets, self._assets, self._players = pages, sheets, assets, players
        self._catalog, self._rules = pages.wording.catalog, pages.wording.catalog.rules
        self._objects: list[Object] = []
        self._deals: list[Object] = []
        self._tokens = self._drawn(tokens(pages.wording, markers=True))

    def set_for(self, faces: Sequence[Face], named: Pages, numbers: Numbers) -> Object:
        """The saved game. The rulebook is that of the packs that are `named`."""
        main, *own = boards.board_images(self._pages, 130)
        self._add_board(main, _MAIN_BOARD)
        self._add_markers()
        starting = [f for f in faces if isinstance(f.source, Card) and is_starting(f.source)]
        for seat, (board, spot) in enumerate(zip(own, self._places(), strict=False)):
            self._add_board(board, spot)
            self._add_player(seat, spot, starting)
        self._add_market([face for face in faces if face not in starting])
        self._add_supply()
        self._add_books(named, numbers)
        script = (files(__package__) / "deal.lua").read_text(encoding="utf-8")
        return {
            "GameMode": "",
            "Table": "Table_Custom",
            "TableURL": self._assets.keep("table", _felt()),
            "Sky": "Sky_Museum",
            "Note": self._pages.wording.gettext(
                "The decks are shuffled and the rows dealt when the game is loaded. "
                "Read the rulebook for anything else to set up."
            ),
            "LuaScript": script,
            "LuaScriptState": json.dumps(self._deals),
            "ObjectStates": self._objects,
        }

    def _add(self, thing: Object) -> str:
        guid = f"{0xA00000 + len(self._objects):06x}"
        self._objects.append({"GUID": guid, **thing})
        return guid

    def _places(self) -> Iterator[Spot]:
        """The middle of each player's board, clockwise from the near side."""
        near = math.ceil(self._players / 2)
        for count, side in ((near, Spot(0, -19.5)), (self._players - near, Spot(0, 19.5, 180))):
            width = 84 / max(count, 2)
            for place in range(count):
                yield side.moved(((count - 1) / 2 - place) * width - 6, 0)

    def _add_board(self, board: boards.BoardImage, spot: Spot) -> None:
        url = self._assets.keep("board", board.png)
        self._add(locked(objects.tile(board.name, url, spot, board.height * _MM, "plain")))

    def _add_player(self, seat: int, spot: Spot, starting: Sequence[Face]) -> None:
        self._add(objects.hand(_SEATS[seat], spot.moved(6, -11)))
        tint = lighter(seat_colours(self._catalog)[seat], 0.4)
        for number in range(_DICE):
            self._add(objects.die(spot.moved(9 + 1.4 * number, -4), tint))
        coins = self._rules.starting_coins + self._extra_coins(seat)
        purse = sorted((t for t in self._tokens if t.icon == "coin"), key=lambda t: -t.value)
        for place, token in enumerate(purse):
            count, coins = divmod(coins, token.value)
            self._add_tokens(token, spot.moved(9 + 1.4 * place, -2), min(count, token.count))
        groups: dict[str, list[Object]] = {}
        for face in starting:
            cards = [self._sheets.card(face)] * face.source.copies
            groups.setdefault(self._area_of(face), []).extend(cards)
        for area, cards in groups.items():
            for place, card in enumerate(cards):
                layer, place = divmod(place, 4 if area != "houses" else 3)
                if area == "houses":
                    at, scale = spot.moved(9.6 + _SLOT[0] * place, 2.4), _CARD_SCALE
                else:
                    x = (29 if area == "ready" else 131) + 46 * (place % 2)
                    at, scale = _on_board(spot, x, 62 + 54 * (place // 2)), _VILLAGER_SCALE
                lift = _ON_A_BOARD + 0.1 * layer
                self._add({**card, "Transform": transform(at, scale, lift=lift)})

    def _extra_coins(self, seat: int) -> int:
        extra = self._rules.extra_coins.get(self._players, ())
        return extra[seat] if seat < len(extra) else 0

    def _area_of(self, face: Face) -> str:
        card = face.source
        if not (isinstance(card, Card) and card.is_villager):
            return "houses"
        tired = self._players in self._rules.exhausted_start and "hammer" not in card.skills
        return "exhausted" if tired else "ready"

    def _add_market(self, faces: Sequence[Face]) -> None:
        """Each pile with its row beside it, in the first line of slots that has room."""
        used, left_over = [0] * _ROWS, []
        for back, members in by_back(faces).items():
            aside = [f for f in members if f.source.kind != back.kind]
            if shuffled := [f for f in members if f not in aside]:
                left_over += self._add_pile(back, shuffled, used, in_play=True)
            if aside:
                left_over += self._add_pile(back, aside, used, in_play=False)
        if left_over:
            title = self._pages.wording.gettext("More cards")
            self._add(objects.bag(title, left_over, _MARKET.moved(-3, -17), endless=False))

    def _add_pile(
        self, back: Back, faces: Sequence[Face], used: list[int], *, in_play: bool
    ) -> list[Object]:
        """Gives the pile back if the table has no room for it."""
        cards = self._sheets.copies(faces)
        is_villagers = back.kind.endswith("villager")
        scale = _VILLAGER_SCALE if is_villagers else _CARD_SCALE
        title = back.title if in_play else faces[0].content["kind_name"].capitalize()
        dealt = min(self._row_of(back, len(cards)), len(cards)) if in_play else 0
        # Beside a deck of cards there is room for what it reveals, or for its discards.
        wide = 1 + (0 if is_villagers else dealt) + (in_play and back.kind == "card")
        if min(used) + wide > _COLUMNS:
            dealt, wide = dealt if is_villagers else 0, 1
        row = next((n for n, taken in enumerate(used) if taken + wide <= _COLUMNS), None)
        if row is None:
            return [objects.pile(cards, title, transform(_MARKET, scale))]
        spot = _MARKET.moved(used[row] * _SLOT[0], -row * _SLOT[1])
        used[row] += wide
        face_down = in_play and lies_face_down(self._catalog, back)
        guid = self._add(objects.pile(cards, title, transform(spot, scale, face_down=face_down)))
        if in_play and not back.kind.startswith(("special", "rule")):
            places = [spot.moved((n + 1) * _SLOT[0], 0) for n in range(dealt)]
            if is_villagers:
                places = _spaces(len(self._rules.training_costs), 133, 101, 48, 257)[:dealt]
            self._deals.append({"deck": guid, "places": [[p.x, 1.6, p.z] for p in places]})
        return []

    def _row_of(self, back: Back, cards: int) -> int:
        """How many of a pile's cards are dealt face up."""
        if deck := self._catalog.decks.get(back.deck):
            return cards if deck.row is None else deck.row
        rules = self._rules
        rows = {"house": rules.row_size, "outpost": rules.row_size, "key house": rules.key_houses}
        return (rows | {"star house": cards, "villager": len(rules.training_costs)}).get(
            back.kind, 0
        )

    def _drawn(self, all_tokens: Sequence[Token]) -> dict[Token, str]:
        data = {"tokens": [asdict(token) for token in all_tokens]}
        pngs = self._pages.press.pngs("tabletop_tokens.typ", data, 325)
        return {t: self._assets.keep("token", png) for t, png in zip(all_tokens, pngs, strict=True)}

    def _token(self, token: Token, spot: Spot, lift: float = 0) -> Object:
        name = token.name if token.value == 1 else f"{token.name} ({token.value})"
        return objects.tile(name, self._tokens[token], spot, _TOKEN, token.shape, lift)

    def _add_tokens(self, token: Token, spot: Spot, count: int = 1, below: int = 0) -> None:
        for layer in range(below, below + count):
            self._add(self._token(token, spot, _ON_A_BOARD + 0.15 * layer))

    def _add_markers(self) -> None:
        track = list(self._rules.reputation_points)
        start = _spaces(len(track), 133, 174, 23, 257)[track.index(0) if 0 in track else 0]
        seats = seat_colours(self._catalog)[: self._players]
        for token in self._tokens:
            if token.icon == "round":
                self._add_tokens(token, _spaces(self._rules.rounds, 100, 45, 24, 192)[0])
            elif token.icon == "starting":
                self._add_tokens(token, next(self._places()).moved(16, -4))
            elif token.icon == "reputation" and token.colour in seats:
                self._add_tokens(token, start, below=seats.index(token.colour))
            elif token.icon == "cider":
                self._add_tokens(token, _on_board(_MAIN_BOARD, 232, 48), self._rules.board_cider)

    def _add_supply(self) -> None:
        """An endless bag of each token, behind one that is fixed to the table as its label."""
        seats = (None, *seat_colours(self._catalog)[: self._players])
        markers = ("round", "starting", "reputation")
        supplied = [t for t in self._tokens if t.icon not in markers and t.colour in seats]
        room, left_over = _BAGS_IN_A_ROW * _BAG_ROWS - 1, []
        for number, token in enumerate(supplied):
            row, column = divmod(min(number, room), _BAGS_IN_A_ROW)
            spot = _SUPPLY.moved(column * 2.6, -row * 4.2)
            sample = self._token(token, spot.moved(0, -1.8))
            bag = objects.bag(sample["Nickname"], [sample], spot, endless=True)
            if number < room:
                self._add(locked(bag))
                self._add(locked(sample))
            else:
                left_over.append(bag)
        if left_over:
            title = self._pages.wording.gettext("More tokens")
            self._add(objects.bag(title, left_over, spot, endless=False))

    def _add_books(self, named: Pages, numbers: Numbers) -> None:
        _ = self._pages.wording.gettext
        stories = book_pdf(self._pages, numbers) if has_book(self._catalog) else b""
        usage = Usage(self._catalog)
        campaign = campaign_pdf(self._pages, usage) if usage.is_campaign else b""
        books = (
            ("book", _("Book of encounters"), stories),
            ("rules", _("Rulebook"), rulebook_pdf(named, numbers)),
            ("summary", _("The rules in brief"), summary_pdf(self._pages)),
            ("campaign", _("Campaign sheet"), campaign),
        )
        for place, (name, title, pdf) in enumerate(each for each in books if each[2]):
            url = self._assets.keep(name, pdf, ".pdf")
            self._add(objects.book(title, url, _BOOKS.moved(place * 4.4, 0)))


def _on_board(board: Spot, x: float, y: float) -> Spot:
    """A point that is given in mm from the top left corner of a board of boards.typ."""
    return board.moved((x - boards.WIDTH / 2) * _MM, (boards.HEIGHT / 2 - y) * _MM)


def _spaces(count: int, x: float, y: float, pitch: float, room: float) -> list[Spot]:
    """A row of spaces on the main board, around a middle. Lengths are in mm."""
    pitch = min(pitch, room / max(count, 1))
    return [_on_board(_MAIN_BOARD, x + (n - (count - 1) / 2) * pitch, y) for n in range(count)]


def _felt() -> bytes:
    result = io.BytesIO()
    Image.new("RGB", (440, 260), _FELT).save(result, "PNG")
    return result.getvalue()
