package trominotrace;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Calls a method that the program itself never calls. See `Feed.call` for the words. */
class Entry {
    static void call(Class<?> program, List<String> words) throws Throwable {
        int dot = words.contains(".") ? words.indexOf(".") : words.size();
        List<String> forConstructor = words.subList(1, dot);
        try {
            if (dot == words.size()) {
                construct(program, forConstructor);
                return;
            }
            List<String> forMethod = words.subList(dot + 2, words.size());
            Method method = program.getDeclaredMethod(words.get(dot + 1), typesOf(forMethod));
            method.setAccessible(true);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            method.invoke(isStatic ? null : construct(program, forConstructor), valuesOf(forMethod));
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    private static Object construct(Class<?> program, List<String> words) throws Exception {
        Constructor<?> constructor = program.getDeclaredConstructor(typesOf(words));
        constructor.setAccessible(true);
        return constructor.newInstance(valuesOf(words));
    }

    private static Class<?>[] typesOf(List<String> words) {
        Class<?>[] types = new Class<?>[words.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = words.get(i).startsWith("board:") ? int[][].class : int.class;
        }
        return types;
    }

    private static Object[] valuesOf(List<String> words) {
        Object[] values = new Object[words.size()];
        for (int i = 0; i < values.length; i++) {
            String[] parts = words.get(i).split(":");
            values[i] = parts.length == 1 ? (Object) Integer.valueOf(parts[0]) : boardOf(parts);
        }
        return values;
    }

    private static int[][] boardOf(String[] parts) {
        int side = Integer.parseInt(parts[1]);
        int[][] board = new int[side][side];
        board[Integer.parseInt(parts[2])][Integer.parseInt(parts[3])] = -1;
        return board;
    }
}
