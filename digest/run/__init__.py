"""The job, from sources to messages. `job.run` tells it from top to bottom."""
