"""The command `odds`."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from .shared import Format, FormatOption, Paths, load, say, say_json

if TYPE_CHECKING:
    from abdsl.analysis.odds import ChoiceOdds
    from abdsl.packs.catalog import Catalog

app = typer.Typer()


@app.command(epilog="Example: abdsl odds my_pack --party scout,scribe")
def odds(
    paths: Paths = None,
    party: Annotated[
        str | None,
        typer.Option("--party", metavar="A,B", help="Who rolls. Default: the starting villagers."),
    ] = None,
    form: FormatOption = Format.TEXT,
) -> None:
    """Work out the exact chances and expected rewards of each choice."""
    from abdsl.analysis.odds import default_party, named_party, paragraph_odds

    catalog = load(paths)
    villagers = default_party(catalog) if party is None else named_party(catalog, party.split(","))
    named = set(catalog.sources.named)
    choices = [
        each
        for paragraph in catalog.paragraphs.values()
        if not named.isdisjoint((paragraph.pack, *paragraph.changed_by))
        for each in paragraph_odds(catalog, paragraph, villagers)
    ]
    ids = [catalog.notation(villager.key) for villager in villagers]
    if form == Format.JSON:
        say_json({"party": ids, "choices": [_as_json(catalog, each) for each in choices]})
        return
    say(f"For {', '.join(ids)}, with no reroll and no injury.")
    for paragraph, group in groupby(choices, lambda each: each.paragraph):
        say(f"\n{paragraph.id}")
        for each in group:
            _say_choice(catalog, each)
    if not all(each.exact for each in choices):
        say('\n"About" marks a choice whose result also depends on the game, or on later choices.')
    outdone = [each for each in choices if each.outdone_by is not None]
    say(f"\nChoices never worth taking: {len(outdone)} of {len(choices)}")
    for each in outdone:
        where = f"{each.span.file}:{each.span.line}"
        say(f'  {where}: "{each.label}" never gives more than "{each.outdone_by}"')


def _say_choice(catalog: "Catalog", choice: "ChoiceOdds") -> None:
    from abdsl.analysis.dice import percent
    from abdsl.analysis.source_text import written_at

    tiers = [f"explore {number}: {percent(chance)}%" for number, chance in choice.tiers]
    bonus = [f"and {choice.bonus} more to the roll"] if choice.bonus > 0 else []
    bonus += [f"and {-choice.bonus} off the roll"] if choice.bonus < 0 else []
    label = f'"{choice.label}"' if choice.label else "(no choice)"
    say(f"  {label}  {', '.join(tiers + bonus) or 'no roll'}")
    rewards = [f"{float(k):+.2f} {catalog.notation(item)}" for item, k in choice.rewards.items()]
    rewards += [
        f"can {'forget' if forgets else 'remember'} {catalog.notation(flag)}"
        for flag, forgets in sorted(choice.memories)
    ]
    about = "" if choice.exact else "about "
    success = f"{percent(choice.success)}% success; " if choice.settles or about else ""
    nothing = "nothing else" if success else "nothing"
    say(f"      {about}{success}{', '.join(rewards) or nothing}")
    for line in choice.left_out:
        say(f"      not counted: {written_at(catalog, line)}")


def _as_json(catalog: "Catalog", choice: "ChoiceOdds") -> dict[str, object]:
    from abdsl.analysis.source_text import written_at

    return {
        "paragraph": choice.paragraph.id,
        "pack": choice.paragraph.pack,
        "label": choice.label,
        "file": choice.span.file,
        "line": choice.span.line,
        "tiers": [{"explore": number, "chance": float(chance)} for number, chance in choice.tiers],
        "bonus_lanterns": choice.bonus,
        "success": float(choice.success),
        "expected": {catalog.notation(item): float(k) for item, k in choice.rewards.items()},
        "exact": choice.exact,
        "left_out": [
            {"file": at.file, "line": at.line, "text": written_at(catalog, at)}
            for at in choice.left_out
        ],
        "never_worth_taking": choice.outdone_by is not None,
        "outdone_by": choice.outdone_by,
    }
