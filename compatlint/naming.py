"""The parts of a target's name: `NAME[@VERSION][+VARIANT]`."""

from __future__ import annotations

from typing import NamedTuple


class TargetName(NamedTuple):
    """A target's name, split into its parts. Omitted parts are empty strings."""

    runtime: str
    version: str = ""
    variant: str = ""

    @classmethod
    def split(cls, text: str) -> TargetName:
        """Splits a name into its parts, without validating them."""
        rest, _, variant = text.partition("+")
        runtime, _, version = rest.partition("@")
        return cls(runtime.strip(), version.strip(), variant.strip())

    def __str__(self) -> str:
        version = f"@{self.version}" if self.version else ""
        variant = f"+{self.variant}" if self.variant else ""
        return self.runtime + version + variant

    @property
    def family(self) -> str:
        """The name without its version, which the targets of one `@all` share."""
        return str(TargetName(self.runtime, variant=self.variant))

    @property
    def spellings(self) -> set[str]:
        """The full name, and each shorter name that also matches it, such as `opencv` for `opencv@4.10`."""
        return {str(self), self.family, str(TargetName(self.runtime, self.version)), self.runtime}
