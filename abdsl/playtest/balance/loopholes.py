"""Hunting pairs of cards that are far stronger together, and engines that run away.

Random hands only raise suspicions. Each is then put to games that played no part in raising it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil

from abdsl.packs.catalog import Catalog
from abdsl.playtest.balance import screening
from abdsl.playtest.balance.dealing import Deal, Hand, Table
from abdsl.playtest.balance.entries import own_words
from abdsl.playtest.balance.evidence import FEWEST_GAMES
from abdsl.playtest.balance.findings import Combination, Runaway
from abdsl.playtest.balance.screening import FIRST_GAME, Dealt, Pool
from abdsl.playtest.balance.usage import is_plain
from abdsl.playtest.batches import Workers
from abdsl.playtest.statistics import LEVEL, Mean

_Pair = tuple[str, str]

_FAR = 4
"""A pair is far stronger together if by this many times the tolerance."""
_USUAL_POOL = 20
_DEALS = 0.6
"""`_USUAL_POOL` cards get this share of `--games` in deals. More get more."""
_SUSPECT = 2.0
_MOST_SUSPECTS = 10
_SIFTING, _PROVING = 1 / 60, 1 / 10
"""The shares of `--games` that each suspect gets: first, and then if it is still in doubt."""
_MOST_ENGINES_TRACED = 8
_LARGEST_ENGINE = 3
_ENGINE_GAMES = 8
_STAGE = 1 << 20
"""Each stage numbers its games from another multiple of this."""


def games_to_screen(pool: Pool, games: int) -> int:
    """How many games `hunt` deals."""
    share = _DEALS * max(len(pool.ours) / _USUAL_POOL, 1) if pool.ours else 0
    return ceil(games * share / screening.DEALS_IN_A_GAME)


def hunt(
    workers: Workers,
    catalog: Catalog,
    table: Table,
    pool: Pool,
    games: int,
    tolerance: float,
    advance: Callable[[int], None],
) -> tuple[list[Combination], list[Runaway]]:
    """The loopholes that hold up. `advance` is told of each of the `games_to_screen`."""
    dealt = screening.screen(workers, table, pool, games_to_screen(pool, games), advance)
    runaways = list(_runaways(workers, catalog, table, pool, dealt))
    # Hands that ran away would drown all else.
    calm = [x for x in dealt if not any({*each.keys} <= {*x.hand} for each in runaways)]
    most = ceil(_MOST_SUSPECTS * max(len(pool.ours) / _USUAL_POOL, 1))
    ranked = screening.suspects(calm, pool)
    pairs = [each.pair for each in ranked[:most] if each.errors > _SUSPECT]
    words = {key: own_words(catalog, catalog.cards[key]) for key in (*pool.ours, *pool.others)}
    linked = (x.pair for x in ranked if x.errors > 0 and words[x.pair[0]] & words[x.pair[1]])
    pairs += islice(linked, most // 2)
    pairs += [(x.keys[0], x.keys[1]) for x in runaways if len(x.keys) == 2]
    far = _FAR * max(tolerance, 1)
    sifted = _surpluses(workers, table, pairs, 1, max(round(games * _SIFTING), 3))
    pairs = [pair for pair, surplus in sifted.items() if surplus.mean > far * 0.6]
    proved = _surpluses(workers, table, pairs, 2, max(round(games * _PROVING), FEWEST_GAMES + 1))
    combinations = []
    for pair, surplus in proved.items():
        low, high = surplus.interval(1 - (1 - LEVEL) / len(proved))  # Bonferroni's correction
        if surplus.count >= FEWEST_GAMES and surplus.mean >= far and low > tolerance:
            figures = (round(surplus.mean, 3), round(low, 3), round(high, 3))
            combinations.append(Combination(*_names(catalog, pair), *figures, surplus.count))
    return sorted(combinations, key=lambda each: -each.effect), runaways


def _names(catalog: Catalog, keys: Hand) -> tuple[Hand, Hand, Hand]:
    cards = [catalog.cards[key] for key in keys]
    return tuple(card.id for card in cards), keys, tuple(card.title for card in cards)


def _surpluses(
    workers: Workers, table: Table, pairs: Sequence[_Pair], stage: int, games: int
) -> dict[_Pair, Mean]:
    found = {pair: Mean() for pair in pairs}
    numbers = range(FIRST_GAME + stage * _STAGE, FIRST_GAME + stage * _STAGE + games)
    for game in workers.map(_try_pairs, ((table, list(found), at) for at in numbers if found)):
        for pair, surplus in game.items():
            found[pair].add(surplus)
    return found


def _try_pairs(catalog: Catalog, job: tuple[Table, list[_Pair], int]) -> dict[_Pair, float]:
    """In one game, the lead with both cards of each pair, less what each adds alone."""
    table, pairs, number = job
    deal, seat = Deal(catalog, table, number), number % len(table.match.entrants) + 1
    withheld, leads = {key for pair in pairs for key in pair}, dict[Hand, float]()

    def lead(*hand: str) -> float:
        if hand not in leads:
            leads[hand] = deal.alone(seat, hand, withheld).lead
        return leads[hand]

    open_pairs = (pair for pair in pairs if deal.is_open_to(seat, pair))
    return {(a, b): lead(a, b) - lead(a) - lead(b) + lead() for a, b in open_pairs}


def _runaways(
    workers: Workers, catalog: Catalog, table: Table, pool: Pool, dealt: Sequence[Dealt]
) -> Iterator[Runaway]:
    wild = sorted((x for x in dealt if x.outcome.excess), key=lambda x: -x.outcome.score)
    seen: list[set[str]] = []
    for _ in range(_MOST_ENGINES_TRACED):
        if not (wild := [x for x in wild if not any(keys <= {*x.hand} for keys in seen)]):
            return
        (keys,) = workers.map(_culprits, [(table, wild.pop(0))])
        if keys is None or len(keys) > _LARGEST_ENGINE:
            continue
        seen.append({*keys})
        is_engine = not all(is_plain(catalog.cards[key]) for key in keys)
        if keys and not (is_engine and any(key in pool.ours for key in keys)):
            continue
        numbers = range(FIRST_GAME + 3 * _STAGE, FIRST_GAME + 3 * _STAGE + _ENGINE_GAMES)
        games = [*filter(None, workers.map(_try_engine, ((table, keys, at) for at in numbers)))]
        if 2 * len(games) >= _ENGINE_GAMES:
            yield Runaway(*_names(catalog, keys), games[0], _ENGINE_GAMES, len(games))


def _culprits(catalog: Catalog, job: tuple[Table, Dealt]) -> Hand | None:
    """The cards of a hand without which it does not run away; `None` if it needs its rivals'."""
    table, (number, seat, whole, _) = job
    deal, hand = Deal(catalog, table, number), whole
    if not deal.alone(seat, hand, whole).excess:
        return None
    for key in whole:
        fewer = tuple(other for other in hand if other != key)
        if deal.alone(seat, fewer, whole).excess:
            hand = fewer
    return hand


def _try_engine(catalog: Catalog, job: tuple[Table, Hand, int]) -> str:
    table, hand, number = job
    deal, seat = Deal(catalog, table, number), number % len(table.match.entrants) + 1
    return deal.alone(seat, hand, hand).excess if deal.is_open_to(seat, ()) else ""
