id: opencv/outputs-not-in-name-order
title: OpenCV lists the outputs in another order than the model
versions: ">=4.6,<5"
scope: model
when: model_outputs != sorted(model_outputs)
effect: usage
message: getUnconnectedOutLayersNames() gives the outputs as {sorted(model_outputs)}, not in the model's order
why: >-
  The network keeps its outputs in a map sorted by name, so code that forwards getUnconnectedOutLayersNames() and
  unpacks the results by position gets them mixed up. A bare forward() returns only the last output of the model,
  where 5.x returns the first.
remedy: >-
  Ask for the outputs by name: `net.forward({model_outputs})`.
source:
  - https://github.com/opencv/opencv/blob/4.6.0/modules/dnn/src/net_impl.cpp#L1915 (Net::Impl::getUnconnectedOutLayers)
  - https://github.com/opencv/opencv/issues/22543
examples:
  bad: |
    (float[4,6] x) => (scores, boxes) {
      scores = Sigmoid(x)
      boxes = Relu(x)
    }
  good: |
    (float[4,6] x) => (boxes, scores) {
      scores = Sigmoid(x)
      boxes = Relu(x)
    }
