"""Pictures. A `Scene` is computed once, and each format only draws it."""
