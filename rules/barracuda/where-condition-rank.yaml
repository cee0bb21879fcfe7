id: barracuda/where-condition-rank
title: The condition of Where has a lower rank than the result
versions: ">=3"
ops: [Where]
when: rank(0) < out_rank and out_rank > 1 and not all_settled
effect: [wrong, run]
why: The importer gives the result the rank of the condition, and lines the operands up with that.
remedy: Reshape the condition to the rank of the result.
fix: align-ranks
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/ShapeInference/IRRankInferenceHelper.cs (InferOutputRank)
examples:
  bad: |
    (float[2,4,6] x, bool[4,6] c) => (y) {
      n = Neg(x)
      y = Where(c, x, n)
    }
  good: |
    (float[2,4,6] x, bool[1,4,6] c) => (y) {
      n = Neg(x)
      y = Where(c, x, n)
    }
