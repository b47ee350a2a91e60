"""What Digest adds to a paper: summaries, facts that were looked up, and readers' picks."""
