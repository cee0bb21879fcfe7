"""Puts a proved model where the user asked for it."""

from __future__ import annotations

import hashlib
import shutil
from pathlib import Path

from compatlint.atomic import publish, staging_for
from compatlint.discovery import FIXED_SUFFIX
from compatlint.model.load import Model
from compatlint.model.write import write
from compatlint.options import FixOptions


def destination_for(given: str, settings: FixOptions) -> Path:
    model = Path(given)
    if settings.in_place:
        return model
    chosen = settings.output or model.with_name(model.stem + FIXED_SUFFIX)
    return chosen / (model.stem + FIXED_SUFFIX) if chosen.is_dir() else chosen


def deliver(candidate: Model, original: Model, destination: Path) -> list[str]:
    """Returns notes. A weights file that the original reads is never overwritten, so no moment leaves it broken."""
    sources = {original.weights.span(tensor).file.resolve() for tensor in original.external}
    with staging_for(destination) as folder:
        staged = folder / "model"
        if candidate.external:
            data = destination.with_name(f"{destination.name}.data")
            if data.resolve() in sources:
                digest = hashlib.sha256(candidate.proto.SerializeToString()).hexdigest()[:8]
                data = destination.with_name(f"{destination.name}.{digest}.data")
            write(candidate.proto, candidate.weights, staged, folder / data.name)
            publish(folder / data.name, data)
        else:
            shutil.copyfile(candidate.path, staged)
        publish(staged, destination)
    if sources and destination.absolute() == original.path.absolute():
        return [
            f"The model no longer reads {', '.join(sorted(file.name for file in sources))}, which was left in place."
        ]
    return []
