"""A study as one web page that needs no other file."""

from collections.abc import Sequence
from importlib import resources

from jinja2 import Environment, StrictUndefined

from abdsl.diagnostics.render import printable
from abdsl.packs.catalog import Catalog
from abdsl.playtest.balance import advice
from abdsl.playtest.balance.charts import Scale
from abdsl.playtest.balance.findings import Finding, Study
from abdsl.wording.text import spoken
from abdsl.wording.wording import Wording


def page(study: Study, catalog: Catalog) -> str:
    """The HTML of the page."""
    wording, sources = Wording(catalog), catalog.sources

    def text_of(finding: Finding) -> str:
        text = wording.card(catalog.cards[finding.key])
        return " · ".join(spoken(line.parts) for line in (*text.facts, *text.lines))

    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    template = resources.files(__package__).joinpath("page.html").read_text("utf-8")
    odd = [each for each in study.choices if each.verdict != "usual"]
    return environment.from_string(template).render(
        study=study,
        title=", ".join(sources[pack].manifest.title or pack for pack in sources.named),
        groups=[(heading, cards, _scale(cards)) for heading, cards in study.by_kind().items()],
        pair_scale=Scale(each.high for each in study.combinations),
        rule_scale=Scale(x for each in study.rules for x in (each.low, each.effect, each.high)),
        odd_choices=odd,
        choice_scale=Scale(x for each in odd for x in (each.usual_low, each.pays, each.usual_high)),
        text_of=text_of,
        advice=advice,
    )


def _scale(cards: Sequence[Finding]) -> Scale:
    reach = 2 * cards[0].tolerance * cards[0].is_judged
    return Scale(
        (-reach, reach, *(x for card in cards for x in (card.low, card.effect, card.high)))
    )
