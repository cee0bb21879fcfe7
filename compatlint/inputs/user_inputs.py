"""Reads the inputs that the user brings: arrays, pictures, or a folder of either."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from compatlint.errors import UsageError
from compatlint.inputs import images
from compatlint.inputs.generate import numpy_dtype
from compatlint.inputs.images import ImageInput
from compatlint.model.io.load import Model
from compatlint.options import Options, did_you_mean

Feed = Mapping[str, np.ndarray | ImageInput]
MAX_SAMPLES = 32
_SUFFIXES = {".npy", ".npz", *images.SUFFIXES}


@dataclass(frozen=True)
class UserInputs:
    """The user's data: a feed for each sample, which may leave inputs out, and notes on how it was read."""

    feeds: list[Feed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def first(self) -> Feed:
        """The first sample, or an empty one."""
        return self.feeds[0] if self.feeds else {}

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The sizes that the first sample fixes. An image fixes none, since it is resized."""
        return {name: array.shape for name, array in self.first.items() if isinstance(array, np.ndarray)}

    @property
    def not_finite(self) -> set[str]:
        """The names of the inputs for which some sample holds an infinity or NaN."""
        arrays = ((name, a) for feed in self.feeds for name, a in feed.items() if isinstance(a, np.ndarray))
        return {name for name, array in arrays if array.dtype.kind == "f" and not np.isfinite(array).all()}

    def for_inputs_of(self, model: Model) -> UserInputs:
        """Returns these inputs without those that the model does not have."""
        names = {name for name, value in model.graph.values.items() if value.is_input or value.is_overridable}
        return UserInputs(
            [{name: each for name, each in feed.items() if name in names} for feed in self.feeds], self.notes
        )


def read_user_inputs(model: Model, options: Options) -> UserInputs:
    """Reads what `--inputs` or the API gave. Raises UsageError for a file or an array that does not fit."""
    reader, source = _Reader(model, options), options.inputs
    if options.arrays:
        feeds = [reader.named(arrays, "inputs") for arrays in options.arrays]
    elif source:
        found = list(reader.samples_in(source)) if source.is_dir() else [[source]]
        if not found:
            raise UsageError(
                f"--inputs {source}: holds no picture, .npy or .npz file. {' '.join(reader.notes)}".strip()
            )
        if len(found) > MAX_SAMPLES:
            reader.notes.append(f"Of the {len(found)} samples in {source}, the first {MAX_SAMPLES} were used.")
        feeds = [{k: v for file in files for k, v in reader.read(file).items()} for files in found[:MAX_SAMPLES]]
    else:
        return UserInputs()
    return UserInputs(feeds, list(dict.fromkeys(reader.notes))).for_inputs_of(model)


class _Reader:
    def __init__(self, model: Model, options: Options) -> None:
        self.model, self.options = model, options
        self.inputs = {str(value.name): value for value in model.graph.inputs}
        self.notes: list[str] = []

    def samples_in(self, folder: Path) -> Iterator[list[Path]]:
        """Files that are named after inputs make one sample together. Any other file is a sample of its own."""
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
        files = [entry for entry in entries if entry.suffix.lower() in _SUFFIXES and entry.is_file()]
        if unreadable := list(filter(images.lacks_a_reader, files)):
            names = ", ".join(file.name for file in unreadable)
            self.notes.append(f"Left out of {folder}, since the installed Pillow cannot read them: {names}.")
            files = [file for file in files if file not in unreadable]
        if named := [file for file in files if file.stem in self.inputs and len(self.inputs) > 1]:
            yield named
        yield from ([file] for file in files if file not in named)
        for inner in (entry for entry in entries if entry.is_dir() and not entry.is_symlink()):
            yield from self.samples_in(inner)

    def read(self, file: Path) -> Feed:
        if file.suffix.lower() in images.SUFFIXES:
            return self._picture(file)
        try:
            content = np.load(file, allow_pickle=False)
            if isinstance(content, np.ndarray):
                return self.named({file.stem if file.stem in self.inputs else "": content}, str(file))
            with content:
                return self.named({name: content[name] for name in content.files}, str(file))
        except OSError as error:
            raise UsageError(f"--inputs {file}: {error.strerror or error}") from None
        except (ValueError, EOFError, zipfile.BadZipFile, zlib.error):
            raise UsageError(
                f"--inputs {file}: not a picture or plain arrays; write those with numpy.savez(path, NAME=array)"
            ) from None

    def named(self, arrays: Mapping[str, object], source: str) -> Feed:
        """An array with no name is for the model's only input."""
        listed = ", ".join(map(repr, self.inputs))
        if "" in arrays:
            if len(self.inputs) != 1:
                raise UsageError(f"{source} holds one array with no name, and the model's inputs are {listed}")
            arrays = dict.fromkeys(self.inputs, arrays[""])
        feed = {name: np.asarray(array) for name, array in arrays.items()}
        for name, array in feed.items():
            if name not in self.model.graph.values:
                hint = did_you_mean(name, self.inputs)
                raise UsageError(f"{source} holds {name!r}, and the model's inputs are {listed}.{hint}")
            if name in self.inputs and not _fits(array, self.inputs[name].declared.shape):
                shape = "x".join(map(str, array.shape))
                raise UsageError(
                    f"{source}: input {name!r} is {self.inputs[name].declared}, so it cannot take the shape {shape}"
                )
            if array.dtype.kind not in "biufUS":
                raise UsageError(f"{source} gives {name!r} as {array.dtype}, which is no type of tensor")
        return feed

    def _picture(self, file: Path) -> Feed:
        """It goes to the input that it is named after, or else to the first that can take one."""
        for name, value in sorted(self.inputs.items(), key=lambda item: item[0] != file.stem):
            axis, dtype = images.channel_axis(value.declared), numpy_dtype(value.declared)
            if axis is not None and dtype is not None and (dtype.kind == "f" or dtype == np.uint8):
                picture = ImageInput.open(file, axis, self.options.image)
                self.notes.append(
                    f"{name!r} got each picture {picture.assumptions(len(value.declared.shape or ()), dtype)}."
                )
                return {name: picture}
        described = ", ".join(f"{name!r} is {value.declared}" for name, value in self.inputs.items())
        raise UsageError(f"--inputs {file}: no input of the model takes a picture ({described})")


def _fits(array: np.ndarray, declared: tuple[object, ...] | None) -> bool:
    if declared is None:
        return True
    pairs = zip(declared, array.shape, strict=False)
    return len(declared) == array.ndim and all(not isinstance(dim, int) or dim == size for dim, size in pairs)
