"""A folder that is put on a learner's `PYTHONPATH`, so that Python runs its `sitecustomize.py`."""
