/* Writes the man page and the shell completions from the command's own tables, at build time. */
#include "args/options.h"

/* Prints text with `escape` before each of the special characters. */
static void put(const char *text, const char *special, const char *escape) {
    for (; *text; text++)
        printf("%s%c", strchr(special, *text) ? escape : "", *text);
}

static bool takes_file(const option *o) {
    return o->value && !strcmp(o->value, "FILE");
}

static void write_man_options(const command *c, unsigned sections) {
    EACH_OPTION(o, c, sections) {
        printf(o->letter ? ".TP\n\\fB\\-%c\\fR, \\fB\\-\\-" : ".TP\n\\fB\\-\\-", o->letter);
        put(o->name, "-", "\\");
        printf("\\fR \\fI%s\\fR\n", o->value ? o->value : "");
        put(help_for(o).text, "-", "\\");
        putchar('\n');
    }
}

static void write_man(void) {
    puts(".TH DUNGEON 1 \"\" \"dungeon " DUNGEON_VERSION "\"\n.SH NAME\n"
         "dungeon \\- the least starting health that crosses a grid of gains and losses\n.SH "
         "SYNOPSIS");
    EACH_COMMAND(c)
        printf(c == all_commands ? "\\fBdungeon\\fR [\\fB%s\\fR] %s [OPTIONS]\n.br\n"
                                 : "\\fBdungeon %s\\fR %s [OPTIONS]\n.br\n",
               c->name, c->operand);
    puts(".SH DESCRIPTION\nA knight walks from the top-left cell to the bottom-right one, moving "
         "right or down.\n"
         "Each cell adds its value to his health, which must never be below 1.\n.PP\n"
         "GRID is a file, the grid itself, or \\- or nothing for stdin.\n"
         "It may be a bracket literal, a table, contest input, a .npy file or an ESRI ASCII grid, "
         "and gzipped.\n.SH COMMANDS");
    EACH_COMMAND(c) {
        printf(".SS %s: %s\n", c->name, c->summary);
        put(c->details, "-", "\\");
        if (c->list)
            puts(dg_join(c->list, ", ").text);
        write_man_options(c, OWN_OPTIONS);
        puts(".PP\n.EX");
        for (const char *at = c->examples; *at; at++)
            *at == '\'' ? fputs("\\(aq", stdout) : printf("%s%c", *at == '-' ? "\\" : "", *at);
        puts(".EE");
    }
    puts(".SH RULES\nFor each command that takes a GRID.");
    write_man_options(all_commands, RULE_OPTIONS);
    puts(".SH READING\nFor each command that takes a GRID.");
    write_man_options(all_commands, READING_OPTIONS);
    puts(".SH OTHER OPTIONS");
    write_man_options(all_commands, COMMON_OPTIONS);
    puts(
        ".SH EXIT STATUS\n0 answered or passed; 1 impossible, or the checked solution failed; 2 "
        "bad input, usage or I/O; 3 a search ran out of effort.\n"
        ".SH ENVIRONMENT\n.TP\n.B DUNGEON_ISA\nforces a kernel: scalar, avx2, avx512 or neon\n"
        ".TP\n.B DUNGEON_FONT\nthe font file for PNG pictures\n.TP\n.B NO_COLOR\nturns colour off\n"
        ".TP\n.B TMPDIR\nwhere large input is spooled and solutions are built");
}

static void write_bash(void) {
    puts("_dungeon() {\n    local word command='' choices='' this=${COMP_WORDS[COMP_CWORD]} "
         "before=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n        case $command:$word in");
    EACH_COMMAND(c)
        printf("        :%s) command=$word ;;\n", c->name);
    puts("        esac\n    done\n    case ${command:-solve}:$before:$this in");
    EACH_COMMAND(c) {
        EACH_OPTION(o, c, ALL_OPTIONS)
            if (o->choices)
                printf("    %s:--%s:*) choices='%s' ;;\n", c->name, o->name,
                       dg_join(o->choices, " ").text);
        printf("    %s:*:-*) choices='", c->name);
        EACH_OPTION(o, c, ALL_OPTIONS)
            printf("--%s ", o->name);
        puts("' ;;");
    }
    fputs("    *) [ -n \"$command\" ] || choices='", stdout);
    EACH_COMMAND(c)
        printf("%s ", c->name);
    puts("' ;;\n    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- "
         "\"$this\")\n}\ncomplete -o default -F _dungeon dungeon");
}

static void write_zsh(void) {
    fputs("#compdef dungeon\nlocal command=solve operand='*:file:_files'\nlocal -a actions=(",
          stdout);
    EACH_COMMAND(c)
        printf("\"%s:%s\" ", c->name, c->summary);
    puts(")\nif (( CURRENT > 2 && ${actions[(I)${(b)words[2]}:*]} )); then\n    "
         "command=$words[2]\n    shift words\n    (( CURRENT-- ))\n"
         "elif (( CURRENT == 2 )); then\n    _describe command actions\nfi\ncase $command in");
    EACH_COMMAND(c) {
        printf("%s) _arguments", c->name);
        EACH_OPTION(o, c, ALL_OPTIONS) {
            printf(" \\\n    \"--%s%s[", o->name, o->value ? "=" : "");
            put(o->help, "[]\"`$", "\\");
            if (o->choices)
                printf("]:%s:(%s)\"", o->value, dg_join(o->choices, " ").text);
            else
                printf(o->value ? "]:%s:%s\"" : "]\"", o->value, takes_file(o) ? "_files" : "");
        }
        puts(" \\\n    $operand ;;");
    }
    puts("esac");
}

static void write_fish(void) {
    fputs("set -l others", stdout);
    EACH_COMMAND(c)
        if (c != all_commands)
            printf(" %s", c->name);
    putchar('\n');
    EACH_COMMAND(c) {
        printf("complete -c dungeon -n __fish_use_subcommand -a %s -d \"%s\"\n", c->name,
               c->summary);
        EACH_OPTION(o, c, ALL_OPTIONS) {
            printf("complete -c dungeon -n \"%s__fish_seen_subcommand_from %s\" -l %s",
                   c == all_commands ? "not " : "", c == all_commands ? "$others" : c->name,
                   o->name);
            if (o->letter)
                printf(" -s %c", o->letter);
            if (o->choices)
                printf(" -a '%s'", dg_join(o->choices, " ").text);
            if (o->value)
                fputs(takes_file(o) ? " -r" : " -x", stdout);
            fputs(" -d '", stdout);
            put(o->help, "'\\", "\\");
            puts("'");
        }
    }
}

static void write_file(const char *path, void (*write)(void)) {
    if (!freopen(path, "w", stdout))
        die_at(path, "cannot write");
    write();
    close_output(stdout);
}

int main(void) {
    write_file("dungeon.1", write_man);
    write_file("dungeon.bash", write_bash);
    write_file("_dungeon", write_zsh);
    write_file("dungeon.fish", write_fish);
    return 0;
}
