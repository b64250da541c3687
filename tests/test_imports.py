"""`make lint` checks the layers, but not a module that imports its own package's `__init__`."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_a_circle():
    graph = grimp.build_graph("winterleaf", "bench", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "winterleaf.many" in imports["winterleaf.public_key"]  # from inside a function
    TopologicalSorter(imports).prepare()  # its CycleError names the modules
