/* The dungeon command: parses its arguments and runs one command. */
#include <stdio.h>

#include "args/options.h"

static int dispatch(arguments *parsed) {
    dungeon_error error;
    if (parsed->values[OPT_HELP]) {
        print_help(parsed);
        return EXIT_ANSWERED;
    }
    const char *kernel = dungeon_kernel(&error);
    if (!kernel) {
        report_error(NULL, &error);
        return EXIT_TROUBLE;
    }
    if (parsed->values[OPT_VERSION]) {
        printf("dungeon %s (kernel: %s)\n", dungeon_version(), kernel);
        if (!has_png)
            puts("built without PNG pictures, which take libpng and FreeType");
        if (!dg_has_gzip)
            puts("built without gzip input, which takes zlib");
        if (!dg_has_editors)
            puts("built without Tiled and LDtk, which take expat, Jansson and zlib");
        return EXIT_ANSWERED;
    }
    const unsigned groups = parsed->command->groups;
    if (groups & FOR_EXPLAIN && !parsed->operand && is_terminal(stdin)) {
        parsed->operand = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
        complain("no grid was given, so this is the classic one, %s", parsed->operand);
    }
    if (groups & FOR_READING && !parsed->operand && is_terminal(stdin)) {
        groups &FOR_VERIFY ? print_help(parsed) : print_short_help();
        return EXIT_ANSWERED;
    }
    return parsed->command->run(parsed);
}

int main(int argc, char **argv) {
    arguments parsed;
    set_up_system();
    list_settings();
    if (!parse_arguments(argc, argv, &parsed))
        return EXIT_TROUBLE;
    const int status = dispatch(&parsed);
    return status == EXIT_TROUBLE || flush_stdout() ? status : EXIT_TROUBLE;
}
