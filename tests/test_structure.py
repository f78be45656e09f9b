"""What holds for the code as a whole. `lint-imports` holds its layers."""

import gc
import tomllib
import weakref

import grimp

import abdsl
from abdsl.analysis.graphs import components
from abdsl.syntax import nodes as n
from abdsl.wording import Wording
from support import ROOT


def test_no_import_circle_has_more_than_four_modules():
    graph = grimp.build_graph("abdsl", "abdsl_cli", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert [sorted(circle) for circle in components(imports) if len(circle) > 4] == []


def test_every_package_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join((name, *path.parent.relative_to(ROOT / folder).parts))
        for name, folder in listed["package-dir"].items()
        for path in (ROOT / folder).rglob("__init__.py")
    }
    assert found == set(listed["packages"])


def test_nothing_outlives_a_pack_that_was_loaded_worded_and_played():
    def use():
        catalog = abdsl.load("tea_garden")
        wording = Wording(catalog, "pt_BR")
        assert all(wording.card(card) for card in catalog.cards.values())
        abdsl.Game(catalog).play_out([abdsl.make_bot("greedy"), abdsl.make_bot("random")])
        return weakref.ref(catalog)

    def nodes_alive():
        gc.collect()
        return sum(isinstance(each, n.Node) for each in gc.get_objects())

    use()
    before, catalog = nodes_alive(), use()
    assert nodes_alive() <= before and catalog() is None
