"""Name the grammar for `tree_sitter.py`. The browser's parser has only this one."""


def language() -> str:
    return "cpp"
