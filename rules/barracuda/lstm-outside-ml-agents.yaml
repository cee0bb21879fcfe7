id: barracuda/lstm-outside-ml-agents
title: LSTM is promised for ML-Agents models only
versions: ">=3"
ops: [LSTM]
when: "True"
effect: usage
severity: note
why: Those models work. The manual makes no claim for others.
remedy: Compare the outputs in Unity with those of the original.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Documentation~/SupportedOperators.md
examples:
  bad: |
    (float[2,4,6] x) => (y) <float[1,12,6] w, float[1,12,3] r, float[1,24] b> {
      y = LSTM<hidden_size=3>(x, w, r, b)
    }
  good: |
    (float[2,4,6] x) => (y) { y = Relu(x) }
