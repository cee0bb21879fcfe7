"""The edge-case sweep: every operator, on values and shapes that noise never brings."""
