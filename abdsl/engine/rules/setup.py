"""Moved to `abdsl.engine.setup`."""

from abdsl.engine.setup import *  # noqa: F403
