"""A report as one web page that needs no other file, and runs no script."""

from importlib import resources

from jinja2 import Environment, StrictUndefined

from abdsl.diagnostics.render import printable
from abdsl.playtest.reports.figures import SOURCES, Report
from abdsl.playtest.reports.outline import counted, minutes, outlines


def as_html(report: Report) -> str:
    """The HTML of the page."""
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    template = resources.files(__package__).joinpath("page.html").read_text("utf-8")
    return environment.from_string(template).render(
        report=report, versions=outlines(report), sources=SOURCES, counted=counted, minutes=minutes
    )
