"""The preview of a table: what to guess, which rows and columns to use, and how to prepare it."""
