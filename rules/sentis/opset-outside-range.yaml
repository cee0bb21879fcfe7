id: sentis/opset-outside-range
title: The opset is outside Sentis's documented range
scope: model
when: not 7 <= opset <= (25 if since("2.6") else 15)
effect: usage
severity: note
message: Opset {opset} is outside the documented 7 to {25 if since("2.6") else 15}
why: The manual names opsets 7 to 15, and to 25 from 2.6. The importer does not enforce that, and handles many later forms.
remedy: Export at opset 15 if the results look wrong.
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Documentation~/supported-models.md
examples:
  bad: |
    <ir_version: 8, opset_import: ["": 18]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
  good: |
    <ir_version: 8, opset_import: ["": 15]>
    g (float[4] x) => (float[4] y) { y = Relu(x) }
