"""All that the operator changes. Each edit decides on events, and no old file is ever rewritten."""
