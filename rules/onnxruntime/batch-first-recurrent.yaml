id: onnxruntime/batch-first-recurrent
title: A recurrent layer has its batch first
ops: [LSTM, GRU, RNN]
when: attr("layout", 0) == 1
effect: load
says: layout
why: The attribute came with opset 14, and the CPU kernels refuse it.
remedy: Transpose the input, so that time comes first.
fix: unroll-recurrent
source: https://github.com/microsoft/onnxruntime/blob/0e1cc89e27ae/onnxruntime/core/providers/cpu/rnn/deep_cpu_gru.h (DeepCpuGruOp)
examples:
  opset: 14
  bad: |
    (float[2,5,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3, layout=1>(x, w, r) }
  good: |
    (float[2,5,4] x) => (y) <float[1,12,4] w, float[1,12,3] r> { y = LSTM<hidden_size=3>(x, w, r) }
