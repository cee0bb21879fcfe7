"""Random graphs of the operators with which exporters change and compute sizes."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

END = 2**63 - 1


class RandomGraph:
    """Each step takes tensors of rank 4 and makes another. Many sizes do not fit the result."""

    def __init__(self, random, steps):
        self.random, self.nodes, self.weights, self.tensors = random, [], [], ["x"]
        kinds = [getattr(self, name) for name in dir(self) if name.startswith("step_")]
        for _ in range(steps):
            self.tensors.append(random.choice(kinds)(random.choice(self.tensors[-2:])))

    def model(self):
        x = helper.make_tensor_value_info("x", TensorProto.FLOAT, ["N", 4, "H", "W"])
        outputs = [helper.make_empty_tensor_value_info(name) for node in self.nodes for name in node.output]
        graph = helper.make_graph(self.nodes, "random", [x], outputs, self.weights)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8)

    def op(self, op, *inputs, **attributes):
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        self.nodes.append(helper.make_node(op, names, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, contents):
        array = np.array(contents, np.float32 if np.array(contents).dtype.kind == "f" else np.int64)
        self.weights.append(numpy_helper.from_array(array, f"c{len(self.weights)}"))
        return self.weights[-1].name

    def size(self, x, axis):
        return self.op("Gather", self.op("Shape", x), [axis])

    def number(self, depth=2):
        """A vector of one integer, computed from sizes."""
        pick = self.random.choice
        if not depth:
            return self.size(pick(self.tensors), pick([0, 1, 2, 2, 3, -1]))
        a, k = self.number(depth - 1), [pick([1, 2, 2, 3, 4, 8, -2])]
        kind = pick(["Add", "Sub", "Mul", "Div", "Mod", "Min", "Max", "Where", "float", "Neg", "same"])
        if kind == "float":
            scaled = self.op(
                pick(["Mul", "Div"]), self.op("Cast", a, to=TensorProto.FLOAT), [pick([0.5, 2.0, 3.0, 0.3])]
            )
            return self.op("Cast", self.op(pick(["Floor", "Ceil", "Identity"]), scaled), to=TensorProto.INT64)
        if kind == "Where":
            return self.op("Where", self.op(pick(["Less", "Equal", "GreaterOrEqual"]), a, k), k, a)
        if kind in ("Neg", "same"):
            return a if kind == "same" else self.op("Neg", a)
        return self.op(kind, a, k if kind in ("Mul", "Div", "Mod") else pick([k, self.number(0)]))

    def vector(self, *parts):
        return self.op("Concat", *([part] if isinstance(part, int) else part for part in parts), axis=0)

    def step_pool(self, x):
        pick = self.random.choice
        size = pick([1, 2, 3])
        padding = pick([{"auto_pad": "SAME_UPPER"}, {"pads": [pick(range(size))] * 4, "ceil_mode": pick([0, 1])}])
        return self.op("MaxPool", x, kernel_shape=[size, size], strides=[pick([1, size]), min(size, 2)], **padding)

    def step_convolve(self, x):
        pick = self.random.choice
        weight = np.ones((4, 4, pick([1, 2, 3]), 3))
        return self.op(pick(["Conv", "ConvTranspose"]), x, weight, strides=[pick([1, 2]), 2], pads=[pick([0, 1])] * 4)

    def step_slice(self, x):
        start, end = (self.random.choice([[0], [1], [3], [-1], [-3], [-END], self.number(1)]) for _ in range(2))
        step = self.random.choice([1, 1, 2, -1, -2])
        end = [END] if step > 0 and self.random.random() < 0.4 else end
        return self.op("Slice", x, start, end, [self.random.choice([2, -1])], [step])

    def step_pad(self, x):
        multiple = [self.random.choice([2, 4, 7])]
        missing = self.op("Mod", self.op("Sub", multiple, self.op("Mod", self.size(x, 2), multiple)), multiple)
        return self.op("Pad", x, self.vector(0, 0, 0, 1, 0, 0, missing, self.op("Abs", self.number(1))))

    def step_resize(self, x):
        if self.random.random() < 0.5:
            return self.op("Resize", x, "", [1.0, 1.0, *self.random.choices([0.5, 1.0, 1.5, 2.0, 0.7], k=2)])
        return self.op("Resize", x, "", "", self.vector(self.size(x, 0), 4, self.number(), self.size("x", 3)))

    def step_reshape(self, x):
        parts = [self.random.choice([0, self.size(x, k), self.size(x, k), 2, self.number(1)]) for k in range(4)]
        parts[self.random.randrange(4)] = -1
        return self.op("Reshape", x, self.vector(*parts))

    def step_flatten(self, x):
        return self.op("Reshape", self.op("Flatten", x, axis=self.random.randrange(4)), self.op("Shape", x))

    def step_broadcast(self, x):
        counted = self.op("Range", 0, self.op("Squeeze", self.number(1)), self.random.choice([1, 2]))
        other = self.random.choice([self.op("Cast", counted, to=TensorProto.FLOAT), *self.tensors])
        return self.op("Add", x, other)

    def step_repeat(self, x):
        column = self.op("ReduceMax", x, [3]) if self.random.random() < 0.7 else x
        return self.op(self.random.choice(["Expand", "Tile"]), column, self.vector(1, 1, 1, self.number(1)))

    def step_join(self, x):
        return self.op("Concat", x, self.random.choice([x, self.tensors[-1]]), axis=self.random.choice([2, 3]))

    def step_multiply(self, x):
        return self.op("MatMul", x, self.op("Transpose", x, perm=[0, 1, 3, 2]))
