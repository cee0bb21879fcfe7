"""Finds or installs a target's runtime, and talks to it in a process of its own."""
