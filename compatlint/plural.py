"""Counts with their nouns, for messages."""


def count(number: int, noun: str) -> str:
    """Formats a number with a noun that takes a regular plural: "1 node", "3 nodes"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
