"""Selects the models whose results may be affected by a set of changed files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from compatlint.action import git
from compatlint.config import FILE_NAMES, Config
from compatlint.discovery import affected_models, is_model

_HEAD_BYTES = 8000


def affected(models: Sequence[str], changed: Sequence[str], config: Config) -> list[str]:
    """Returns the models that changed or whose weights changed, or all of them if a setting changed."""
    if any(_is_setting(Path(name), config) for name in changed):
        return list(models)
    # The names of the weights files are stored in the model, so models that are LFS pointers are fetched first.
    folders = {folder for file in map(Path, changed) if _may_be_weights(file) for folder in file.absolute().parents}
    owners = [model for model in (Path(name).absolute() for name in models) if model.parent in folders]
    git.pull_pointers(owners)
    chosen = {*filter(git.is_pointer, owners), *(Path(name).absolute() for name in affected_models(changed))}
    return [model for model in models if Path(model).absolute() in chosen or not os.path.lexists(model)]


def _is_setting(file: Path, config: Config) -> bool:
    """Returns whether a file is a config, rule, input or baseline, any of which can affect every model."""
    settings = [config.baseline, *config.rule_folders, *config.inputs, *(config.root / name for name in FILE_NAMES)]
    return any(file.resolve().is_relative_to(setting.resolve()) for setting in settings if setting)


def _may_be_weights(file: Path) -> bool:
    """Returns whether a file could hold external weights: anything except a model or plain text."""
    if is_model(file):
        return False
    try:
        with file.open("rb") as content:
            head = content.read(_HEAD_BYTES).decode(errors="replace")
    except OSError:  # deleted
        return True
    return not head or "\0" in head or "\ufffd" in head[:-1] or git.is_pointer(file)
