"""The grid in which a lesson is typed, pasted or edited as in a spreadsheet."""
