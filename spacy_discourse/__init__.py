"""Discourse structure for spaCy. The components are found through entry points."""

__version__ = "0.1.0"
