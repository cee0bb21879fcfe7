id: opencv/layernorm-fusion
title: A normalisation that is spelt out in nodes is mistaken for LayerNormalization
versions: ">=4.8"
ops: [Mul]
when: consumers == ["Add"] and any(d.standardises for d in fed_by("Div")) and fused_as_layernorm
effect: [load, run, wrong]
why: >-
  The importer fuses nine nodes, from the mean to the bias, by their operators alone. The layer that it makes runs over
  all axes from the first of the mean's, and takes the second operands for a scale and a bias of exactly that shape.
remedy: Put an Identity between the Div and the Mul.
fix: break-fusion
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L788
cases:
  - title: Over the channels of an image, as in ConvNeXt and SAM
    versions: "<4.10"
    when: prod(out_shape[mean_axes[0]:]) != prod([out_shape[k] for k in mean_axes])
    source: [https://github.com/opencv/opencv/issues/24797, "https://github.com/opencv/opencv/blob/4.9.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L664"]
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <float two = {2}, float tiny = {0.00001}, float[4,1,1] g, float[4,1,1] b> {
          m = ReduceMean<axes=[1]>(x)
          c = Sub(x, m)
          p = Pow(c, two)
          v = ReduceMean<axes=[1]>(p)
          a = Add(v, tiny)
          s = Sqrt(a)
          n = Div(c, s)
          t = Mul(n, g)
          y = Add(t, b)
        }
      good: |
        (float[1,4,6,6] x) => (y) <float two = {2}, float tiny = {0.00001}, float[6] g, float[6] b> {
          m = ReduceMean<axes=[3]>(x)
          c = Sub(x, m)
          p = Pow(c, two)
          v = ReduceMean<axes=[3]>(p)
          a = Add(v, tiny)
          s = Sqrt(a)
          n = Div(c, s)
          t = Mul(n, g)
          y = Add(t, b)
        }
  - title: The scale or the bias is the first operand
    versions: ">=4.9"
    when: const(0) or consumers[0].const(0)
    examples:
      bad: |
        (float[1,4,6] x) => (y) <float two = {2}, float tiny = {0.00001}, float[6] g, float[6] b> {
          m = ReduceMean<axes=[2]>(x)
          c = Sub(x, m)
          p = Pow(c, two)
          v = ReduceMean<axes=[2]>(p)
          a = Add(v, tiny)
          s = Sqrt(a)
          n = Div(c, s)
          t = Mul(g, n)
          y = Add(t, b)
        }
      good: |
        (float[1,4,6] x) => (y) <float two = {2}, float tiny = {0.00001}, float[6] g, float[6] b> {
          m = ReduceMean<axes=[2]>(x)
          c = Sub(x, m)
          p = Pow(c, two)
          v = ReduceMean<axes=[2]>(p)
          a = Add(v, tiny)
          s = Sqrt(a)
          n = Div(c, s)
          t = Mul(n, g)
          y = Add(t, b)
        }
  - title: The scale or the bias is broadcast, or has more axes than the mean
    when: any(n.shape(1) != out_shape[mean_axes[0]:] for n in [consumers[0].producer(0), consumers[0]])
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <float two = {2}, float tiny = {0.00001}, float[4,1,1] g, float[4,1,1] b> {
          m = ReduceMean<axes=[2,3]>(x)
          c = Sub(x, m)
          p = Pow(c, two)
          v = ReduceMean<axes=[2,3]>(p)
          a = Add(v, tiny)
          s = Sqrt(a)
          n = Div(c, s)
          t = Mul(n, g)
          y = Add(t, b)
        }
      good: |
        (float[1,4,6,6] x) => (y) <float two = {2}, float tiny = {0.00001}, float[6,6] g, float[6,6] b> {
          m = ReduceMean<axes=[2,3]>(x)
          c = Sub(x, m)
          p = Pow(c, two)
          v = ReduceMean<axes=[2,3]>(p)
          a = Add(v, tiny)
          s = Sqrt(a)
          n = Div(c, s)
          t = Mul(n, g)
          y = Add(t, b)
        }
