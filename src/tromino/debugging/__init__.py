"""From what a program did to a diagnosis. Nothing here knows a language."""
