"""Tell whether javac fails for want of a class or a package that was not handed in.

Once something is missing, javac's other errors prove nothing, since they may follow from it. A
class that the JDK or the program has is not missing: it was misspelt, or its import was left out.
"""

import re
from typing import NamedTuple

from tromino.language import _, quoted
from tromino.programs.java import syntax
from tromino.programs.program import BuildError, CannotRunError
from tromino.programs.sources import Source
from tromino.programs.trees import code, part, walk
from tromino.programs.typos import resembles_any

# Those that homework uses. The JDK at hand cannot be asked, since the author's may be newer.
_JDK_CLASSES = """
    Boolean Byte Character CharSequence Class Cloneable Comparable Double Enum Exception Float int
    Integer IO Iterable Long Math Number Object Override Runnable Runtime Short String StringBuffer
    StringBuilder SuppressWarnings System Thread Throwable Void
    ArrayDeque ArrayList Arrays BitSet Calendar Collection Collections Comparator Date Deque Entry
    EnumMap EnumSet Formatter HashMap HashSet Hashtable Iterator LinkedHashMap LinkedHashSet
    LinkedList List ListIterator Locale Map Objects Optional PriorityQueue Queue Random
    RandomGenerator Scanner SecureRandom SequencedCollection SequencedMap Set SortedMap SortedSet
    Stack StringJoiner StringTokenizer Timer TimerTask TreeMap TreeSet Vector
    AtomicInteger AtomicLong BiConsumer BiFunction Callable Collectors Consumer Executors
    ExecutorService ForkJoinPool Function Future IntStream Matcher Pattern Predicate RecursiveAction
    Stream Supplier ThreadLocalRandom TimeUnit
    BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter Console DataInputStream
    File FileInputStream FileOutputStream FileReader Files FileWriter InputStream InputStreamReader
    IOException OutputStream OutputStreamWriter Path Paths PrintStream PrintWriter Reader
    Serializable StandardCharsets StreamTokenizer Writer
    BigDecimal BigInteger DecimalFormat Duration Instant LocalDate LocalDateTime NumberFormat
    ActionEvent ActionListener BasicStroke BorderFactory BorderLayout BufferedImage Canvas Color
    Container Dimension EventQueue FlowLayout Font FontMetrics Frame Graphics Graphics2D GridLayout
    Image ImageIO KeyEvent KeyListener MouseAdapter MouseEvent MouseListener Point Polygon Rectangle
    RenderingHints SwingUtilities
"""
_OTHER_JDK_CLASS = re.compile(r"J[A-Z][a-z]\w*|\w+(?:Exception|Error)")
_ERROR = re.compile(r"(?m)^.*\.java:\d+: error: ")
_COUNT = re.compile(r"(?m)^\d+ errors?$")
_NO_PACKAGE = re.compile(r"package (\S+) does not exist")
_NO_SYMBOL = re.compile(r"(?m)^\s*symbol: +(class|variable) (\w+)")
_IMPORT = re.compile(r"\bimport\s+(static\s+)?([\w.]+)\.(\w+|\*)\s*;")


class _Error(NamedTuple):
    """Hold one of javac's errors, with the name that it could not find."""

    text: str  # its message, its line of code and its details
    kind: str = ""  # "package", "class" or "variable"
    name: str = ""


def require_classes(failure: BuildError, source: Source) -> None:
    """Raise CannotRunError if one of the errors is about a missing class or package."""
    errors, names = _errors_in(str(failure)), _Names(source, str(failure))
    missing = [error for error in errors if names.is_missing(error)]
    if not missing:
        return
    first, name = missing[0], quoted(missing[0].name)
    if first.kind == "package" and names.imports_from(first.name):
        why = _("The program imports {name}, which is not installed here.", name=name)
    elif any(line.file in source.given for line in failure.lines[:1]):
        return  # the teacher's code uses the class that the learner was asked to write
    else:
        why = _(
            "The program uses {name}, which none of its files defines and the compiler cannot "
            "find. Add the file that defines it, or take out the code that needs it.",
            name=name,
        )
    raise CannotRunError(why, failure.lines[:1]) from None


def _errors_in(output: str) -> list[_Error]:
    texts = _ERROR.split(output)[1:]
    if not _COUNT.search(output):
        texts = texts[:-1]  # the output was cut off
    return [_read_error(text) for text in texts]


def _read_error(text: str) -> _Error:
    if match := _NO_PACKAGE.match(text):
        return _Error(text, "package", match[1])
    if match := _NO_SYMBOL.search(text):
        return _Error(text, match[1], match[2])
    return _Error(text)


class _Names:
    """Know which names a program defines and imports."""

    def __init__(self, source: Source, output: str) -> None:
        self._text, self._output = "\n".join(source.files.values()), output
        nodes = [node for text in source.files.values() for node in walk(syntax.parsed(text))]
        self._classes = {code(part(node, "name")) for node in nodes if node.type in syntax.TYPES}
        self._variables = {
            code(name).lower() for node in nodes for name, _type in syntax.declared(node)
        }
        self._imports = [
            match for match in _IMPORT.finditer(self._text) if not match[2].startswith("java.")
        ]
        absent = set(_NO_PACKAGE.findall(output))
        self._from_absent = {match[3] for match in self._imports if match[2] in absent}

    def imports_from(self, package: str) -> bool:
        return any(f"{match[2]}.".startswith(f"{package}.") for match in self._imports)

    def is_missing(self, error: _Error) -> bool:
        """Return True if this error names something that no edit of the program would supply."""
        if error.kind == "package":
            # javac takes the class in `StdDraw.RED.darker()` for a package.
            return self.imports_from(error.name) or self._is_foreign(error.name.partition(".")[0])
        if not error.kind or "location: package java." in error.text:
            return False
        if error.kind == "variable" and not self._is_used_as_class(error.name):
            return False
        # A library may have a class of the same name as the JDK, as JavaFX has a `Color`.
        is_imported = not self._from_absent.isdisjoint([error.name, "*"])
        return (is_imported and error.name[0].isupper()) or self._is_foreign(error.name)

    def _is_foreign(self, name: str) -> bool:
        looks_like_class = name[0].isupper() and len(name) > 1  # one letter is a type parameter
        known = [*_JDK_CLASSES.split(), *self._classes]
        is_known = _OTHER_JDK_CLASS.fullmatch(name) or resembles_any(name, known)
        return looks_like_class and not is_known

    def _is_used_as_class(self, name: str) -> bool:
        if name in self._from_absent or re.search(rf"symbol: +class {name}\b", self._output):
            return True
        is_called = re.search(rf"(?<![\w.]){name}\s*\.\s*\w+\s*\(", self._text)
        return bool(is_called) and name.lower() not in self._variables
