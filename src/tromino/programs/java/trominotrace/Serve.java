package trominotrace;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * Runs an instrumented program once for each line of input, since starting a JVM costs far more
 * than a case. Each run loads the program's classes anew, so its static fields start afresh.
 */
public class Serve {
    private static final long STACK_BYTES = 1 << 26;
    private static volatile String ending;

    public static void main(String[] folders) throws Exception {
        InputStream asked = System.in;
        PrintStream done = System.out;
        while (asked.read() >= 0) {
            runOnce(new File(folders[0]).toURI().toURL(), Paths.get(folders[1]));
            done.println();
        }
        System.exit(0);
    }

    private static void runOnce(URL classes, Path post) throws Exception {
        List<String> start = Files.readAllLines(post.resolve("start.txt"));
        String[] args = start.subList(2, start.size()).toArray(new String[0]);
        Output stdout = new Output(Integer.parseInt(start.get(1)));
        Output stderr = new Output(4 * Integer.parseInt(start.get(1)));
        System.setIn(new Input(Files.readAllBytes(post.resolve("stdin.txt"))));
        System.setOut(new PrintStream(stdout, false, "UTF-8"));
        System.setErr(new PrintStream(stderr, false, "UTF-8"));
        IO.reader = null;
        ending = "0";
        Recorder.start(post, stdout);
        // It is never closed, since Swing's thread may load a class after `main` has ended.
        ClassLoader loader = new Loader(classes);
        ThreadGroup group = new ThreadGroup("program") {
            @Override
            public void uncaughtException(Thread thread, Throwable error) { end(error); }
        };
        new Thread(group, () -> run(loader, start.get(0), args), "main", STACK_BYTES).start();
        awaitAll(group);
        Recorder.finish();
        Files.write(post.resolve("stdout.txt"), stdout.toByteArray());
        Files.write(post.resolve("stderr.txt"), stderr.toByteArray());
        Files.write(post.resolve("ending.txt"), ending.getBytes("UTF-8"));
    }

    private static void run(ClassLoader loader, String name, String[] args) {
        try {
            Class<?> program = Class.forName(name, true, loader);
            if (Recorder.entry.length == 0) {
                Start.callMain(program, args);
            } else {
                Entry.call(program, Arrays.asList(Recorder.entry));
            }
        } catch (Throwable error) {
            end(error);
        }
    }

    private static void end(Throwable error) {
        if (error instanceof Recorder.Stop) {
            ending = error.getMessage();
        } else {
            ending = "1";
            error.printStackTrace();
        }
    }

    private static void awaitAll(ThreadGroup group) throws InterruptedException {
        Thread[] threads = new Thread[64];
        for (int count = group.enumerate(threads), i = 0; i < count; i++) {
            if (!threads[i].isDaemon()) {
                threads[i].join();
                awaitAll(group);
                return;
            }
        }
    }

    /** Shares only this package and Java's own with the server. */
    private static class Loader extends URLClassLoader {
        Loader(URL classes) {
            super(new URL[] {classes}, ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith("trominotrace.") ? Class.forName(name) : super.findClass(name);
        }
    }

    private static class Input extends ByteArrayInputStream {
        Input(byte[] bytes) { super(bytes); }

        @Override
        public synchronized int read() {
            if (available() == 0) Recorder.noteEndOfInput();
            return super.read();
        }

        @Override
        public synchronized int read(byte[] bytes, int start, int length) {
            if (available() == 0) Recorder.noteEndOfInput();
            return super.read(bytes, start, length);
        }
    }

    private static class Output extends ByteArrayOutputStream {
        private final int most;

        Output(int most) { this.most = most; }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (size() > most) throw new Recorder.Stop("endless-output");
            super.write(bytes, start, length);
        }
    }
}
