"""Warnings about lines that read as one thing and do another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from abdsl.analysis.constants import constant
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.syntax import nodes as n

_Guarded = n.Branch | n.Choice | n.Trigger | n.Action
_Priced = n.Action | n.Choice | n.May


def check_misleading_lines(survey: Survey) -> Iterator[Diagnostic]:
    """Likely slips in content that is sound."""
    for test in survey.in_play(n.Test):
        tiers = sorted(test.tiers, key=lambda tier: tier.lanterns)
        if len({tier.lanterns for tier in tiers}) == len(tiers) > 1:
            yield from _poorer_tiers(tiers)
            yield from _low_tier_flags(tiers, test.success)
    actions, choices = survey.in_play(n.Action), survey.in_play(n.Choice)
    goods = {"good", *survey.catalog.goods()}
    guarded: list[_Guarded] = [*survey.in_play(n.Branch), *survey.in_play(n.Trigger)]
    for line in (*guarded, *actions, *choices):
        if line.condition:
            yield from _track_as_payment(line.condition, line.body, goods)
    priced: list[_Priced] = [*actions, *choices, *survey.in_play(n.May)]
    for each in priced:
        yield from _costs_per_round(each)


def _amounts(shares: Iterable[n.Share]) -> Counter[str] | None:
    """How much of each item, if that can be read off the page."""
    amounts: Counter[str] = Counter()
    for share in shares:
        match share:
            case n.Quantity(amount=amount, item=item) if (
                item.name.key and amount and (value := constant(amount)) is not None
            ):
                amounts[f"{item.name.key} {item.tag.id if item.tag else ''}"] += max(value, 0)
            case _:
                return None
    return amounts


def _reward(block: n.Block) -> Counter[str] | None:
    """What a block gives, less what it takes, if it does nothing else."""
    reward: Counter[str] = Counter()
    for line in block:
        if isinstance(line, n.Gain | n.Lose) and (amounts := _amounts(line.items)) is not None:
            (reward.update if isinstance(line, n.Gain) else reward.subtract)(amounts)
        elif not isinstance(line, n.Prose | n.Nothing):
            return None
    return reward


def _poorer_tiers(tiers: list[n.Tier]) -> Iterator[Diagnostic]:
    for low, high in pairwise(tiers):
        less, more = _reward(high.body), _reward(low.body)
        if less is not None and more is not None and less < more:
            yield Diagnostic(
                Code.POORER_TIER,
                f"`explore {high.lanterns}` pays less than `explore {low.lanterns}`",
                high.span,
                "only the highest tier reached pays, so it should repeat what the lower one gives",
                (Label(low.span, "this lower tier pays more"),),
            )


def _low_tier_flags(tiers: list[n.Tier], success: n.Outcome | None) -> Iterator[Diagnostic]:
    above = list(n.lines_in(tiers[-1].body + (success.body if success else ())))
    if any(isinstance(line, n.Do | n.Goto) for line in above):
        return  # the flag may well be set where that leads
    known = {line.flag.key for line in above if isinstance(line, n.Remember)}
    for line in (line for tier in tiers[:-1] for line in n.lines_in(tier.body)):
        if isinstance(line, n.Remember) and not line.forget and line.flag.key not in known:
            known.add(line.flag.key)
            yield Diagnostic(
                Code.LOW_TIER_FLAG,
                f"a party that does better will not remember `{line.flag.text}`",
                line.span,
                "only the highest tier reached runs; move this line under `success:`",
                (Label(tiers[-1].span, "this tier does not remember it"),),
            )


def _required(condition: n.Expr) -> Iterator[n.Count]:
    """The counts of which a condition wants there to be enough."""
    match condition:
        case n.Logic(operator="and"):
            yield from _required(condition.left)
            yield from _required(condition.right)
        case (
            n.Has(how="any", count=n.Count() as count)
            | n.Comparison(operator=">=" | ">" | "==" | "!=", left=n.Count() as count)
            | n.Comparison(operator="<=" | "<", right=n.Count() as count)
        ):
            yield count


def _track_as_payment(condition: n.Expr, body: n.Block, goods: set[str]) -> Iterator[Diagnostic]:
    counts = [count for count in _required(condition) if count.item.name.key in goods]
    spare = {count.item.name.key for count in counts if count.place == "spare"}
    for count in counts:
        name = count.item.name
        if count.place != "owned" or count.kinds or name.key in spare:
            continue
        if payment := next((line for line in body if _pays(line, name.key)), None):
            yield Diagnostic(
                Code.TRACK_CANNOT_PAY,
                f"`{name.text}` counts goods on the track too, and those cannot be lost",
                count.span,
                f"to make the player pay, use `costs` or `may pay`; or count `spare {name.text}`",
                (Label(payment.span, "so this may take nothing"),),
            )


def _pays(line: n.Effect, key: str) -> bool:
    match line:
        case n.Lose(items=shares) | n.Transfer(verb="give", items=shares):
            return any(
                isinstance(share, n.Quantity) and share.amount and share.item.name.key == key
                for share in shares
            )
        case _:
            return False


def _costs_per_round(line: _Priced) -> Iterator[Diagnostic]:
    for node in n.walk(*line.costs):
        match node:
            case n.Per(every=1, count=n.Measure(what="round")):
                limit = (
                    "for a limit, write `once per round`; " if isinstance(line, n.Action) else ""
                )
                yield Diagnostic(
                    Code.COST_PER_ROUND,
                    "`per round` multiplies this cost by the number of the round",
                    node.span,
                    f"{limit}for a price that rises, write it as `(round) coins`",
                )
