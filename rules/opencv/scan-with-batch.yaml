id: opencv/scan-with-batch
title: Scan is that of opset 8
versions: ">=5.1"
ops: [Scan]
when: opset < 9
effect: run
why: The layer has no batch axis and no sequence lengths, which opset 9 removed.
remedy: Export at opset 9 or later.
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/scan_layer.cpp#L18 (ScanLayerImpl)
examples:
  bad: |
    <ir_version: 3, opset_import: ["": 8]>
    g (float[1,2] s, float[1,3,2] x) => (float[1,2] y) {
      y = Scan<num_scan_inputs=1, body = b (float[2] a, float[2] n) => (float[2] t) { t = Add(a, n) }>(, s, x)
    }
  good: |
    <ir_version: 4, opset_import: ["": 9]>
    g (float[2] s, float[3,2] x) => (float[2] y) {
      z = Scan<num_scan_inputs=1, body = b (float[2] a, float[2] n) => (float[2] t) { t = Add(a, n) }>(s, x)
      y = Relu(z)
    }
