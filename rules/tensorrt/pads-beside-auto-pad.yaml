id: tensorrt/pads-beside-auto-pad
title: A window has both pads and a SAME auto_pad
versions: ">=10"
ops: [Conv, ConvTranspose, MaxPool, AveragePool, LpPool]
when: has("pads") and attr("auto_pad") in ["SAME_UPPER", "SAME_LOWER"]
effect: load
why: The standard forbids the pair, which some exporters write with pads of zero. TensorRT 8 ignored the pads.
remedy: Delete one of the two attributes.
source: https://github.com/onnx/onnx-tensorrt/blob/fa5aa9f/importerUtils.cpp (getKernelParams)
examples:
  bad: |
    (float[1,2,6,6] x) => (y) { y = MaxPool<kernel_shape=[3,3], auto_pad="SAME_UPPER", pads=[0,0,0,0]>(x) }
  good: |
    (float[1,2,6,6] x) => (y) { y = MaxPool<kernel_shape=[3,3], auto_pad="SAME_UPPER">(x) }
