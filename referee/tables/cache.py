"""Keeping what is costly to work out, for as long as it is true."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Slot(Generic[T]):
    version: object = None
    value: T | None = None
    size: int = 0
    making: Lock = field(default_factory=Lock)


class Cache(Generic[T]):
    """One value for each key. Callers say which version they need, so a change clears nothing.

    Past `most` bytes, as `size_of` estimates them, the values that were used longest ago go.
    The latest stays whatever its size.
    """

    def __init__(self, most: int, size_of: Callable[[T], int]) -> None:
        self.most, self.size, self._size_of = most, 0, size_of
        self._slots: OrderedDict[Hashable, _Slot[T]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, version: object, make: Callable[[T | None], T]) -> T:
        """`make` is given the value of another version, if one is kept.

        Threads that ask for the same key meanwhile wait for it, and no others do.
        """
        with self._lock:
            slot = self._slots.get(key) or self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        with slot.making:
            if slot.value is None or slot.version != version:
                try:
                    slot.value, slot.version = make(slot.value), version
                finally:
                    self._count(key, slot)
            return slot.value

    def _count(self, key: Hashable, slot: _Slot[T]) -> None:
        with self._lock:
            if self._slots.get(key) is not slot:  # It was dropped while its value was being made.
                return
            self.size -= self._slots.pop(key).size
            if slot.value is not None:
                self._slots[key], slot.size = slot, self._size_of(slot.value)
                self.size += slot.size
            while self.size > self.most and len(self._slots) > 1:
                self.size -= self._slots.popitem(last=False)[1].size


class cached_property(Generic[T]):
    """As in Python 3.12. That of 3.11 has one lock for all instances, so tables would queue."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type) -> T:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value
