"""Facts that are kept beside the games, and that undo leaves alone."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Notes(Protocol):
    def remember(self, key: str, value: object) -> None: ...

    def recall(self, key: str, kind: Callable[..., T], default: T) -> T: ...
