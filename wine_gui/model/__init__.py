"""The lesson and its run. Knows no Qt."""
