"""The numbers of the game: rules/rules.yaml, with the overrides of the packs in play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, Literal

from abdsl.diagnostics.model import ContentError
from abdsl.packs.schema import schema_faults
from abdsl.packs.yamlfile import read_yaml


@dataclass(frozen=True, slots=True)
class Rules:
    """One field for each key of the rules file; rules/rules.schema.json describes them."""

    players: tuple[int, ...]
    rounds: int
    starting_coins: int
    extra_coins: Mapping[int, tuple[int, ...]]
    exhausted_start: tuple[int, ...]
    starting_order: tuple[str, ...]
    row_size: int
    key_houses: int
    training_costs: tuple[int, ...]
    board_cider: int
    party_minimum: int
    lanterns: Mapping[int, int]
    injury_lanterns: int
    labor_coins: int
    refresh_cost: int
    minimum_price: int
    base_income: int
    track_points: tuple[int, ...]
    track_income: tuple[int, ...]
    building_points: int
    reputation_points: Mapping[int, int]
    reputation_awards: Mapping[int, tuple[int, ...]]
    reputation_ties: Literal["halve", "share"]

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Rules":
        """Rules from data that has passed the schema and has every key."""
        return cls(**{key: _frozen(value) for key, value in data.items()})


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: _frozen(value[str(key)]) for key in sorted(map(int, value))})
    return tuple(value) if isinstance(value, list) else value


@cache
def default_rules() -> dict[str, Any]:
    """The rules file as plain data. Callers must not change it."""
    file = files("abdsl_rules").joinpath("rules.yaml")
    document = read_yaml(file.read_text(encoding="utf-8"), str(file), lambda path: True)
    if problems := document.diagnostics + schema_faults(document, "rules"):
        raise ContentError(problems)
    data: dict[str, Any] = document.data
    return data
