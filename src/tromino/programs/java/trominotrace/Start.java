package trominotrace;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLDecoder;
import java.util.Arrays;

/** Starts a program by any `main` that Java 25 takes: static or not, with or without arguments. */
public class Start {
    public static void main(String[] words) throws Throwable {
        // The class's name comes escaped, since Windows may lose letters outside ASCII on the way.
        String name = URLDecoder.decode(words[0], "UTF-8");
        Seeds.start(Long.parseLong(System.getenv("TROMINO_SEED")));
        callMain(Class.forName(name), Arrays.copyOfRange(words, 1, words.length));
    }

    static void callMain(Class<?> program, String[] args) throws Throwable {
        try {
            call(program.getDeclaredMethod("main", String[].class), (Object) args);
        } catch (NoSuchMethodException error) {
            call(program.getDeclaredMethod("main"));
        }
    }

    private static void call(Method method, Object... arguments) throws Throwable {
        try {
            Object owner = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                owner = constructor.newInstance();
            }
            method.setAccessible(true);
            method.invoke(owner, arguments);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }
}
