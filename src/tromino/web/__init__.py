"""The explorer: one page, served with a solver behind it or saved as a single file."""
