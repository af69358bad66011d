package trominotrace;

import java.util.Random;

/** The random numbers of one case: see programs/java/seeding.py. */
public class Chance {
    private static Random stream;

    static void start(long seed) {
        stream = new Random(new Random(seed).nextLong()); // close seeds would begin alike
    }

    public static long seed() { return stream.nextLong(); }

    public static long seed(long replaced) { return stream.nextLong(); }

    public static double random() { return stream.nextDouble(); }

    public static Random generator() { return stream; }
}
