"""Each archive in released/ is a home as a release left it, with the answers that the release gave."""

import json
import zipfile
from pathlib import Path

import pytest

from versewise import api


@pytest.fixture(params=sorted(Path(__file__).with_name("released").glob("*.zip")), ids=lambda path: path.stem)
def old_home(request, tmp_path):
    zipfile.ZipFile(request.param).extractall(tmp_path)
    return tmp_path


def test_it_answers_as_it_did(old_home, encoder):
    for text, by_encoder in json.loads((old_home / "answers.json").read_text()).items():
        for name, answer in by_encoder.items():
            library = api.open_library(home=old_home, encoder=None if name == "default" else name)
            found = library.recommend(text, 5, flat=True).results
            assert found[0].id == answer[0][0]
            if name == "none":  # the encoder's last digits differ from one processor to another
                assert [[result.id, pytest.approx(result.score, abs=1e-4)] for result in found] == answer
    assert library.citing_works("Phil 4:19")[0].text.startswith("The rent was due")


def test_it_can_be_built_on(old_home, encoder):
    (old_home / "new.md").write_text("# On sport\n\nVolleyball teaches us to be gentle with each other (Phil 4:5).\n")
    api.build_library("new", writing=[old_home / "new.md"], base="old", home=old_home)
    library = api.open_library("new", home=old_home)
    assert library.recommend("volleyball", flat=True).results[0].id == "Phil.4.5"
    assert library.recommend("the rent", flat=True).results[0].id == "Phil.4.19"
