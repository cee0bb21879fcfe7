"""Reads the inputs that the user brings: arrays, pictures or a folder of either, and any outputs that they expect."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnx
from google.protobuf.message import DecodeError

from compatlint.errors import UsageError
from compatlint.inputs import images
from compatlint.inputs.generate import numpy_dtype
from compatlint.inputs.images import ImageInput
from compatlint.model.io.load import Model
from compatlint.model.io.weights import on_disk
from compatlint.model.provenance import read_provenance
from compatlint.options import Options, did_you_mean
from compatlint.plural import count

T = TypeVar("T")
Feed = Mapping[str, np.ndarray | ImageInput]
MAX_SAMPLES = 32
_SUFFIXES = {".npy", ".npz", *images.SUFFIXES}
_TEST_DATA = re.compile(r"(input|output)_(\d{1,6})\.pb")  # the files in ONNX's test_data_set_N folders


@dataclass(frozen=True)
class Expectation:
    """What the user expects some outputs to be for one sample. `source` names the sample in a report."""

    source: str
    feed: Feed
    outputs: Mapping[str, np.ndarray]


@dataclass(frozen=True)
class UserInputs:
    """The user's data: a feed for each sample, which may leave inputs out, and notes on how it was read."""

    feeds: list[Feed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    expectations: list[Expectation] = field(default_factory=list)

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

    def for_inputs_of(self, model: Model, further_outputs: Iterable[str] = ()) -> UserInputs:
        """Returns these inputs and expectations without the inputs and outputs that the model does not have."""
        inputs = {name for name, value in model.graph.values.items() if value.is_input or value.is_overridable}
        outputs = {*(value.name for value in model.graph.outputs), *further_outputs}
        expectations = [
            replace(each, feed=_only(each.feed, inputs), outputs=_only(each.outputs, outputs))
            for each in self.expectations
        ]
        feeds: list[Feed] = [_only(feed, inputs) for feed in self.feeds]
        return UserInputs(feeds, self.notes, [each for each in expectations if each.outputs])


def _only(table: Mapping[str, T], names: Container[str]) -> dict[str, T]:
    return {name: each for name, each in table.items() if name in names}


def read_user_inputs(model: Model, options: Options) -> UserInputs:
    """Reads what `--inputs` or the API gave. Raises UsageError for a file or an array that does not fit."""
    reader, source = _Reader(model, options), options.inputs
    if options.arrays:
        samples = [(f"sample {k}", reader.named(arrays, "inputs")) for k, arrays in enumerate(options.arrays)]
    elif source:
        found = list(reader.samples_in(source)) if source.is_dir() else [[source]]
        if not found:
            missing = f"--inputs {source}: holds no picture, .npy or .npz file, and no test_data_set folder"
            raise UsageError(". ".join([missing, *reader.notes]))
        if len(found) > MAX_SAMPLES:
            reader.notes.append(f"Of the {len(found)} samples in {source}, the first {MAX_SAMPLES} were used.")
        samples = [
            (str(files[0].parent if files[1:] else files[0]), {k: v for f in files for k, v in reader.read(f).items()})
            for files in found[:MAX_SAMPLES]
        ]
    else:
        return UserInputs()
    expectations = [each for name, sample in samples if (each := reader.expectation(name, sample))]
    feeds = [sample for _, sample in samples]
    given = UserInputs(feeds, list(dict.fromkeys(reader.notes)), expectations)
    return given.for_inputs_of(model, options.outputs)


class _Reader:
    def __init__(self, model: Model, options: Options) -> None:
        self.model, self.options = model, options
        self.inputs = {str(value.name): value for value in model.graph.inputs}
        ends = dict.fromkeys([*(str(value.name) for value in model.graph.outputs), *options.outputs])
        self.outputs = [name for name in ends if name not in self.inputs]
        self.notes: list[str] = []

    def samples_in(self, folder: Path) -> Iterator[list[Path]]:
        """Files that are named after inputs and outputs make one sample together. Any other is a sample of its own."""
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
        files = [entry for entry in entries if entry.suffix.lower() in _SUFFIXES and entry.is_file()]
        if unreadable := list(filter(images.lacks_a_reader, files)):
            names = ", ".join(file.name for file in unreadable)
            self.notes.append(f"Left out of {folder}, since the installed Pillow cannot read them: {names}.")
            files = [file for file in files if file not in unreadable]
        named = [file for file in files if file.stem in self.inputs]
        expected = [file for file in files if file.stem in self.outputs and file.suffix.lower() == ".npy"]
        if expected and len(self.inputs) == 1 == len(files) - len(expected):
            named = [file for file in files if file not in expected]
        together = named + expected if named and (expected or len(self.inputs) > 1) else []
        if together:
            yield together
        if test_data := [entry for entry in entries if _TEST_DATA.fullmatch(entry.name) and entry.is_file()]:
            yield test_data
        yield from ([file] for file in files if file not in together)
        for inner in (entry for entry in entries if entry.is_dir() and not entry.is_symlink()):
            yield from self.samples_in(inner)

    def expectation(self, source: str, sample: Feed) -> Expectation | None:
        """Returns the arrays of a sample that are named after outputs, if it has any."""
        outputs = {k: array for k, array in _only(sample, self.outputs).items() if isinstance(array, np.ndarray)}
        if outputs and (missing := [name for name in self.inputs if name not in sample]):
            raise UsageError(f"{source} has expected outputs, so it needs every input, and it lacks {missing[0]!r}")
        return Expectation(source, sample, outputs) if outputs else None

    def read(self, file: Path) -> Feed:
        if file.suffix.lower() in images.SUFFIXES:
            return self._picture(file)
        if numbered := _TEST_DATA.fullmatch(file.name):
            return self._test_data(
                file, list(self.inputs) if numbered[1] == "input" else self.outputs, int(numbered[2])
            )
        try:
            content = np.load(file, allow_pickle=False)
            if isinstance(content, np.ndarray):
                is_named = file.stem in self.inputs or (file.stem in self.outputs and file != self.options.inputs)
                return self.named({file.stem if is_named else "": content}, str(file))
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
            arrays = self._by_position(
                arrays[""], f"{source} holds one array with no name, and the model's inputs are {listed}"
            )
        feed = {name: _as_array(array) for name, array in arrays.items()}
        for name, array in feed.items():
            # A model that was ended early no longer has some of the tensors that the data was saved for.
            if name not in self.model.graph.values and not (self.options.outputs and read_provenance(self.model.proto)):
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

    def _by_position(self, given: Any, complaint: str) -> Mapping[str, object]:
        """A tuple has one array for each input, as the arguments of an exporter do."""
        if isinstance(given, tuple) and len(given) == len(self.inputs):
            arrays = dict(zip(self.inputs, map(_as_array, given), strict=True))
            if len(given) > 1 or all(_fits(array, self.inputs[name].declared.shape) for name, array in arrays.items()):
                return arrays
        if len(self.inputs) != 1:
            raise UsageError(complaint)
        return dict.fromkeys(self.inputs, given)

    def _test_data(self, file: Path, names: list[str], position: int) -> Feed:
        """A serialised tensor goes by its own name, or else by the number in the file's."""
        try:
            tensor = onnx.TensorProto.FromString(file.read_bytes())
            if on_disk(tensor):
                raise ValueError("its data is in another file")
            array = onnx.numpy_helper.to_array(tensor)
        except (DecodeError, KeyError, TypeError, ValueError):
            raise UsageError(f"--inputs {file}: not a tensor that holds its own data") from None
        if tensor.name not in names and position >= len(names):
            raise UsageError(f"--inputs {file}: the model has only {count(len(names), file.stem.partition('_')[0])}")
        name = tensor.name if tensor.name in names else names[position]
        return self.named({name: array.astype(str) if array.dtype == object else array}, str(file))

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


def _as_array(given: Any) -> np.ndarray:
    """A PyTorch tensor converts only once it has left its device and its autograd graph."""
    return np.asarray(given.detach().cpu() if hasattr(given, "detach") else given)


def _fits(array: np.ndarray, declared: tuple[object, ...] | None) -> bool:
    if declared is None:
        return True
    pairs = zip(declared, array.shape, strict=False)
    return len(declared) == array.ndim and all(not isinstance(dim, int) or dim == size for dim, size in pairs)
