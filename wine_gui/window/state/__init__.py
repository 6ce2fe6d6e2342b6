"""What is open, and the work done on it in the background."""
