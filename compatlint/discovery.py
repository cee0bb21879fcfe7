"""Turns the paths on a command line into the models to check."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from compatlint.errors import CompatlintError

FIXED_SUFFIX = ".fixed.onnx"
_SKIPPED_FOLDERS = {"node_modules", "site-packages", "__pycache__"}


def is_model(path: Path) -> bool:
    """Returns whether a path has the `.onnx` extension, in any case, and is not macOS's `._` file for a model."""
    return path.suffix.lower() == ".onnx" and not path.name.startswith("._")


def repair_beside(model: Path) -> Path:
    """Returns where plain `--fix` writes a model's repair."""
    return model.with_name(model.stem + FIXED_SUFFIX)


def canonical(path: str | Path) -> Path:
    """Returns one spelling for every path to a folder's entry. The entry itself may be a link, or not exist."""
    return Path(os.path.realpath(Path(path).parent), Path(path).name)


def relative(path: str | Path, start: Path = Path()) -> str:
    """Makes a path relative to `start`. A path on another drive stays absolute."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return str(Path(path).absolute())


def find_models(paths: Sequence[str], is_excluded: Callable[[Path], bool], *, fixing: bool = False) -> list[str]:
    """Expands files, globs and folders into a list of models without duplicates.

    File paths keep their spelling. Hidden folders and Python environments are not searched. With `fixing`, outputs of
    an earlier `--fix` are skipped unless they are named directly.
    """
    found: dict[Path, str] = {}
    for given, is_named in ((match, match == path) for path in paths for match in _expand(path)):
        # A folder with no models stays in the list, to get a result that says so.
        for model in (list(_walk(given)) if Path(given).is_dir() else []) or [given]:
            is_earlier_fix = fixing and not (is_named and model == given) and model.lower().endswith(FIXED_SUFFIX)
            if not is_earlier_fix and not is_excluded(Path(model)):
                found.setdefault(canonical(model), model)
    return list(found.values())


def _expand(path: str) -> list[str]:
    """Expands a glob, since no shell does so on Windows, in a config or in the Action. One with no match stays."""
    if os.path.lexists(path):
        return [path]
    matches = sorted(glob.glob(path, recursive=True))  # noqa: PTH207
    return [match for match in matches if is_model(Path(match)) or any(_walk(match))] or [path]


def _walk(root: str) -> Iterator[str]:
    for folder, children, files in os.walk(root):
        children[:] = sorted(
            name
            for name in children
            if name[0] != "." and name not in _SKIPPED_FOLDERS and not Path(folder, name, "pyvenv.cfg").exists()
        )
        yield from (str(Path(folder, name)) for name in sorted(files) if is_model(Path(name)))


def affected_models(changed: Sequence[str]) -> list[str]:
    """Returns the models in `changed`, and the models whose external weights are in it."""
    models = [name for name in changed if is_model(Path(name))]
    others = {Path(name).absolute() for name in changed if not is_model(Path(name))}
    here = Path.cwd()
    # Weights lie in their model's folder or below it.
    folders = {
        folder for file in others for folder in file.parents if folder == file.parent or folder.is_relative_to(here)
    }
    neighbours = sorted(file for folder in folders if folder.is_dir() for file in folder.iterdir() if is_model(file))
    models += [relative(model) for model in neighbours if not others.isdisjoint(weights_of(model, others))]
    return list(dict.fromkeys(models))


def readers_of(file: Path) -> list[Path]:
    """Lists the models that could use a file as external weights: those in its folder and the one above."""
    folders = (folder for folder in file.absolute().parents[:2] if os.access(folder, os.R_OK))
    return sorted(entry for folder in folders for entry in folder.iterdir() if is_model(entry) and entry.is_file())


def weights_of(model: Path, candidates: Collection[Path] = ()) -> set[Path]:
    """Returns a model's external weights files. If it is unreadable, returns the `candidates` named after it."""
    from compatlint.model.io.load import parse
    from compatlint.model.io.weights import is_external, location, tensors

    try:
        names = {str(location(tensor)) for tensor in tensors(parse(model)) if is_external(tensor)}
    except (CompatlintError, OSError):  # an LFS pointer, say
        starts = f"{model.stem}.", f"{model.stem}_"
        return {file for file in candidates if file.parent == model.parent and file.name.startswith(starts)}
    return {model.parent / name for name in names if "\0" not in name and ".." not in name and not Path(name).anchor}
