"""Delivers editions by SMTP. `send.send_due` is the way in."""
