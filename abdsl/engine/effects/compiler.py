"""The interpreter: every line is compiled once, into a closure.

Importing the modules by topic registers their closures; see dispatch.py.
"""

from abdsl.engine.effects import (
    card_effects,
    controls,
    deck_effects,
    expressions,
    item_effects,
    market_effects,
    story_effects,
    time_effects,
    token_effects,
)
from abdsl.engine.effects.dispatch import block, effect, value

__all__ = ["TOPICS", "block", "effect", "value"]

TOPICS = (
    *(card_effects, controls, deck_effects, expressions, item_effects),
    *(market_effects, story_effects, time_effects, token_effects),
)
