import pytest

from versewise.api.checking import check_text

pytestmark = pytest.mark.slow
DRAFT = "“Blessed are the meek: for they shall inherit the world” (Matt. 5:6). “Rejoice in the Lord alway: and again”"


def test_a_cluster_gives_the_same_findings(talks, served, tmp_path, monkeypatch):
    expected = check_text(talks, DRAFT)
    monkeypatch.setenv("VERSEWISE_CACHE", str(tmp_path))
    assert len(expected.findings) == 3
    assert check_text(served, DRAFT) == expected
