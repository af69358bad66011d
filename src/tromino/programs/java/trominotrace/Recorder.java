package trominotrace;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** The recorder: it reads its orders and writes its events, as programs/events.py sets out. */
public class Recorder {
    /** Ends the program. It is no Exception, so the program does not catch it. */
    static class Stop extends Error {
        Stop(String ending) { super(ending); }
    }

    /** An assignment to a cell that has begun. Its right side may hold others. */
    private static class Write {
        int site;
        Object array;
        int[] cell = new int[2];
    }

    private static final int DEEPEST_FIELD = 2, LONGEST_TUPLE = 4, LONGEST_TEXT = 20;

    public static int edit;
    static String[] entry;
    private static PrintWriter events;
    private static ByteArrayOutputStream stdout;
    private static int lastIndex, deepest, mostCalls, mostOutermost, sitesAfter, editedLines;
    private static String onlyFunction; // "-" if every recursion is traced
    private static int overrideCall;
    private static int[] mark;
    private static Set<Integer> markingSites;
    private static Map<String, Integer> overrides, innerNumbers;
    private static ArrayDeque<Write> begun;
    private static int depth, writes, sitesLeft, lastSite;
    private static int calls, lines; // within the present outermost call
    private static int outermost; // how many have begun
    private static Map<String, Integer> outermostOf;
    private static int recordedDepth; // the calls down to here have had their events
    private static boolean isFull, isRecordingCall, isStopped, hasWritten, hasRunOut;

    static void start(Path post, ByteArrayOutputStream output) throws IOException {
        String orders = Files.readAllLines(post.resolve("orders.txt")).get(0);
        Iterator<String> words = Arrays.asList(orders.split(" ")).iterator();
        lastIndex = next(words);
        Seeds.start(next(words));
        deepest = next(words);
        mostCalls = next(words);
        mostOutermost = next(words);
        isFull = next(words) == 1;
        onlyFunction = words.next();
        sitesLeft = next(words);
        sitesAfter = next(words);
        edit = next(words);
        editedLines = next(words);
        mark = new int[] {next(words), next(words)};
        markingSites = new HashSet<>();
        for (int left = next(words); left > 0; left--) markingSites.add(next(words));
        overrideCall = next(words);
        overrides = nextNumbers(words);
        innerNumbers = nextNumbers(words);
        entry = new String[next(words)];
        for (int i = 0; i < entry.length; i++) entry[i] = words.next();
        events = new PrintWriter(post.resolve("events.txt").toFile(), "UTF-8");
        stdout = output;
        begun = new ArrayDeque<>();
        outermostOf = new HashMap<>();
        lastSite = -1;
        depth = calls = lines = writes = outermost = recordedDepth = 0;
        isStopped = hasWritten = hasRunOut = false;
    }

    static void finish() { events.close(); }

    private static int next(Iterator<String> words) { return (int) Long.parseLong(words.next()); }

    private static Map<String, Integer> nextNumbers(Iterator<String> words) {
        Map<String, Integer> numbers = new HashMap<>();
        for (int left = next(words); left > 0; left--) numbers.put(words.next(), next(words));
        return numbers;
    }

    private static void emit(Object... words) {
        for (int i = 0; i < words.length; i++) {
            events.print(words[i]);
            events.print(i + 1 < words.length ? ' ' : '\n');
        }
    }

    private static void stop(String why) {
        emit("s", why);
        isStopped = true;
        throw new Stop("0");
    }

    static void noteEndOfInput() {
        if (!hasRunOut) emit("x");
        hasRunOut = true;
    }

    public static void exit(int status) { throw new Stop(String.valueOf(status)); }

    public static void line(int site) {
        if (isStopped) throw new Stop("0");
        lastSite = site;
        if (depth == 0 && --sitesLeft < 0) stop("idle");
        if (depth > 0 && ++lines > editedLines && edit > 0) stop("idle");
        if (isFull && depth > 0 && lines < sitesAfter && calls <= mostCalls) emit("l", site);
        if (lines == sitesAfter) events.flush(); // a loop without end is ended from outside
    }

    private static boolean isGivenCall() { return depth == 1 && outermost == overrideCall + 1; }

    private static boolean beginOutermost(String function) {
        if (!onlyFunction.equals("-") && !onlyFunction.equals(function)) return false;
        outermostOf.put(function, outermostOf.getOrDefault(function, 0) + 1);
        if (outermostOf.get(function) > mostOutermost) {
            if (hasWritten) stop("done");
            return false;
        }
        if (isFull && lastSite >= 0) emit("l", lastSite);
        outermost++;
        calls = lines = 0;
        return true;
    }

