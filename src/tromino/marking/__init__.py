"""A class: its exports in; scores, a spreadsheet and feedback out."""
