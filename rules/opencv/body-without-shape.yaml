id: opencv/body-without-shape
title: A subgraph declares an input or an output without a shape
versions: ">=5.0,<5.1"
ops: [If, Loop]
when: not bodies_declare_shapes
effect: load
why: >-
  The importer asserts that each has a rank, and then falls back on the classic engine, which has no subgraphs. Its
  error names only the latter.
remedy: Run shape inference on the model, or declare the ranks.
fix: [flatten-if, unroll-loop]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/onnx/onnx_importer2.cpp#L745 (ONNXImporter2::parseValueInfo)
examples:
  bad: |
    (float[4] x, bool c) => (float[4] y) {
      y = If(c) <then_branch = a () => (float[] p) { p = Neg(x) }, else_branch = b () => (float[] q) { q = Relu(x) }>
    }
  good: |
    (float[4] x, bool c) => (float[4] y) {
      y = If(c) <then_branch = a () => (float[4] p) { p = Neg(x) }, else_branch = b () => (float[4] q) { q = Relu(x) }>
    }
