/* The dungeon command: parses its arguments and runs one command. */
#include "args/options.h"

static void print_version(const char *kernel) {
    printf("dungeon %s (kernel: %s)\n", dungeon_version(), kernel);
    if (!has_png)
        puts("built without PNG pictures, which take libpng and FreeType");
    if (!dg_has_gzip)
        puts("built without gzip input, which takes zlib");
    if (!dg_has_editors)
        puts("built without Tiled and LDtk, which take expat, Jansson and zlib");
}

int main(int argc, char **argv) {
    set_up_system();
    arguments parsed = parse_arguments(argc, argv);
    const command *c = parsed.command;
    const bool lacks_grid =
        c->reads_levels && !parsed.operand && !given(&parsed, "version") && is_terminal(stdin);
    dungeon_error error;
    const char *kernel = dungeon_kernel(&error);
    int status = EXIT_ANSWERED;
    if (given(&parsed, "quiet"))
        silence_progress();

    if (given(&parsed, "help") || (lacks_grid && c->run == run_verify)) {
        print_help(&parsed);
    } else if (!kernel) {
        die_of(NULL, &error);
    } else if (given(&parsed, "version")) {
        print_version(kernel);
    } else if (!lacks_grid) {
        status = c->run(&parsed);
    } else if (c->run == run_explain) {
        parsed.operand = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
        remark("dungeon", "no grid was given, so this is the classic one, %s", parsed.operand);
        status = run_explain(&parsed);
    } else {
        print_short_help();
    }
    close_output(stdout);
    return status;
}
