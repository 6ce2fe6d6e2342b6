"""The worked step and each chart, drawn once for the screen and for every export."""
