"""Copies the base commit's versions of the changed models to a folder, for `--base`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from compatlint.action import git, runner
from compatlint.config import Config
from compatlint.discovery import affected_models, canonical, relative, weights_of


def copy_earlier_versions(
    models: Sequence[str], changed: Sequence[str], commit: str, config: Config, folder: Path
) -> None:
    """Fills `folder` as the working folder was at `commit`, with those of the models that have changed since."""
    affected = set(map(canonical, affected_models(changed)))
    wanted = [model for model in models if canonical(model) in affected]
    # A new artifact is compared with the source that shipped until now.
    wanted += [each.artifact.source for each in config.artifacts if canonical(each.artifact.path) in affected]
    folder.mkdir()
    for model in dict.fromkeys(map(relative, wanted)):
        try:
            if os.pardir not in Path(model).parts and git.copy_from(commit, model, folder / model):
                for weights in weights_of(folder / model):
                    git.copy_from(commit, relative(weights, folder), weights)
        except git.GitError as error:
            (folder / model).unlink(missing_ok=True)
            runner.warn(f"{model} was not compared with its earlier version: {error}")