    public static boolean enter(String function) {
        isRecordingCall = false;
        if (depth == 0 && !beginOutermost(function)) return false;
        if (++depth > deepest) stop("deep");
        if (++calls <= mostCalls) {
            isRecordingCall = true;
            recordedDepth = depth;
        }
        return true;
    }

    public static long number(String name, long value) {
        if (!isRecordingCall) return value;
        if (isGivenCall() && overrides.containsKey(name)) value = overrides.get(name);
        if (depth > 1 && innerNumbers.containsKey(name)) value = innerNumbers.get(name);
        emit("a", name, value);
        return value;
    }

    public static double number(String name, double value) {
        return value == (long) value ? number(name, (long) value) : value;
    }

    public static void numbersIn(String name, Object thing) {
        try {
            if (isRecordingCall) numbersIn(name, thing, DEEPEST_FIELD);
        } catch (ReflectiveOperationException | RuntimeException error) {
            // It keeps its numbers to itself, so they are not traced.
        }
    }

    private static void numbersIn(String name, Object thing, int levels)
            throws ReflectiveOperationException {
        if (thing instanceof int[] && ((int[]) thing).length <= LONGEST_TUPLE) {
            int[] tuple = (int[]) thing;
            for (int i = 0; i < tuple.length; i++) {
                tuple[i] = (int) number(name + "[" + i + "]", tuple[i]);
            }
        } else if (thing != null && levels > 0) {
            for (Field field : thing.getClass().getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                if (!Modifier.isPublic(field.getModifiers())) field.setAccessible(true);
                String own = name + "." + field.getName();
                if (field.getType() != int.class) {
                    numbersIn(own, field.get(thing), levels - 1);
                    continue;
                }
                int value = (int) number(own, field.getInt(thing));
                if (value != field.getInt(thing)) field.setInt(thing, value);
            }
        }
    }

    public static void call(String function) {
        if (isRecordingCall) emit("c", function, stdout.size());
        if (depth == 1) events.flush();
    }

    public static void leave(boolean hasReturned) {
        if (!hasReturned) return;
        if (depth == recordedDepth) {
            emit("r", stdout.size());
            recordedDepth--;
        }
        if (isGivenCall()) stop("done"); // the rest of the program is about its own case
        if (--depth == 0) {
            sitesLeft = sitesAfter;
            events.flush();
        }
    }

    public static <T> T array(int site, T array) {
        Write write = new Write();
        write.site = site;
        write.array = array;
        begun.push(write);
        return array;
    }

    public static int index(int axis, int index) {
        Write write = begun.peek();
        write.cell[axis] = depth == 0 && markingSites.contains(write.site) ? mark[axis] : index;
        return write.cell[axis];
    }

    public static int flatIndex(int stride, int index) {
        return index(0, index / stride) * stride + index(1, index % stride);
    }

    public static <T> T wrote(T value) {
        Write write = begun.pop();
        int row = write.cell[0], col = write.cell[1];
        if (depth == 0 && (row > lastIndex || col > lastIndex)) return value;
        if (++writes > 10 * sitesAfter) stop("idle");
        hasWritten |= depth > 0;
        int length = Array.getLength(write.array);
        boolean isFlat = !write.array.getClass().getComponentType().isArray();
        int room = isFlat ? 0 : Math.min(length, Array.getLength(Array.get(write.array, row)));
        int place = System.identityHashCode(write.array);
        emit("w", write.site, place, room, row, col, textOf(value));
        if (!isFlat && length > 1 && Array.get(write.array, 0) == Array.get(write.array, 1)) {
            emit("o"); // as after Arrays.fill(board, new int[n])
            for (int other = 0; other < Math.min(length, lastIndex + 1); other++) {
                if (other != row && Array.get(write.array, other) == Array.get(write.array, row)) {
                    emit("w", write.site, place, room, other, col, textOf(value));
                }
            }
        }
        return value;
    }

    /** The program's own toString is not called: it has been instrumented too. */
    private static String textOf(Object value) {
        if (value instanceof Character) return "'" + (int) (Character) value;
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (value != null && value.getClass().getClassLoader() != null) return "?";
        String text = String.valueOf(value).replace('\'', ' ').replace('\n', ' ');
        if (value instanceof Number || value instanceof String) {
            return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
        }
        return value == null || value instanceof Boolean ? text : "#" + value.hashCode();
    }
}
