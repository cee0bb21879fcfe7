"""Predicts faults from YAML rules. docs/writing-rules.md describes the format."""
