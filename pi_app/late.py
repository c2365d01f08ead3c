"""The one way in which a module is imported late: the heavy half waits until the rings are lit."""

from importlib import import_module
from typing import Any


def load(module: str) -> Any:
    return import_module(module)
