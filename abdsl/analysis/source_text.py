"""The author's own words, for quoting back."""

from abdsl.analysis.cache import per_catalog
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Catalog


def written_at(catalog: Catalog, span: Span) -> str:
    """The text of a span on one line, without a closing colon."""
    line = "".join(_lines_of(catalog, span.file)[span.line - 1 : span.line])
    return line[span.column - 1 : span.end_column - 1].rstrip(": ")


@per_catalog
def _lines_of(catalog: Catalog, file: str) -> list[str]:
    return catalog.sources.texts().get(file, "").split("\n")
