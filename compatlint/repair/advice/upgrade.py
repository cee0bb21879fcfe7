"""Finds the first later version of a runtime on which the rules know no error in a model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from packaging.version import Version

from compatlint.results import Finding
from compatlint.targets import Target, find_backend


def first_clean_version(
    target: Target, errors: Sequence[Finding], has_errors: Callable[[Target], bool]
) -> Target | None:
    """Returns that version, which may be one of the runtime's successor. `has_errors` applies a version's rules.

    Each of today's errors must be known to end. A version that has ended them all may have brought others.
    """
    awaited = {error.fixed_in for error in errors}
    backend = target.backend
    later = [
        replace(target, asked=Version(release.series), release=release, notes=())
        for release in backend.series
        if release.number > target.version
    ]
    if backend.successor:
        successor = find_backend(backend.successor)
        later.append(Target(successor, Version(successor.releases[-1].series), successor.releases[-1]))
    for candidate in later:
        awaited.discard(f"{candidate.backend.name}@{candidate.asked}")
        if not awaited and not has_errors(candidate):
            return candidate
    return None
