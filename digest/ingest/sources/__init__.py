"""Where papers come from: files and live sources."""
