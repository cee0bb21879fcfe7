id: sentis/norm-pattern-rank
title: A spelt-out normalisation is fused although its scale or bias is no vector
ops: [Mul]
effect: load
severity: warning
why: >-
  The optimiser recognises layer and RMS normalisation by their operators alone. The fused layer then refuses a scale
  or a bias that is not a vector as long as the last axis. This follows from the code and has not been observed.
remedy: Store the scale and the bias as vectors, or swap the operands of the Mul.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Compiler/Passes/ContractSubExpressionsPass.cs (Run)
cases:
  - title: Layer normalisation
    when: |
      producer(0).normalises and producer(0).producer(0) == "Sub" and only_reader == "Add"
      and consumers[0].producer(0) == this and not (along_last_axis(1) and consumers[0].along_last_axis(1))
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float two = {2}, float eps = {0.00001}, float[1,1,6] s, float[1,1,6] b> {
          m = ReduceMean<axes=[-1]>(x)
          d = Sub(x, m)
          q = Pow(d, two)
          v = ReduceMean<axes=[-1]>(q)
          e = Add(v, eps)
          r = Sqrt(e)
          n = Div(d, r)
          t = Mul(n, s)
          y = Add(t, b)
        }
      good: |
        (float[2,4,6] x) => (y) <float two = {2}, float eps = {0.00001}, float[6] s, float[6] b> {
          m = ReduceMean<axes=[-1]>(x)
          d = Sub(x, m)
          q = Pow(d, two)
          v = ReduceMean<axes=[-1]>(q)
          e = Add(v, eps)
          r = Sqrt(e)
          n = Div(d, r)
          t = Mul(n, s)
          y = Add(t, b)
        }
  - title: RMS normalisation
    when: |
      producer(1) == "Mul" and producer(1).only_reader == "Mul" and producer(1).producer(1).normalises
      and producer(1).producer(1).const(0) and producer(1).producer(1).value(0) == [1] and not along_last_axis(0)
    examples:
      bad: |
        (float[2,4,6] x) => (y) <float one = {1}, float two = {2}, float eps = {0.00001}, float[1,1,6] s> {
          q = Pow(x, two)
          v = ReduceMean<axes=[-1]>(q)
          e = Add(v, eps)
          r = Sqrt(e)
          i = Div(one, r)
          n = Mul(x, i)
          y = Mul(s, n)
        }
      good: |
        (float[2,4,6] x) => (y) <float one = {1}, float two = {2}, float eps = {0.00001}, float[6] s> {
          q = Pow(x, two)
          v = ReduceMean<axes=[-1]>(q)
          e = Add(v, eps)
          r = Sqrt(e)
          i = Div(one, r)
          n = Mul(x, i)
          y = Mul(s, n)
        }
