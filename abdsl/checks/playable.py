"""Rules that cannot be played together, though each key is sound by itself."""

from collections.abc import Iterator

from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.diagnostics.suggest import closest, counted, listed
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold


def check_rules(survey: Survey) -> Iterator[Diagnostic]:
    """Faults in the rules as the packs leave them, and in the cards that a game starts with."""
    if survey.incomplete:
        return
    catalog = survey.catalog
    yield from _seats(catalog)
    yield from _tracks(catalog)
    yield from _goods(catalog)
    yield from _starting_order(survey)
    yield from _starting_villagers(survey)


def _where(catalog: Catalog, *keys: str) -> Span:
    """The last override of any of the keys, which is the one that must make them fit."""
    for pack in reversed(catalog.sources.packs):
        for key in keys:
            if key in pack.manifest.rules:
                return pack.manifest.document.keys["rules", key]
    return catalog.sources.packs[-1].manifest.span_of("name")


def _fault(message: str, span: Span, help: str) -> Diagnostic:
    return Diagnostic(Code.UNPLAYABLE_RULES, message, span, help)


def _seats(catalog: Catalog) -> Iterator[Diagnostic]:
    rules = catalog.rules
    tables = {"extra_coins": rules.extra_coins, "reputation_awards": rules.reputation_awards}
    for key, table in tables.items():
        if missing := [count for count in sorted(rules.players) if count not in table]:
            message = f"`{key}` has nothing for a game of {listed([str(c) for c in missing])}"
            example = f"`{missing[0]}: {[0] * missing[0]}`"
            help = f"it needs an entry, such as {example}, for every number in `players`"
            yield _fault(message, _where(catalog, key, "players"), help)
    for count in rules.players:
        if (given := len(rules.extra_coins.get(count, [0] * count))) != count:
            message = f"`extra_coins` has {counted(given, 'number')} for a game of {count}"
            where = _where(catalog, "extra_coins", "players")
            yield _fault(message, where, "it needs one for each seat")


def _tracks(catalog: Catalog) -> Iterator[Diagnostic]:
    rules = catalog.rules
    points, income = len(rules.track_points), len(rules.track_income)
    if points != income:
        message = f"`track_points` has {counted(points, 'slot')}, but `track_income` has {income}"
        where = _where(catalog, "track_points", "track_income")
        yield _fault(message, where, "they describe the same track, so make them the same length")
    positions = rules.reputation_points
    track = range(min(0, *positions), max(0, *positions) + 1)
    gap = next((position for position in track if position not in positions), None)
    if gap is not None:
        help = "players start at 0 and move by steps, so list every position from end to end"
        where = _where(catalog, "reputation_points")
        yield _fault(f"`reputation_points` has no position {gap}", where, help)


def _goods(catalog: Catalog) -> Iterator[Diagnostic]:
    goods = [catalog.items[key] for key in catalog.goods()]
    slots = len(catalog.rules.track_points)
    if len(goods) <= slots or slots != len(catalog.rules.track_income):
        return
    extra = [good for good in goods[slots:] if good.pack in catalog.sources.named]
    overridden = any(
        "track_points" in catalog.sources[p].manifest.rules for p in catalog.sources.named
    )
    if extra or overridden:
        yield Diagnostic(
            Code.TOO_MANY_GOODS,
            f"there are {len(goods)} goods, but the track has {counted(slots, 'slot')}",
            extra[0].span if extra else _where(catalog, "track_points"),
            "once a track is full, no further kind can advance; make this a `resource`, or "
            "lengthen `track_points` and `track_income` under `rules` in pack.yaml",
        )


def _starting_order(survey: Survey) -> Iterator[Diagnostic]:
    catalog = survey.catalog
    known = {card.id for card in catalog.cards.values() if card.kind.startswith("starting")}
    for written in catalog.rules.starting_order:
        id = fold(written).rpartition(".")[2]
        if id not in known and not survey.may_be_used(id):
            near = closest(id, known)
            help = f"did you mean `{near}`?" if near else "it lists ids of starting cards"
            where = _where(catalog, "starting_order")
            yield _fault(f"there is no starting card named `{written}`", where, help)


def _starting_villagers(survey: Survey) -> Iterator[Diagnostic]:
    catalog = survey.catalog
    starting = [card for card in catalog.cards.values() if card.kind == "starting villager"]
    if any(card.copies and not card.removed for card in starting) or survey.may_be_used("starting"):
        return
    at_setup = (t for t in survey.in_play(n.Trigger) if t.event.moment == "setup")
    if any(isinstance(node, n.NamedCard | n.Recruit | n.Do) for node in n.walk(*at_setup)):
        return
    keys = {card.key for card in starting}
    causes = [d.span for d in survey.in_play(n.Declaration) if d.name and d.name.key in keys]
    where = causes[-1] if causes else catalog.sources.packs[-1].manifest.span_of("requires")
    help = "declare a `starting villager`" + ("" if causes else ", or require `base`")
    yield _fault("players would start with no villager, so nobody could ever act", where, help)
