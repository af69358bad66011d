"""C and C++ programs: built as a course's compiler would, and traced in an instrumented copy."""
