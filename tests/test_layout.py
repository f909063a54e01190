import ast
import subprocess
import sys
import tomllib

from environment import ROOT

LAYERS = ["cli", "web", "api", "opensearch", "ranker", "indexer", "scripture"]


def imported_layers(path):
    package = ["versewise", *path.relative_to(ROOT).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = [*(package[: len(package) + 1 - node.level] if node.level else []), *(node.module or "").split(".")]
            names = [[*filter(None, base), alias.name] for alias in node.names]
        else:
            names = [alias.name.split(".") for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name[1] for name in names if name[0] == "versewise")


def test_imports_point_one_way():
    found = {
        (layer, other) for layer in LAYERS for path in (ROOT / layer).rglob("*.py") for other in imported_layers(path)
    }
    assert {("cli", "api"), ("indexer", "scripture")} <= found
    assert [(layer, other) for layer, other in found if LAYERS.index(other) < LAYERS.index(layer)] == []


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    folders = {path.parent for layer in [*LAYERS, "starters"] for path in (ROOT / layer).rglob("*.py")}
    assert set(listed) == {".".join(["versewise", *folder.relative_to(ROOT).parts]) for folder in folders}


def test_a_first_query_imports_no_training_library(tmp_path, maybe_encoder):
    program = f"""
import sys
import versewise.cli.main
from versewise.api import open_library
assert open_library(home={str(tmp_path)!r}).recommend("hope in hard times", explain=True).results
print(sorted({{"nltk", "sklearn", "lightgbm", "opensearchpy", "matplotlib"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True).stdout == "[]\n"
