"""Settings for all tests."""

import os

from hypothesis import HealthCheck, settings

# An internal error should fail a test with its traceback, not be reported politely.
os.environ["ABDSL_DEBUG"] = "1"

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=3000, derandomize=False, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
