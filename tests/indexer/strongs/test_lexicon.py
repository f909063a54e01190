import shutil
import subprocess

import pytest

from versewise.indexer.strongs.lexicon import Definition, installed_lexicon, read_lexicon
from versewise.scripture.errors import InputError

from environment import need


def test_a_table_is_read_by_its_columns_names(tmp_path):
    (tmp_path / "a.csv").write_text("Lemma;Number;Gloss\nἀγάπη;g0026;love\n", "utf-8")
    assert read_lexicon(tmp_path / "a.csv") == {"G26": Definition("love", "ἀγάπη")}
    (tmp_path / "a.csv").write_text("number,gloss\n26,love\n")
    with pytest.raises(InputError, match="line 2: '26' is not a Strong's number"):
        read_lexicon(tmp_path / "a.csv")


@pytest.mark.parametrize(("driver", "flags"), [("zLD", ["-z", "z"]), ("RawLD", []), ("RawLD4", ["-4"])])
def test_an_installed_sword_dictionary_is_found(tmp_path, monkeypatch, driver, flags):
    need(shutil.which("imp2ld"), "imp2ld, from libsword-utils")
    entry = (
        '<orth>ἀγάπη</orth> <orth type="trans">agapē</orth><def><orig>from G25;</orig> good &amp; will:--love.</def>'
    )
    (tmp_path / "a.imp").write_text(f"$$$00025\nto cherish\n$$$00026\n{entry}\n", "utf-8")
    subprocess.run(["imp2ld", "a.imp", "-o", "dict", *flags], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "mods.d").mkdir()
    settings = f"[Mine]\nDataPath=./dict\nModDrv={driver}\nFeature=GreekDef\nEncoding=UTF-8\n"
    (tmp_path / "mods.d/strongsmine.conf").write_text(settings)
    monkeypatch.setenv("SWORD_PATH", str(tmp_path))
    expected = {"G25": Definition("to cherish"), "G26": Definition("good & will", "ἀγάπη", "agapē", "love.")}
    assert installed_lexicon("G") == read_lexicon("StrongsMine") == expected

    (tmp_path / "mods.d/broken.conf").write_text(settings.replace("./dict", "./gone"))
    with pytest.raises(InputError, match="damaged or incomplete"):
        read_lexicon(tmp_path / "mods.d/broken.conf")
