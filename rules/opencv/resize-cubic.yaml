id: opencv/resize-cubic
title: Resize is cubic
versions: <5
ops: [Resize]
when: attr("mode") == "cubic"
effect: load
why: Only nearest and linear are implemented.
remedy: Use linear, or two matrix products for fixed sizes.
fix: resize-to-matmul
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/resize_layer.cpp#L45 (ResizeLayerImpl)
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<mode="cubic", coordinate_transformation_mode="half_pixel">(x, , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<mode="linear", coordinate_transformation_mode="half_pixel">(x, , s)
    }
