"""The main window: one file a panel or dialog, all talking to one document."""
