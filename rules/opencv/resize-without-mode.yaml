id: opencv/resize-without-mode
title: Resize leaves out its mode
ops: [Resize, Upsample]
when: not has("mode")
effect: load
why: The attribute is optional, and the importer has no default for it.
remedy: Write mode="nearest" out.
fix: explicit-attributes
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/resize_layer.cpp#L44 (ResizeLayerImpl)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="nearest">(x, , s) }
