"""The parts of the main window. Each talks to the document, never to another."""
