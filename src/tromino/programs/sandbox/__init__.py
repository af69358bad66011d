"""Keeping a learner's program to its own folder, by the operating system's own means.

docs/sandbox.md says what is blocked, and docs/architecture.md why it is done in this way.
"""
