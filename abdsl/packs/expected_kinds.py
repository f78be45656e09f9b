"""Kept until its last user has moved to `abdsl.syntax.vocabulary`."""

from abdsl.syntax.vocabulary import SEAT as SEAT
