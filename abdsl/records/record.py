"""A record: all that is needed to play one game again, whatever has changed since."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from abdsl.diagnostics.model import AbdslError
from abdsl.engine.state.chance import Chance
from abdsl.packs.sources import Sources
from abdsl.records.journal import Journal

HUMAN = "human"
"""In place of a bot's name, for a seat that a person has."""


class RecordError(AbdslError):
    """A file is not a record, or is one that cannot be played."""


class Damage(Exception):
    """What is wrong with a record, as a clause, for whoever knows the file's name to report."""


@dataclass
class Draws:
    """What chance gave. It is a `Chance` that remembers, so a new generator spoils no old game.

    What has not been drawn yet comes from `source`. With no source, asking for it is `Damage`.
    """

    piles: dict[str, list[str]] = field(default_factory=dict)
    """The cards of each shuffled pile, from the top."""
    dice: dict[str, list[int]] = field(default_factory=dict)
    """The faces that each seat rolled for each purpose, under keys such as `p1 test`."""
    source: Chance | None = None

    def order(self, pile: str, cards: tuple[str, ...]) -> Sequence[int]:
        """The indexes of `cards` from the top of the shuffled pile."""
        if pile not in self.piles and self.source is not None:
            self.piles[pile] = [cards[at] for at in self.source.order(pile, cards)]
        drawn = self.piles.get(pile, [])
        if sorted(drawn) != sorted(cards):
            raise Damage(f"its pile `{pile}` does not hold the cards of its packs")
        index = {card: at for at, card in enumerate(cards)}
        return [index[card] for card in drawn]

    def die(self, purpose: str, seat: int, index: int) -> int:
        """The face of the die that `seat` rolls for `purpose`, after `index` earlier ones."""
        faces = self.dice.setdefault(f"p{seat} {purpose}", [])
        while len(faces) <= index:
            if self.source is None:
                raise Damage(f"it lacks a die that p{seat} rolled")
            faces.append(self.source.die(purpose, seat, len(faces)))
        return faces[index]


@dataclass(frozen=True)
class Record:
    """One game, finished or not."""

    sources: Sources
    checksum: str
    """Of the packs and rules: the same for all games of one version of them."""
    seats: tuple[str, ...]
    """`human` or the name of a bot, for each seat."""
    seed: int
    """For the bots, and for dice that are still to come."""
    scenario: tuple[str, str] | None
    """The pack and name of the scenario that set up the position."""
    edition: int
    """Of the engine's rules. A rule that is corrected later does not change this game."""
    first: int
    """The seat that began."""
    carried: Mapping[str, Any] | None
    """What a campaign brought from the game before."""
    draws: Draws
    moves: tuple[tuple[int, str], ...]
    """Each move's seat, and the move in the notation."""
    totals: tuple[int, ...] | None
    """The final scores, by seat, against which a replay is checked."""
    journal: Journal
