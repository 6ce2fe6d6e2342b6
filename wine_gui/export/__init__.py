"""Pictures, animations, decks and worksheets."""
