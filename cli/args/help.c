/* Help on the terminal. */
#include "args/options.h"

static void print_overview(void) {
    puts("dungeon: the least starting health that gets you across a grid of gains and losses,\n"
         "moving right or down, without ever dropping below 1. With --directions 4, any way.\n\n"
         "usage:");
    EACH_COMMAND(c)
        printf("  dungeon %-16s %s\n",
               phrase(c == all_commands ? "[%s] %s" : "%s %s", c->name, c->operand), c->summary);
}

void print_short_help(void) {
    print_overview();
    puts("\nTry:  dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route\n"
         "To paste a grid, run `dungeon -` and end with Ctrl-D. `dungeon --help` tells more.");
}

dg_words help_for(const option *o) {
    return dg_words_of(o->choices ? "%s: %s" : "%s", o->help,
                       o->choices ? dg_join(o->choices, " ").text : "");
}

static void print_options(const char *title, const command *c, unsigned sections) {
    if (list_options(c, sections)->name)
        printf("\n%s:\n", title);
    EACH_OPTION(o, c, sections) {
        const char *letter = o->letter ? phrase("-%c, ", o->letter) : "";
        printf("  %-19s %s\n", phrase("%s--%s %s", letter, o->name, o->value ? o->value : ""),
               help_for(o).text);
    }
}

void print_help(const arguments *parsed) {
    const command *c = parsed->command;
    if (parsed->command_was_named) {
        printf("usage: dungeon %s %s [OPTIONS]: %s\n\n%s", c->name, c->operand, c->summary,
               c->details);
        if (c->list)
            puts(dg_join(c->list, ", ").text);
    } else {
        print_overview();
        puts("\n`dungeon COMMAND --help` has each command's options and examples. These are "
             "solve's.");
    }
    if (strstr(c->operand, "GRID"))
        puts("GRID is a file, the grid itself, or - or nothing for stdin.");
    print_options("options", c, OWN_OPTIONS | COMMON_OPTIONS);
    print_options("rules", c, RULE_OPTIONS);
    print_options("reading", c, READING_OPTIONS);
    puts("\nexamples:");
    for (dg_text rest = dg_text_of(c->examples); rest.at < rest.end;) {
        const dg_text line = dg_take_line(&rest);
        printf("  %.*s\n", TEXT(line));
    }
    puts("\nexit status: 0 answered or passed; 1 impossible or failed; 2 bad input, usage or I/O;\n"
         "3 a search ran out of effort");
}
