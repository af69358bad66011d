"""Java programs: built with their packages, and traced in an instrumented copy, in one JVM."""
