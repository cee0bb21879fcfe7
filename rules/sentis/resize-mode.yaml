id: sentis/resize-mode
title: Resize uses a mode that Sentis lacks
ops: [Resize]
when: |
  (attr("mode") == "cubic" or coordinates == "half_pixel_symmetric") and any(z != 1 for z in zoom)
  or coordinates == "tf_crop_and_resize" or (resize_extras and (min(zoom) < 1 or given(3)))
effect: wrong
why: >-
  Cubic becomes nearest, the symmetric and cropping modes become half_pixel, and antialias and
  keep_aspect_ratio_policy are not read.
remedy: Use plain linear or nearest, or two matrix products for fixed sizes.
fix: resize-to-matmul
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="cubic">(x, , s) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4] s = {1,1,2,2}> { y = Resize<mode="linear">(x, , s) }
