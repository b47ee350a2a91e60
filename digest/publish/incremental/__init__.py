"""Renders only what changed, as `make` does.

The site is a list of targets, each with a key that covers all that it reads. The file cache keeps a target's files,
packed, until its key changes. A target that changes daily keeps its unchanged fragments in the fragment cache.
"""
