"""Keeping the latest results, up to a weight."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from ._notes import note, taking_notes

T = TypeVar("T")


class Cache(Generic[T]):
    """Results by key, for any thread. The newest is kept whatever it weighs."""

    def __init__(self, capacity: float, weigh: Callable[[T], float] = lambda _: 1) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._entries: OrderedDict[Hashable, tuple[T, list[str], float]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Give the result for a key, and repeat the notes that came with making it."""
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            with taking_notes() as notes:
                made = make()
            entry = made, notes, self._weigh(made)
        with self._lock:
            self._entries[key] = entry
            self._entries.move_to_end(key)
            while len(self._entries) > 1 and sum(weight for *_, weight in self._entries.values()) > self._capacity:
                self._entries.popitem(last=False)
        note(*entry[1])
        return entry[0]

    def find(self, key: Hashable) -> T | None:
        """Give the result for a key if it is kept, which counts as a use."""
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]
