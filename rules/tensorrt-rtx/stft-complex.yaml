id: tensorrt-rtx/stft-complex
title: STFT has a complex signal
ops: [STFT]
when: shape(0)[-1] == 2
effect: load
why: Only real signals are supported.
remedy: Transform the two parts separately.
source: survey
examples:
  opset: 17
  bad: |
    (float[1,32,2] x) => (y) <int64 s = {4}, float[8] w> { y = STFT<onesided=0>(x, s, w) }
  good: |
    (float[1,32,1] x) => (y) <int64 s = {4}, float[8] w> { y = STFT<onesided=0>(x, s, w) }
