"""`digest search`: reads a query, and asks the archive's full-text index."""
