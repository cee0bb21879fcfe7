"""The graph editor that rewrites work with."""
