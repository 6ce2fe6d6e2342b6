"""The run as people read it: numbers, sentences, moments, guides, exercises. Knows no Qt."""
