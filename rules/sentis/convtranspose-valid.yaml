id: sentis/convtranspose-valid
title: The importer miscounts the size of a ConvTranspose with auto_pad VALID
ops: [ConvTranspose]
when: |
  attr("auto_pad") == "VALID" and consumers
  and any(out_shape[k + 2] != shape(0)[k + 2] * stride(k) for k in range(rank(0) - 2))
effect: [load, wrong]
severity: warning
why: >-
  It takes the size to be that of the input times the stride. The import fails if the sizes of a later node then
  clash, and a Shape is folded to the wrong size. Otherwise it does no harm. This follows from the code and has not
  been observed.
remedy: Write pads of zero instead.
fix: explicit-pads
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Layers/Layer.Convolution.cs (ConvTranspose.InferPartial)
examples:
  bad: |
    (float[1,2,4,4] x, float[1,2,6,6] z) => (y) <float[2,2,3,3] w> {
      t = ConvTranspose<auto_pad="VALID">(x, w)
      y = Add(t, z)
    }
  good: |
    (float[1,2,4,4] x, float[1,2,6,6] z) => (y) <float[2,2,3,3] w> {
      t = ConvTranspose(x, w)
      y = Add(t, z)
    }
