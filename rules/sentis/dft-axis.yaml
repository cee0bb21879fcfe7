id: sentis/dft-axis
title: DFT does not have its axis as an input
versions: ">=2.4"
ops: [DFT]
when: not given(2)
effect: run
severity: warning
why: >-
  The layer reads the third input whether or not it is there. The attribute of the opsets before 20 is never read.
  This follows from the code and has not been observed.
remedy: Export at opset 20 or later, with the axis written out.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Spectral.cs (DFT.Execute)
examples:
  opset: 20
  bad: |
    (float[1,8,1] x) => (y) { y = DFT(x) }
  good: |
    (float[1,8,1] x) => (y) <int64 a = {1}> { y = DFT(x, , a) }
