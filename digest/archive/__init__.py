"""The archive, which is the only truth, and the index that is derived from it."""
