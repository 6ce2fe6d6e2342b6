"""Dialogs, and the commands that open them."""
