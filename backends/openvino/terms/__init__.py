"""The terms of OpenVINO's rules that look inside a subgraph."""

from __future__ import annotations

from compatlint.model.graph import Node
from compatlint.predict.backend_terms import BackendTerms


class Terms(BackendTerms):
    """Each public method is a term."""

    def returns_its_state(self, node: Node) -> bool:
        """The Loop's body returns one of its state inputs as it is, with no node in between."""
        body = node.bodies["body"]
        return any(value in body.outputs for value in body.inputs[2:])
