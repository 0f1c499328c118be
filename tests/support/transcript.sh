#!/bin/sh
# Runs each `$ command` in the console blocks of Markdown files, and compares what it does with the
# lines under it. tests/README.md describes those lines.
#
#     transcript.sh [--manual] BUILD FILE...
#
# The manual shows what a terminal shows. So with --manual, stderr is among the lines, and neither
# the exit status nor spaces at the end of a line count.
set -eu
manual=0
if [ "$1" = --manual ]; then
    manual=1
    shift
fi
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
BUILD=$(cd "$1" && pwd)
shift
export SOURCE BUILD PATH="$BUILD:$PATH" LC_ALL=C.UTF-8 COLUMNS=80
temporary=$(mktemp -d)
trap 'rm -rf "$temporary"' EXIT
trap 'exit 1' HUP INT TERM

# Writes the Nth command to N.sh and the lines under it to N.expected, and prints "N|NEEDS|PLACE".
split_commands() {
    awk -v manual="$manual" -v folder="$temporary" '
        function fault(text) { print FILENAME ":" FNR ": " text >"/dev/stderr"; failed = 1 }
        /^```/ {
            block = block ? "" : $0 ~ /^```(sh|console|console needs .+)$/ ? substr($1, 4) : "other"
            if (block == "other" && !manual) fault("a block is sh, console, or console needs ...")
            needs = substr($0, length("```console needs ") + 1)
            part = ""
            next
        }
        block == "sh" && !manual { definitions = definitions $0 "\n"; next }
        block != "console" {
            if (/^ *\$ / && !manual) fault("a command outside a console block")
            next
        }
        /^\$ / {
            if (count) { close(script); close(expected) }
            script = folder "/" ++count ".sh"
            expected = folder "/" count ".expected"
            print definitions substr($0, 3) >script
            printf "" >expected
            print count "|" needs "|" FILENAME ":" FNR ": " $0
            part = "command"
            next
        }
        part == "command" && /^>( |$)/ { print substr($0, 3) >script; next }
        part == "" { fault("output without a command"); next }
        { part = "output"; print >expected }
        END {
            if (!count) fault("there is no command")
            exit failed
        }' "$@"
}

# Prints the first of these needs that is not met.
unmet() {
    for need in $1; do
        case $need in
        no-sanitizer) [ -z "${SANITIZED-}" ] ;;
        *.h) echo "#include <$need>" | cc -E - >/dev/null 2>&1 ;;
        *) command -v "$need" >/dev/null ;;
        esac || { echo "$need" && return; }
    done
}

# Runs a script, and leaves $status and the files stdout and stderr, with blanks made visible.
run() {
    status=0
    if [ "$manual" = 1 ]; then
        (cd work && exec sh "$temporary/$1") </dev/null >printed 2>&1 || :
        sed 's/ *$//' printed >stdout
        : >stderr
    else
        (cd work && exec sh "$temporary/$1") </dev/null >printed 2>stderr || status=$?
        [ "$(tail -c 1 printed | tr -d '\n' | wc -c)" -eq 0 ] || echo '[no eol]' >>printed
        sed 's/ $/ [eol]/' printed >stdout
    fi
}

# Prints each way in which the last run differs from a file of expected lines.
differences() {
    awk -v status="$status" '
        function hold(stream, words) {
            gsub(/\\n/, "\n", words)
            if (!index(text[stream], words)) print stream " lacks: " words
        }
        FILENAME != ARGV[1] {
            text[FILENAME] = text[FILENAME] $0 "\n"
            if (FILENAME == "stdout") got[++got_count] = $0
            next
        }
        /^\[exit [0-9]+\]$/ { wanted_status = $2 + 0; next }
        /^\[std(out|err)\] ./ { parts[$0] = 1; has_parts[substr($0, 2, 6)] = 1; next }
        { want[++want_count] = $0 }
        # Whether got[g...] is want[w...]. Adding "" keeps awk from comparing them as numbers.
        function matches(w, g) {
            for (; w <= want_count && want[w] != "..."; w++)
                if (g > got_count || want[w] "" != got[g++] "") return 0
            if (w > want_count) return g > got_count
            for (; g <= got_count + 1; g++)
                if (matches(w + 1, g)) return 1
            return 0
        }
        END {
            if (status != wanted_status + 0) print "the exit status is " status
            if ((want_count || !has_parts["stdout"]) && !matches(1, 1)) print "stdout differs"
            if (!has_parts["stderr"] && text["stderr"] != "") print "stderr is not empty"
            for (part in parts) hold(substr(part, 2, 6), substr(part, 10))
        }' "$1" stdout stderr
}

show() {
    echo "  --- $1"
    sed -n '1,60s/^/  /p' "$2"
}

split_commands "$@" >"$temporary/commands"
cd "$temporary"
mkdir work
[ "$manual" = 0 ] || cp -R "$SOURCE/examples" work

passed=0 failed=0
while IFS='|' read -r number needs place; do
    lacking=$(unmet "$needs")
    if [ -n "$lacking" ]; then
        # What a sanitizer rules out runs in the plain build, so it is no gap to report.
        [ "$lacking" = no-sanitizer ] || echo "skipped: the checks that need $lacking"
        continue
    fi
    run "$number.sh"
    differences "$number.expected" >faults
    if [ -s faults ]; then
        failed=$((failed + 1))
        printf '%s\n' "$place"
        sed 's/^/  /' faults
        show expected "$number.expected"
        show stdout stdout
        show stderr stderr
    else
        passed=$((passed + 1))
    fi
done <commands
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] || exit 1
[ "$passed" != 0 ] || exit 77 # which ctest reports as a skip
