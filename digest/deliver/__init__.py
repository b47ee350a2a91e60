"""Sends what is owed, and records that it did."""
