"""Puts a repaired model where the user asked for it."""

from __future__ import annotations

import filecmp
import os
from dataclasses import dataclass, replace
from pathlib import Path

from compatlint.discovery import repair_beside, weights_of
from compatlint.guard import OutputGuard, is_same_file
from compatlint.model.io.load import Model
from compatlint.model.io.write import fits_in_one_file, write
from compatlint.model.provenance import Provenance, sha256_of, with_provenance
from compatlint.options import FixOptions


@dataclass(frozen=True)
class Delivery:
    """Writes the repair of the model at `source`. Making one fails at once if the destination is not allowed."""

    source: Path
    settings: FixOptions
    guard: OutputGuard

    def __post_init__(self) -> None:
        self.guard.claim(self._asked, self._purpose, may_replace=self._replaceable(self._asked), is_a_model=True)

    @property
    def _purpose(self) -> str:
        return f"the artifact of {self.source}" if self.settings.is_artifact else f"the repair of {self.source}"

    @property
    def _beside(self) -> Path:
        return repair_beside(self.source)

    @property
    def _asked(self) -> Path:
        chosen = self.source if self.settings.in_place else self.settings.output or self._beside
        return chosen / self._beside.name if chosen.is_dir() else chosen

    def _replaceable(self, destination: Path) -> Path:
        """An earlier repair under the usual name, or else the model itself, if that is what the user named."""
        return (
            destination if destination == self._beside and not is_same_file(destination, self.source) else self.source
        )

    def deliver(self, repaired: Model, record: Provenance, *, was_compared: bool) -> tuple[Path, list[str]]:
        """Writes the model, and returns its path and notes. Only a model that was compared may replace the original."""
        destination, notes = self._asked, []
        if is_same_file(destination, self.source) and not was_compared:
            destination = self._beside
            notes.append(f"{self.source} was not replaced, because the repair could not be compared with it.")
        is_renewed = self.settings.is_artifact or is_same_file(destination, self.source)
        old_weights = weights_of(destination) if is_renewed else set()
        repaired = replace(repaired, proto=with_provenance(repaired.proto, record))
        with self.guard.staging(destination) as folder:
            if repaired.external or not fits_in_one_file(repaired.proto, repaired.weights):
                self._stage_with_weights(repaired, folder / "model", destination)
            else:
                write(repaired.proto, repaired.weights, folder / "model")
            may_replace = self._replaceable(destination)
            self.guard.publish(folder / "model", destination, self._purpose, may_replace=may_replace, is_a_model=True)
        if unread := sorted(file.name for file in old_weights - weights_of(destination)) if old_weights else []:
            notes.append(f"The model no longer reads {', '.join(unread)}, which was left in place.")
        return destination, notes

    def _stage_with_weights(self, repaired: Model, staged: Path, destination: Path) -> None:
        """No weights file is ever replaced: the original, or a copy of it somewhere, may still read it."""
        data = destination.with_name(f"{destination.name}.data")
        fresh = write(repaired.proto, repaired.weights, staged, staged.with_name(data.name))[1]
        if _holds_other_bytes(data, fresh):
            data = destination.with_name(f"{destination.name}.{sha256_of([fresh])[:12]}.data")
            fresh.unlink()
            fresh = write(repaired.proto, repaired.weights, staged, staged.with_name(data.name))[1]
        if not os.path.lexists(data) or _holds_other_bytes(data, fresh):  # then it is a damaged copy of these bytes
            self.guard.publish(fresh, data, f"the weights of {destination}")


def _holds_other_bytes(existing: Path, fresh: Path) -> bool:
    return os.path.lexists(existing) and not (existing.is_file() and filecmp.cmp(existing, fresh, shallow=False))
