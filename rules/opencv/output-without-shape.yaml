id: opencv/output-without-shape
title: An output is declared without a shape
versions: <5.1
scope: model
when: any(not declares_shape(name) for name in model_outputs)
effect: load
says: has_shape
why: The importer asserts that every output has a rank, though the sizes may be open.
remedy: Run shape inference on the model, or declare the rank.
fix: declare-outputs
source: survey
