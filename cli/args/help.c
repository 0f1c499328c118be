/* Help on the terminal. */
#include <stdio.h>

#include "args/options.h"

#define PURPOSE                                                                             \
    "dungeon: the least starting health that gets you across a grid of gains and losses,\n" \
    "moving right or down, without ever dropping below 1. With --directions 4, any way.\n"

static void print_commands(void) {
    for (const command *c = all_commands; c->name; c++) {
        char usage[48];
        snprintf(usage, sizeof usage, c == all_commands ? "[%s] %s" : "%s %s", c->name, c->operand);
        printf("  dungeon %-16s %s\n", usage, c->summary);
    }
}

void print_short_help(void) {
    puts(PURPOSE "\nusage:");
    print_commands();
    puts("\nTry:  dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route\n"
         "To paste a grid, run `dungeon -` and end with Ctrl-D. `dungeon --help` tells more.");
}

dg_words help_for(const option *o) {
    return dg_words_of(o->choices ? "%s: %s" : "%s", o->help,
                       o->choices ? dg_join(o->choices, " ").text : "");
}

static void print_options(const char *title, unsigned groups) {
    if (groups)
        printf("\n%s:\n", title);
    for (const option *o = all_options; o < all_options + OPTION_COUNT; o++) {
        char usage[48];
        if (!(o->groups & groups))
            continue;
        snprintf(usage, sizeof usage, "%s--%s %s",
                 o->letter ? (char[]){'-', o->letter, ',', ' ', 0} : "", o->name,
                 o->value ? o->value : "");
        printf("  %-19s %s\n", usage, help_for(o).text);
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
        puts(PURPOSE "\nusage:");
        print_commands();
        puts("\n`dungeon COMMAND --help` has each command's options and examples. These are "
             "solve's.");
    }
    if (strstr(c->operand, "GRID"))
        puts("GRID is a file, the grid itself, or - or nothing for stdin.");
    print_options("options", c->groups & ~(unsigned)(FOR_RULES | FOR_READING));
    print_options("rules", c->groups & FOR_RULES);
    print_options("reading", c->groups & FOR_READING);
    puts("\nexamples:");
    for (dg_text rest = dg_text_of(c->examples); rest.at < rest.end;) {
        const dg_text line = dg_take_line(&rest);
        printf("  %.*s\n", (int)dg_length(line), line.at);
    }
    puts("\nexit status: 0 answered or passed; 1 impossible or failed; 2 bad input, usage or I/O;\n"
         "3 a search ran out of effort");
}
