import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.PrintStream;
import java.io.StreamTokenizer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Calls the method args[1] of the class args[0], on a new instance each time, as the judge does.
 * args[2] has a letter for each parameter: g for the grid, r for its rows and c for its columns.
 */
final class DungeonHarness {
    private DungeonHarness() {}

    private static int number(StreamTokenizer in) throws Exception {
        while (in.nextToken() != StreamTokenizer.TT_NUMBER) {
            if (in.ttype == StreamTokenizer.TT_EOF) {
                System.exit(0);
            }
        }
        return (int) in.nval;
    }

    public static void main(String[] args) throws Throwable {
        Class<?> owner = Class.forName(args[0]);
        Method solve = find(owner, args[1], args[2]);
        solve.setAccessible(true);
        FileReader grids = new FileReader(System.getenv("DUNGEON_GRIDS"));
        FileOutputStream replies = new FileOutputStream(System.getenv("DUNGEON_REPLIES"));
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(grids));
        PrintStream out = new PrintStream(replies, true, "UTF-8");
        out.print("ready\n");
        while (true) {
            int[][] grid = new int[number(in)][number(in)];
            number(in);
            for (int[] row : grid) {
                for (int c = 0; c < row.length; c++) {
                    row[c] = number(in);
                }
            }
            try {
                Object instance = Modifier.isStatic(solve.getModifiers()) ? null : make(owner);
                Object[] arguments = argumentsFor(solve, args[2], grid);
                long start = System.nanoTime();
                Object answer = solve.invoke(instance, arguments);
                long nanoseconds = System.nanoTime() - start;
                System.out.flush();
                out.print(answer + "\t" + nanoseconds + "\n");
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
        }
    }

    private static Method find(Class<?> owner, String name, String order) throws Exception {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == order.length()) {
                Class<?> grid = method.getParameterTypes()[order.indexOf('g')];
                if (grid == int[][].class || grid.isAssignableFrom(ArrayList.class)) {
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(name + " must take an int[][], or a list of lists");
    }

    private static Object[] argumentsFor(Method solve, String order, int[][] grid) {
        Object[] arguments = new Object[order.length()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = order.charAt(i) == 'r' ? grid.length : grid[0].length;
        }
        int place = order.indexOf('g');
        arguments[place] = solve.getParameterTypes()[place].isArray() ? grid : asLists(grid);
        return arguments;
    }

    private static List<List<Integer>> asLists(int[][] grid) {
        List<List<Integer>> rows = new ArrayList<>();
        for (int[] row : grid) {
            rows.add(Arrays.stream(row).boxed().collect(Collectors.toList()));
        }
        return rows;
    }

    /** An inner class needs an instance of the one around it. */
    private static Object make(Class<?> type) throws Exception {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor =
                inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(make(outer)) : constructor.newInstance();
    }
}
