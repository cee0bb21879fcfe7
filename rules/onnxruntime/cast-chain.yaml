id: onnxruntime/cast-chain
title: A Cast to an integer is dropped before a Cast to bool
versions: <1.26
ops: [Cast]
when: >-
  floating(0) and "int" in out_dtype and not graph_output and consumers != []
  and all(reader == "Cast" and reader.out_dtype == "bool" for reader in consumers)
effect: wrong
why: The optimiser takes each step down in precision to be harmless. But 0.5 is false as an integer, and true as a float.
remedy: Compare the integer with zero, or use a newer release.
source: https://github.com/microsoft/onnxruntime/blob/05f47fa0aa39/onnxruntime/core/optimizer/insert_cast_transformer.cc (RemoveDuplicateCastTransformer)
examples:
  bad: |
    (float[2,6] x) => (y) { a = Cast<to=6>(x) b = Cast<to=9>(a) y = Not(b) }
  good: |
    (float[2,6] x) => (y) { a = Cast<to=6>(x) b = Cast<to=1>(a) y = Neg(b) }
