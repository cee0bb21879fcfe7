id: sentis/lstm-alpha
title: LSTM ignores the parameters of its activations
versions: ">=2.4"
ops: [LSTM]
when: has("activation_alpha") or has("activation_beta")
effect: wrong
severity: warning
why: >-
  They are looked up with the wrong attribute type, so the defaults apply. Earlier versions read them. This follows
  from the code and has not been observed.
remedy: Use the default parameters, or unroll the layer.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Editor/ONNX/ONNXNodeWrapper.cs (GetOptionalFloatArray)
examples:
  bad: |
    (float[3,1,4] x) => (y) <float[1,8,4] w, float[1,8,2] r> {
      y = LSTM<hidden_size=2, activations=["HardSigmoid","Tanh","Tanh"], activation_alpha=[0.5]>(x, w, r)
    }
  good: |
    (float[3,1,4] x) => (y) <float[1,8,4] w, float[1,8,2] r> {
      y = LSTM<hidden_size=2, activations=["HardSigmoid","Tanh","Tanh"]>(x, w, r)
    }
