id: opencv/sequence-values
title: The model passes sequences or optionals around
versions: ">=5"
when: any(known(dtype(i)) and dtype(i) in ["sequence", "optional", "map"] for i in inputs)
effect: load
why: Every value must be a tensor.
remedy: Export with tensors only.
fix: [unpack-sequence, unroll-loop]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/onnx/onnx_importer2.cpp#L743 (ONNXImporter2::parseValueInfo)
examples:
  opset: 16
  bad: |
    (float[4,6] x) => (y) <int64 i = {0}> {
      s = SplitToSequence(x)
      t = Identity(s)
      y = SequenceAt(t, i)
    }
  good: |
    (float[4,6] x) => (y) { y = Identity(x) }
