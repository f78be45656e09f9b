"""Student's quantiles, against published tables."""

import pytest

from abdsl.playtest.statistics import t_quantile


@pytest.mark.parametrize(
    ("freedom", "level", "reach"),
    [
        (1, 0.95, 12.7062),
        (1, 0.999, 636.6192),
        (2, 0.99, 9.9248),
        (5, 0.5, 0.7267),
        (10, 0.95, 2.2281),
        (30, 0.999, 3.6460),
        (120, 0.9, 1.6577),
        (10**7, 0.95, 1.9600),
    ],
)
def test_a_quantile_is_that_of_the_tables(freedom, level, reach):
    assert t_quantile(freedom, level) == pytest.approx(reach, abs=1e-4)
