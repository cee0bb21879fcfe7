id: tensorrt-rtx/resize-coordinates
title: Resize uses a coordinate mode that TensorRT lacks
ops: [Resize]
when: coordinates in ["tf_crop_and_resize", "half_pixel_symmetric"]
effect: load
why: Cropping and the symmetric mode are missing.
remedy: Use half_pixel, pytorch_half_pixel, asymmetric or align_corners.
fix: resize-to-matmul
source: survey
examples:
  opset: 19
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<coordinate_transformation_mode="half_pixel_symmetric">(x, , s)
    }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> {
      y = Resize<coordinate_transformation_mode="half_pixel">(x, , s)
    }
