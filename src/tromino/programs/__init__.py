"""Learners' programs: build, feed and run them; trace, blame and repair them; mark a class."""
