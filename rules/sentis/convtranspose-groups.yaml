id: sentis/convtranspose-groups
title: ConvTranspose has groups or dilations
versions: <2.3
ops: [ConvTranspose]
when: attr("group") != 1 or dilated
effect: wrong
severity: warning
why: The changelog adds both in 2.3.
remedy: Use one layer for each group.
fix: [split-groups, dilate-kernel]
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/CHANGELOG.md
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose<group=2>(x, w) }
  good: |
    (float[1,4,7,8] x) => (y) <float[4,2,3,3] w> { y = ConvTranspose(x, w) }
