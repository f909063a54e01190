from types import ModuleType

from versewise import api


def test_every_public_name_loads_and_hides_no_module():
    assert [name for name in api.__all__ if isinstance(getattr(api, name), ModuleType)] == []
    assert {"open_library", "check_text", "related", "concordance", "tag_translation"} <= set(api.__all__)
