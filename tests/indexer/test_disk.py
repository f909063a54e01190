import json
import os
import subprocess
import sys

import numpy as np
import pytest

from versewise import api
from versewise.indexer.archive import read_archive, write_archive

from environment import command, need, refused, versewise

KILLED_AT = """
import os, sys
from versewise import api
calls, fsync = iter(range(int(sys.argv[1]), -1, -1)), os.fsync
os.fsync = lambda file: fsync(file) if next(calls) else os._exit(9)
api.build_library("mine", [sys.argv[2]], encoder="none", home=sys.argv[3])
"""


@pytest.fixture
def mine(tmp_path, sources):
    api.build_library("mine", [sources / "phil.tsv"], encoder="none", home=tmp_path)
    return next((tmp_path / "libraries" / "mine").glob("build-*"))


def test_a_kill_while_saving_leaves_the_old_library_whole(tmp_path, sources, mine):
    files = len(list(mine.iterdir()))
    for written in (3, files):  # among the arrays, and with only the pointer left to replace
        killed = subprocess.run([sys.executable, "-P", "-c", KILLED_AT, str(written), sources / "web.tsv", tmp_path])
        assert killed.returncode == 9
        assert api.open_library("mine", home=tmp_path).manifest.sizes["verses"] == 104
    api.build_library("mine", [sources / "web.tsv"], encoder="none", home=tmp_path)
    assert api.open_library("mine", home=tmp_path).manifest.sizes["verses"] == 1175
    assert len(list(mine.parent.glob("build-*"))) == 1


def test_a_full_disk_is_named_and_loses_nothing(tmp_path, sources, mine):
    need(sys.platform != "win32", "a limit on the size of files")
    import resource

    done = subprocess.run(
        command("index", "mine", "--text", sources / "web.tsv", "--encoder", "none"),
        env=os.environ | {"VERSEWISE_HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "The disk is full" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert list(mine.parent.glob("build-*")) == [mine]
    assert api.open_library("mine", home=tmp_path).recommend("rejoice").results


@pytest.mark.parametrize("file", ["view.bm25.weights.npy", "manifest.json"])
def test_a_cut_off_file_is_named(tmp_path, mine, file):
    (mine / file).write_bytes((mine / file).read_bytes()[:150])
    with pytest.raises(api.LibraryError, match=f"{file} is cut off.*versewise index mine"):
        api.open_library("mine", home=tmp_path)


def test_a_library_from_a_newer_version(tmp_path, mine):
    manifest = mine / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    with pytest.raises(api.LibraryError, match="newer Versewise"):
        api.open_library("mine", home=tmp_path)


def test_a_home_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "VERSEWISE_HOME" in refused("recommend", "hope", VERSEWISE_HOME=tmp_path / "file" / "home")


@pytest.mark.slow
def test_two_first_runs_at_once_and_a_damaged_starter(tmp_path):
    variables = os.environ | {"VERSEWISE_HOME": str(tmp_path)}
    runs = [subprocess.Popen(command("show", "John 11:35"), env=variables, stdout=subprocess.PIPE) for _ in range(2)]
    assert all(b"Jesus wept" in run.communicate()[0] for run in runs)
    (build,) = (tmp_path / "libraries" / "bible").glob("build-*")
    (build / "text.0.npy").write_bytes(b"")
    mended = versewise("show", "John 11:35", VERSEWISE_HOME=tmp_path)
    assert "Jesus wept" in mended.stdout
    assert "text.0.npy is cut off" in mended.stderr


def test_an_archive_gives_its_arrays_back(tmp_path):
    arrays = {"a.indices": np.array([5, 2**31 - 1, 0], np.int32), "b": np.eye(3, dtype=np.float32).T, "c": np.zeros(0)}
    write_archive(tmp_path / "a.zip", arrays, {})
    np.testing.assert_equal(read_archive(tmp_path / "a.zip"), arrays)
