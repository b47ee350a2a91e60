"""`digest.toml` and the home's folders."""
