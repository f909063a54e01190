"""Every test gets a private home. In CI, a skip is a failure."""

import os

import pytest
from hypothesis import settings

from versewise import api
from versewise.api.home import Home
from versewise.indexer.encoders import DEFAULT_ENCODER, EncoderError, open_encoder

import archive_fixture
from environment import IN_CI, need, shared

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the installs, the servers and the whole test sets")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "slow" in item.keywords and not (IN_CI or config.getoption("--slow")):
            item.add_marker(pytest.mark.skip(reason="slow: run with --slow"))
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


def group_of(item):
    """CI runs two processes. Tests that share a server, a browser or the trained library stay in one of them."""
    folder = item.path.parent.name
    if folder == "opensearch" or "talks" in item.fixturenames:
        return "trained"
    return folder if folder == "web" else f"{folder}.{item.path.stem}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and IN_CI:
        report.outcome, report.longrepr = "failed", f"Nothing is skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """VERSEWISE_CACHE is left as it is, so that downloads and vectors can outlast a run."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("VERSEWISE_") and name != "VERSEWISE_CACHE"]:
            patch.delenv(name)
        patch.setenv("VERSEWISE_HOME", str(folder))
        patch.setenv("VERSEWISE_CACHE", str(Home(folder).cache))
        yield Home(folder)


@pytest.fixture(scope="session")
def maybe_encoder(home):
    try:
        return open_encoder(DEFAULT_ENCODER, home.cache / "models", hurry=True)
    except EncoderError:
        os.environ["VERSEWISE_ENCODER"] = "none"
        return None


@pytest.fixture(scope="session")
def encoder(maybe_encoder):
    need(maybe_encoder, "the encoder, from a model hub")
    return maybe_encoder


@pytest.fixture(scope="session")
def bible(maybe_encoder):
    return api.open_library("bible")


@pytest.fixture(scope="session")
def lds(maybe_encoder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VERSEWISE_SOURCES", str(shared("data/samples/scriptures-json")))
        return api.open_library("lds")


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for name in ("web", "kjv"):
        archive_fixture.write_table(folder / f"{name}.tsv", archive_fixture.verses_of(name))
    archive_fixture.write_table(folder / "phil.tsv", archive_fixture.verses_of("web", ("Phil.",)))
    archive_fixture.write_lines(folder / "talks.jsonl", archive_fixture.documents())
    topics = "topic\tpassage\tscore\ninsomnia\tPhil.4.6-Phil.4.7\t9\ninsomnia\tMatt.11.28\t4\npayroll\tMatt.20.8\t3\n"
    (folder / "topics.tsv").write_text(topics)
    (folder / "crossrefs.tsv").write_text("from\tto\tvotes\nPhil.4.6\tMatt.6.25\t40\n")
    return folder


@pytest.fixture(scope="session")
def talks(sources, maybe_encoder):
    """A library built by `index`, with every view and rankers of its own."""
    files = {"topics": sources / "topics.tsv", "crossrefs": sources / "crossrefs.tsv"}
    api.build_library("talks", [sources / "web.tsv", sources / "kjv.tsv"], [sources / "talks.jsonl"], **files)
    return api.open_library("talks")
