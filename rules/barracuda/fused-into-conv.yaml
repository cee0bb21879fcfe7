id: barracuda/fused-into-conv
title: An Add or a Mul is merged into a Conv that it does not fit
versions: ">=3"
ops: [Conv]
when: plain_conv
effect: wrong
why: >-
  The optimiser moves a single added number into the bias of the next Conv even if that pads, which changes the
  border. It also takes a constant of shape [1,1,1,K] for one value for each of K filters.
remedy: Subtract the negated constant, or divide by the reciprocal. Those are never merged.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Backends/LayerFusingHelper.cs (AreLayersFusable)
cases:
  - title: One number is added before a Conv that pads
    when: |
      producer(0) == "Add" and padded and producer(0).settled_operand >= 0
      and producer(0).size(producer(0).settled_operand) == 1 and producer(0).value(producer(0).settled_operand) != [0]
      and not producer(0).producer(1 - producer(0).settled_operand).plain_conv
    message: The number added before this Conv is moved into its bias, despite the padding
    fix: separate-padding
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float k = {2}, float[4,4,3,3] w> {
          a = Add(x, k)
          y = Conv<pads=[1,1,1,1]>(a, w)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float k = {2}, float[4,4,3,3] w> {
          a = Sub(x, k)
          y = Conv<pads=[1,1,1,1]>(a, w)
        }
  - title: A constant along the width is as long as there are filters
    when: any(n.row_of(shape(1)[0]) for n in consumers + [producer(0)])
    message: A constant of shape [1,1,1,{shape(1)[0]}] beside this Conv is applied to the channels
    examples:
      bad: |
        (float[1,4,4,4] x) => (y) <float[1,1,1,4] k, float[4,4,1,1] w> {
          c = Conv(x, w)
          y = Add(c, k)
        }
      good: |
        (float[1,4,4,4] x) => (y) <float[4] k, float[4,4,1,1] w> {
          c = Conv(x, w)
          y = Add(c, k)
        }
