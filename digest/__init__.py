"""A daily research digest that runs by itself. The names in `__all__` are public (docs/python.md); no module is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from digest.api import Digest
    from digest.errors import DigestError, UsageError
    from digest.model import Approved, Built, Delivered, Run, Subject
    from digest.publish.export import Hits, PublishedPaper

__version__ = "0.1.0"
__all__ = [
    "Approved",
    "Built",
    "Delivered",
    "Digest",
    "DigestError",
    "Hits",
    "PublishedPaper",
    "Run",
    "Subject",
    "UsageError",
]


def __getattr__(name: str) -> Any:
    """On first use, so that `digest --help` loads next to nothing."""
    if name not in __all__:
        raise AttributeError(f"module 'digest' has no attribute {name!r}")
    return getattr(import_module("digest.api"), name)  # which has every one of them
