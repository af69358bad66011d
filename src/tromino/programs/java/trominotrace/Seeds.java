package trominotrace;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** The random numbers of one case: see programs/java/seeding.py. */
public class Seeds {
    private static Random stream;
    private static Map<Long, Long> replacements;

    static void start(long seed) {
        stream = new Random(new Random(seed).nextLong()); // close seeds would begin alike
        replacements = new HashMap<>();
    }

    public static long seed() { return stream.nextLong(); }

    /** Equal seeds get equal replacements. */
    public static synchronized long seed(long given) {
        if (!replacements.containsKey(given)) replacements.put(given, stream.nextLong());
        return replacements.get(given);
    }

    public static double random() { return stream.nextDouble(); }

    public static Random generator() { return stream; }
}
