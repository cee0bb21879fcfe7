"""The parts of a target's name: `NAME[@VERSION][+VARIANT]`."""

from __future__ import annotations

from typing import NamedTuple


class TargetName(NamedTuple):
    """A part that the name leaves out is empty."""

    runtime: str
    version: str = ""
    variant: str = ""

    @classmethod
    def split(cls, text: str) -> TargetName:
        rest, _, variant = text.partition("+")
        runtime, _, version = rest.partition("@")
        return cls(runtime.strip(), version.strip(), variant.strip())

    def __str__(self) -> str:
        return self.runtime + f"@{self.version}" * bool(self.version) + f"+{self.variant}" * bool(self.variant)

    @property
    def family(self) -> str:
        """The name without its version, which the targets of one `@all` share."""
        return str(TargetName(self.runtime, variant=self.variant))

    @property
    def spellings(self) -> set[str]:
        """The name itself, and each shorter one that covers it."""
        return {str(self), self.family, str(TargetName(self.runtime, self.version)), self.runtime}
