"""Manifests are checked as the `jsonschema` library would, and packs load without it."""

import json
import subprocess
import sys

from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from abdsl.packs.rules import default_rules
from abdsl.packs.schema import schema_faults
from abdsl.packs.yamlfile import Document
from support import ROOT

SCHEMAS = [json.loads((ROOT / f"rules/{x}.schema.json").read_bytes()) for x in ("pack", "rules")]
ORACLE = Draft202012Validator(
    SCHEMAS[0], registry=[Resource.from_contents(each) for each in SCHEMAS] @ Registry()
)
plain = st.sampled_from([None, -1, 0, 1, 3, 10**7, "", "x", "share", "3a7d44", "y" * 101])
inner_keys = st.sampled_from(["1", "7", "-2", "house", "ink", "x"])
values = st.recursive(
    plain,
    lambda each: st.lists(each, max_size=3) | st.dictionaries(inner_keys, each, max_size=2),
    max_leaves=4,
)
places = st.sampled_from(
    [(key,) for key in SCHEMAS[0]["properties"]]
    + [("rules", key) for key in default_rules()]
    + [("style", key) for key in SCHEMAS[0]["properties"]["style"]["properties"]]
)


@settings(max_examples=400)
@given(places, values)
def test_the_verdict_is_that_of_the_library(place, value):
    for key in reversed(place):
        value = {key: value}
    data = {"name": "x"} | value
    assert (schema_faults(Document("pack.yaml", data), "pack") == []) == ORACLE.is_valid(data)


def test_building_a_catalog_in_memory_needs_nothing_compiled():
    script = """
import sys
sys.modules.update(dict.fromkeys(["jsonschema", "PIL", "lark", "platformdirs", "yaml._yaml"]))
from abdsl.packs.assemble import build_catalog
from abdsl.packs.manifest import read_manifest
from abdsl.packs.sources import Pack, Sources
manifest = read_manifest("name: base\\nrules: {rounds: 3}", "pack.yaml", "base")
catalog, faults = build_catalog(Sources((Pack(manifest, {"a.abd": 'rule r "R"'}),), ("base",)))
assert catalog.rules.rounds == 3 and list(catalog.cards) == ["base.r"] and not faults
paths = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
print([path for path in paths if "site-packages" in path and not path.endswith(".py")])
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert (run.stdout, run.stderr) == ("[]\n", "")
