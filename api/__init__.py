"""The public Python API. docs/api.md describes it.

>>> from versewise.api import open_library
>>> open_library().recommend("the one where the donkey talks", top=1).results[0].id.startswith("Num.22.")
True
"""

import lazy_loader

# __init__.pyi lists the names. Each loads on first use, so that a command pays only for what it calls.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # pyright: ignore[reportUnsupportedDunderAll]
