"""`python -m tromino`."""

from tromino.cli import main

if __name__ == "__main__":
    main()
