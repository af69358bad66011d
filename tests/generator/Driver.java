import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;

/** Run Main afresh for each line `arguments|input`, where `;` is a line break. */
public class Driver {
    public static void main(String[] unused) throws Exception {
        BufferedReader feeds = new BufferedReader(new InputStreamReader(System.in));
        PrintStream results = System.out;
        for (String feed = feeds.readLine(); feed != null; feed = feeds.readLine()) {
            String[] parts = feed.split("\\|", -1);
            results.print(run(parts[0].split(" "), parts[1].replace(';', '\n')) + "\f");
        }
        results.flush();
    }

    static String run(String[] args, String input) throws Exception {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(input.getBytes()));
        System.setOut(new PrintStream(output, true));
        URL[] here = {new File(".").toURI().toURL()};
        // A new loader gives Main new static fields.
        try (URLClassLoader loader = new URLClassLoader(here, null)) {
            loader.loadClass("Main").getMethod("main", String[].class).invoke(null, (Object) args);
        } catch (InvocationTargetException crash) {
            return "";
        }
        return output.toString();
    }
}
