"""Renders only what changed.

The site is a list of targets. Each has a key, which is a hash of its inputs. A target whose key is that of the last
build keeps its files in `public/`.
"""
