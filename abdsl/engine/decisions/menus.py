"""Moved to `abdsl.engine.rules.menus`."""

from abdsl.engine.rules.menus import *  # noqa: F403
