"""The page's own words, by the key that its HTML and scripts use."""

from tromino.language import N_, _

UNSUPPORTED = N_("If this message stays, turn on JavaScript, or use a browser from 2023 or later.")
"""In the HTML itself, in every language, since no script may run."""

WORDS = {
    "tagline": N_("Tiling by divide and conquer"),
    "watch": N_("Watch"),
    "play": N_("Play"),
    "draw": N_("Draw"),
    "check": N_("Check"),
    "debug": N_("Debug"),
    "modes": N_("Modes"),
    "board": N_("Board"),
    "theme": N_("Switch between light and dark"),
    "download": N_("Download"),
    "licences": N_("Licences"),
    "copyLink": N_("Copy link"),
    "copied": N_("The link is copied."),
    "copiedLocal": N_("The link is copied, but it works only on this computer."),
    "copyByHand": N_("The browser did not allow copying. Copy the link from here:"),
    "dismiss": N_("Close this message"),
    "fileTooLarge": N_("This file is too large: the limit is {most} KB."),
    "fileUnreadable": N_("This file could not be read as text."),
    "bringBack": N_("Bring back ({count})"),
    "earlierText": N_("lines: {count} · {start}"),
    "withAssignment": N_("with its assignment"),
    "earlierGame": N_("{rows}×{cols} · pieces: {count} of {total}"),
    "earlierDrawing": N_("{rows}×{cols} · cells: {count}"),
    "otherPuzzle": N_("a game of another puzzle"),
    "discard": N_("Delete this"),
    "discardSure": N_("Delete this for good?"),
    "notKept": N_(
        "The browser does not keep your work, so save it before you leave. "
        "If its storage is full, delete something under “Bring back”."
    ),
    "workReplaced": N_("The link took the place of your work, which is now under “Bring back”."),
    "lessonRewritten": N_(
        "This file now has another board. Your game is in Play, under “Bring back”."
    ),
    "puzzleRewritten": N_(
        "This file now has another puzzle. Your game is kept, "
        "but opens only if the file has its puzzle again."
    ),
    "brokenLink": N_("This link could not be read."),
    "lackingMode": N_("This file lacks the mode of that link."),
    "serverDown": N_("The server does not answer. Your position is kept: run `{command}`."),
    "serverOther": N_(
        "The server was started without this page's files. Stop it, and run `{command}`."
    ),
    "waitingForServer": N_("Waiting for the server to come back..."),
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
    "proof": N_("The proof"),
    "proofBase": N_("A 1×1 square with its cell taken needs no piece."),
    "proofCut": N_("Cut a larger one into four quadrants. One holds the taken cell."),
    "proofPlace": N_("Lay a piece on the centre cells of the other three."),
    "proofSolve": N_("Each quadrant now has one taken cell: cover it in the same way."),
    "proofDone": N_("Then the whole square is covered."),
    "proofSquare": N_("{side}×{side} at {at}, taken cell {taken}"),
    "start": N_("The {side}×{side} board has its hole at {hole}. Nothing is covered yet."),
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
        "Cover every free cell with L-shaped pieces. "
        "Click a cell to lay a piece there, and click a piece to take it back."
    ),
    "puzzleStart": N_(
        "The grey pieces are fixed, and there is just one way to cover the rest. "
        "Click a cell to lay a piece there, and click a piece to take it back."
    ),
    "isFixed": N_("This piece is a clue, and stays where it is."),
    "strays": N_("Take back the marked pieces: they are not in the solution."),
    "progress": N_("Pieces laid: {count} of {total}."),
    "noRoom": N_("No piece fits on {cell}."),
    "complete": N_("Well done: the whole board is covered."),
    "completeBySolver": N_("The solver has finished it: the whole board is covered."),
    "stuck": N_("No piece fits on the cells that are left."),
    "yes": N_("Yes, this can still be finished."),
    "deadEnd": N_("This is a dead end."),
    "hintText": N_("Try the dashed piece, on {cells}. Click it to lay it."),
    "playKeys": N_(
        "Arrows move, Space lays or removes, R rotates, Ctrl+Z undoes. "
        "Shift and an arrow move the hole."
    ),
    "puzzleKeys": N_("Arrows move, Space lays or removes, R rotates, Ctrl+Z undoes."),
    # Draw
    "rows": N_("Rows"),
    "cols": N_("Columns"),
    "fill": N_("Fill"),
    "saveText": N_("Save as text"),
    "openText": N_("Open a text file"),
    "invert": N_("Invert"),
    "cells": N_("Mark to cover"),
    "notOpened": N_("The file was not opened, so the drawing is as it was."),
    "markNotUsed": N_("That mark was not used, so the drawing is as it was."),
    "playBoard": N_("Play this board"),
    "bestCover": N_("Cover as much as possible"),
    "drawEmpty": N_("Paint some cells to make a board."),
    "tiled": N_("A tiling. Pieces: {count}."),
    "noTiling": N_("This board has no tiling."),
    "tilings": N_("Number of tilings: {count}"),
    "tooWideToCount": N_("This board is too wide to count its tilings here."),
    "tooSlowToCount": N_("Counting this board's tilings takes too long here."),
    "countByCommand": N_("Save it as text, and run `tromino count board.txt`."),
    "drawKeys": N_(
        "Click or drag to add and remove cells. Arrows move, Space switches a cell, "
        "and Ctrl+Z undoes."
    ),
    # Check
    "output": N_("Your program's output"),
    "hole": N_("The hole should be at (optional)"),
    "holeHint": N_("row, column"),
    "badHole": N_("Write the hole as row, column: for example 3, 5."),
    "example": N_("Show an example"),
    "checkStart": N_("Paste what your program printed. Prompts and traces may stay in."),
    "tooLongForLink": N_("This text is too long to be kept in the link."),
    "openInDebug": N_("Open it in Debug"),
    "saveAndExplore": N_("To debug it, save it as {file}, and run `tromino explore {file}`."),
    "saveAndDebug": N_(
        "This site does not run Java. Save it as {file} on a computer that has tromino, "
        "and run `tromino debug {file}`."
    ),
    # Debug
    "replay": N_("Replay"),
    "statement": N_("Statement"),
    "saveStarter": N_("Save the starter"),
    "nameFileToo": N_(
        "For a score, start the page again, and name your program's file after `tromino explore`."
    ),
    "case": N_("Case"),
    "caseWithHole": N_("{side}×{side}, hole {hole}"),
    "yourBoard": N_("Your program's board"),
    "rightBoard": N_("The right board"),
    "toFault": N_("First wrong step"),
    "showFix": N_("Show the fix"),
    "hideFix": N_("Hide the fix"),
    "notBegun": N_("The program has not begun yet."),
    "called": N_("Line {line} calls {call}."),
    "wrote": N_("Line {line} writes {text} on {cell}."),
    "returned": N_("{call} returns."),
    "pastFault": N_("This is after the first wrong step."),
    "casePasses": N_("This case passes."),
    "caseFails": N_("This case fails."),
    "debugging": N_("Running your program on every case..."),
    "refining": N_("Still working: more cases, and perhaps a fix, will follow."),
    "nameFile": N_("To replay your own program here, start the page with `tromino explore hw.py`."),
    "following": N_("Save {name}, and it is run again."),
    "debugKeys": N_(
        "Space replays. ← → step, ↓ steps over. Click a cell to see the case with its hole there."
    ),
    # Debug, on the site
    "code": N_("Your program"),
    "codeLanguage": N_("Language of the starter"),
    "editStart": N_(
        "Paste or open your Python, C or C++ program, or start from a skeleton. "
        "It runs in this browser only, and not before you press Run."
    ),
    "editAssigned": N_(
        "Read the statement, write your program, and run it for your score. "
        "It runs in this browser only: to hand it in, save it."
    ),
    "edited": N_("The program has changed since it was run."),
    "before": N_("Before the change: {finding}"),
    "cutShort": N_(
        "The run was cut short, so cases or a fix may be missing. Run it again for them."
    ),
    "openAssignment": N_("Open an assignment"),
    "closeAssignment": N_("Close the assignment"),
    "shareAssignment": N_("Copy a link for students"),
    "assignmentRefused": N_("The assignment was not opened. {why}"),
    "assignmentTooLong": N_("This assignment is too long for a link. Give out its files instead."),
    "useStarter": N_("Start from the starter"),
    "format": N_("State the format"),
    "input": N_("Input format"),
    "args": N_("Arguments format"),
    "formatHelp": N_(
        "Write {side} or {k} for the size, and {row} and {col} for the hole; {row1} and {col1} "
        "count from 1, and {up} and {up1} from the bottom. \\n starts a new line. "
        "Only what the program prints then counts."
    ),
    "runCode": N_("Run my program"),
    "stop": N_("Stop"),
    "stopped": N_("The program was stopped."),
    "edit": N_("Edit"),
    "openCode": N_("Open a file"),
    "saveCode": N_("Save"),
    "useSkeleton": N_("Start from a skeleton"),
    "editKeys": N_(
        "Ctrl+Enter runs. Tab and Shift+Tab change the indent; press Esc first to leave the text."
    ),
    "loading": N_("Loading"),
    "loadingPython": N_("Python is loading..."),
    "noPython": N_("Python could not be loaded. Check the connection, or try a newer browser."),
    "loadingCompiler": N_("The compiler for C and C++ is loading. It is downloaded only once."),
    "noCompiler": N_("The compiler could not be loaded. Check the connection, and run again."),
    "noAnswer": N_("Python could not finish this. Try it again."),
    "endless": N_(
        "The program did not end, so it was stopped. Look for a loop or a recursion without end."
    ),
    "pythonCrashed": N_(
        "The program brought Python down. Look for a recursion without end, or a huge list."
    ),
}


def field_for(option: str) -> str:
    """A message names an option by the label of its field: a visitor has no command line."""
    return f"“{_(WORDS[option])}”" if option in WORDS else option
