"""Keeping a fact about a catalog on that catalog, so that the two are freed together."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from abdsl.packs.catalog import Catalog

_P = ParamSpec("_P")
_T = TypeVar("_T")


def per_catalog(
    work_out: Callable[Concatenate[Catalog, _P], _T],
) -> Callable[Concatenate[Catalog, _P], _T]:
    """Like `functools.cache`, for a function whose first argument is a catalog."""

    @wraps(work_out)
    def cached(catalog: Catalog, /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        facts: dict[Hashable, Any] = vars(catalog).setdefault("_facts", {})
        key = (work_out, args, *kwargs.items())
        if key not in facts:
            facts[key] = work_out(catalog, *args, **kwargs)
        fact: _T = facts[key]
        return fact

    return cached
