"""Moved to `abdsl.engine.staging`."""

from abdsl.engine.staging import *  # noqa: F403
