"""What students and Gradescope get of an assignment: its statement, starters, samples and files."""
