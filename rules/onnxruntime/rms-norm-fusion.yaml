id: onnxruntime/rms-norm-fusion
title: Something else is fused as an RMS normalisation
ops: [ReduceMean]
when: in_rms_norm
effect: wrong
why: The optimiser goes by the sequence of operators. It looks at neither the exponent nor the length of the scale.
remedy: Turn off SimplifiedLayerNormFusion.
fix: keep-operand-whole
source: https://github.com/microsoft/onnxruntime/issues/31980
cases:
  - title: Another power than the square
    versions: <1.28
    when: producer(0).value(1) != [2]
    message: The power before this ReduceMean is taken for a square
    source: https://github.com/microsoft/onnxruntime/blob/main/onnxruntime/core/optimizer/layer_norm_fusion.cc (SimplifiedLayerNormFusion::ApplyImpl)
    examples:
      bad: |
        (float[2,4,4] x) => (y) <float n = {4}, float e = {0.00001}, float[4] g> {
          p = Pow(x, n) v = ReduceMean<axes=[2]>(p) a = Add(v, e) s = Sqrt(a) d = Div(x, s) y = Mul(d, g) }
      good: |
        (float[2,4,4] x) => (y) <float n = {2}, float e = {0.00001}, float[4] g> {
          p = Pow(x, n) v = ReduceMean<axes=[2]>(p) a = Add(v, e) s = Sqrt(a) d = Div(x, s) y = Mul(d, g) }
  - title: A scale that is longer than the input
    when: rms_division.consumers[0].out_shape != shape(0)
    effect: run
    message: The fused normalisation refuses a scale that its input is broadcast to
    examples:
      bad: |
        (float[3,1] x) => (y) <float n = {2}, float e = {0.1}, float[2] g> {
          p = Pow(x, n) v = ReduceMean<axes=[1]>(p) a = Add(v, e) s = Sqrt(a) d = Div(x, s) y = Mul(d, g) }
      good: |
        (float[3,2] x) => (y) <float n = {2}, float e = {0.1}, float[2] g> {
          p = Pow(x, n) v = ReduceMean<axes=[1]>(p) a = Add(v, e) s = Sqrt(a) d = Div(x, s) y = Mul(d, g) }
