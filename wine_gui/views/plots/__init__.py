"""The charts that have axes: pyqtgraph plots, drawn once for the screen and for exports."""
