"""The rows of cards on offer: buying from them, and dealing them again."""

from collections.abc import Iterator

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.rules import items, village
from abdsl.engine.rules.triggers import ARRIVE, SENT, SENT_TO, fire
from abdsl.engine.state.events import RowRefreshed
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Context, Player, State
from abdsl.engine.state.steps import Step

REFRESHABLE = ("houses", "outposts")


def on_offer(s: State, verb: str, most: int = HELD_NUMBER) -> Iterator[tuple[Piece, int, int]]:
    """Each card to `build` or `train` with a printed cost up to `most`, its slot and that cost."""
    if verb == "train":
        for slot, villager in enumerate(s.training):
            if villager is not None and (cost := s.rules.training_costs[slot]) <= most:
                yield villager, slot, cost
    else:
        for row in s.rows.values():
            for slot, piece in enumerate(row):
                if piece.cost <= most:
                    yield piece, slot, piece.cost


def cost_of(s: State, piece: Piece, slot: int) -> int:
    """The printed cost of a card on offer."""
    return s.rules.training_costs[slot] if piece.is_villager else piece.cost


def can_buy(s: State, p: Player, piece: Piece, cost: int) -> bool:
    """Whether a player has the coins for a card, as things stand, and a cave if it needs one."""
    if piece.needs_cave and not p.empty_caves:
        return False
    return village.price(s, p, cost, piece) <= p.have["coin"]


def buy(s: State, cause: Context, p: Player, card: Step, free: bool, workers: int) -> None:
    """Buy the card of a `card` step, if it is still there and the player can pay."""
    piece, slot = s.program.piece(card.key), card.number
    row = s.training if piece.is_villager else s.rows[piece.row]
    if piece not in row[slot : slot + 1]:  # an ability has dealt the row again in the meantime
        return
    price = 0 if free else village.price(s, p, cost_of(s, piece, slot), piece, paying=True)
    if price > p.have["coin"] or (piece.needs_cave and not p.empty_caves):
        return
    items.change(s, p, "coin", -price)
    p.empty_caves -= piece.needs_cave
    _take_from_row(s, piece, slot)
    place = village.acquire(s, p, piece)
    verb = "train" if piece.is_villager else "build"
    moments = (ARRIVE, verb, SENT, SENT_TO) if piece.triggers else (verb, SENT, SENT_TO)
    fire(s, cause, p.seat, moments, action=verb, workers=workers, card=place)


def _take_from_row(s: State, piece: Piece, slot: int) -> None:
    if piece.is_villager:
        s.training = (*s.training[:slot], None, *s.training[slot + 1 :])
        return
    row, refill = s.rows[piece.row], s.decks.get(piece.row, ())[:1]
    s.rows[piece.row] = row[:slot] + refill + row[slot + 1 :]
    if refill:
        s.decks[piece.row] = s.decks[piece.row][1:]


def hand_over(s: State, cause: Context, p: Player, piece: Piece) -> None:
    """Give a player a card that was not bought. An outpost brings its own cave."""
    p.caves += piece.needs_cave
    fire(s, cause, p.seat, (ARRIVE,), card=village.acquire(s, p, piece))


def refresh(s: State, seat: int, row: str) -> None:
    """Put a row under its deck from left to right, and deal a new one."""
    deal(s, row, s.decks[row] + s.rows[row])
    if s.log is not None:
        s.log.append(RowRefreshed(seat, row))


def deal(s: State, row: str, pile: tuple[Piece, ...]) -> None:
    """Lay out a row of houses or outposts from the top of `pile`; the rest is its deck."""
    size = s.rules.row_size
    s.rows[row], s.decks[row] = pile[:size], pile[size:]


def deal_villagers(s: State, pile: tuple[Piece, ...]) -> None:
    """Lay out the training row from the top of `pile`, with any gaps on the right."""
    size = len(s.rules.training_costs)
    s.training = pile[:size] + (None,) * (size - len(pile))
    s.decks["villagers"] = pile[size:]
