"""Lesson files and tables, in and out."""
