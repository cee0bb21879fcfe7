id: opencv/output-inside-fusion
title: An output of the model is lost in a fusion
versions: ">=4.10"
when: graph_output and not parent and len(consumers) == 1
effect: {"<5": run, ">=5": wrong}
message: This output is never computed, since {op} is fused with the node after it
why: >-
  The importer replaces a pattern with one layer unless another node reads a tensor inside it, and does not count the
  model's outputs as readers. 5.x returns an empty tensor for such an output.
remedy: Compute the output with a node of its own, which nothing else reads.
fix: branch-output
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp (BiasedMatmulSubgraph)
cases:
  - title: A product before its bias
    ops: [MatMul]
    when: consumers[0].is_fused_bias
    examples:
      bad: |
        (float[4,6] x) => (m, y) <float[6,5] w, float[5] b> {
          m = MatMul(x, w)
          y = Add(m, b)
        }
      good: |
        (float[4,6] x) => (y) <float[6,5] w, float[5] b> {
          m = MatMul(x, w)
          y = Add(m, b)
        }
  - title: The gate of a SiLU
    versions: ">=5"
    ops: [Sigmoid]
    when: consumers[0] == "Mul" and (same(0, consumers[0], 0) or same(0, consumers[0], 1))
    source: survey
    examples:
      bad: |
        (float[4,6] x) => (g, y) {
          g = Sigmoid(x)
          y = Mul(x, g)
        }
      good: |
        (float[4,6] x) => (y) {
          g = Sigmoid(x)
          y = Mul(x, g)
        }
