id: opencv/quantized-averagepool
title: QLinearAveragePool counts its padding
versions: ">=4.7"
ops: [com.microsoft.QLinearAveragePool]
when: attr("count_include_pad", 0) == 0 and any(each > 0 for each in attr("pads", []))
effect: wrong
why: The importer does not pass on count_include_pad, and the layer divides by the whole window.
remedy: Leave the pool out of the quantisation, or count the padding.
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp (ONNXImporter::parseQAvgPool)
examples:
  bad: |
    (float[1,4,6,6] x) => (float[1,4,6,6] y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      r = com.microsoft.QLinearAveragePool<kernel_shape=[3,3], pads=[1,1,1,1]>(q, s, z, s, z)
      y = DequantizeLinear(r, s, z)
    }
  good: |
    (float[1,4,6,6] x) => (float[1,4,6,6] y) <float s = {0.05}, uint8 z = {120}> {
      q = QuantizeLinear(x, s, z)
      r = com.microsoft.QLinearAveragePool<kernel_shape=[3,3], pads=[1,1,1,1], count_include_pad=1>(q, s, z, s, z)
      y = DequantizeLinear(r, s, z)
    }
