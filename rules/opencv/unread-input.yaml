id: opencv/unread-input
title: An input is unused, or used only for its shape
versions: <5
scope: model
when: 0 < len(unread_inputs) < len(model_inputs)
effect: run
message: "nothing reads the values of {unread_inputs[0]}"
says: requiredOutputs
why: The network insists on being given exactly as many inputs as its layers read.
remedy: Remove the input from the model. If it is the last one, it is enough not to set it.
fix: read-every-input
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layer_internals.hpp#L309 (DataLayer::getMemoryShapes)
examples:
  bad: |
    (float[4,6] x, float[6,4] like) => (y) {
      s = Shape(like)
      y = Reshape(x, s)
    }
  good: |
    (float[4,6] x, float[4,6] z) => (y) { y = Add(x, z) }
