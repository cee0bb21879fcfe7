"""Tracks which version ranges an answer depends on, so that it can be reused for another version."""

from __future__ import annotations

from packaging.version import Version

from compatlint.predict.schema import Versions, covers

RangeSet = int  # a set of version ranges, with one bit for each
EVERY_RANGE: RangeSet = -1


class WatchedVersion:
    """The target's version. Each range that it is tested against is added to `consulted`."""

    def __init__(self, version: Version) -> None:
        self._version = version
        self._ranges: dict[str, tuple[RangeSet, bool]] = {}
        self._specifiers: dict[RangeSet, frozenset[str]] = {}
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
        return self.is_in(versions) if isinstance(versions, str) else any(map(self.is_in, versions))

    def specifiers(self, ranges: RangeSet) -> frozenset[str]:
        """Returns the ranges as they are written, which unlike their bits mean the same to every predictor."""
        if ranges not in self._specifiers:
            self._specifiers[ranges] = frozenset(each for each, (bit, _) in self._ranges.items() if bit & ranges)
        return self._specifiers[ranges]

    def move_to(self, version: Version) -> RangeSet:
        """Changes the version, and returns the ranges whose answer changed with it."""
        before, self._version = self._ranges, version
        self._ranges = {specifier: (bit, covers(specifier, version)) for specifier, (bit, _) in before.items()}
        return sum(bit for specifier, (bit, answer) in before.items() if self._ranges[specifier][1] != answer)
