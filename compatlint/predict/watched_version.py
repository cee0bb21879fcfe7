"""Tracks which version ranges an answer depends on, so that it can be reused for another version."""

from __future__ import annotations

from packaging.version import Version

from compatlint.predict.schema import Versions, as_list, covers

RangeSet = int  # a set of version ranges, with one bit for each
EVERY_RANGE: RangeSet = -1


class WatchedVersion:
    """The target's version. Each range that it is tested against is added to `consulted`."""

    def __init__(self, version: Version) -> None:
        self._version = version
        self._ranges: dict[str, tuple[RangeSet, bool]] = {}
        self.consulted: RangeSet = 0

    def is_in(self, specifier: str) -> bool:
        """Whether the version lies in a range such as `>=4.6,<5`."""
        if specifier not in self._ranges:
            self._ranges[specifier] = 1 << len(self._ranges), covers(specifier, self._version)
        bit, answer = self._ranges[specifier]
        self.consulted |= bit
        return answer

    def is_in_any(self, versions: Versions) -> bool:
        """Whether the version lies in one of several ranges."""
        return any(map(self.is_in, as_list(versions)))

    def move_to(self, version: Version) -> RangeSet:
        """Changes the version, and returns the ranges whose answer changed with it."""
        before, self._version = self._ranges, version
        self._ranges = {specifier: (bit, covers(specifier, version)) for specifier, (bit, _) in before.items()}
        return sum(bit for specifier, (bit, answer) in before.items() if self._ranges[specifier][1] != answer)
