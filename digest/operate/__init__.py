"""Setting a home up and keeping it running."""
