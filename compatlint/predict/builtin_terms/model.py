"""The built-in terms that describe the target and the model as a whole."""

from __future__ import annotations

from compatlint.model.io.weights import location
from compatlint.model.types import dtype_name, text
from compatlint.predict.builtin_terms.base import BaseTerms, has_declared_shape
from compatlint.predict.expression import UnknownError
from compatlint.quoting import quote


class ModelTerms(BaseTerms):
    """The terms that look at the whole model, or at all the sizes being checked."""

    __slots__ = ()

    def since(self, version: str) -> bool:
        """The target is this version or a later one."""
        return self._context.version.is_in(f">={version}")

    def before(self, version: str) -> bool:
        """The target is older than this version."""
        return not self.since(version)

    def model_inputs(self) -> list[str]:
        """The names of the model's inputs."""
        return [value.name for value in self._context.model.graph.inputs]

    def model_outputs(self) -> list[str]:
        """The names of the model's outputs."""
        return [value.name for value in self._context.model.graph.outputs]

    def dtype_of(self, name: str) -> str:
        """The type of the main graph's value called `name`."""
        return self._dtype(self._context.model.graph.values[name])

    def rank_of(self, name: str) -> int:
        """The rank of the main graph's value called `name`."""
        return len(self._dims(self._context.model.graph.values[name]))

    def shape_of(self, name: str) -> list[int]:
        """The shape of the main graph's value called `name`, at the sizes being checked."""
        return self._sizes(self._context.model.graph.values[name])

    def declares_shape(self, name: str) -> bool:
        """The file gives at least a rank for the main graph's tensor called `name`."""
        return has_declared_shape(self._context.model.graph.values[name])

    def dynamic_of(self, name: str) -> list[int]:
        """The dynamic axes of the main graph's value called `name`."""
        return self._dynamic(self._context.model.graph.values[name])

    def varies(self, i: int, k: int) -> bool:
        """Axis `k` of input `i` changes in size. Unlike `dynamic`, it is unknown if inference lost the size."""
        value, plan = self._node.input(i) if self._node else None, self._context.plan
        k = range(len(self._dims(value)))[k]
        if not value or k not in self._dynamic(value):
            return False
        sizes = {shape[k] for shapes in plan.tried if (shape := shapes.type(value).shape) and len(shape) > k}
        inputs = ((plan.model.graph.values[name], axis) for name, axis in plan.dynamic_input_axes)
        if sum(isinstance(size, int) for size in sizes) > 1 or any(plan.same_size(value, k, *axis) for axis in inputs):
            return True
        raise UnknownError(f"the size of {value.name!r} is unknown")

    def body_reads(self, name: str, k: int) -> bool:
        """The subgraph `name` reads its input `k`, or returns it."""
        return bool(self._node and self._node.bodies[name].inputs[k].is_used)

    def model_ops(self) -> list[str]:
        """The operators that the model uses."""
        return sorted({node.op for node in self._context.model.nodes})

    def model_dtypes(self) -> list[str]:
        """The types of the tensors that the model's nodes read and write, as far as they are known."""
        values = (value for node in self._context.model.nodes for value in (*node.reads, *node.writes))
        types = (self._context.shapes.type(value) for value in values)
        return sorted({dtype_name(known.dtype) for known in types if known.known and known.kind == "tensor"})

    def sizes_given(self) -> bool:
        """The user gave a size or a range for every dynamic axis."""
        return all(axis in self._context.plan.given for axis in self._context.plan.dynamic_input_axes)

    def open_axes(self) -> list[int]:
        """The positions at which any input of the model has a dynamic dimension."""
        return sorted({axis for _, axis in self._context.plan.dynamic_input_axes})

    def profile(self, end: str) -> str:
        """The `min` or `max` sizes being checked of the inputs with dynamic axes, as `x:1x3x8x8,y:1x4`."""
        plan = self._context.plan
        names = dict.fromkeys(name for name, _ in plan.dynamic_input_axes)
        sizes = {"min": plan.extreme(min), "max": plan.largest}[end]
        return ",".join(f"{name}:{'x'.join(map(str, sizes.get(name, ()))) or 'SIZES'}" for name in names)

    def quoted(self, words: str) -> str:
        """`words`, quoted for the user's shell."""
        return quote(words)

    def model_path(self) -> str:
        """The path of the model, as the user gave it."""
        return self._context.model.name

    def model_bytes(self) -> int:
        """The size of the model with its weights."""
        return self._context.model.size

    def external_tensors(self) -> int:
        """The number of tensors that lie in other files."""
        return len(self._context.model.external)

    def weight_files(self) -> list[str]:
        """The files that hold external tensors, with `{model}` in place of the name of the model's own file."""
        model = self._context.model
        return sorted({location(tensor).replace(model.path.name, "{model}", 1) for tensor in model.external})

    def sparse_tensors(self) -> int:
        """The number of sparse initializers in the main graph."""
        return len(self._context.model.proto.graph.sparse_initializer)

    def initializer_dtypes(self) -> list[str]:
        """The types of the main graph's initializers."""
        return sorted({dtype_name(tensor.data_type) for tensor in self._context.model.proto.graph.initializer})

    def storage(self) -> list[str]:
        """How the model's tensors hold their values, as pairs such as `float16:int32_data` or `int64:raw_data`."""
        return sorted(f"{dtype_name(dtype)}:{field}" for dtype, field in self._context.model.storage)

    def largest_initializer_rank(self) -> int:
        """The largest rank among the main graph's initializers."""
        return max((len(tensor.dims) for tensor in self._context.model.proto.graph.initializer), default=0)

    def metadata_keys(self) -> list[str]:
        """The keys of the model's metadata, in order."""
        return [text(entry.key) for entry in self._context.model.proto.metadata_props]

    def exporter(self) -> str:
        """The model's `producer_name`."""
        return text(self._context.model.proto.producer_name)

    def ir_version(self) -> int:
        """The model's IR version."""
        return self._context.model.proto.ir_version

    def opset_of(self, domain: str) -> int:
        """The opset that the model imports for `domain`; 0 if it imports none."""
        return self._context.model.graph.opsets.get(domain, 0)

    def nodes_sorted(self) -> bool:
        """Each node of the main graph is listed after those that it reads from."""
        return self._context.model.graph.is_sorted
