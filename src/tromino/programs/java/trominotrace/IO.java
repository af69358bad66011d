package trominotrace;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;

/** Java 25's console, for a compact source file on any version. */
public class IO {
    static BufferedReader reader;

    public static void print(Object thing) { System.out.print(thing); }

    public static void println(Object thing) { System.out.println(thing); }

    public static void println() { System.out.println(); }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    public static String readln() {
        if (reader == null) reader = new BufferedReader(new InputStreamReader(System.in));
        try {
            return reader.readLine();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
