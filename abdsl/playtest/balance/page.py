"""A study as one web page that needs no other file."""

from importlib import resources

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from abdsl.diagnostics.render import printable
from abdsl.packs.catalog import Catalog
from abdsl.playtest.balance import charts
from abdsl.playtest.balance.verdicts import Finding, Study
from abdsl.wording.text import spoken
from abdsl.wording.wording import Wording


def page(study: Study, catalog: Catalog) -> str:
    """The HTML of the page."""
    wording, sources = Wording(catalog), catalog.sources
    cards = {(card.pack, card.id): card for card in catalog.cards.values()}

    def text_of(finding: Finding) -> str:
        text = wording.card(cards[finding.pack, finding.id])
        return " · ".join(spoken(line.parts) for line in (*text.facts, *text.lines))

    kinds = study.by_kind()
    repriced = [
        c for some in kinds.values() for c in some if c.suggested_cost not in (None, c.cost)
    ]
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    template = resources.files(__package__).joinpath("page.html").read_text("utf-8")
    return environment.from_string(template).render(
        study=study,
        title=", ".join(sources[pack].manifest.title or pack for pack in sources.named),
        colours={verdict: colour for verdict, (colour, _) in charts.MARKS.items()},
        kinds=[
            (kind, some, Markup(charts.effects(some, study.tolerance)))
            for kind, some in kinds.items()
        ],
        prices=Markup(charts.prices(repriced)) if repriced else None,
        text_of=text_of,
    )
