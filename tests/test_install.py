"""`./run`, the wheel and a git URL, each from a copy of the working tree."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import pytest

from environment import ROOT, need

pytestmark = pytest.mark.slow
QUERY = ["recommend", "all things work together for good", "--top", "1", "--json"]


def copy_of_tree(folder):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "tests")
    return shutil.copytree(ROOT, folder / "a checkout", ignore=ignored)


def finds_romans(*program, **options):
    done = subprocess.run([*map(str, program), *QUERY], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["results"][0]["id"].startswith("Rom.8.28")
    return done


def python(version):
    found = os.environ.get(f"TEST_PYTHON_{version.replace('.', '')}") or shutil.which(f"python{version}")
    need(found and subprocess.run([found, "-c", ""], capture_output=True).returncode == 0, f"Python {version}")
    return found


def test_run_recovers_from_a_kill_and_follows_its_dependencies(tmp_path, bible):
    tree, interpreter = copy_of_tree(tmp_path), python("3.12")
    first = subprocess.Popen([interpreter, tree / "run", "--version"], start_new_session=True)
    while not list(tree.glob(".venv-run/*/lib/*/site-packages/pip")):
        assert first.poll() is None
        time.sleep(0.05)
    os.killpg(first.pid, signal.SIGKILL)
    first.wait()

    beside = subprocess.Popen([interpreter, tree / "run", "--version"], stdout=subprocess.PIPE, text=True)
    finds_romans(interpreter, tree / "run", cwd=tmp_path)
    assert beside.communicate()[0].startswith("versewise ")
    assert "Installing" not in finds_romans(interpreter, tree / "run").stderr

    project = tree / "pyproject.toml"
    project.write_text(project.read_text().replace('"filelock', '"iniconfig", "filelock'))
    assert "Installing" in finds_romans(interpreter, tree / "run").stderr
    assert list(tree.glob(".venv-run/*/lib/*/site-packages/iniconfig"))


def test_run_needs_neither_ensurepip_nor_pip(tmp_path, bible):
    tree, bare = copy_of_tree(tmp_path), tmp_path / "bare"
    subprocess.run([python("3.13"), "-m", "venv", "--without-pip", bare], check=True)
    (tmp_path / "hidden").mkdir()
    (tmp_path / "hidden" / "ensurepip.py").write_text("raise SystemExit('ensurepip is not available')")
    finds_romans(bare / "bin" / "python", tree / "run", env=os.environ | {"PYTHONPATH": str(tmp_path / "hidden")})
    assert list(tree.glob(".venv-run/python3.13/pip-*.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_does_the_main_job_outside_the_checkout(tmp_path, source, maybe_encoder):
    tree, pip = copy_of_tree(tmp_path), [sys.executable, "-m", "pip", "-q"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, tree], check=True)
        wanted = next(tmp_path.glob("versewise-*.whl"))
        names = zipfile.ZipFile(wanted).namelist()
        assert {name.split("/")[0].split("-")[0] for name in names} == {"versewise"}
        assert {"versewise/opensearch/score.painless", "versewise/ranker/evaluation/report.css"} <= set(names)
        data = {
            path for layer in ("api", "indexer", "ranker", "scripture", "web") for path in (tree / layer).rglob("*")
        }
        assert {f"versewise/{path.relative_to(tree).as_posix()}" for path in data if path.is_file()} <= set(names)
    else:
        need(shutil.which("git"), "git")
        who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "core.compression=0"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
            subprocess.run(["git", *who, *step], cwd=tree, check=True)
        wanted = f"git+{tree.as_uri()}"
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", wanted], check=True)
    shutil.rmtree(tree)
    # -S leaves out the editable install's import hook. The dependencies come from this environment.
    paths = os.pathsep.join([str(tmp_path / "site"), *(path for path in sys.path if path.endswith("site-packages"))])
    variables = os.environ | {"PYTHONPATH": paths, "VERSEWISE_HOME": str(tmp_path / "home")}
    finds_romans(sys.executable, "-S", tmp_path / "site" / "bin" / "versewise", env=variables, cwd=tmp_path)
