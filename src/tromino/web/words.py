"""The page's own words, by the key that its HTML and scripts use."""

from tromino.language import N_

WORDS = {
    "tagline": N_("Tiling by divide and conquer"),
    "watch": N_("Watch"),
    "play": N_("Play"),
    "draw": N_("Draw"),
    "check": N_("Check"),
    "modes": N_("Modes"),
    "board": N_("Board"),
    "theme": N_("Switch between light and dark"),
    "download": N_("Download"),
    "brokenLink": N_("This link could not be read, so here is the default board."),
    "serverOnly": N_("This link needs `tromino explore`, so here is the default board."),
    "serverDown": N_(
        "The server does not answer. Your position is kept: run `tromino explore --port {port}`."
    ),
    "thinking": N_("Working on it..."),
    # Watch
    "side": N_("Side"),
    "order": N_("Quadrant order"),
    "view": N_("View"),
    "byCall": N_("Call by call"),
    "byLevel": N_("Level by level"),
    "speed": N_("Speed"),
    "position": N_("Step"),
    "toStart": N_("Go to the start"),
    "back": N_("Step back"),
    "run": N_("Run"),
    "pause": N_("Pause"),
    "forward": N_("Step forward"),
    "over": N_("Step over a call"),
    "toEnd": N_("Go to the end"),
    "tree": N_("Recursion tree"),
    "source": N_("The Python source"),
    "start": N_("A {side}×{side} board with its hole at {hole}. Nothing is covered yet."),
    "solved": N_("Solved. Drag the hole anywhere, or press Run to see how."),
    "level": N_("Level {level}: each {side}×{side} square gets its centre piece, {count} in all."),
    "watchKeys": N_(
        "Space runs. ← → step, ↓ steps over, + and − set the speed. "
        "Shift and an arrow move the hole."
    ),
    # Play
    "piece": N_("Piece"),
    "gap_tl": N_("Gap at the top left"),
    "gap_tr": N_("Gap at the top right"),
    "gap_bl": N_("Gap at the bottom left"),
    "gap_br": N_("Gap at the bottom right"),
    "rotate": N_("Rotate"),
    "undo": N_("Undo"),
    "redo": N_("Redo"),
    "clear": N_("Clear"),
    "solver": N_("Ask the solver"),
    "canFinish": N_("Can this still be finished?"),
    "hint": N_("Hint"),
    "finish": N_("Finish it"),
    "playStart": N_(
        "Click a cell to lay a piece with its elbow there. Click a piece to take it back."
    ),
    "progress": N_("Pieces laid: {count} of {total}."),
    "noRoom": N_("No piece has room for its elbow at {cell}."),
    "complete": N_("Well done: the whole board is covered."),
    "yes": N_("Yes, this can still be finished."),
    "deadEnd": N_("This is a dead end."),
    "hintText": N_("Try the dashed piece, on {cells}. Click it to lay it."),
    "playKeys": N_(
        "Arrows move, Space lays or removes, R rotates, Ctrl+Z undoes. "
        "Shift and an arrow move the hole."
    ),
    # Draw
    "rows": N_("Rows"),
    "cols": N_("Columns"),
    "fill": N_("Fill"),
    "drawEmpty": N_("Paint some cells to make a board."),
    "tiled": N_("A tiling. Pieces: {count}."),
    "noTiling": N_("This board has no tiling."),
    "tilings": N_("Number of tilings: {count}"),
    "tooMany": N_("This board is too wide to count quickly. Try `tromino count`."),
    "drawKeys": N_(
        "Click or drag to add and remove cells. Arrows move, and Space switches a cell."
    ),
    # Check
    "output": N_("Your program's output"),
    "hole": N_("The hole should be at (optional)"),
    "holeHint": N_("row, column"),
    "badHole": N_("Write the hole as row, column: for example 3, 5."),
    "example": N_("Show an example"),
    "checkStart": N_("Paste what your program printed. Prompts and traces may stay in."),
    "tooLongForLink": N_("This text is too long to be kept in the link."),
}
